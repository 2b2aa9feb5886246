"""Folders that are named after their contents, so that no cache can confuse two versions of a file."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path


def files_of(folder: Path, pattern: str = "**/*.*") -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.glob(pattern))}


def digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: sha256(content).hexdigest() for name, content in sorted(files.items())}


def add_folder(site: dict[str, bytes], stem: str, files: Mapping[str, bytes]) -> str:
    """Put `files` in `site`, within a folder whose name is returned."""
    folder = f"{stem}-{sha256(repr(digests(files)).encode()).hexdigest()[:10]}"
    site.update({f"{folder}/{name}": content for name, content in files.items()})
    return folder
