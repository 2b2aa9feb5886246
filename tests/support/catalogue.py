"""Keeps each language's catalogue in step with the messages in the source. `make messages` runs this."""

from __future__ import annotations

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from paths import ROOT

CATALOGUES = sorted(ROOT.glob("board/locale/*/LC_MESSAGES/calcula.po"))
# A pickled message holds its English template, so a template that was released keeps its translation.
RETIRED = "Kept for values that an earlier release pickled."


def templates() -> Catalog:
    """Every message of the source, with the files that use it."""
    found = Catalog()
    for folder in ("app", "board", "solver"):
        calls = extract_from_dir(ROOT / folder, keywords={"Message": None, "Plural": (1, 2)})
        for name, _, template, _, _ in calls:
            found.add(template, locations=[(f"{folder}/{name}", None)])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as stream:
        return read_po(stream)


def brought_up_to_date(catalogue: Catalog) -> bytes:
    """The catalogue's file with an empty entry for each new message, and none for those no longer used."""
    retired = [entry for entry in catalogue if RETIRED in entry.user_comments]
    catalogue.update(templates(), no_fuzzy_matching=True, update_creation_date=False)
    for entry in retired:
        if entry.id not in catalogue:
            catalogue[entry.id] = entry
    written = io.BytesIO()
    write_po(written, catalogue, width=110, sort_by_file=True, ignore_obsolete=True, no_location=True)
    return written.getvalue()


if __name__ == "__main__":
    for path in CATALOGUES:
        path.write_bytes(brought_up_to_date(read(path)))
