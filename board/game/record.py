"""A game as JSON and as a file. Every later release must read what this one writes."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError
from calcula.board.game.game import ROUNDS_OF_OPENING_PASSES, ROUNDS_OF_PASSES, Game, Turn
from calcula.board.game.records import MAX_BYTES as MAX_BYTES
from calcula.board.messages import Message, Plural
from calcula.board.move import Pass, as_action
from calcula.board.notation import files
from calcula.board.notation.json_text import parse_json
from calcula.board.notation.player_names import MAX_NAME as MAX_NAME
from calcula.board.position_fields import MAX_PLAYERS, MAX_SCORE
from calcula.board.squares import SQUARES

VERSION = 1
FIELDS = ("version", "rules", "players", "seed", "history")
# No game is longer: each move fills a square, and too many passes in a row end the game.
MAX_TURNS = MAX_PLAYERS * (ROUNDS_OF_OPENING_PASSES + ROUNDS_OF_PASSES * len(SQUARES))

_TURN_FIELDS = ("action", "score", "late")

_bad_game = partial(NotationError, code="bad-game")


def to_dict(game: Game) -> dict[str, Any]:
    return {
        "version": VERSION,
        "rules": game.rules.to_dict(),
        "players": game.players,
        "seed": game.seed,
        "history": [_entry(turn) for turn in game.history],
    }


def _entry(turn: Turn) -> dict[str, Any]:
    entry = {"action": str(turn.action), "score": turn.score}
    return entry | {"late": True} if turn.late else entry


def from_dict(data: object) -> Game:
    check_version(data, VERSION)
    fields = checks.fields(data, "game", (*FIELDS, "seats"), _bad_game)
    require(fields, FIELDS)
    history = checks.items(fields["history"], "history", MAX_TURNS, _bad_game)
    game = Game(fields["rules"], fields["players"], fields["seed"])
    read_seats(fields, game.players)
    for index, entry in enumerate(history):
        with replaying(index, "history", _bad_game):
            game = _replayed(game, entry)
    return game


@contextmanager
def replaying(index: int, field: str, bad_record: Callable[..., CalculaError]) -> Iterator[None]:
    """Blame any error on one turn of a record's list."""
    try:
        yield
    except CalculaError as error:
        message = Message(
            "turn {number} of the game does not replay: {cause}", number=index + 1, cause=error.message
        )
        raise bad_record(message, field=f"{field}[{index}]") from error


def require(fields: Mapping[str, Any], names: Sequence[str]) -> None:
    for name in names:
        if fields.get(name) is None:
            raise _bad_game(Message("{field} is missing", field=name), field=name)


def check_version(data: object, known: int) -> None:
    """Comes first, since a later version may have other fields."""
    if not isinstance(data, Mapping):
        return
    if "version" not in data:
        raise _bad_game(Message("this is not a saved game: it has no version"), field="version")
    if (version := checks.integer(data["version"], "version", 1, 10**9, _bad_game)) > known:
        message = Message(
            "the game is in format {version}, and this release reads up to {known}: upgrade calcula",
            version=version,
            known=known,
        )
        raise NotationError(message, code="newer-version", field="version")


def read_seats(fields: Mapping[str, Any], players: int) -> tuple[str, ...] | None:
    """Who sat where: a front-end's note to itself, which is no part of the game."""
    if (seats := fields.get("seats")) is None:
        return None
    if not isinstance(seats, list | tuple) or len(seats) != players:
        raise checks.wrong(
            seats,
            "seats",
            Plural("a list of {count} name", "a list of {count} names", count=players),
            _bad_game,
        )
    return tuple([checks.string(name, "seats", MAX_NAME, _bad_game) for name in seats])


def _replayed(game: Game, entry: object) -> Game:
    fields = checks.fields(entry, "turn", _TURN_FIELDS, _bad_game)
    if "action" not in fields:
        raise _bad_game(Message("{field} is missing", field="action"))
    action, late = as_action(fields["action"]), checks.flag(fields.get("late", False), "late", _bad_game)
    if late and (game.rules.turn_seconds is None or action != Pass()):
        raise _bad_game(Message("only a bare pass under turn_seconds can be late"))
    game = game._after(action, late)
    if "score" in fields:  # It adds nothing to the action, but shows up a file that has been damaged.
        written = checks.integer(fields["score"], "score", -MAX_SCORE, MAX_SCORE, _bad_game)
        if written != (score := game.history[-1].score):
            message = Message(
                "{move} scores {score}, not {written}", move=str(action), score=score, written=written
            )
            raise _bad_game(message)
    return game


def text(game: Game, seats: Sequence[str] | None = None) -> str:
    """One turn a line, so that the file can be read and compared."""
    data = to_dict(game) | ({} if seats is None else {"seats": list(seats)})
    turns = ",".join([f"\n  {json.dumps(entry)}" for entry in data.pop("history")])
    return f'{json.dumps(data).removesuffix("}")}, "history": [{turns}\n]}}\n'


def save(game: Game, path: str | os.PathLike[str], seats: Sequence[str] | None = None) -> None:
    files.write_file(path, text(game, seats))


def load(path: str | os.PathLike[str]) -> Game:
    return parse(files.read_file(path, MAX_BYTES))[0]


def read_object(content: bytes, name: str) -> Any:
    """The JSON object in a file's content. An engine's reply that holds it under `name` will also do."""
    written = files.unfenced(files.decode(content, MAX_BYTES))
    if not written.lstrip().startswith("{"):
        raise _bad_game(Message("this is not a saved game, which is a JSON object"))
    data = parse_json(written)
    return data[name] if name in data and "version" not in data else data


def parse(content: bytes) -> tuple[Game, tuple[str, ...] | None]:
    """The game in a file's content, and its `seats`."""
    data = read_object(content, "game")
    game = from_dict(data)
    return game, read_seats(data, game.players)
