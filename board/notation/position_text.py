"""Read a position from text: keys, then the board as a grid or as a list of lines."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import Any, NamedTuple

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError
from calcula.board.messages import Message, Term, quote
from calcula.board.notation.files import decode, unfenced
from calcula.board.notation.grid_text import Header, Row, read_grid
from calcula.board.notation.move_text import BARE_LINE, PLACEMENT
from calcula.board.notation.number_lists import read_numbers, read_one_number
from calcula.board.notation.rules_text import is_option, merge_options, parse_options
from calcula.board.notation.sketch import Sketch, TextSpot
from calcula.board.notation.text_lines import TextLine, split_lines
from calcula.board.position import FIELDS, Position
from calcula.board.rules import Rules
from calcula.board.spelling import BINDING_SPACES, tidy
from calcula.board.squares import SQUARES, STEPS, WIDTH, names, parse_direction, parse_square
from calcula.board.tiles import SPELLINGS
from calcula.board.words import fold

_FRENCH_KEYS = {
    "rules": "règles",
    "board": "plateau",
    "rack": "chevalet",
    "signs": "signes",
    "opponents": "adversaires",
    "seen": "vus",
}
_KEY_NAMES = {field: Term(field, _FRENCH_KEYS.get(field, field)) for field in FIELDS}
KEYS = {
    **{field: field for field in FIELDS},
    **{fold(french): field for field, french in _FRENCH_KEYS.items()},
    **dict.fromkeys(("options", "variations", "variantes"), "rules"),
    **dict.fromkeys(("title", "titre"), "title"),
    "grille": "board",
    "joker": "jokers",
}

_KEY = re.compile(r"\s*(?P<key>[^\W\d_]{2,})\s*(?P<colon>[:=]?)\s*(?P<value>.*)", re.DOTALL)
# JSON after a comment also matches, so that the JSON reader is the one to refuse the comment.
_JSON = re.compile(r'(?:\s*+(?:#|//)[^\r\n]*+)*+\s*+(\{|\[\s*["\[\]{])')
_WORD = re.compile(r"[^\W\d_]{2,}")
_MAY_BE_ACTION = r"(?i)[a-z]\s*[0-9]+\s*[^\W\d_]{2}|\bpasse?\b"
# Its semicolons have become spaces, like a spreadsheet's.
_ACTION = (
    r"(?P<swaps>(?:(?:swap|[ée]change)\s+(?:[a-z]+[0-9]+\s+(?=[a-z]{1,2}\s?[0-9]|swap|[ée]change|pass))+)*)"
    r"(?P<main>.*?)(?:\b(?:draw|pioche)[\s0-9?]*)?"
)
# An engine's reply that holds a position reads as that position.
_REPLY_FIELDS = {"position", "id", "score", "to_move", "over", "winners", "scores", "bag_size"}


def parse_position(
    text: str | bytes, *, rack: str | None = None, rules: dict[str, Any] | None = None
) -> Position:
    """The position in a text. `rack` replaces the text's own, and `rules` adds to its options."""
    text = unfenced(tidy(decode(text), keep=BINDING_SPACES))
    if _JSON.match(text):
        return _from_json(tidy(text), rack, rules or {})
    reader = _Reader()
    for line in split_lines(text):
        reader.add(line)
    if rack is None and not reader.started:
        raise TextSpot(1, 1).error("empty", Message("there is no position here: no key, grid or line"))
    return reader.position(rack, rules or {})


def parse_onto(text: str | bytes, base: Position) -> Position:
    """Like `parse_position`, but a text with no rack or rules of its own keeps those of `base`."""
    # A board may be unreadable under the standard rules and fine under those of `base`.
    with suppress(NotationError):
        alone = parse_position(text)
        if alone.rack is not None or alone.rules.to_dict():
            return alone
    read = parse_position(text, rules=base.rules.to_dict())
    return read if read.rack is not None else read.replace(rack=base.rack, signs=read.signs or base.signs)


def _from_json(text: str, rack: str | None, rules: dict[str, Any]) -> Position:
    from calcula.board.notation.json_text import parse_json

    data = parse_json(text)
    if isinstance(data, dict) and "position" in data and data.keys() <= _REPLY_FIELDS:
        data = data["position"]
    if isinstance(data, dict):
        if rack is not None:
            data["rack"] = rack
        if rules:
            data["rules"] = merge_options(Position(rules=data.get("rules")).rules.to_dict(), rules)
    return Position.from_dict(data)


class _Value(NamedTuple):
    """What follows a key."""

    words: str  # With spaces for punctuation.
    written: str  # As it is, from the key's colon on.
    spot: TextSpot


