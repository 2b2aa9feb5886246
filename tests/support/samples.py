"""Positions for the kernel's tests: the recorded ones, and seeded random ones."""

import json
from contextlib import contextmanager
from itertools import islice

from paths import VECTORS

import calcula
from calcula.ext.search.engine import use_opening_budget
from calcula.ext.search.racks.shared_walk import use_fair_share

DIRECTIONS = ("across", "down", "down-right", "down-left")


def vectors(name):
    path = VECTORS / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def written(move):
    return f"{move.square} {move.direction} {move.text} {move.score}"


def rank(move):
    """Lower for the better move, down to the last tie."""
    place = int(move.square[1:]), move.square[0], DIRECTIONS.index(move.direction), move.text
    return -move.score, len(move.swaps), len(move.jokers), len(move.laid), place


def first_of_each(moves, distinct):
    seen = set()
    for move in moves:
        if not distinct or (key := getattr(move, distinct)) not in seen:
            yield move
            seen.add(distinct and key)


def random_rules(rng, size, **fixed):
    options = {"size": size, "digit_copies": 99, "joker_tiles": 99, "rack_size": 9}
    chances = {
        "algebraic": (0.4, [True]),
        "parentheses": (0.4, [True]),
        "chains": (0.15, [False]),
        "free_start": (0.5, [True]),
        "precedence": (0.25, ["left-to-right"]),
        "directions": (0.3, ["diagonal", "all"]),
        "cap": (0.25, [7, 30, 99, 250, 999]),
        "max_operators": (0.2, [1, 2, 3]),
        "sign_rack": (0.12, [3, 6]),
        "sign_tiles": (0.25, [{tile: rng.randrange(7) for tile in rng.sample("+-x:()=", 2)}]),
    }
    for name, (chance, values) in chances.items():
        if rng.random() < chance:
            options[name] = rng.choice(values)
    return calcula.Rules.from_dict(options | fixed)


def dealt(rng, position, tiles, jokers=0):
    """The position with a fresh rack, rich in small digits since those make more lines."""
    rack = "".join(rng.choices("001112223456789", k=tiles - jokers)) + "?" * jokers
    if position.rules.sign_rack is None:
        return position.replace(rack=rack)
    board = "".join(position.board)
    left = [s for s in "+-x:()" for _ in range(position.rules.sign_tiles[s] - board.count(s))]
    left = [tile for tile in left if position.rules.parentheses or tile not in "()"]
    return position.replace(
        rack=rack, signs="".join(rng.sample(left, min(len(left), position.rules.sign_rack)))
    )


def random_position(rng, rules, tiles, jokers=0, turns=None):
    position = calcula.Position(rules=rules)
    for _ in range(rng.randrange(rules.size) if turns is None else turns):
        position = dealt(rng, position, rng.randint(2, 4) if position.board else 4, rng.randrange(2))
        if moves := list(islice(calcula.legal_moves(position), 1000)):
            position = position.play(rng.choice(moves))
    return dealt(rng, position, tiles, jokers)


def moves_with_swaps(position):
    """Each line that any choice of swaps allows, with the fewest swaps that do, by trying every choice."""
    best, layer, swaps = {}, {position.rack}, 0
    on_board = [position.symbol_at(square) for square in position.jokers]
    while layer:
        for rack in layer:
            for move in calcula.legal_moves(position.replace(rack=rack)):
                score, _, *rest = rank(move)
                key = (score, swaps, *rest)
                best[written(move)] = min(key, best.get(written(move), key))
        swaps += 1
        layer = {
            rack.replace(digit, "", 1) + "?"
            for rack in layer
            for digit in set(rack) - {"?"}
            if position.rack.count(digit) - rack.count(digit) < on_board.count(digit)
        }
    return sorted(best.values())


@contextmanager
def in_rounds(always):
    """Every search for the best goes into rounds at once, or else none ever does."""
    usual = use_opening_budget(0 if always else 1 << 40)
    try:
        yield
    finally:
        use_opening_budget(usual)


@contextmanager
def with_fair_share(nodes):
    """The work that each rack may cause in a search for many, before it is searched alone."""
    usual = use_fair_share(nodes)
    try:
        yield
    finally:
        use_fair_share(usual)
