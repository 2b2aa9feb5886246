"""Ranks actions by score, plus the worth of the tiles kept, less what they open."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from math import comb

from calcula.board.payment import MAX_EXCHANGE
from calcula.board.rules import Rules
from calcula.board.tiles import DIGITS, JOKER, RACK_TILES, without
from calcula.ext.bots.equity import FEATURES
from calcula.solver.bots.actions import Action, Packed, dull_signs, every_swap
from calcula.solver.bots.turn import Turn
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


def _holds(turn: Turn) -> list[int]:
    """The chance in a hundred that the next player holds each digit."""
    known, hidden, _ = turn.seats[1] if turn.players > 1 else ("", 0, 0)
    pool = sum([turn.unseen[tile] for tile in RACK_TILES])
    lacks = [100 * comb(pool - turn.unseen[digit], hidden) // comb(pool, hidden) for digit in DIGITS]
    return [100 if digit in known else 100 - chance for digit, chance in zip(DIGITS, lacks, strict=True)]


def _passes(turn: Turn, rack: str) -> list[Action]:
    signs = dull_signs(turn)
    count = min(MAX_EXCHANGE, len(rack), turn.bag_size)
    spare = rack[: max(count, len(rack.rstrip(JOKER)))]  # A joker goes back only for want of digits.
    return [Action(text="".join(given) + signs) for given in combinations(spare, count)]


def _may_pass(turn: Turn) -> bool:
    """Passing is left to those who lead, or have time: the passes in a row may be about to end the game."""
    scores = turn.position.scores
    return turn.position.passes < turn.players or (len(scores) > 1 and scores[0] > max(scores[1:]))


def rank(turn: Turn, weights: list[int] | None = None) -> dict[Packed, int]:
    """The likely actions with their equity in thousandths, the best first."""
    situation = turn.situation
    situation.weigh(weights or _weights(turn.position.rules, turn.players), _holds(turn))
    swapped = "".join(every_swap(turn.position).values())
    jokers = turn.rack.count(JOKER) + len(swapped)
    actions: list[Packed] = []
    for allowed in range(jokers, -1, -1):  # The top scores all spend the jokers.
        if situation.running or not actions:
            actions += situation.moves(_MOVES_A_SEARCH, allowed, False)
    if situation.running:
        actions += situation.moves(_DEFENCES, min(jokers, 1), True)
    if not actions or _may_pass(turn):
        actions += _passes(turn, without(turn.rack, swapped)[0] + JOKER * len(swapped))
    equities = {action: situation.equity(action) for action in actions}
    return dict(sorted(equities.items(), key=lambda item: -item[1]))
