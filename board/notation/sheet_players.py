"""Work out who plays, from a sheet's `players` key and from the names before its turns."""

from __future__ import annotations

import re
from collections.abc import Sequence

from calcula.board.errors import NotationError
from calcula.board.messages import Message, quote
from calcula.board.notation.player_names import name_key, read_players

_JOINING_WORD = re.compile(r"\s+(?:and|et|&|vs\.?|versus|contre|-)\s+|\s*/\s*", re.IGNORECASE)


def from_turns(named: Sequence[str | None]) -> list[str]:
    """The players of a sheet without the key. `named` has each turn's name, or None."""
    names = _first_round(named)
    if len(names) == 1 and None in named:
        message = Message(
            "only {name} is named, so who played the other turns? Add a line like players: North, South",
            name=names[0],
        )
        raise NotationError(message, code="bad-players", field="players")
    return names


def from_key(names: list[str], named: Sequence[str | None], *, typed: bool) -> list[str] | int:
    """The players that the key lists or counts. Only a `typed` list may lack its commas."""
    if len(names) == 1 and re.fullmatch(r"[0-9]{1,9}(?:\.0+)?", names[0]):
        count, first = int(float(names[0])), _first_round(named)
        return first + list(read_players(count)[len(first) :]) if len(first) <= count else count
    keys = {name_key(name) for name in named if name}
    if not typed or not names or name_key(names[-1]) in keys:
        return names
    *others, last = names
    if len(parts := _JOINING_WORD.split(last)) > 1:
        return others + parts
    if (keys - set(map(name_key, others))) & set(map(name_key, last.split())):
        return others + last.split()
    if named and not others and re.fullmatch(r"\D+ \D+", last):
        message = Message(
            "{name} could be one player or several: put commas between names, or the name before a turn",
            name=quote(last),
        )
        raise NotationError(message, code="bad-players", field="players")
    return names


def _first_round(named: Sequence[str | None]) -> list[str]:
    """The names until the first one comes again. A new name after that is a slip, to be refused."""
    first: dict[str, str] = {}
    for name in filter(None, named):
        if len(first) > 1 and name_key(name) == next(iter(first)):
            break
        first.setdefault(name_key(name), name)
    return list(first.values())
