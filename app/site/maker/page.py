"""The page's part of the site: what the server serves, and what makes it an app that works offline."""

from __future__ import annotations

import json
import re

from .folders import add_folder, digests, files_of
from .node import run_task
from .places import PAGE, SOURCES, WORK

_ICON_WIDTHS = (192, 512)


def add_page(site: dict[str, bytes], engine: str) -> None:
    files = files_of(PAGE) | files_of(SOURCES, "from-file.js")
    html = files.pop("index.html").decode()
    colour = re.findall('name="theme-color" content="(.*?)"', html)[0]
    folder = add_folder(site, "web", files | _icons(files["icon.svg"].decode(), colour))
    head = (SOURCES / "head.html").read_text(encoding="utf-8").format(engine=engine)
    html = html.replace("  <title>", head + "  <title>").replace('="web/', f'="{folder}/')
    site["index.html"] = html.encode()
    site["manifest.json"] = json.dumps(_manifest(folder, colour), indent=2).encode()


def add_service_worker(site: dict[str, bytes]) -> None:
    """It carries the few files whose names never change, so that they always go with its other files."""
    carried = {name: site[name].decode() for name in ("index.html", "calcula.mjs", "manifest.json")}
    fetched = {name: content for name, content in site.items() if "/" in name and "package.json" not in name}
    version = json.dumps({"carried": carried, "digests": digests(fetched)})
    script = (SOURCES / "service-worker.js").read_text(encoding="utf-8")
    site["service-worker.js"] = f"const VERSION = {version};\n\n{script}".encode()


def _icons(icon: str, colour: str) -> dict[str, bytes]:
    """A phone cuts an icon to its own shape, so the tile stands well within a full background."""
    tile = icon.replace("<svg ", '<svg x="18" y="18" width="64" height="64" ')
    background = f'<rect width="100" height="100" fill="{colour}"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{background}{tile}</svg>'
    pictures = {WORK / f"icon-{width}.png": width for width in _ICON_WIDTHS}
    run_task("paint", {"svg": svg, "pictures": {str(path): width for path, width in pictures.items()}})
    return {path.name: path.read_bytes() for path in pictures}


def _manifest(folder: str, colour: str) -> dict[str, object]:
    icons = [
        {"src": f"{folder}/icon-{width}.png", "sizes": f"{width}x{width}", "purpose": "any maskable"}
        for width in _ICON_WIDTHS
    ]
    return {
        "name": "Calcula",
        "start_url": ".",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
