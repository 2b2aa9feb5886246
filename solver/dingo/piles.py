"""The questions that the three battles and Coucou share: one deal, all deals, and a sample of deals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import factorial, prod
from typing import TypeAlias

from calcula.board.messages import Message
from calcula.ext.dingo.piles import PileGame
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, deal, without
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.report import Part, by_seat, decimal, large, percent, players
from calcula.solver.dingo.sampling import sample_note, sampled, win_rate
from calcula.solver.dingo.spec import Finding, Limit, Question, Request, Setup

SeatPiles: TypeAlias = Sequence[Sequence[Card | None]]

PILES = InputField(
    "piles", "piles", Message("Each seat's pile, top first; x is an unseen card, 5x five."), per_seat=True
)


@dataclass(frozen=True, slots=True)
class DealTally:
    # Games, by a set of seats as bits: unless the kernel says otherwise, the winners.
    outcomes: dict[int, int]
    games: int
    total_length: int
    longest: int

    def having(self, bit: int) -> int:
        return sum(count for outcome, count in self.outcomes.items() if outcome >> bit & 1)

    def sole_wins(self, players: int) -> list[int]:
        return [self.outcomes.get(1 << seat, 0) for seat in range(players)]

    def shares(self, players: int) -> list[Fraction]:
        """Summed over the games."""
        parts = [
            (seats, Fraction(count, seats.bit_count())) for seats, count in self.outcomes.items() if seats
        ]
        return [
            sum((part for seats, part in parts if seats >> seat & 1), Fraction()) for seat in range(players)
        ]

    @property
    def endless(self) -> int:
        return self.outcomes.get(0, 0)

    @property
    def ties(self) -> int:
        return sum(count for seats, count in self.outcomes.items() if seats.bit_count() > 1)

    @property
    def mean_length(self) -> float:
        """Of the games that end."""
        return self.total_length / (self.games - self.endless or 1)


@dataclass(frozen=True, slots=True)
class Family:
    kernel: Callable[[Request], PileGame]
    code: Callable[[Card], int]  # Cards that act alike share a code, and their orders are played once.
    unit: Message  # Of a game's length.

    def tally(
        self,
        kernel: PileGame,
        piles: SeatPiles,
        unseen: Sequence[Card] = (),
        mover: int = 0,
        samples: int | None = None,
        seed: int = 0,
    ) -> DealTally:
        """Play every order of the unseen cards, or a sample."""
        codes = [self.code(card) for card in unseen]
        alike = 1 if samples else prod(map(factorial, Counter(codes).values()))
        outcomes, total, longest = kernel.tally(
            [[None if card is None else self.code(card) for card in pile] for pile in piles],
            codes,
            mover,
            samples or factorial(len(codes)) // alike,
            seed if samples else None,
        )
        outcomes = {outcome: alike * count for outcome, count in outcomes.items()}
        return DealTally(outcomes, sum(outcomes.values()), alike * total, longest)


def dealt_piles(request: Request) -> SeatPiles:
    common.check_whole(request["deck"], request.setup.deck, "deck")
    return deal(request["deck"], request.setup.players)


def check_piles(setup: Setup, piles: SeatPiles, name: str, table: Sequence[Card] = ()) -> None:
    """Every card of the deck must have a place, and every seat a card."""
    common.check_total(sum(map(len, piles)), len(setup.deck) - len(table), name)
    if not all(piles):
        raise common.game_over(name)


def unseen_cards(request: Request, piles: SeatPiles, name: str, table: Sequence[Card] = ()) -> Sequence[Card]:
    """The cards that the piles hide, once they are checked."""
    check_piles(request.setup, piles, name, table)
    return without(request.setup.deck, table, *piles)


def _face_down(request: Request) -> SeatPiles:
    return deal([None] * len(request.setup.deck), request.setup.players)


def _deal(family: Family, request: Request) -> Finding:
    kernel = family.kernel(request)
    tally = family.tally(kernel, dealt_piles(request))
    if tally.endless:
        return Finding("exact", {"endless": True}, [Message("This deal never ends: a position comes back.")])
    winners = [seat for seat in range(request.setup.players) if tally.having(seat)]
    headline = Message(
        "Won by {players} ({unit}: {length}).",
        players=players(winners),
        length=tally.longest,
        unit=family.unit,
    )
    answer = {"winners": winners, "length": tally.longest, "pile_sizes": kernel.sizes}
    return Finding("exact", answer, [headline, by_seat((Message("cards at the end"), kernel.sizes))])


def _lengths(family: Family, tally: DealTally) -> list[Message]:
    return [
        Message(
            "Ties: {ties}. Endless games: {endless}.", ties=large(tally.ties), endless=large(tally.endless)
        ),
        Message(
            "A game that ends lasts {mean} {unit} on average; the longest took {longest}.",
            mean=decimal(tally.mean_length),
            unit=family.unit,
            longest=large(tally.longest),
        ),
    ]


def _census(family: Family, request: Request) -> Finding:
    kernel, deck = family.kernel(request), request.setup.deck
    request.within_limit(factorial(len(deck)))
    tally = family.tally(kernel, _face_down(request), deck)
    wins = tally.sole_wins(request.setup.players)
    answer = {"deals": tally.games, "wins": wins, "ties": tally.ties, "endless": tally.endless}
    rates = [percent(count / tally.games) for count in wins]
    report: list[Part] = [
        Message("Player 1 wins {rate} of the {deals} deals.", rate=rates[0], deals=large(tally.games)),
        by_seat((Message("wins alone"), map(large, wins)), (Message("of the deals"), rates)),
    ]
    return Finding(
        "exact",
        answer | {"longest": tally.longest},
        [*report, *_lengths(family, tally)],
        {"mean_length": tally.mean_length},
    )


def _estimate(family: Family, request: Request) -> Finding:
    setup, seed = request.setup, request["seed"]
    tally = family.tally(family.kernel(request), _face_down(request), setup.deck, 0, request["samples"], seed)
    wins, games = tally.sole_wins(setup.players), tally.games
    rates = [sampled(count, games) for count in wins]
    return Finding(
        "estimate",
        win_rate(wins[0], games),
        [
            Message("Player 1 wins {rate} of the deals.", rate=rates[0]),
            by_seat((Message("wins alone"), rates)),
            *_lengths(family, tally),
        ],
        {"seed": seed, "wins": wins, "ties": tally.ties, "endless": tally.endless}
        | {"mean_length": tally.mean_length, "longest": tally.longest},
        sample_note(games, seed),
        games == request["samples"],
    )


def questions(family: Family, small_deck: str, deal_example: str) -> tuple[Question, ...]:
    return (
        Question(
            "deal",
            "donne",
            Message("How a known deal ends."),
            ("exact",),
            partial(_deal, family),
            (common.DECK,),
            f"{small_deck} --deck {deal_example}",
        ),
        Question(
            "census",
            "recensement",
            Message("Who wins, over every deal of a small deck."),
            ("exact",),
            partial(_census, family),
            example=small_deck,
            limit=Limit(factorial(12), Message("deals"), Message("ask for estimate, or lower max_card")),
        ),
        Question(
            "estimate",
            "estimation",
            Message("Who wins, over a sample of deals."),
            ("estimate",),
            partial(_estimate, family),
            (common.samples(200_000), common.SEED),
            "--samples 10000",
        ),
    )
