"""Best responses in Black Jack, by brute force over the reference game."""

from functools import cache

import dingo_plain as plain

from calcula.solver.dingo.blackjack.game import BUST
from calcula.solver.dingo.reference import shares


def face_up(state):
    return tuple(
        hand if total == BUST else hand[1:] for hand, total in zip(state.hands, state.scores(), strict=True)
    )


def judged(options, calls):
    """Each seat's share if everyone calls with the chance `calls(state)`, and if it responds best instead."""
    start = plain.start("blackjack", options)
    seats = range(start.setup.players)

    @cache
    def strategy(state):
        if len(actions := state.actions()) == 1:
            return {actions[0]: 1}
        chance = float(calls(state))
        return {action: part for action, part in [("call", chance), ("draw", 1 - chance)] if part}

    def followed(state):
        if (winners := state.winners()) is not None:
            return [*map(float, shares(winners, len(seats)))]
        events = state.chances() or strategy(state).items()
        onward = [(float(chance), followed(state.after(event))) for event, chance in events]
        return [sum(chance * values[seat] for chance, values in onward) for seat in seats]

    def response(seat):
        def view(state):
            return state.hands[seat][:1], face_up(state), state.phase

        return plain.best_response([(start, 1.0)], seat, view, strategy)

    return followed(start), [*map(response, seats)]
