"""Absorbing Markov chains in fractions, for the two Mistigris and Pharaon.

The sums are done in whole numbers, over one denominator for each component, since reducing every fraction
would take most of the time. SymPy is slow to load, so it is kept for the largest linear systems.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import gcd, inf, lcm
from typing import TypeAlias, TypeVar

from calcula.ext.dingo.pulse import Exhausted, Pulse

S = TypeVar("S", bound=Hashable)
Amounts: TypeAlias = dict[int, int]  # Numerators or weights, by the number of a state.

MOST_UNKNOWNS = 100  # A larger system goes to SymPy, unless there is a budget to keep to.


def absorb(
    starts: Iterable[tuple[S, int]],
    successors: Callable[[S], Sequence[tuple[S, int]]],
    pulse: Pulse,
    budget: float = inf,
) -> tuple[dict[S, Fraction], Fraction]:
    """The chance of ending in each state that has no successor, and the expected number of steps.

    States come with whole weights, in proportion to their chances. Chance flows forward through the strongly
    connected components, so each takes one solve, for its expected visits, whatever the number of ends.
    Raises Exhausted after `budget` units of work, each about as long as one operation on small numbers.
    """
    states: list[S] = []
    numbers: dict[S, int] = {}

    def numbered(weighted: Iterable[tuple[S, int]]) -> Amounts:
        weights: Amounts = {}
        for state, weight in weighted:
            if (number := numbers.setdefault(state, len(states))) == len(states):
                states.append(state)
            weights[number] = weights.get(number, 0) + weight
        return weights

    first, flow = numbered(starts), _ChanceFlow(pulse, budget)
    for state in states:  # It grows meanwhile.
        flow.moves.append(numbered(successors(state)))
        flow.spend(20 * len(flow.moves[-1]))
    ends, steps = flow.run(first)
    return {states[number]: chance for number, chance in ends.items()}, steps


def _components(moves: list[Amounts]) -> Iterator[list[int]]:
    """Tarjan's strongly connected components. Each comes after all those that it leads to."""
    low: dict[int, int] = {}  # The lowest place on the stack that a state reaches; past it, once it is done.
    stack: list[int] = []
    path: list[tuple[int, int, Iterator[int]]] = [(-1, -1, iter(range(len(moves))))]
    low[-1] = -1
    while path:
        state, place, targets = path[-1]
        for target in targets:
            if target not in low:
                low[target] = len(stack)
                path.append((target, len(stack), iter(moves[target])))
                stack.append(target)
                break
            low[state] = min(low[state], low[target])
        else:
            path.pop()
            if low[state] < place:
                low[path[-1][0]] = min(low[path[-1][0]], low[state])
            elif path:
                members = stack[place:]
                del stack[place:]
                low.update(dict.fromkeys(members, len(moves)))
                yield members


def _phases(inside: dict[int, Amounts]) -> list[list[int]]:
    """The states in classes, such that every step within the component leads from one class to the next."""
    order, period = [next(iter(inside))], 0
    depth = {order[0]: 0}
    for state in order:
        for target in inside[state]:
            if target not in depth:
                depth[target] = depth[state] + 1
                order.append(target)
            period = gcd(period, depth[state] + 1 - depth[target])
    phases = [[state for state in order if depth[state] % period == phase] for phase in range(period)]
    smallest = phases.index(min(phases, key=len))
    return phases[smallest:] + phases[:smallest]