class _ListedLine(NamedTuple):
    """A line such as `C1 down 1x9=9`, and the words that name the squares swapped before it."""

    number: int
    placement: re.Match[str] | None  # None for a pass.
    swaps: tuple[re.Match[str], ...] = ()


class _Reader:
    """Sorts the lines by kind. The board is read last, because the rules may follow it."""

    def __init__(self) -> None:
        self.values: dict[str, _Value] = {}
        self.entries: list[_ListedLine] = []
        self.rows: list[Row] = []
        self.header: Header | None = None
        self.has_grid = False

    @property
    def started(self) -> bool:
        return bool(self.values or self.entries or self.header or self.has_grid)

    def add(self, line: TextLine) -> None:
        row = Row(line.number, *line.as_row())
        if not self.has_grid and not self.header and (header := Header.of(row)):
            self.header, self.rows = header, []
            return
        worded = _WORD.search(line.text) is not None  # A row of tiles is spared the tests below.
        if worded and (entry := self._entry(line)):
            self.entries.append(entry)
        elif not (worded and (self._add_key(line) or self._is_title(line))):
            self.rows.append(row)
            self.has_grid |= not row.blank
            return
        if not self.has_grid:
            self.rows.clear()

    def _entry(self, line: TextLine) -> _ListedLine | None:
        words = line.words
        placed = PLACEMENT.fullmatch(words)
        if placed and BARE_LINE.fullmatch(placed["text"]):
            return _ListedLine(line.number, placed)
        if words.partition(":")[0] in KEYS or not re.search(_MAY_BE_ACTION, words):
            return None
        if (key := _KEY.match(words)) and fold(key["key"]) in KEYS:
            return None
        from calcula.board.notation.scored_text import split_scored

        number, move, _, start = split_scored(words)
        action = re.compile(_ACTION, re.IGNORECASE).fullmatch(words, start, start + len(move))
        if action is None:
            return None
        swaps = tuple(re.compile("[a-z]+[0-9]+", re.IGNORECASE).finditer(words, *action.span("swaps")))
        if re.fullmatch(r"passe?(?:\s[-+x:()?0-9\s]*)?", action["main"], re.IGNORECASE):
            # On its own, `pass 1` may be a slip for the key `passes`.
            is_turn = number is not None or swaps or not re.fullmatch(r"\w+\s+[0-9]", move)
            return _ListedLine(line.number, None, swaps) if is_turn and (number or self.entries) else None
        placed = PLACEMENT.fullmatch(words, *action.span("main"))
        if placed is None:
            return None
        # A title may start with what looks like a square, and a square may follow any number in it.
        sure = "=" in placed["text"] if number else self.started or re.search("[0-9=]", placed["text"])
        return _ListedLine(line.number, placed, swaps) if sure else None

    def _add_key(self, line: TextLine) -> bool:
        match = _KEY.fullmatch(line.words)
        if not match or not fold(match["key"]).strip("x"):
            return False
        spot = TextSpot(line.number, match.start("key") + 1)
        field = KEYS.get(fold(match["key"]))
        # Without its colon, a key is told from a title's first word by what follows it.
        terse = bool(match["colon"]) or not _WORD.search(match["value"])
        if field is None:
            if match["colon"] or (terse and match["value"] and _resembles_key(match["key"])):
                raise spot.error("unknown-key", _unknown_key(match["key"]))
            return False
        if not terse and field != "rules":
            return False
        if field in self.values:
            raise spot.error("repeated-key", Message("{name} is given twice", name=_KEY_NAMES[field]))
        if field == "board" and match["value"]:
            raise spot.error("bad-board", Message("start the board on the next line"))
        if field != "title":
            written = line.text[match.end("colon" if match["colon"] else "key") :]
            self.values[field] = _Value(
                match["value"], written, TextSpot(line.number, match.start("value") + 1)
            )
        return True

    def _is_title(self, line: TextLine) -> bool:
        """Whether a line is prose at the top. Raises for prose that may have been meant as more."""
        words = line.words
        found = [word for word in _WORD.finditer(words) if word[0].lower().strip("x")]
        if not found or (self.header and Header.of(Row(line.number, *line.as_row()))):
            return False
        spot = TextSpot(line.number, found[0].start() + 1)
        key, colon, value = words.partition(":")
        if colon and not _WORD.search(value) and any(map(_resembles_key, key.split())):
            raise spot.error("unknown-key", _unknown_key(key.strip()))
        if is_option(words.strip()):
            raise spot.error("unknown-key", _unknown_key(words.strip()))
        if (self.started and not line.is_heading) or "=" in words:
            cause = Message(
                "{text} is no key, row of tiles or line like A1 across 2+3=5; a comment starts with #",
                text=quote(words.strip()),
            )
            raise spot.error("bad-line", cause)
        return True

    def position(self, rack: str | None, extra_rules: dict[str, Any]) -> Position:
        options = _options(self.values["rules"]) if "rules" in self.values else {}
        sketch = Sketch(Rules.from_dict(merge_options(options, extra_rules)))
        read_grid(self.rows, self.header, sketch)
        for entry in self.entries:
            if entry.placement:
                _read_entry(entry.number, entry.placement, sketch)
        data: dict[str, Any] = {"rules": sketch.rules, "board": sketch.rows()}
        if rack is not None:
            self.values.pop("rack", None)
            data["rack"] = rack
        try:
            data |= {name: _field(name, value) for name, value in self.values.items() if name not in data}
            data["jokers"] = names(sorted(self._unswapped(sketch.jokers.union(data.get("jokers", ())))))
            return Position.from_dict(data)
        except CalculaError as error:
            if (field := error.field or "") in self.values:
                error.locate(*self.values[field].spot)
            raise

    def _unswapped(self, jokers: set[int]) -> set[int]:
        """The jokers that no listed move has taken."""
        cells = {SQUARES[cell]: cell for cell in jokers}
        for entry in self.entries:
            for swap in entry.swaps:
                if cells.pop(square := swap[0].upper(), None) is None:
                    cause = Message("no joker is marked on {square}, so none can be swapped", square=square)
                    raise TextSpot(entry.number, swap.start() + 1).error("bad-line", cause)
        return set(cells.values())


