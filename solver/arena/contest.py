"""Everything that decides an arena's games, and the playing of one pair of them."""

from __future__ import annotations

import threading
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from calcula.board import version
from calcula.board.errors import BotError, CalculaError, ClusterError
from calcula.board.game.bag import derived_seed
from calcula.board.game.box import require_playable
from calcula.board.game.game import Game
from calcula.board.messages import Message, printable
from calcula.board.position_fields import read_rules
from calcula.board.rules import Rules
from calcula.solver.arena.entrants import Absent, BuiltIn, Entrant, described, enter, name_of
from calcula.solver.arena.results import Pair
from calcula.solver.bots.arguments import NODES, SEED
from calcula.solver.bots.players import Bot

# The threads of a process share `sys.modules` and the generators of `random` and NumPy. A user's bot may
# rely on any of them, so a process plays one such pair at a time.
_USERS_CODE = threading.RLock()


@dataclass(frozen=True)
class Contest:
    entrants: tuple[Entrant, Entrant]
    rules: Rules
    seed: int
    nodes: int | None
    release: str

    @staticmethod
    def between(
        first: object, second: object, rules: Any, seed: int, nodes: int | None, has_results: bool = False
    ) -> Contest:
        """If it `has_results` already, a bot that cannot be loaded is a fault only once it must play."""

        def entrant(bot: object) -> Entrant:
            try:
                with _USERS_CODE:
                    return enter(bot, nodes)
            except CalculaError as error:
                if not has_results:
                    raise
                return Absent(name_of(bot), error)

        rules = read_rules(rules)
        require_playable(rules, 2)
        seed, nodes = SEED.check(seed), NODES.optional(nodes)
        return Contest((entrant(first), entrant(second)), rules, seed, nodes, version.VERSION)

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
        first, second = self.entrants
        return replace(self, entrants=(first.packed(local), second.packed(local)))

    @property
    def names(self) -> tuple[str, str]:
        first, second = self.entrants
        return first.name, second.name

    def settings(self) -> dict[str, Any]:
        """As JSON. Two runs may share their results if these are equal."""
        return {
            "bots": list(self.names),
            "rules": self.rules.to_dict(),
            "seed": self.seed,
            "nodes": self.nodes,
            "sources": [entrant.fingerprint() for entrant in self.entrants],
            "release": self.release,
        }

    def play(self, number: int) -> Pair:
        if self.release != version.VERSION:
            message = Message(
                "a worker has calcula {theirs}, not {ours}", theirs=version.VERSION, ours=self.release
            )
            raise ClusterError(message)
        deal = Game.deal(self.rules, 2, derived_seed(self.seed, number))
        first, second = self.entrants
        with _USERS_CODE if self.has_users_bot else nullcontext():
            first_starting, second_following = self._game(deal, number, (first, second))
            second_starting, first_following = self._game(deal, number, (second, first))
        scores = (first_starting, second_following), (first_following, second_starting)
        return Pair(number, deal.seed, scores)

    def _game(self, game: Game, number: int, seats: tuple[Entrant, ...]) -> tuple[int, ...]:
        """The final totals, by seat. No clock runs, since results must not depend on the machine."""
        bots: dict[int, Bot] = {}
        while (seat := game.to_move) is not None:
            # Not the deal's own seed, from which a bot could work out the bag.
            seed = derived_seed(self.seed, number, len(game.history))
            try:
                with seats[seat].at_work():
                    if seat not in bots:
                        bots[seat] = seats[seat].make()
                    action = bots[seat].choose(game.view(), seed)
            except (KeyboardInterrupt, ClusterError):
                raise
            except BaseException as error:
                what = Message("crashed with {cause}", cause=described(error))
                raise _fault(seats[seat], what, "bot-crashed", game, number, seed) from error
            try:
                game = game.act(action)
            except CalculaError as error:
                what = Message("chose an action that is refused: {cause}", cause=error.message)
                raise _fault(seats[seat], what, "bot-illegal", game, number, seed) from error
        return game.scores


def _fault(entrant: Entrant, what: Message, code: str, game: Game, number: int, seed: int) -> BotError:
    message = Message(
        "in pair {pair}, at turn {turn}, the bot {name} {what}",
        pair=number,
        turn=len(game.history) + 1,
        name=printable(entrant.name),
        what=what,
    )
    error = BotError(message, code=code, field="bot")
    error.view, error.seed = game.view(), seed
    return error
