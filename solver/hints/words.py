"""The sentences of a hint that teaches: short enough to read out, and free of the notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from calcula.board.messages import Message, Phrase, Plural, Term, listed
from calcula.board.move import Move, Tile
from calcula.board.position import Position
from calcula.board.squares import SQUARES
from calcula.board.tiles import DIGITS, JOKER
from calcula.board.working import operations
from calcula.solver.skills import SKILLS

_COUNTS = {
    count: Term(*words)
    for count, words in enumerate(
        zip(
            ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
            ("un", "deux", "trois", "quatre", "cinq", "six", "sept", "huit", "neuf"),
            strict=True,
        ),
        1,
    )
}
_WAYS = {
    "across": Message("to the right"),
    "down": Message("downwards"),
    "down-right": Message("diagonally down to the right"),
    "down-left": Message("diagonally down to the left"),
}
_ACTIONS = {"+": Message("add"), "-": Message("subtract"), "x": Message("multiply"), ":": Message("divide")}
# An operator or `=` follows a number or a group. Any other `+` or `-` is a sign.
_BETWEEN = re.compile(r"(?<=[0-9)])([-+x:=])")


def teach(position: Position, move: Move, level: int) -> Message:
    """Each level repeats what it needs of those before, since it may be the only one asked for."""
    sentences = list(_instructions(position, move) if level == 4 else _clues(position, move, level))
    return listed(sentences, " ")


def standing_squares(move: Move) -> tuple[str, ...]:
    """The squares of the main line whose tiles are already on the board."""
    return tuple([tile.square for piece in _standing_pieces(move) for tile in piece])


def tiles_needed(move: Move) -> int:
    return len(_digits(move))


def _clues(position: Position, move: Move, level: int) -> Iterator[Message]:
    yours = Message("{count} of your tiles", count=_COUNTS[tiles_needed(move)])
    if move.swaps:
        yield from _swaps(position, move) if level == 3 else [Message("First win a joker from the board.")]
    if pieces := _standing_pieces(move):
        yield Message("Use {standing}, and {yours}.", standing=_all(list(map(_piece, pieces))), yours=yours)
    else:
        yield Message("Open the game with {yours}.", yours=yours)
    yield _prospect(move.score or 0)
    if level >= 2:
        new = " ".join([operation.text for operation in operations(position, move) if operation.new])
        needed = [_ACTIONS[symbol] for symbol in dict.fromkeys(_BETWEEN.findall(new)) if symbol != "="]
        yield Message(
            "The line starts on {square} and goes {way}.", square=move.square, way=_WAYS[move.direction]
        )
        yield Message("You need to {actions}.", actions=_all(needed))
    if level == 3:
        hidden = {tile.square for tile in _digits(move)}
        blanks = " ".join(["_" if square in hidden else symbol for square, symbol in _line(move)])
        pattern = re.sub("(?<=[0-9]) (?=[0-9])", "", blanks)  # Blanks stay apart, to be counted.
        yield Message("Fit {tiles} into {pattern}", tiles=_from_rack(move), pattern=pattern)


def _instructions(position: Position, move: Move) -> Iterator[Message]:
    yield from _swaps(position, move)
    yield Message("Take {tiles}.", tiles=_from_rack(move))
    for square, digit in move.laid:
        if square in move.jokers:
            yield Message("The joker on {square} will stand for {digit}.", square=square, digit=digit)
    line = Message(
        "Start on {square}, go {way} and make {line}",
        square=move.square,
        way=_WAYS[move.direction],
        line=_spaced(move.text),
    )
    if pieces := _standing_pieces(move):
        line = Message("{line}, using {standing}", line=line, standing=_all(list(map(_piece, pieces))))
    yield Phrase(line, ".")
    score = move.score or 0
    results = [str(operation.result) for operation in operations(position, move) if operation.new]
    if score <= 0:
        yield _prospect(score)
    elif len(results) > 1:
        yield Message("Each new result counts: {results} make {score}.", results=_all(results), score=score)
    else:
        yield Plural("That scores {count} point.", "That scores {count} points.", count=score)


def _prospect(score: int) -> Message:
    if score > 0:
        return Plural("You can score {count} point.", "You can score {count} points.", count=score)
    if score == 0:
        return Message("The best move found scores nothing, so you may as well pass.")
    return Plural(
        "Even the best move found loses {count} point, so it is better to pass.",
        "Even the best move found loses {count} points, so it is better to pass.",
        count=-score,
    )


def _swaps(position: Position, move: Move) -> Iterator[Message]:
    for index, square in enumerate(move.swaps):
        digit = position.symbol_at(square)
        if index == 0:
            yield Message(
                "First put your {digit} on {square} and take its joker.", digit=digit, square=square
            )
        else:
            yield Message(
                "Then put your {digit} on {square} and take that joker too.", digit=digit, square=square
            )


def _from_rack(move: Move) -> Message:
    """In the order of the rack, which does not give the sum away."""
    return _held(sorted([JOKER if square in move.jokers else digit for square, digit in _digits(move)]))


def _held(tiles: Sequence[str]) -> Message:
    named = [tile for tile in tiles if tile != JOKER]
    count = len(named)
    if jokers := len(tiles) - count:
        named.append(Message("a joker") if jokers == 1 else Message("{count} jokers", count=_COUNTS[jokers]))
    if count == 0:
        return _all(named)
    return Plural("your {tiles}", "your tiles {tiles}", count=count, tiles=_all(named))


def _digits(move: Move) -> list[Tile]:
    return [tile for tile in move.laid if tile.symbol in DIGITS]


def _line(move: Move) -> list[Tile]:
    return [Tile(SQUARES[cell], symbol) for cell, symbol in zip(move._cells(), move.text, strict=True)]


def _standing_pieces(move: Move) -> list[list[Tile]]:
    return [list(tiles) for laid, tiles in groupby(_line(move), move.laid.__contains__) if not laid]


def _piece(tiles: Sequence[Tile]) -> Message:
    text, square = "".join([tile.symbol for tile in tiles]), tiles[0].square
    if len(tiles) > 1:
        return Message("the {text} that starts on {square}", text=_spaced(text), square=square)
    if text in DIGITS:
        return Message("the {digit} on {square}", digit=text, square=square)
    return Message("the {symbol} sign on {square}", symbol=text, square=square)


def _spaced(text: str) -> str:
    return _BETWEEN.sub(r" \1 ", text).strip()


def _all(things: Sequence[str]) -> Message:
    *others, last = things
    return Phrase(listed(others), Term(" and ", " et "), last) if others else Phrase(last)


def try_skill(skill: int, higher: int) -> Message:
    return Message(
        "There is no move at skill {skill}. You may pass, or try skill {higher}, which has one ({adds}).",
        skill=skill,
        higher=higher,
        adds=SKILLS[higher].adds,
    )


def higher_skills_unknown(skill: int) -> Message:
    return Message(
        "There is no move at skill {skill}. The search of higher skills is incomplete.", skill=skill
    )


def must_pass(tiles: str) -> Message:
    if not tiles:
        return Message("There is no move at any skill, and no tile is left to draw: pass.")
    return Message("There is no move at any skill. Pass, and exchange {tiles}.", tiles=_held(tiles))
