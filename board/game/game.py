"""A game from the deal on: whose turn it is, who holds what, and when it ends."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from calcula.board import checks
from calcula.board.errors import IllegalMoveError, QueryError
from calcula.board.game import box
from calcula.board.game.bag import MAX_SEED, Bag
from calcula.board.messages import Message, Plural
from calcula.board.move import ActionLike, Move, Pass, as_action
from calcula.board.payment import MAX_EXCHANGE
from calcula.board.play import settle
from calcula.board.position import Position
from calcula.board.position_fields import EMPTY_BOARD, MAX_PLAYERS, read_rules
from calcula.board.reports import Problem, Source
from calcula.board.rules import Rules
from calcula.board.seen import seen_after
from calcula.board.tiles import HELD_SIGNS, without

ROUNDS_OF_PASSES = 3
ROUNDS_OF_OPENING_PASSES = 30

_SIGN_STREAM = 2**63  # Added to the seed, so that the signs' order says nothing of the digits'.


@dataclass(frozen=True, slots=True)
class Turn:
    """What a seat did. A turn that was `late` under `turn_seconds` is a pass that exchanged nothing."""

    player: int
    action: Move | Pass
    score: int
    late: bool = False


class Game:
    """An immutable game, begun by `deal`. It knows every rack: show a player only their `view`."""

    __slots__ = (
        "_bag",
        "_cells",
        "_history",
        "_joker_cells",
        "_over",
        "_passes",
        "_racks",
        "_rules",
        "_scores",
        "_seed",
        "_seen",
        "_sign_bag",
        "_signs",
        "_view",
    )

    _rules: Rules
    _seed: int
    _history: tuple[Turn, ...]
    # The rest follows from the above and the number of players. Tuples are by seat.
    _cells: bytes
    _joker_cells: tuple[int, ...]
    _bag: Bag
    _sign_bag: Bag
    _racks: tuple[str, ...]
    _seen: tuple[str, ...]  # What the whole table knows of each rack; not kept when racks are face up.
    _signs: tuple[str, ...]
    _scores: tuple[int, ...]
    _passes: int
    _over: bool
    _view: Position | None  # The mover's, once it has been asked for.

    def __init__(
        self, rules: Rules | Mapping[str, Any] | None = None, players: int = 2, seed: int | None = None
    ) -> None:
        self._rules = rules = read_rules(rules)
        players = checks.integer(players, "players", 1, MAX_PLAYERS)
        self._seed = fresh_seed() if seed is None else checks.integer(seed, "seed", 0, MAX_SEED)
        box.require_playable(rules, players)
        self._bag = Bag.shuffled(box.digit_tiles(rules), self._seed)
        self._sign_bag = Bag.shuffled(box.held_sign_tiles(rules), self._seed + _SIGN_STREAM)
        self._racks = self._signs = ()
        for _ in range(players):
            rack, self._bag = self._bag.draw(rules.rack_size)
            signs, self._sign_bag = self._sign_bag.draw(rules.sign_rack or 0)
            self._racks += ("".join(sorted(rack)),)
            self._signs += (_in_order(signs),)
        self._cells, self._joker_cells, self._history = EMPTY_BOARD, (), ()
        self._scores, self._passes, self._over = (0,) * players, 0, False
        self._seen, self._view = ("",) * players, None

    @staticmethod
    def deal(
        rules: Rules | Mapping[str, Any] | None = None, players: int = 2, seed: int | None = None
    ) -> Game:
        """A new game. The `seed` fixes every draw; left out, one is picked at random."""
        return Game(rules, players, seed)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Game:
        """The game that a JSON object records. Every turn is checked again."""
        from calcula.board.game.record import from_dict

        return from_dict(data)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Game:
        """The game in a file that `save` wrote."""
        from calcula.board.game.record import load

        return load(path)

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def players(self) -> int:
        return len(self._racks)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def history(self) -> tuple[Turn, ...]:
        return self._history

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, from 0; None once the game is over."""
        return None if self._over else self._next_seat

    @property
    def over(self) -> bool:
        return self._over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total; none before the end."""
        top = max(self._scores)
        return tuple([seat for seat, total in enumerate(self._scores) if self._over and total == top])

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals, by seat."""
        return self._scores

    @property
    def racks(self) -> tuple[str, ...]:
        """The digits and jokers held, by seat."""
        return self._racks

    @property
    def bag_size(self) -> int:
        """How many digits and jokers are left to draw."""
        return len(self._bag.tiles)

    @property
    def _next_seat(self) -> int:
        return len(self._history) % len(self._racks)

    def view(self, player: int | None = None) -> Position:
        """What a player can see, with totals and racks in turn order from them. By default, the mover."""
        if player is not None:
            return self._view_from(checks.integer(player, "player", 0, self.players - 1))
        if self._view is None:
            self._view = self._view_from(self._next_seat)
        return self._view

    def _view_from(self, seat: int) -> Position:
        others = self._racks[seat + 1 :] + self._racks[:seat]
        seen = self._seen[seat + 1 :] + self._seen[:seat]
        return Position._of(
            self._rules,
            self._cells,
            self._racks[seat],
            self._joker_cells,
            self._signs[seat],
            self._scores[seat:] + self._scores[:seat],
            others if self._rules.open_bag else tuple(map(len, others)),
            self._passes,
            seen if any(seen) else (),
        )

    def act(self, action: ActionLike, *, seconds: float | None = None) -> Game:
        """The game after the mover's move or pass, and the draw that follows it.

        `seconds` is how long the turn took. Past `turn_seconds`, it is lost, whatever the action.
        """
        action, limit = as_action(action), self._rules.turn_seconds
        if seconds is not None and (
            isinstance(seconds, bool) or not isinstance(seconds, int | float) or not seconds >= 0
        ):
            raise checks.wrong(seconds, "seconds", Message("a number of seconds, 0 or more"))
        return self._after(action, late=seconds is not None and limit is not None and seconds > limit)

    def undo(self, turns: int = 1) -> Game:
        """The game as it was some turns ago. The same actions would draw the same tiles again."""
        if not self._history and turns != 0:
            raise QueryError(Message("there is no turn to undo"), field="turns")
        kept = len(self._history) - checks.integer(turns, "turns", 0, len(self._history))
        return next(game for game in self._stages() if len(game._history) == kept)

    def to_dict(self) -> dict[str, Any]:
        """The JSON form, which is also the saved file."""
        from calcula.board.game.record import to_dict

        return to_dict(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file. If that fails, an earlier file of that name is left as it was."""
        from calcula.board.game.record import save

        save(self, path)

    def _stages(self) -> Iterator[Game]:
        """The game at the deal, and after each turn."""
        yield (game := Game(self._rules, self.players, self._seed))
        for turn in self._history:
            yield (game := game._after(turn.action, turn.late))

    def _after(self, action: Move | Pass, late: bool) -> Game:
        if self._over:
            raise _refusal(action, "game-over", Message("the game is over"), "sheet")
        rules, seat = self._rules, self._next_seat
        action, score, left = settle(self.view(), Pass() if late else action)
        rack, signs, returned, returned_signs = left._rack or "", left._signs, "", ""
        if isinstance(action, Pass) and not late:
            action, rack, signs = self._exchange(action, rack, signs)
            returned, returned_signs = action.exchange, action.exchange_signs
        wanted = min(rules.rack_size - len(rack), len(self._bag.tiles))
        if action.draw:
            self._check_draw(action, wanted)
        drawn, bag = self._bag.draw(wanted, action.draw)

        after = object.__new__(Game)
        after._rules, after._seed = rules, self._seed
        after._history = (*self._history, Turn(seat, action, score, late))
        after._cells, after._joker_cells, after._passes = left._cells, left._joker_cells, left._passes
        after._scores = _with(self._scores, seat, self._scores[seat] + score)
        after._racks = _with(self._racks, seat, "".join(sorted(rack + drawn)))
        after._bag = bag.put_back(returned) if returned else bag
        after._seen = self._seen
        if (self._seen[seat] or action.swaps) and not rules.open_bag:
            after._seen = _with(self._seen, seat, seen_after(self._seen[seat], action, left, len(returned)))
        after._signs, after._sign_bag = self._signs, self._sign_bag
        if rules.sign_rack is not None:
            drawn_signs, sign_bag = self._sign_bag.draw(rules.sign_rack - len(signs))
            after._signs = _with(self._signs, seat, _in_order(signs + drawn_signs))
            after._sign_bag = sign_bag.put_back(returned_signs)
        after._over = not (rack or drawn) or (left._passes > 0 and is_passed_out(left, self.players))
        after._view = None
        return after

    def _exchange(self, action: Pass, rack: str, signs: str) -> tuple[Pass, str, str]:
        """The pass as it is carried out, and the rack and signs that it then leaves.

        It owes two tiles if rack and bag allow; the lowest make up for those that it does not name. No
        view tells how many signs are left to draw, so a sign too many is kept, not refused.
        """
        rack = "".join(sorted(rack))
        owed = min(MAX_EXCHANGE, self.bag_size) - len(action.exchange)
        most = len(self._sign_bag.tiles)
        done = replace(
            action, exchange=action.exchange + rack[:owed], exchange_signs=action.exchange_signs[:most]
        )
        return done, rack[owed:], signs + action.exchange_signs[most:]

    def _check_draw(self, action: Move | Pass, wanted: int) -> None:
        if not self._rules.open_bag:
            message = Message("players choose what they draw only under the open_bag option")
        elif len(action.draw) > wanted:
            message = Plural(
                "this turn draws {count} tile at most", "this turn draws {count} tiles at most", count=wanted
            )
        elif lacking := without(self._bag.tiles, action.draw)[1]:
            message = Message("the bag is short of {tiles}", tiles=" ".join(lacking))
        else:
            return
        raise _refusal(action, "bad-draw", message, "sheet")

    def _identity(self) -> tuple[Any, ...]:
        return self._rules, self.players, self._seed, self._history

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        state = "over" if self._over else f"seat {self._next_seat} to move"
        return f"<Game after {len(self._history)} turns, {state}, scores {self._scores}>"


def is_passed_out(position: Position, players: int) -> bool:
    """Whether the passes in a row have ended the game."""
    rounds = ROUNDS_OF_OPENING_PASSES if position.cells == EMPTY_BOARD else ROUNDS_OF_PASSES
    return position.passes >= rounds * players


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(8)) & MAX_SEED


def _in_order(signs: str) -> str:
    return "".join(sorted(signs, key=HELD_SIGNS.index))


def _with(by_seat: tuple[Any, ...], seat: int, value: object) -> tuple[Any, ...]:
    values = list(by_seat)
    values[seat] = value
    return tuple(values)


def _refusal(action: Move | Pass, code: str, message: Message, source: Source) -> IllegalMoveError:
    return IllegalMoveError(str(action), [Problem(code, message, (), source)])
