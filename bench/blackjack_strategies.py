"""Write the strategies that Black Jack's hint uses with the basic deck.

    python bench/blackjack_strategies.py two      # solves the first turns of two players
    python bench/blackjack_strategies.py three    # learns a strategy for three

After `three`, measure it again with `calcula dingo blackjack exploitability --players 3`.
"""

import argparse
from itertools import permutations
from math import inf
from time import process_time

from calcula.ext.dingo.blackjack_three import Strategy
from calcula.ext.dingo.cfr import RegretSolver
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.blackjack import stored, three, two
from calcula.solver.dingo.blackjack.game import low_total
from calcula.solver.dingo.blackjack.histories import EVERY_DRAW, Histories
from calcula.solver.dingo.cards import without
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.equilibrium import TREMBLE

ITERATIONS, WARM_UP = 100, 40
DEALS, FIRST_RATE, LAST_RATE, SEED = 50_000_000, 0.01, 0.0002, 0


def solve_two() -> None:
    setup, pulse = TABLE["blackjack"].setup({}), Pulse(None, inf)
    tree, table, gap = Histories(setup, pulse), bytearray(two.CELLS), 0.0
    for opening in permutations(setup.deck, 2):
        subgame = tree.subgame(opening)
        paths = EVERY_DRAW * (two.STORED_DRAWS - 2)
        solver = RegretSolver(pulse, subgame.tree, subgame.root, subgame.priors, paths, TREMBLE)
        solver.learn(ITERATIONS, WARM_UP)
        gap = max(gap, subgame.gap(solver))
        for count in range(two.STORED_DRAWS - 1):
            for more in permutations(without(setup.deck, opening), count):
                drawn = (*opening, *more)
                up = drawn[::2], drawn[1::2]
                if max(map(low_total, up)) > setup["target"] or not tree.later(drawn, lambda *_: 1).weight:
                    continue  # Somebody is out.
                for hidden in without(setup.deck, drawn):
                    if low_total([hidden, *up[count % 2]]) <= setup["target"]:
                        found = tree.locate(up, hidden)
                        calls = 1 if found is None else solver.mix(*found)[0]
                        table[two.cell(drawn, hidden)] = round(calls * two.CERTAIN)
    stored.write(two.FILE, two.GAP.pack(gap) + table)
    print(f"widest gap: {gap:.1e}")


def learn_three() -> None:
    strategy = Strategy(stored.CARDS, stored.TARGET, three.TILES)
    stored.write(three.FILE, strategy.learn(DEALS, FIRST_RATE, LAST_RATE, SEED))


if __name__ == "__main__":
    jobs = {"two": solve_two, "three": learn_three}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("players", choices=jobs)
    jobs[parser.parse_args().players]()
    print(f"{process_time():.0f} s of processor time")
