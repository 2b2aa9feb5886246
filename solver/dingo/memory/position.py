"""A position of Mémoire, checked, and reduced to what the search needs."""

from __future__ import annotations

from fractions import Fraction
from math import comb
from typing import NamedTuple

from calcula.board import checks
from calcula.board.messages import Message, Plural
from calcula.ext.dingo.memory import MemorySearch
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, Cards, dealt_sizes, numbers, ordered, without
from calcula.solver.dingo.fields import bad_given, missing
from calcula.solver.dingo.french import named
from calcula.solver.dingo.memory.game import partner
from calcula.solver.dingo.spec import Request

# As the kernel numbers them.
_NO_Z, _UNSEEN_Z, _SEEN_Z = range(3)
_HALF, _WHOLE, _LONE = range(3)  # A card that is face up: its partner is unseen, or seen, or it has none.


class Knowledge(NamedTuple):
    """The pairs on the table by how many of their cards have been seen, and Z."""

    unseen: int
    half: int
    whole: int
    z: int

    def size(self, players: int) -> int:
        """Roughly, the states ahead: what may be known with each number of pairs left, by the scores."""
        pairs = self.unseen + self.half + self.whole
        return sum(
            comb(pairs - won + 2, 2) * comb(won + players - 1, players - 1) for won in range(pairs + 1)
        ) * (players * (1 + (self.z == _UNSEEN_Z)))


def no_longer_there(name: str, card: Card) -> Exception:
    return bad_given(Message("{field}: {card} is no longer on the table", field=named(name), card=card), name)


def never_won() -> Exception:
    return bad_given(Message("{field}: Z is never won", field=named("gone")), "gone")


class MemoryPosition:
    def __init__(self, request: Request) -> None:
        setup, self.request = request.setup, request
        self.first: Card | None = request.given.get("first")
        self.table = self._on_table()
        self.seen = ordered({*request["seen"], *([] if self.first is None else [self.first])})
        if strays := without(self.seen, self.table):
            raise no_longer_there("first" if strays[0] == self.first else "seen", strays[0])
        top = setup["max_card"]
        self.pairs = [(card, top - card) for card in numbers(self.table) if 2 * card < top]
        sightings = [sum(card in self.seen for card in pair) for pair in self.pairs]
        z = _SEEN_Z if "Z" in self.seen else _UNSEEN_Z if setup["zizanie"] else _NO_Z
        self.knowledge = Knowledge(sightings.count(0), sightings.count(1), sightings.count(2), z)
        self.pairs_won = self._pairs_won()
        self.passes = checks.integer(request["passes"], named("passes"), 0, setup.players - 1, bad_given)
        self.size = self.knowledge.size(setup.players)

    def _on_table(self) -> Cards:
        request, setup, table = self.request, self.request.setup, self.request["on_table"]
        common.check_absent(request.given, "on_table", "gone")
        if table is not None:
            needed = (*[partner(setup, card) for card in table], *["Z"] * setup["zizanie"])
            common.check_whole(table, needed, "on_table")
            return ordered(table)
        gone = request["gone"] or ()
        if "Z" in gone:
            raise never_won()
        return without(setup.deck, gone, [partner(setup, card) for card in gone])

    def _pairs_won(self) -> tuple[int, ...]:
        """A hint that is not told them shares them out evenly."""
        setup, won = self.request.setup, self.request["pairs_won"]
        gone = (len(setup.deck) - len(self.table)) // 2
        if won is None and gone and self.request.question.name != "hint":
            raise missing("pairs_won")
        won = won or dealt_sizes(gone, setup.players)
        if sum(won) != gone:
            message = Plural(
                "{field} comes to {total}, but {count} has left the table",
                "{field} comes to {total}, but {count} have left the table",
                field=named("pairs_won"),
                total=Plural("{count} pair", "{count} pairs", count=sum(won)),
                count=gone,
            )
            raise bad_given(message, "pairs_won")
        return tuple(won)

    def search(self) -> MemorySearch:
        setup, mover, won = self.request.setup, self.request["to_move"], self.pairs_won
        scores = [count - min(won) for count in won[mover:] + won[:mover]]
        passes = self.passes
        if self.first is not None:
            passes = passes + 1 if self.first in self.request["seen"] else 0
        is_gain = setup["objective"] == "gain"
        return MemorySearch(
            self.request.pulse, self.knowledge, scores, passes, setup["replay"], is_gain, self.size
        )

    def _first_kind(self) -> int:
        if self.first is None:
            return -1
        if self.first == "Z":
            return _LONE
        return _WHOLE if partner(self.request.setup, self.first) in self.seen else _HALF

    def options(self) -> dict[str, Fraction]:
        """The mover's payoff for each legal option, in the order that settles ties."""
        if not self.pairs:
            raise common.game_over("on_table")
        search = self.search()
        names = ("take", "unseen", "pass") if self.first is None else ("partner", "unseen", "known")
        values = zip(names, search.options(self._first_kind()), strict=True)
        return {name: Fraction(value, search.one) for name, value in values if value is not None}

    def rule_of_thumb(self) -> str:
        """Take a pair if one is known, and otherwise learn a card."""
        if self.first is None:
            return "take" if self.knowledge.whole else "unseen"
        if self._first_kind() == _WHOLE:
            return "partner"
        return "unseen" if len(self.seen) < len(self.table) else "known"

    def cards_for(self, option: str) -> Cards:
        """The known cards that an option turns over."""
        if option == "unseen":
            return ()
        if option == "take":
            return next(pair for pair in self.pairs if not without(pair, self.seen))
        first = self.seen[0] if self.first is None else self.first
        match = partner(self.request.setup, first)
        if option == "partner":
            return (match,)
        other = without(self.seen, [first, match])[0]
        return (first, other) if option == "pass" else (other,)
