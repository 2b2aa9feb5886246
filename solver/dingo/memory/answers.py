"""Everything in this game is public, so every answer is exact."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from calcula.board import checks
from calcula.board.messages import Message, Plural
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, Cards, listed, numbers, ordered, without
from calcula.solver.dingo.fields import bad_given, missing
from calcula.solver.dingo.memory.search import (
    HALF,
    NO_Z,
    SEEN_Z,
    UNSEEN_Z,
    WHOLE,
    Knowledge,
    MemorySearch,
    Scores,
    Z,
)
from calcula.solver.dingo.report import Part, Table, amount, by_seat, chance, decimal
from calcula.solver.dingo.spec import Finding, Request


class _Position:
    """A request's position, checked, and the search from it."""

    def __init__(self, request: Request) -> None:
        setup, self.request = request.setup, request
        self.first: Card | None = request.given.get("first")
        self.table = self._on_table()
        self.seen = ordered({*request["seen"], *([] if self.first is None else [self.first])})
        if strays := without(self.seen, self.table):
            name = "first" if strays[0] == self.first else "seen"
            raise bad_given(
                Message("{field}: {card} is no longer on the table", field=name, card=strays[0]), name
            )
        self.pairs = [
            (card, self.partner(card)) for card in numbers(self.table) if 2 * card < setup["max_card"]
        ]
        sightings = [sum(card in self.seen for card in pair) for pair in self.pairs]
        z = SEEN_Z if "Z" in self.seen else UNSEEN_Z if setup["zizanie"] else NO_Z
        self.knowledge = Knowledge(sightings.count(0), sightings.count(1), sightings.count(2), z)
        self.scores = self._scores()
        self.passes = checks.integer(request["passes"], "passes", 0, setup.players - 1, bad_given)
        size = self.knowledge.size(setup.players)
        request.within_limit(size)
        self.search = MemorySearch(setup, request.pulse, size)
        self.shown = amount if setup["objective"] == "gain" else chance
        self.payoff = (
            Message("lead in pairs") if setup["objective"] == "gain" else Message("share of the win")
        )
        self.note = Message("one equilibrium, not a guarantee") if setup.players > 2 else None

    def partner(self, card: Card) -> Card:
        return card if isinstance(card, str) else int(self.request.setup["max_card"]) - card

    def _on_table(self) -> Cards:
        request, table = self.request, self.request["on_table"]
        common.check_absent(request.given, "on_table", "gone")
        if table is not None:
            needed = (*map(self.partner, table), *["Z"] * request.setup["zizanie"])
            common.check_whole(table, needed, "on_table")
            return ordered(table)
        gone = request["gone"] or ()
        if "Z" in gone:
            raise bad_given(Message("gone: Z is never won"), "gone")
        return without(request.setup.deck, gone, map(self.partner, gone))

    def _scores(self) -> Scores:
        setup, won, mover = self.request.setup, self.request["pairs_won"], self.request["to_move"]
        gone = len(setup.deck) - len(self.table)
        if won is None and gone:
            raise missing("pairs_won")
        won = won or (0,) * setup.players
        if 2 * sum(won) != gone:
            message = Plural(
                "pairs_won comes to {total}, but {count} has left the table",
                "pairs_won comes to {total}, but {count} have left the table",
                total=Plural("{count} pair", "{count} pairs", count=sum(won)),
                count=gone // 2,
            )
            raise bad_given(message, "pairs_won")
        return tuple(count - min(won) for count in won[mover:] + won[:mover])

    def options(self) -> dict[str, Fraction]:
        if not self.pairs:
            raise common.game_over("on_table")
        if self.first is None:
            values = self.search.first_options(*self.knowledge, self.scores, self.passes)
        else:
            first = Z if self.first == "Z" else WHOLE if self.partner(self.first) in self.seen else HALF
            passes = self.passes + 1 if self.first in self.request["seen"] else 0
            values = self.search.second_options(*self.knowledge, self.scores, first, passes)
        return {name: self.search.payoffs(value)[0] for name, value in values.items()}

    def cards_for(self, option: str) -> Cards:
        """The known cards that an option turns over."""
        if option == "unseen":
            return ()
        if option == "take":
            return next(pair for pair in self.pairs if not without(pair, self.seen))
        first = self.seen[0] if self.first is None else self.first
        if option == "partner":
            return (self.partner(first),)
        other = without(self.seen, [first, self.partner(first)])[0]
        return (first, other) if option == "pass" else (other,)

    def advice(self, option: str) -> Message:
        cards = listed(self.cards_for(option))
        if option == "unseen":
            return Message("Turn over a card that nobody has seen.")
        if option in ("take", "partner"):
            return Message("Turn over {cards}, and take the pair.", cards=cards)
        return Message("Turn over {cards} again, so as to show nothing new.", cards=cards)


def value(request: Request) -> Finding:
    position, mover = _Position(request), request["to_move"]
    search = position.search
    best = search.value(*position.knowledge, position.scores, position.passes)
    payoffs, turns = search.payoffs(best), search.turns(best)
    payoffs = payoffs[-mover:] + payoffs[:-mover]
    report: list[Part] = [
        Message("Seat 0's {payoff} is {value}.", payoff=position.payoff, value=position.shown(payoffs[0])),
        by_seat((position.payoff, map(position.shown, payoffs))),
        Message("Expected turns: {turns}.", turns=decimal(turns)),
    ]
    details = {"expected_turns": turns, "states": search.states}
    return Finding("exact", {"value": payoffs}, report, details, position.note)


def action_values(request: Request) -> Finding:
    position = _Position(request)
    values = position.options()
    best = max(values, key=values.__getitem__)
    rows = [[position.advice(option), position.shown(value)] for option, value in values.items()]
    report: list[Part] = [position.advice(best), Table([Message("choice"), position.payoff], rows)]
    return Finding("exact", values, report, {"best": best, "cards": position.cards_for(best)}, position.note)


def hint(request: Request) -> Finding:
    finding = action_values(request)
    return replace(finding, answer={**finding.details, "values": finding.answer}, details={})
