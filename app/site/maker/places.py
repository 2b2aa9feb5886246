"""Where the site's sources, tools and products are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SOURCES = ROOT / "app/site"
PAGE = ROOT / "app/service/web"
WORK = ROOT / "build/site"
SITE = ROOT / "dist/site"

# The Makefile fetches these.
TOOLS = WORK / "tools"
PYODIDE = TOOLS / "node_modules/pyodide"
LIBRARIES = TOOLS / "libraries"
