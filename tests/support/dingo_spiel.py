"""Our reference games, written as EFG files for OpenSpiel to solve on its own."""

from dataclasses import replace

from dingo_plain import start

from calcula.solver.dingo.reference import shares


def efg(root, view):
    """The whole tree. Seat 0's payoff is its share less a half; `view` is what a mover knows."""
    lines, sets = ['EFG 2 R "game" { "0" "1" } ""'], ({}, {})

    def write(state):
        if (winners := state.winners()) is not None:
            payoff = float(shares(winners, 2)[0]) - 0.5
            lines.append(f't "" {len(lines)} "" {{ {payoff} {-payoff} }}')
            return
        if chances := state.chances():
            events = [event for event, _ in chances]
            listed = " ".join(
                f'"{event}" {chance.numerator}/{chance.denominator}' for event, chance in chances
            )
            lines.append(f'c "" {len(lines)} "" {{ {listed} }} 0')
        elif len(events := state.actions()) > 1:
            number = sets[state.mover].setdefault(view(state), len(sets[state.mover]) + 1)
            listed = " ".join(f'"{event}"' for event in events)
            lines.append(f'p "" {state.mover + 1} {number} "{state.mover}-{number}" {{ {listed} }} 0')
        for event in events:
            write(state.after(event))

    write(root)
    return "\n".join(lines) + "\n"


def black_jack(options):
    def view(state):
        return state.hands[state.mover], replace(state, hands=tuple(hand[1:] for hand in state.hands))

    return efg(start("blackjack", options), view)
