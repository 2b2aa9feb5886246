"""A seat's view as JSON, in and out."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from calcula.board import checks
from calcula.board.errors import CalculaError, QueryError
from calcula.board.messages import Message
from calcula.solver.dingo import fields
from calcula.solver.dingo.answer import as_json
from calcula.solver.dingo.catalogue import TABLE, find_game
from calcula.solver.dingo.report import lines_of
from calcula.solver.dingo.seating import SeatView

_SHARED = ("game", "options", "player", "to_move", "over", "winners", "turn")


def to_dict(view: SeatView, winners: tuple[int, ...], turn: int) -> dict[str, Any]:
    setup, over = view.setup, view.to_move is None
    shared = setup.game, setup.options, view.player, view.to_move, over, winners, turn
    plain: dict[str, Any] = as_json({**dict(zip(_SHARED, shared, strict=True)), **view.seen})
    return plain


def from_dict(data: object) -> tuple[SeatView, int]:
    """The view of a seat that is to move, and the number of actions before it."""
    if not isinstance(data, Mapping):
        raise checks.wrong(data, "view", Message("a JSON object"))
    try:
        return _read(data)
    except CalculaError as error:
        name = (error.field or "").removeprefix("given").removeprefix(".")
        raise QueryError(error.message, field=f"view.{name}".removesuffix(".")) from error


def _read(data: Mapping[str, Any]) -> tuple[SeatView, int]:
    spec = find_game(data.get("game"))
    setup, declared = spec.setup(data.get("options")), spec.seating.fields
    checks.fields(data, "view", [*_SHARED, *[field.name for field in declared]])
    player = checks.integer(data.get("player"), "player", 0, setup.players - 1)
    require_turn(player, data.get("to_move"))
    for field in declared:
        if field.name not in data:
            raise QueryError(Message("{field} is missing", field=field.name), field=field.name)
    seen = fields.read(declared, {field.name: data[field.name] for field in declared}, "given")
    fields.check_at_table(declared, seen, setup.deck, setup.players)
    view = SeatView(setup, player, player, seen)
    spec.seating.actions(view)
    return view, checks.integer(data.get("turn", 0), "turn", 0, 10**9)


def require_turn(player: int, to_move: object) -> None:
    if to_move is None:
        raise QueryError(Message("the match is over"), field="to_move")
    if to_move != player:
        raise QueryError(Message("it is not player {player}'s turn", player=player + 1), field="to_move")


def presented(view: SeatView, lang: str) -> dict[str, Any]:
    """What a front-end needs to show a view, and to offer its actions, without knowing the game."""
    seating = TABLE[view.setup.game].seating
    found: dict[str, Any] = {"text": "\n".join([line for line, _ in lines_of(seating.show(view), lang)])}
    if view.to_move == view.player:
        actions = seating.actions(view)
        found["actions"] = as_json(actions)
        found["labels"] = [seating.label(view, action).render(lang) for action in actions]
        found["cards"] = as_json([seating.cards_of(view, action) for action in actions])
        found["given"] = as_json(seating.given(view))
    return found