class _ChanceFlow:
    def __init__(self, pulse: Pulse, budget: float) -> None:
        self.pulse, self.budget = pulse, budget
        self.moves: list[Amounts] = []

    def spend(self, operations: int, like: int = 0) -> None:
        """Count some operations, on numbers about as long as `like`."""
        self.budget -= operations * (1 + like.bit_length() / 1000)
        if self.budget < 0:
            raise Exhausted
        self.pulse.check()

    def run(self, first: Amounts) -> tuple[dict[int, Fraction], Fraction]:
        components = [*_components(self.moves)][::-1]
        home = {state: index for index, members in enumerate(components) for state in members}
        # For each component, what has come in so far, by denominator.
        inflows: list[dict[int, Amounts]] = [{} for _ in components]

        def send(amounts: Amounts, denominator: int) -> None:
            for state, amount in amounts.items():
                waiting = inflows[home[state]].setdefault(denominator, {})
                waiting[state] = waiting.get(state, 0) + amount

        send(first, sum(first.values()))
        ends, steps, done = {}, Fraction(), 0
        for index, members in enumerate(components):
            self.pulse.check(done / len(self.moves))
            done += len(members)
            inflow, denominator = self._merged(inflows[index])
            inflows[index].clear()
            if not self.moves[members[0]]:
                ends[members[0]] = Fraction(inflow[members[0]], denominator)
                continue
            total = lcm(*[sum(self.moves[state].values()) for state in members])
            inside: dict[int, Amounts] = {state: {} for state in members}
            outside: dict[int, Amounts] = {state: {} for state in members}
            for state in members:
                scale = total // sum(self.moves[state].values())
                for target, weight in self.moves[state].items():
                    (inside if target in inside else outside)[state][target] = weight * scale
            visits, divisor = self._visits(inside, total, inflow) if inside[members[0]] else (inflow, 1)
            denominator *= divisor
            shared = gcd(denominator, *visits.values())
            visits, denominator = {state: n // shared for state, n in visits.items()}, denominator // shared
            steps += Fraction(sum(visits.values()), denominator)
            send(self._onward(visits, outside), denominator * total)
            self.spend(150 + 10 * len(members), denominator)
        return ends, steps

    def _merged(self, parts: dict[int, Amounts]) -> tuple[Amounts, int]:
        merged: Amounts = defaultdict(int)
        denominator = lcm(*parts)
        for own, amounts in parts.items():
            scale = denominator // own
            for state, amount in amounts.items():
                merged[state] += amount * scale
            self.spend(20 + 2 * len(amounts), denominator)
        return merged, denominator

    def _onward(self, counts: Amounts, moves: dict[int, Amounts]) -> Amounts:
        reached: Amounts = defaultdict(int)
        count = 0
        for state, count in counts.items():
            for target, weight in moves[state].items():
                reached[target] += count * weight
        self.spend(10 + 4 * len(counts), count)
        return reached

    def _visits(self, inside: dict[int, Amounts], total: int, inflow: Amounts) -> tuple[Amounts, int]:
        """Turns go round the table, so only one phase's states need be unknowns: a lap leads back to them."""
        phases = _phases(inside)
        unknowns, laps = phases[0], total ** len(phases)

        def lap(counts: Amounts, divisor: int) -> list[Amounts]:
            """The visits to each later phase, then the first. A step multiplies `divisor` by `total`."""
            visits = []
            for phase in (*phases[1:], unknowns):
                reached, divisor = self._onward(counts, inside), divisor * total
                counts = {state: reached[state] + inflow[state] * divisor for state in phase}
                visits.append(counts)
            return visits

        rows = {state: {state: laps} for state in unknowns}
        for state in unknowns:
            returns = {state: 1}
            for _ in phases:
                returns = self._onward(returns, inside)
            for other, weight in returns.items():
                rows[other][state] = rows[other].get(state, 0) - weight
        large = len(unknowns) > MOST_UNKNOWNS and self.budget == inf
        solution, divisor = (solve_large if large else self._solve)(rows, lap({}, 1)[-1])
        visits = {
            state: count * total ** (len(phases) - step)
            for step, counts in enumerate(lap(solution, divisor), 1)
            for state, count in counts.items()
        }
        return visits, divisor * laps

    def _solve(self, rows: dict[int, Amounts], right: Amounts) -> tuple[Amounts, int]:
        """Bareiss's elimination, in which every division is exact. Gives numerators, and the determinant.

        Chance leaks from every component, so no pivot is 0. A row with nothing to eliminate is left as it is,
        and remembers the pivot at which it stopped: the systems are sparse, and most rows are like that.
        """
        order, pivot = list(rows), 1
        rows = {state: row | {-1: right[state]} for state, row in rows.items()}
        reached = dict.fromkeys(order, 1)
        for index, state in enumerate(order):
            top = rows[state] = {key: n * pivot // reached[state] for key, n in rows[state].items()}
            pivot = top[state]
            for other in order[index + 1 :]:
                if factor := (row := rows[other]).pop(state, 0):
                    last, reached[other] = reached[other], pivot
                    rows[other] = {
                        key: (row.get(key, 0) * pivot - top.get(key, 0) * factor) // last
                        for key in row | top
                        if key != state
                    }
                    self.spend(4 * len(rows[other]), pivot * pivot)
        solution = {-1: -pivot}
        for state in reversed(order):
            row = rows[state]
            solution[state] = (
                -sum([n * solution[key] for key, n in row.items() if key != state]) // row[state]
            )
            self.spend(2 * len(row), solution[state])
        del solution[-1]
        return solution, pivot


def solve_large(rows: dict[int, Amounts], right: Amounts) -> tuple[Amounts, int]:
    from sympy.polys.domains import QQ
    from sympy.polys.matrices import DomainMatrix

    size = len(rows)
    matrix = DomainMatrix([[QQ(row.get(key, 0)) for key in rows] for row in rows.values()], (size, size), QQ)
    found = matrix.lu_solve(
        DomainMatrix([[QQ(right[state])] for state in rows], (size, 1), QQ)
    ).to_list_flat()
    divisor = lcm(*[int(number.denominator) for number in found])
    return {
        state: int((number * divisor).numerator) for state, number in zip(rows, found, strict=True)
    }, divisor
