"""No choice matters, so the game is a Markov chain: from the shuffle, or from any layouts."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from math import inf
from typing import NamedTuple

from calcula.board.messages import Message
from calcula.ext.dingo.mistigri import Chain
from calcula.ext.dingo.pulse import Exhausted, Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, dealt_sizes, numbers
from calcula.solver.dingo.markov import absorb
from calcula.solver.dingo.mistigri.game import pairs_in, partner
from calcula.solver.dingo.report import Part, Quantity, amount, by_seat, chance
from calcula.solver.dingo.spec import AnswerKind, Finding, Request, Setup

TOLERANCE = 1e-9
_MOST_TURNS = 200  # Well above the expected turns from any position.
_QUICK_STATES = 2000  # With four or five players, fractions grow slow and long past this.


class MistigriOutcome(NamedTuple):
    lose: Sequence[Quantity]
    turns: Quantity
    exact: bool
    states: int
    complete: bool = True

    @property
    def kind(self) -> AnswerKind:
        return "exact" if self.exact else "numeric"

    @property
    def note(self) -> Message | None:
        return None if self.exact else Message("to within {tolerance}", tolerance=TOLERANCE)

    def report(self) -> list[Part]:
        return [
            by_seat((Message("loses"), map(chance, self.lose))),
            Message("Expected turns: {turns}.", turns=amount(self.turns)),
        ]

    def tolerance(self) -> dict[str, float]:
        return {} if self.exact else {"tolerance": TOLERANCE}


def new_chain(request: Request, budget: float = inf) -> Chain:
    setup = request.setup
    return Chain(request.pulse, setup.players, setup["zizanie"], setup["discard"] == "all", budget)


def losing_cards(setup: Setup) -> Cards:
    return ("M", "Z") if setup["zizanie"] else ("M",)


def solve(request: Request, chain: Chain, budget: float = inf) -> MistigriOutcome:
    """Fractions that would take more work than `budget` give way to decimals."""
    players = request.setup.players
    if request["fractions"] and request.setup["discard"] == "one":  # Each layout is then a state of its own.
        request.within_limit(chain.layouts, at_least=True)
    # The quick solution in decimals also tells how large the chain is.
    first_stage = 0.02 if request["fractions"] or players <= 3 else 1
    request.pulse.stage(0, first_stage)
    lose, turns, kept, states = chain.solve()
    request.pulse.stage(first_stage, 1)
    assert kept * _MOST_TURNS < TOLERANCE, "too much chance was left out"
    decimals = MistigriOutcome([round(part, 12) for part in lose], round(turns, 12), False, states)
    if request["fractions"]:
        request.within_limit(states)
    elif request["fractions"] is not None or (players > 3 and states > _QUICK_STATES):
        return decimals
    try:
        ends, steps = absorb(chain.start_states(), lambda at: chain.successors(*at), request.pulse, budget)
    except Stopped as stop:
        if request.question.name != "hint":
            raise
        return decimals._replace(complete=isinstance(stop, Exhausted))
    chances = [Fraction()] * players
    for end, part in ends.items():
        for seat in chain.losers(*end):
            chances[seat] += part
    return MistigriOutcome(chances, steps, True, states)


def lose_probability(request: Request) -> Finding:
    setup, hands, mover = request.setup, request["hands"], request["to_move"]
    chain, losing = new_chain(request), losing_cards(setup)
    if hands is None:
        sizes = dealt_sizes(len(setup.deck), setup.players)
        for seats in product(range(setup.players), repeat=len(losing)):
            chain.start_from(sizes, seats, mover, -1, 0, False)
    else:
        holder = {card: seat for seat, hand in enumerate(hands) for card in hand}
        cards = tuple(holder)
        common.check_whole(cards, (*losing, *[partner(setup, card) for card in numbers(cards)]), "hands")
        couples = [(holder[one], holder[other]) for one, other in pairs_in(setup, cards)]
        chain.start_at(couples, [holder[card] for card in losing], mover)
    outcome = solve(request, chain)
    return Finding(
        outcome.kind,
        {"lose": outcome.lose, "expected_turns": outcome.turns} | outcome.tolerance(),
        [
            Message("Player 1 loses with a chance of {chance}.", chance=chance(outcome.lose[0])),
            *outcome.report(),
        ],
        {"states": outcome.states},
        outcome.note,
    )
