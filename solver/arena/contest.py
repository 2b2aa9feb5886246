"""Everything that decides an arena's games, and the playing of one deal of them."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import permutations
from time import perf_counter_ns
from typing import Any

from calcula.board import version
from calcula.board.errors import BotError, CalculaError, ClusterError
from calcula.board.game.bag import derived_seed
from calcula.board.game.game import Game
from calcula.board.messages import Message, printable
from calcula.board.position_fields import read_rules
from calcula.board.rules import Rules
from calcula.solver.arena.engines import EngineFault
from calcula.solver.arena.entrants import Absent, BuiltIn, Entrant, described, enter, name_of
from calcula.solver.arena.results import Clock, PlayedDeal
from calcula.solver.bots.arguments import SEED
from calcula.solver.bots.players import Bot
from calcula.solver.bots.turn import Budget

# The threads of a process share `sys.modules` and the generators of `random` and NumPy. A user's bot may
# rely on any of them, so a process plays one such deal at a time.
_USERS_CODE = threading.RLock()


def seatings(bots: int, deal: int) -> list[tuple[int, ...]]:
    """For each game of a deal, the bot in each seat.

    Every bot takes every seat once. It also matters who plays just before you, so the order round the
    table goes through all its possibilities, deal by deal.
    """
    orders = list(permutations(range(1, bots)))
    order = (0, *orders[deal % len(orders)])
    return [order[start:] + order[:start] for start in range(bots)]


@dataclass(frozen=True)
class Contest:
    entrants: tuple[Entrant, ...]
    rules: Rules
    seed: int
    budget: Budget  # Of the bots that name none.
    keep: bool
    release: str

    @staticmethod
    def between(
        bots: Sequence[object], rules: Any, seed: int, budget: Budget, keep: bool, has_results: bool
    ) -> Contest:
        """If it `has_results` already, a bot that cannot be loaded is a fault only once it must play."""

        def entrant(bot: object) -> Entrant:
            try:
                with _USERS_CODE:
                    return enter(bot, budget, opening)
            except CalculaError as error:
                if not has_results:
                    raise
                return Absent(name_of(bot), error)

        rules = read_rules(rules)
        opening = Game.deal(rules, len(bots), 0).view()
        seed = SEED.check(seed)
        return Contest(tuple(map(entrant, bots)), rules, seed, budget, keep, version.VERSION)

    @property
    def fault(self) -> CalculaError | None:
        """Why no game can be played."""
        return next((entrant.error for entrant in self.entrants if isinstance(entrant, Absent)), None)

    @property
    def has_users_bot(self) -> bool:
        return not all(isinstance(entrant, BuiltIn) for entrant in self.entrants)

    @property
    def needs_script(self) -> bool:
        return any(entrant.needs_script for entrant in self.entrants)

    def packed(self, local: bool) -> Contest:
        return replace(self, entrants=tuple([entrant.packed(local) for entrant in self.entrants]))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([entrant.name for entrant in self.entrants])

    def settings(self) -> dict[str, Any]:
        """As JSON. Two runs may share their results if these are equal; one that is left out is null."""
        later = {
            "seconds": self.budget.seconds,
            "threads": self.budget.threads > 1 and self.budget.threads,
            "keep": self.keep,
        }
        return {
            "bots": list(self.names),
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "nodes": self.budget.nodes,
            "sources": [entrant.fingerprint() for entrant in self.entrants],
            "release": self.release,
        } | {name: value for name, value in later.items() if value}

    def close(self) -> None:
        """Ends the engines that this process has started for it."""
        for entrant in self.entrants:
            entrant.close()

    def play(self, number: int) -> PlayedDeal:
        if self.release != version.VERSION:
            message = Message(
                "a worker has calcula {theirs}, not {ours}", theirs=version.VERSION, ours=self.release
            )
            raise ClusterError(message)
        bots = range(len(self.entrants))
        start = Game.deal(self.rules, len(bots), derived_seed(self.seed, number))
        scores, kept, clocks = [], [], [Clock() for _ in bots]
        with _USERS_CODE if self.has_users_bot else nullcontext():
            for seating in seatings(len(bots), number):
                game, chances = self._game(start, number, seating, clocks)
                scores.append(tuple([game.scores[seating.index(bot)] for bot in bots]))
                if self.keep:
                    kept.append({"bots": list(seating), "chances": chances, "game": game.to_dict()})
        return PlayedDeal(number, start.seed, tuple(scores), tuple(clocks), tuple(kept))

    def _game(
        self, game: Game, number: int, seating: tuple[int, ...], clocks: list[Clock]
    ) -> tuple[Game, list[float | None]]:
        """The game at its end, and the chance of winning that was stated at each turn.

        The time taken is added to `clocks`, but loses no turn: that would depend on the machine.
        """
        bots: dict[int, Bot] = {}
        chances = []
        while (seat := game.to_move) is not None:
            entrant, view = self.entrants[seating[seat]], game.view()
            # Not the deal's own seed, from which a bot could work out the bag.
            seed = derived_seed(self.seed, number, len(game.history))
            try:
                with entrant.at_work():
                    if seat not in bots:
                        bots[seat] = entrant.make()
                    started = perf_counter_ns()
                    action, chance = entrant.decide(bots[seat], view, seed)
                    taken = (perf_counter_ns() - started) // 1000
            except (KeyboardInterrupt, ClusterError):
                raise
            except EngineFault as fault:
                raise _fault(entrant, fault.what, fault.code, game, number, seed) from None
            except BaseException as error:
                what = Message("crashed with {cause}", cause=described(error))
                raise _fault(entrant, what, "bot-crashed", game, number, seed) from error
            try:
                game = game.act(action)
            except CalculaError as error:
                what = Message("chose an action that is refused: {cause}", cause=error.message)
                raise _fault(entrant, what, "bot-illegal", game, number, seed) from error
            clocks[seating[seat]] = clocks[seating[seat]].plus(Clock(1, taken, taken))
            chances.append(None if chance is None else round(chance, 4))
        return game, chances


def _fault(entrant: Entrant, what: Message, code: str, game: Game, number: int, seed: int) -> BotError:
    message = Message(
        "in deal {deal}, at turn {turn}, the bot {name} {what}",
        deal=number,
        turn=len(game.history) + 1,
        name=printable(entrant.name),
        what=what,
    )
    error = BotError(message, code=code, field="bot")
    error.view, error.seed = game.view(), seed
    return error
