"""No choice matters, so the game is a Markov chain: from the shuffle, a position, or one player's view."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from calcula.board.messages import Message
from calcula.ext.dingo.mistigri import Chain
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, dealt_sizes, listed, numbers, without
from calcula.solver.dingo.fields import bad_given, missing
from calcula.solver.dingo.mistigri.game import pairs_in, partner
from calcula.solver.dingo.report import Part, Quantity, amount, by_seat, chance, some
from calcula.solver.dingo.spec import AnswerKind, Finding, Request, Setup

TOLERANCE = 1e-9
_MOST_TURNS = 200  # Well above the expected turns from any position.
_QUICK_STATES = 2000  # With four or five players, fractions grow slow and long past this.


class MistigriOutcome(NamedTuple):
    lose: Sequence[Quantity]
    turns: Quantity
    exact: bool
    states: int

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


def _chain(request: Request) -> Chain:
    setup = request.setup
    return Chain(request.pulse, setup.players, setup["zizanie"], setup["discard"] == "all")


def _losing_cards(setup: Setup) -> Cards:
    return ("M", "Z") if setup["zizanie"] else ("M",)


def _solve(request: Request, chain: Chain) -> MistigriOutcome:
    players = request.setup.players
    if request["fractions"] and request.setup["discard"] == "one":  # Each layout is then a state of its own.
        request.within_limit(chain.layouts, at_least=True)
    # The quick solution in decimals also tells how large the chain is.
    first_stage = 0.02 if request["fractions"] or players <= 3 else 1
    request.pulse.stage(0, first_stage)
    lose, turns, kept, states = chain.solve()
    request.pulse.stage(first_stage, 1)
    if request["fractions"]:
        request.within_limit(states)
    elif request["fractions"] is not None or (players > 3 and states > _QUICK_STATES):
        assert kept * _MOST_TURNS < TOLERANCE, "too much chance was left out"
        return MistigriOutcome([round(part, 12) for part in lose], round(turns, 12), False, states)
    from calcula.solver.dingo.markov import absorb

    ends, steps = absorb(chain.start_states(), lambda state: chain.successors(*state), request.pulse)
    chances = [Fraction()] * players
    for end, part in ends.items():
        for seat in chain.losers(*end):
            chances[seat] += part
    return MistigriOutcome(chances, steps, True, states)


def lose_probability(request: Request) -> Finding:
    setup, hands, mover = request.setup, request["hands"], request["to_move"]
    chain, losing = _chain(request), _losing_cards(setup)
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
    outcome = _solve(request, chain)
    return Finding(
        outcome.kind,
        {"lose": outcome.lose, "expected_turns": outcome.turns} | outcome.tolerance(),
        [
            Message("Seat 0 loses with a chance of {chance}.", chance=chance(outcome.lose[0])),
            *outcome.report(),
        ],
        {"states": outcome.states},
        outcome.note,
    )


def _hand_sizes(request: Request) -> Sequence[int]:
    setup, hand, seat, sizes = request.setup, request["hand"], request["seat"], request["sizes"]
    laid = request["laid"] or ()
    if strays := without(laid, numbers(laid)):
        raise bad_given(Message("laid: {card} is never laid", card=strays[0]), "laid")
    gone = {card for one in laid for card in (one, partner(setup, one))}
    if clash := gone.intersection(hand):
        raise bad_given(Message("hand: the partner of {card} is laid", card=min(clash)), "hand")
    left = len(setup.deck) - len(gone)
    if sizes is None:
        sizes = dealt_sizes(left, setup.players)
        if setup.players == 2 and (gone or len(hand) in sizes):
            sizes = [len(hand) if other == seat else left - len(hand) for other in range(2)]
        elif gone or sizes[seat] != len(hand):
            raise missing("sizes")
    common.check_size(hand, "hand", sizes[seat])
    if request["laid"] is not None or sum(sizes) > left:
        common.check_total(sum(sizes), left, "sizes")
    return list(sizes)


def hint(request: Request) -> Finding:
    setup, hand, seat = request.setup, request["hand"], request["seat"]
    sizes, pairs, losing = _hand_sizes(request), pairs_in(setup, hand), _losing_cards(setup)
    mover = seat if request["to_move"] is None else request["to_move"]
    others = [other for other in range(setup.players) if other != seat]
    bare = setup["discard"] == "all" and sum(sizes) < len(setup.deck)
    chain = _chain(request)
    if (sum(sizes) - len(losing)) % 2 == 0:
        for seats in product(*[[seat] if card in hand else others for card in losing]):
            chain.start_from(sizes, seats, mover, seat, len(pairs), bare)
    if not chain.layouts:
        raise bad_given(Message("no layout of the cards fits this hand and these hand sizes"), "sizes")
    outcome = _solve(request, chain)
    # With two players, the other hand is all that is neither here nor laid.
    kind: AnswerKind = "model" if setup.players > 2 else outcome.kind
    model = Message("all layouts that fit your hand and the hand sizes count equally")
    return Finding(
        kind,
        {"pairs": pairs, "lose": outcome.lose[seat], "expected_turns": outcome.turns} | outcome.tolerance(),
        [
            Message("Your chance of losing is {chance}.", chance=chance(outcome.lose[seat])),
            Message(
                "Pairs to lay, in any order: {pairs}.", pairs=some([f"({listed(pair)})" for pair in pairs])
            ),
            *outcome.report(),
        ],
        {"lose": outcome.lose, "sizes": sizes},
        model if kind == "model" else outcome.note,
    )
