"""Estimates the size of easy Rami for two, turn by turn, and rewrites the manual's table.

The counts use Knuth's estimator: along a random path from the root, the product of the numbers of branches is
an unbiased estimate of the nodes at each depth. The game is first made smaller: whoever can make a Rami does
so. A node is the start of a turn on which the top card gives no Rami. The stock lasts for all the turns
counted.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import sqrt
from random import Random
from statistics import fmean, stdev

from report import Report

from calcula.solver.arena.intervals import Z
from calcula.solver.dingo import Match
from calcula.solver.dingo.cards import Card, ordered
from calcula.solver.dingo.rummy.game import is_rami

Hand = frozenset[Card]

OPTIONS = {"variant": "easy"}
DECK: Hand = frozenset([*range(15), "S"])
FIRST_SEED = 8_000_000
TURNS = 8
BYTES = 8  # For each action of an information set: a regret and a share of the average, in single precision.


@cache
def outs(hand: Hand) -> Hand:
    """The cards that give a hand Rami."""
    pairs = list(combinations(ordered(hand), 2))
    return frozenset(card for card in DECK - hand if any(is_rami((*pair, card)) for pair in pairs))


@cache
def live_hands(cards: Hand) -> list[Hand]:
    return [frozenset(hand) for hand in combinations(ordered(cards), 3) if not is_rami(hand)]


@cache
def starts() -> list[tuple[Hand, Card]]:
    return [(hand, top) for hand in live_hands(DECK) for top in ordered(DECK - hand)]


def turns(hand: Hand, top: Card, stock: Hand) -> Iterator[tuple[Card | None, Card, Hand]]:
    """Each turn that does not win: the card drawn, or None for taking; the discard; and the hand kept."""
    for drawn in (None, *ordered(stock - outs(hand))):
        held = hand | {top if drawn is None else drawn}
        for card in ordered(held):
            yield drawn, card, held - {card}


def probe_histories(random: Random) -> Iterator[float]:
    hand, top = random.choice(starts())
    rivals = live_hands(DECK - hand - {top})
    rival, weight = random.choice(rivals), len(starts()) * len(rivals) * (top not in outs(hand))
    stock = DECK - hand - rival - {top}
    for _ in range(TURNS):
        yield weight
        branches = [turn for turn in turns(hand, top, stock) if turn[1] not in outs(rival)] if weight else []
        weight *= len(branches)
        if branches:
            drawn, top, kept = random.choice(branches)
            hand, rival, stock = rival, kept, stock - {drawn}


def probe_views(random: Random, seat: int) -> Iterator[tuple[float, float]]:
    """For each turn of this seat: its information sets, discards included, and their actions."""
    hand, top = random.choice(starts())
    buried: Hand = frozenset()
    rivals = {each for each in live_hands(DECK - hand - {top}) if top not in outs(each if seat else hand)}
    weight = len(starts()) * bool(rivals)
    for turn in range(TURNS):
        hidden = DECK - hand - buried - {top}
        branches: dict[tuple[bool, Card, Hand], set[Hand]] = defaultdict(set)  # By all that the seat sees.
        if turn % 2 == seat:
            stock = hidden - frozenset.intersection(*rivals) if rivals else frozenset()
            discarding = 1 + len(stock - outs(hand))
            yield weight * (1 + discarding), weight * (2 + 4 * discarding)
            for drawn, card, kept in turns(hand, top, stock):
                if left := {each for each in rivals if drawn not in each and card not in outs(each)}:
                    branches[drawn is None, card, kept] = left
        else:
            for rival in rivals:
                for drawn, card, kept in turns(rival, top, hidden - rival):
                    if card not in outs(hand):
                        branches[drawn is None, card, hand].add(kept)
        weight *= len(branches)
        if branches:
            seen = random.choice(sorted(branches, key=lambda key: repr((*key[:2], ordered(key[2])))))
            buried |= set() if seen[0] else {top}
            (_, top, hand), rivals = seen, branches[seen]
        else:
            rivals = set()


def length(seed: int, stalling: int | None) -> int:
    """The turns that a match lasts. The stalling seat always takes the top card and gives it back."""
    match = Match("rummy", OPTIONS, seed)
    while not match.over and len(match.history) <= 2 * TURNS:
        if match.to_move == stalling:
            top = match.view()["top"]
            match.play("take")
            match.play(top)
        else:
            match.play(match.bot_action("best"))
    return (len(match.history) + 1) // 2


def figure(number: float) -> str:
    return f"{number:.1e}".replace("e+0", "e").replace("e+", "e")


def in_bytes(number: float) -> str:
    power = min((len(str(int(number))) - 1) // 3, 5)
    return f"{float(f'{number / 1000**power:.2g}'):g} {('', 'k', 'M', 'G', 'T', 'P')[power]}B"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--probes", type=int, default=1500)
    parser.add_argument("--deals", type=int, default=3000)
    arguments, random, report = parser.parse_args(), Random(0), Report()
    histories = list(zip(*[probe_histories(random) for _ in range(20 * arguments.probes)], strict=True))
    views = [[list(probe_views(random, seat)) for _ in range(arguments.probes)] for seat in (0, 1)]
    seeds = range(FIRST_SEED, FIRST_SEED + arguments.deals)
    played, stalled = [length(seed, None) for seed in seeds], [length(seed, seed % 2) for seed in seeds]
    memory = widest = 0.0
    for turn in range(TURNS):
        sets, actions = zip(*[probe[turn // 2] for probe in views[turn % 2]], strict=True)
        memory += BYTES * fmean(actions)
        widest = max(widest, *[Z * stdev(x) / sqrt(len(x)) / fmean(x) for x in (sets, histories[turn])])
        row = {
            "turn": str(turn + 1),
            "histories": figure(fmean(histories[turn])),
            "information sets": figure(fmean(sets)),
            "CFR's memory up to here": in_bytes(memory),
            "undecided after it": f"{fmean(count > turn + 1 for count in played):.1%}",
            "if one player stalls": f"{fmean(count > turn + 1 for count in stalled):.1%}",
        }
        report.add("rummy-size", row)
    print(report.markdown("rummy-size"), f"The counts' 95% intervals are within {widest:.0%}.", sep="\n")
    report.write_docs()


if __name__ == "__main__":
    main()