def _resembles_key(word: str) -> bool:
    from difflib import get_close_matches

    # Too many titles have a word close to `seen` or `vus`, as in `Seed 42` and `Ann vs Ben: 2`.
    keys = [key for key, field in KEYS.items() if field != "seen"]
    return bool(get_close_matches(fold(word), keys, n=1, cutoff=0.75))


def _unknown_key(key: str) -> Message:
    if is_option(key):
        return Message("{key} is an option: write it after rules:", key=quote(key))
    advice = checks.advice(fold(key), KEYS if _resembles_key(key) else _KEY_NAMES.values())
    return Message("{key} is not a key: {advice}", key=quote(key), advice=advice)


def _read_entry(number: int, entry: re.Match[str], sketch: Sketch) -> None:
    """Lay the tiles of a line such as `C1 down 1x?9=9`."""
    part = "square"
    try:
        cell = parse_square("".join(entry["square"].split()))
        part = "direction"
        down, right = STEPS[parse_direction(entry["direction"])]
    except CalculaError as error:
        raise error.locate(number, entry.start(part) + 1) from None
    tiles = list(re.finditer(r"\?[0-9]|\S", entry["text"].translate(SPELLINGS)))
    if not tiles:
        raise TextSpot(number, entry.end() + 1).error("bad-line", Message("the move has no symbols"))
    row, column = divmod(cell, WIDTH)
    for index, tile in enumerate(tiles):
        spot = TextSpot(number, entry.start("text") + tile.start() + 1)
        if tile[0] == ".":
            raise spot.error("bad-symbol", Message("{symbol} is not a tile", symbol=quote(tile[0])))
        sketch.put(row + index * down, column + index * right, tile[0], spot)


def _options(value: _Value) -> dict[str, Any]:
    """Commas and apostrophes between digits stay, since they may be part of a number."""
    if value.written.strip() == value.words:
        return parse_options(value.words, value.spot)
    written = re.sub(r"""(?<![0-9])'|'(?![0-9])|["\t;]""", " ", value.written)
    return parse_options(written.lstrip(" ," + BINDING_SPACES), value.spot)


def _field(name: str, value: _Value) -> Any:
    """The value of a key, as the JSON field of that name takes it; jokers as cells."""
    if name == "jokers":
        return [parse_square(word, name) for word in value.words.split()]
    if name == "scores":
        return read_numbers(value.written, name)
    if name == "passes":
        return read_one_number(value.written, name)
    if name in ("opponents", "seen"):
        racks = re.findall(r"\[[^\]]*\]|\S+", _without_thousands(value))
        # Among the opponents, one digit is the size of a hidden rack; in brackets, it is a tile.
        sized = name == "opponents"
        return [int(rack) if sized and re.fullmatch("[0-9]", rack) else rack.strip("[]") for rack in racks]
    return value.words


def _without_thousands(value: _Value) -> str:
    """The words of a value, where a spreadsheet may have taken the rack 1279 for the number 1,279."""
    if " " not in value.words and value.words.isascii():
        return value.words
    marks = rf"""(?<=["\t;])[0-9]{{1,3}}(?:[,' {BINDING_SPACES}][0-9]{{3}})+(?=["\t;]|$)"""
    written = re.sub(marks, lambda number: re.sub("[^0-9]", "", number[0]), value.written)
    return TextLine(value.spot.line, written).words
