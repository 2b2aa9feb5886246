"""Solvers that know no game: they see only the reference games' interface, and take no shortcut."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np

from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.reference import shares


def start(game, options):
    return TABLE[game].start(TABLE[game].setup(options))


def every_deal(game, options):
    """The states that a shuffle leads to, with how many orders of the deck give each."""
    shuffle = start(game, options)
    return Counter(map(shuffle.waiting.dealt, permutations(shuffle.setup.deck)))


def random_deck(game, options, random):
    deck = TABLE[game].setup(options).deck
    return random.sample(deck, len(deck))


def playout(state, random):
    """Each state in which a player acts, in a game of random moves."""
    while state.winners() is None:
        if chances := state.chances():
            [event] = random.choices([event for event, _ in chances], [chance for _, chance in chances])
        else:
            yield state
            event = random.choice(state.actions())
        state = state.after(event)


def some_states(game, options, random, count, wanted=lambda state: True):
    found = []
    while len(found) < count:
        states = [state for state, _ in zip(playout(start(game, options), random), range(200), strict=False)]
        found += random.sample(states := list(filter(wanted, states)), min(len(states), 1))
    return found


def play_out(state, counts=lambda state: True):
    """The last state of a game without choices, or None if it is endless, and the states that count."""
    seen = set()
    while state.winners() is None:
        if state in seen:
            return None, 0
        seen.add(state)
        [action] = state.actions()
        state = state.after(action)
    return state, sum(map(counts, seen))


def chain(weights, reward):
    """The expected total of the vector `reward` over all the states met, when the first action is taken."""
    moves, waiting = {}, list(weights)
    while waiting:
        if (state := waiting.pop()) not in moves:
            events = [] if state.winners() is not None else state.chances() or [(state.actions()[0], 1)]
            moves[state] = [(state.after(event), float(chance)) for event, chance in events]
            waiting += [target for target, _ in moves[state]]
    index = {state: number for number, state in enumerate(moves)}
    edges = [(index[state], index[target], chance) for state in moves for target, chance in moves[state]]
    sources, targets, chances = map(np.array, zip(*edges or [(0, 0, 0.0)], strict=True))
    present = np.array([weights.get(state, 0) for state in moves]) / sum(weights.values())
    visits = np.zeros(len(moves))
    while present.sum() > 1e-14:
        visits += present
        present = np.bincount(targets, present[sources] * chances, len(moves))
    return list(visits @ np.array([reward(state) for state in moves], float))


def expectimax(key=lambda state: state, payoffs=None, choose=None):
    """A function from a state to each seat's payoff. By default, each takes its first best action."""
    memo = {}

    def value(state):
        if (name := key(state)) in memo:
            return memo[name]
        if (winners := state.winners()) is not None:
            result = payoffs(state) if payoffs else shares(winners, state.setup.players)
        elif chances := state.chances():
            parts = [[chance * part for part in value(state.after(event))] for event, chance in chances]
            result = [sum(column, Fraction()) for column in zip(*parts, strict=True)]
        else:
            values = {action: value(state.after(action)) for action in state.actions()}
            result = choose(state, values) if choose else max(values.values(), key=lambda v: v[state.mover])
        memo[name] = result
        return result

    return value


def forcing(state, most=3000):
    """For each state in reach, the seats that can force a win; None if there are too many states."""
    moves, waiting = {}, [state]
    while waiting:
        if (state := waiting.pop()) not in moves:
            moves[state] = [*map(state.after, state.actions())] if state.winners() is None else []
            waiting += moves[state]
            if len(moves) > most:
                return None
    wins, changed = {state: set(state.winners() or ()) for state in moves}, True
    while changed:
        changed = False
        for state, targets in reversed(moves.items()):
            if targets:
                sets = [wins[target] for target in targets]
                seats = set.intersection(*sets) | set.union(*sets) & {state.mover}
                changed |= seats != wins[state]
                wins[state] = seats
    return wins


@cache
def forces(state, seat, moves=999):
    """Whether a seat wins within so many moves, against all the others."""
    if (winners := state.winners()) is not None or not moves:
        return winners == (seat,)
    results = (forces(state.after(action), seat, moves - (moves < 999)) for action in state.actions())
    return any(results) if state.mover == seat else all(results)


def best_response(states, seat, view, strategy):
    """The most that a seat gets from weighted `states` that it cannot tell apart, the others playing
    `strategy`. `view` is what the seat sees of a state, the order of events included."""
    total, onward = 0.0, {}
    choices = {}
    for state, weight in states:
        if (winners := state.winners()) is not None:
            total += weight * shares(winners, state.setup.players)[seat]
        elif events := state.chances() or (state.mover != seat and strategy(state).items()):
            for event, chance in events:
                after = state.after(event)
                onward.setdefault(view(after), []).append((after, weight * float(chance)))
        else:
            for action in state.actions():
                choices.setdefault(action, []).append((state.after(action), weight))
    total += sum(best_response(group, seat, view, strategy) for group in onward.values())
    return total + max((best_response(group, seat, view, strategy) for group in choices.values()), default=0)
