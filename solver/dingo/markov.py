"""Absorbing Markov chains in fractions, for the two Mistigris and Pharaon."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import gcd
from typing import Any, TypeVar

import networkx as nx
from sympy.polys.domains import QQ
from sympy.polys.matrices import DomainMatrix

from calcula.ext.dingo.pulse import Pulse

S = TypeVar("S", bound=Hashable)


def absorb(
    starts: Iterable[tuple[S, int]], successors: Callable[[S], Sequence[tuple[S, int]]], pulse: Pulse
) -> tuple[dict[S, Fraction], Fraction]:
    """The chance of ending in each state that has no successor, and the expected number of steps.

    States come with whole weights, in proportion to their chances. Chance flows forward through the strongly
    connected components, so each takes one solve, for its expected visits, whatever the number of ends.
    """
    inflow: dict[S, Any] = defaultdict(lambda: QQ.zero, _chances(starts))
    moves: dict[S, dict[S, Any]] = {}
    waiting = list(inflow)
    while waiting:
        if (state := waiting.pop()) not in moves:
            pulse.check()
            moves[state] = _chances(successors(state))
            waiting += moves[state]
    graph = nx.DiGraph({state: list(targets) for state, targets in moves.items()})
    pulse.check()
    components = nx.condensation(graph)
    ends, steps, done = {}, QQ.zero, 0
    for number in nx.topological_sort(components):
        members = components.nodes[number]["members"]
        first = next(iter(members))
        pulse.check(done / len(moves))
        done += len(members)
        if not moves[first]:
            ends[first] = _fraction(inflow[first])
            continue
        cyclic = len(members) > 1 or first in moves[first]
        visits = _visits(graph.subgraph(members), moves, inflow, pulse) if cyclic else {first: inflow[first]}
        for state, count in visits.items():
            steps += count
            for target, chance in moves[state].items():
                if target not in members:
                    inflow[target] += count * chance
            pulse.check()
    return ends, _fraction(steps)


def _chances(weighted: Iterable[tuple[S, int]]) -> dict[S, Any]:
    weights: dict[S, int] = defaultdict(int)
    for state, weight in weighted:
        weights[state] += weight
    total = sum(weights.values())
    return {state: QQ(weight, total) for state, weight in weights.items()}


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.numerator), int(number.denominator))


def _phases(component: Any) -> list[list[Any]]:
    """The states in classes, such that every step within the component leads from one class to the next."""
    depth = nx.single_source_shortest_path_length(component, next(iter(component)))
    period = gcd(*[depth[source] + 1 - depth[target] for source, target in component.edges])
    phases = [[state for state in depth if depth[state] % period == phase] for phase in range(period)]
    smallest = phases.index(min(phases, key=len))
    return phases[smallest:] + phases[:smallest]


def _visits(component: Any, moves: dict[S, dict[S, Any]], inflow: dict[S, Any], pulse: Pulse) -> dict[S, Any]:
    """Turns go round the table, so only one phase's states need be unknowns: a lap leads back to them."""
    phases = _phases(component)

    def onward(counts: dict[S, Any]) -> dict[S, Any]:
        reached: dict[S, Any] = defaultdict(lambda: QQ.zero)
        for state, count in counts.items():
            for target, chance in moves[state].items():
                if target in inside:
                    reached[target] += count * chance
        pulse.check()
        return reached

    def lap(counts: dict[S, Any]) -> list[dict[S, Any]]:
        """The visits to each phase, and to the first again, given those to the first."""
        visits = [counts]
        for phase in (*phases[1:], phases[0]):
            reached = onward(visits[-1])
            visits.append({state: reached[state] + inflow[state] for state in phase})
        return visits

    inside, unknowns = set(component), phases[0]
    columns = []
    for state in unknowns:
        returns = {state: QQ.one}
        for _ in phases:
            returns = onward(returns)
        columns.append([QQ(int(other == state)) - returns.get(other, QQ.zero) for other in unknowns])
    size, arrivals = len(unknowns), lap({})[-1]
    matrix = DomainMatrix(columns, (size, size), QQ).transpose()
    solution = matrix.lu_solve(DomainMatrix([[arrivals[state]] for state in unknowns], (size, 1), QQ))
    visits = lap(dict(zip(unknowns, solution.to_list_flat(), strict=True)))[:-1]
    return {state: count for phase in visits for state, count in phase.items()}
