"""The game with every card face up, for any number of players."""

from __future__ import annotations

from fractions import Fraction
from math import factorial

from calcula.board.messages import Message
from calcula.ext.dingo.blackjack import OpenHands
from calcula.solver.dingo import common
from calcula.solver.dingo.blackjack.game import BUST, BlackJack, low_total
from calcula.solver.dingo.blackjack.sight import past_the_target
from calcula.solver.dingo.blackjack.sizes import layouts
from calcula.solver.dingo.cards import mask
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.reference import highest, shares
from calcula.solver.dingo.report import Part, by_seat, chance, decimal
from calcula.solver.dingo.spec import Finding, Request


def _drawing(request: Request, state: BlackJack) -> tuple[list[Fraction], float, int]:
    """The shares and the expected draws if the mover draws, and the states that it took."""
    setup, stock, scores = request.setup, state.stock(), state.scores()
    seats = state.clockwise(state.mover)
    hands = [state.hands[seat] for seat in seats]
    totals = [None if scores[seat] == BUST else low_total(state.hands[seat]) for seat in seats]
    rooms = [setup["target"] - total for total in totals if total is not None]
    request.within_limit(layouts(stock, rooms))
    kernel = OpenHands(request.pulse, setup.players, setup["target"], len(stock))
    holder = next((i for i, hand in enumerate(hands) if "S" in hand and totals[i] is not None), -1)
    fresh = sum(1 << i for i, hand in enumerate(hands) if len(hand) < 2)
    units, draws = kernel.value_of_drawing(mask(stock), totals, holder, fresh, not any(hands))
    whole = 12 * factorial(len(stock))
    return [Fraction(units[seats.index(seat)], whole) for seat in range(setup.players)], draws, kernel.states


def open_value(request: Request) -> Finding:
    setup, hands, mover = request.setup, request["hands"], request["to_move"]
    note = Message("one equilibrium, not a guarantee") if setup.players > 2 else None
    state = BlackJack(setup, hands or ((),) * setup.players, mover=mover)
    if hands is None:
        share, draws, states = _drawing(request, state)
        report: list[Part] = [
            Message("With open hands, player 1's share of the win is {share}.", share=chance(share[0])),
            by_seat((Message("share of the win"), map(chance, share))),
            Message("Expected draws: {draws}.", draws=decimal(draws)),
        ]
        return Finding("exact", {"share": share}, report, {"expected_draws": draws, "states": states}, note)
    if not all(hands):
        raise bad_given(Message("{field}: every player has at least one card", field=named("hands")), "hands")
    if state.scores().count(BUST) >= setup.players - 1:
        raise common.game_over("hands")
    if state.scores()[mover] == BUST:
        raise bad_given(past_the_target(mover), "to_move")
    values = {
        action: shares(highest(state.scores()), setup.players)
        if action == "call"
        else _drawing(request, state)[0]
        for action in state.actions()
    }
    best = max(values, key=lambda action: values[action][mover])
    titles = {"call": Message("on a call"), "draw": Message("on a draw")}
    report = [
        Message("Call.") if best == "call" else Message("Draw."),
        by_seat(*[(titles[action], map(chance, share)) for action, share in values.items()]),
    ]
    return Finding("exact", {"share": values[best], **values}, report, {"best": best}, note)
