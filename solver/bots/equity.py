"""The bot `equity`: ranks actions by score, plus the worth of the tiles kept, less what they open."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, islice
from math import comb

from calcula.board.payment import MAX_EXCHANGE
from calcula.board.rules import Rules
from calcula.board.tiles import DIGITS, JOKER, RACK_TILES, without
from calcula.ext.bots.equity import FEATURES
from calcula.solver.bots.actions import Action, Candidate, dull_signs, every_swap, named
from calcula.solver.bots.advice import Advice, Choice
from calcula.solver.bots.arguments import DEFAULT_NODES
from calcula.solver.bots.turn import Decision
from calcula.solver.bots.weights import WEIGHTS

_MOVES_A_SEARCH = 40
_DEFENCES = 12
_LOW_CAP = 9999  # Up to here a cap, rather than the rack, is what limits a score.
_ROOMY_SIZE = 15  # On smaller boards lines have little room to grow.


def family(rules: Rules) -> str:
    """Which set of weights suits the rules. The standard ones save up for huge scores, so they need some."""
    roomy = rules.chains and rules.size >= _ROOMY_SIZE and rules.rack_size > 3
    return "standard" if roomy and (rules.cap is None or rules.cap > _LOW_CAP) else "capped"


@lru_cache(maxsize=64)
def _weights(rules: Rules, players: int) -> list[int]:
    """Weights were fitted for two players, five tiles and a cap of 999 or none. Others scale from those."""
    scale = 3.0 ** (rules.rack_size - 5)
    if family(rules) == "capped":
        scale = min(scale, 1.0 if rules.cap is None else min(rules.cap, _LOW_CAP) / 999)
    weights = []
    for name in FEATURES:
        weight = WEIGHTS[family(rules)].get(name, 0) * (1 if name.endswith("*") else scale)
        if not name.startswith("keeps"):
            # What is opened goes to one of several rivals; alone, it goes to the player.
            weight *= 1 / (players - 1) if players > 1 else -1
        weights.append(round(weight))
    return weights


def _holds(decision: Decision) -> list[int]:
    """The chance in a hundred that the next player holds each digit."""
    known, hidden, _ = decision.next_player
    pool = sum([decision.unseen[tile] for tile in RACK_TILES])
    lacks = [100 * comb(pool - decision.unseen[digit], hidden) // comb(pool, hidden) for digit in DIGITS]
    return [100 if digit in known else 100 - chance for digit, chance in zip(DIGITS, lacks, strict=True)]


def _passes(decision: Decision, rack: str) -> list[Action]:
    signs = dull_signs(decision)
    count = min(MAX_EXCHANGE, len(rack), decision.bag_size)
    spare = rack[: max(count, len(rack.rstrip(JOKER)))]  # A joker goes back only for want of digits.
    return [Action(text="".join(given) + signs) for given in combinations(spare, count)]


def _may_pass(decision: Decision) -> bool:
    """Passing is left to those who lead, or have time: the passes in a row may be about to end the game."""
    own, *others = decision.position.scores or [0]
    return decision.position.passes < decision.players or own > max(others, default=own)


def rank(decision: Decision, weights: list[int] | None = None) -> dict[Action, int]:
    """The likely actions with their equity in thousandths, the best first."""
    situation = decision.situation
    situation.weigh(weights or _weights(decision.position.rules, decision.players), _holds(decision))
    swapped = "".join(every_swap(decision.position).values())
    jokers = decision.rack.count(JOKER) + len(swapped)
    actions: list[Action] = []
    for allowed in range(jokers, -1, -1):  # The top scores all spend the jokers.
        if situation.running or not actions:
            actions += map(Action._make, situation.moves(_MOVES_A_SEARCH, allowed, defending=False))
    if situation.running:
        actions += map(Action._make, situation.moves(_DEFENCES, min(jokers, 1), defending=True))
    if not actions or _may_pass(decision):
        unswapped, _ = without(decision.rack, swapped)
        actions += _passes(decision, unswapped + JOKER * len(swapped))
    equities = {action: situation.equity(action) for action in actions}
    best_first = sorted(equities, key=equities.__getitem__, reverse=True)
    return {action: equities[action] for action in best_first}


def as_advice(
    decision: Decision, n: int, ranked: dict[Action, int], included: Sequence[Candidate], complete: bool
) -> Advice:
    choices = [
        Choice(named(decision, action), action.score, equity / 1000)
        for action, equity in islice(ranked.items(), n)
    ]
    others = [
        Choice(given, action.score, decision.situation.equity(action) / 1000) for action, given in included
    ]
    return Advice("equity", tuple(choices), tuple(others), complete)


def advise(decision: Decision, n: int, included: Sequence[Candidate], seed: int) -> Advice:
    decision.begin(DEFAULT_NODES)
    ranked = rank(decision)
    return as_advice(decision, n, ranked, included, complete=decision.situation.running)
