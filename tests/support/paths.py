"""Where the project's own files are, for tests and benchmarks at any depth."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
EXAMPLES = ROOT / "examples"
VECTORS = ROOT / "tests" / "vectors"
