"""Play any of the games move by move, from a seed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import fields as dataclass_fields
from math import lcm
from random import Random
from typing import Any

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.messages import Message, quote
from calcula.solver.dingo import fields
from calcula.solver.dingo.cards import Card
from calcula.solver.dingo.catalogue import find_game
from calcula.solver.dingo.common import DECK, SEED, check_whole
from calcula.solver.dingo.reference import Shuffle, State


class Match:
    """One game in progress. The seed settles what is left to chance; `deck` replaces the first shuffle."""

    def __init__(
        self,
        game: str,
        options: Mapping[str, Any] | None = None,
        seed: int = 0,
        *,
        deck: Sequence[Card] | None = None,
    ) -> None:
        spec = find_game(game)
        setup = spec.setup(options)
        self._random = Random(checks.integer(seed, "seed", SEED.low, SEED.high))
        self._seen: set[State] = set()
        self._endless = False
        state = spec.start(setup)
        if deck is not None:
            if not isinstance(state, Shuffle):
                raise QueryError(
                    Message("this game draws each card by chance, and takes no deck"), field="deck"
                )
            given = fields.read([DECK], {"deck": deck}, "given")
            fields.check_at_table([DECK], given, setup.deck, setup.players)
            check_whole(given["deck"], setup.deck, "deck")
            state = state.waiting.dealt(given["deck"])
        self._settle(state)

    def _settle(self, state: State) -> None:
        while state.winners() is None and (chances := state.chances()):
            tickets = lcm(*[chance.denominator for _, chance in chances])
            ticket = self._random.randrange(tickets)
            for outcome, chance in chances:
                ticket -= chance.numerator * tickets // chance.denominator
                if ticket < 0:
                    state = state.after(outcome)
                    break
        self._state = state
        if state.automatic:
            self._endless = state in self._seen
            self._seen.add(state)

    @property
    def endless(self) -> bool:
        """Whether a game without choices has come back to an earlier position."""
        return self._endless

    @property
    def over(self) -> bool:
        return self._endless or self._state.winners() is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self._state.winners() or ()

    @property
    def to_move(self) -> int | None:
        return None if self.over else self._state.mover

    @property
    def actions(self) -> list[Any]:
        return [] if self.over else list(self._state.actions())

    @property
    def position(self) -> dict[str, Any]:
        """Everything on the table and in the hands, hidden cards included."""
        names = [field.name for field in dataclass_fields(self._state)]
        return {name: getattr(self._state, name) for name in names if name not in ("setup", "mover")}

    def play(self, action: object) -> None:
        """Take one of `actions`, then let chance act."""
        legal = self.actions
        if not legal:
            raise QueryError(Message("the match is over"), field="action")
        action = tuple(action) if isinstance(action, list) else action
        if action not in legal:
            message = Message(
                "{action} cannot be played now: choose from {actions}",
                action=quote(action),
                actions=", ".join(map(repr, legal)),
            )
            raise QueryError(message, field="action")
        self._settle(self._state.after(legal[legal.index(action)]))
