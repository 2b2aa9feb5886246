"""Play any of the games move by move, from a seed."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import fields as dataclass_fields
from random import Random
from typing import Any

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.messages import Message, Plural, quote
from calcula.solver.dingo import bots, fields, views
from calcula.solver.dingo.answer import Answer, as_json
from calcula.solver.dingo.cards import Card, Cards
from calcula.solver.dingo.catalogue import TABLE, find_game
from calcula.solver.dingo.common import DECK, SEED, check_whole
from calcula.solver.dingo.reference import Shuffle, State
from calcula.solver.dingo.report import players
from calcula.solver.dingo.seating import CardEvent, SeatView
from calcula.solver.search import SearchControl

MOST_REPEATS = 10  # Of a position in Rami or Coucou, where the players could go round for ever.


class Match:
    """One game in progress. The seed settles what is left to chance; `deck` replaces the first shuffle."""

    _deck: Cards | None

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
        self._start_afresh()
        self._seed = checks.integer(seed, "seed", SEED.low, SEED.high)
        self._random = Random(self._seed)
        state = spec.start(setup)
        if deck is not None:
            if not isinstance(state, Shuffle):
                raise QueryError(
                    Message("this game draws each card by chance, and takes no deck"), field="deck"
                )
            given = fields.read([DECK], {"deck": deck}, "given")
            fields.check_at_table([DECK], given, setup.deck, setup.players)
            check_whole(given["deck"], setup.deck, "deck")
            self._deck = given["deck"]
            state = self._step(state, given["deck"], state.waiting.dealt(given["deck"]))
        self._settle(state)

    def _start_afresh(self) -> None:
        self._seed = 0
        self._resumed: tuple[State, tuple[Any, ...]] | None = None
        self._deck = None
        self._history: list[Any] = []
        self._endless = False
        self._seen: set[State] = set()  # Since the last choice or chance.
        self._repeats: dict[State, int] = {}
        # Putting steps into words waits until it is needed.
        self._untold: list[tuple[State, Any, State]] = []
        self._events: dict[int | None, list[CardEvent]] = {}  # By seat; None is the whole table.

    def _step(self, before: State, what: Any, after: State) -> State:
        self._untold.append((before, what, after))
        return after

    def _settle(self, state: State) -> None:
        # Saved matches rely on the order of these draws. Every game's chances are even.
        while state.winners() is None and (outcomes := state.chances()):
            if isinstance(state, Shuffle):
                left = [card for card, _ in outcomes]
                deck = tuple(left.pop(self._random.randrange(len(left))) for _ in outcomes)
                state = self._step(state, deck, state.waiting.dealt(deck))
            else:
                outcome, _ = outcomes[self._random.randrange(len(outcomes))]
                state = self._step(state, outcome, state.after(outcome))
        self._state, self._winners = state, state.winners()
        self._actions = () if self._winners is not None else tuple(state.actions())
        if state.may_repeat and self._winners is None:
            self._watch_for_repeats(state)

    def _watch_for_repeats(self, state: State) -> None:
        if len(self._actions) > 1:
            self._seen.clear()
            self._repeats[state] = self._repeats.get(state, 0) + 1
            self._endless = self._repeats[state] == MOST_REPEATS
        else:
            self._endless = state in self._seen
            self._seen.add(state)

    @property
    def game(self) -> str:
        return self._state.setup.game

    @property
    def options(self) -> dict[str, Any]:
        """Every option, defaults included."""
        return dict(self._state.setup.options)

    @property
    def players(self) -> int:
        return self._state.setup.players

    @property
    def history(self) -> tuple[Any, ...]:
        """The actions played so far."""
        return tuple(self._history)

    @property
    def endless(self) -> bool:
        """Whether the match was ended, with no winner, because it goes round in circles."""
        return self._endless

    @property
    def over(self) -> bool:
        return self._endless or self._winners is not None

    @property
    def winners(self) -> tuple[int, ...]:
        return self._winners or ()

    @property
    def to_move(self) -> int | None:
        return None if self.over else self._state.mover

    @property
    def actions(self) -> list[Any]:
        return [] if self.over else list(self._actions)

    @property
    def position(self) -> dict[str, Any]:
        """Everything on the table and in the hands, hidden cards included."""
        names = [field.name for field in dataclass_fields(self._state)]
        return {name: getattr(self._state, name) for name in names if name not in ("setup", "mover")}

    def play(self, action: object) -> None:
        """Take one of `actions`, then let chance act."""
        action = self._legal(action)
        self._history.append(action)
        self._settle(self._step(self._state, action, self._state.after(action)))

    def _legal(self, action: object) -> Any:
        """The action as `actions` spells it."""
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
        return legal[legal.index(action)]

    def act(self, action: object, player: int | None = None, lang: str = "en") -> list[dict[str, Any]]:
        """Like `play`, and gives the events that follow, as `events` does."""
        seat = self._seat(player)
        earlier = len(self._seen_by(seat))
        self.play(action)
        return [_event_as_dict(event, lang) for event in self._seen_by(seat)[earlier:]]

    def events(self, player: int | None = None, lang: str = "en") -> list[dict[str, Any]]:
        """All that has happened, as that seat saw it, or else as the whole table did."""
        return [_event_as_dict(event, lang) for event in self._seen_by(self._seat(player))]

    def _latest_events(self, player: int, count: int, lang: str) -> list[dict[str, Any]]:
        return [_event_as_dict(event, lang) for event in self._seen_by(player)[-count:]]

    def _seats_out(self) -> list[int | None]:
        return [event.player for event in self._seen_by(None) if event.type in ("out", "bust", "drop_out")]

    def view(self, player: int | None = None) -> dict[str, Any]:
        """Only what that seat has seen. By default it is the seat to move."""
        return views.to_dict(self._view(player), self.winners, len(self._history))

    def hint(self, *, seconds: float | None = None, control: SearchControl | None = None) -> Answer:
        """The hint for the seat to move, from its view."""
        return bots.hint_for(self._view(None), seconds, control)

    def bot_action(
        self,
        bot: str = "best",
        *,
        seconds: float | None = None,
        seed: int = 0,
        control: SearchControl | None = None,
    ) -> Any:
        """The action that a bot would play for the seat to move, from its view."""
        return bots.decide(self._view(None), len(self._history), bot, seconds, seed, control)

    def _seat(self, player: object) -> int | None:
        return None if player is None else checks.integer(player, "player", 0, self.players - 1)

    def _view(self, player: object) -> SeatView:
        seat = self.to_move if player is None else self._seat(player)
        if seat is None:
            raise QueryError(Message("the match is over"), field="player")
        seen = TABLE[self.game].seating.look(self._state, seat, self._seen_by(seat))
        return SeatView(self._state.setup, seat, self.to_move, seen)

    def _seen_by(self, seat: int | None) -> list[CardEvent]:
        if self._untold:
            told = [event for step in self._untold for event in TABLE[self.game].seating.tell(*step)]
            self._untold.clear()
            if self.over:
                told.append(self._ending())
            for witness in (None, *range(self.players)):
                self._events.setdefault(witness, []).extend([event.seen_by(witness) for event in told])
        return self._events.get(seat, [])

    def _ending(self) -> CardEvent:
        if self.winners:
            text: Message = Plural(
                "The winner is {players}.",
                "The winners are {players}.",
                count=len(self.winners),
                players=players(self.winners),
            )
        elif self._endless:
            text = Message("The game goes round in circles: it ends here, and nobody wins.")
        else:
            text = Message("Nobody wins.")
        return CardEvent("end", None, text, {"winners": self.winners, "endless": self._endless})

    def copy(self) -> Match:
        """A match that goes on by itself, and meets the same chance."""
        twin = object.__new__(type(self))
        twin.__dict__ = {name: copy(value) for name, value in vars(self).items() if name != "_state"}
        twin._state, twin._events = self._state, {seat: list(seen) for seat, seen in self._events.items()}
        return twin

    def to_dict(self) -> dict[str, Any]:
        """The match as the protocol sends it and as its file holds it. It tells every hidden card."""
        from calcula.solver.dingo import saving

        return saving.to_dict(self)

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Match:
        from calcula.solver.dingo import saving

        return saving.from_dict(data)

    def save(self, path: str | os.PathLike[str]) -> None:
        from calcula.solver.dingo import saving

        saving.save(self, path)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Match:
        from calcula.solver.dingo import saving

        return saving.load(path)

    def __deepcopy__(self, memo: object) -> Match:
        return self.copy()

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the record alone, so that it does not depend on how events are kept."""
        return {"record": self.to_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "record" in state:
            self.__dict__ = vars(Match.from_dict(state["record"]))
        else:  # The first release kept the position, and neither the seed nor the actions.
            self._resume(state["_state"], state["_random"].getstate())
            self._seen, self._endless = state["_seen"], state["_endless"]

    def _resume(self, state: State, chance: tuple[Any, ...]) -> None:
        self._start_afresh()
        self._resumed, self._random = (state, chance), Random()
        self._random.setstate(chance)
        self._settle(state)

    def __repr__(self) -> str:
        return f"<Match of {self.game} for {self.players}, after {len(self._history)} actions>"


def _event_as_dict(event: CardEvent, lang: str) -> dict[str, Any]:
    return {
        "type": event.type,
        "player": event.player,
        "text": event.text.render(lang),
        "data": as_json(event.data),
    }
