"""Play a few turns alone, always taking the best move."""

import random

import calcula

bag = list("0123456789" * 10 + "?" * 8)
random.Random(1).shuffle(bag)

position = calcula.Position(rack="", scores=[0])
for turn in range(1, 7):
    rack = position.rack
    while len(rack) < position.rules.rack_size:
        rack += bag.pop()
    position = position.replace(rack=rack)
    moves = calcula.best_moves(position, n=1)
    if not moves:
        break
    print(f"{turn}. [{position.rack}] {moves[0]} scores {moves[0].score}")
    position = position.play(moves[0])

print(position)
