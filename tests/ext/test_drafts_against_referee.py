"""A draft's state, held to the list of all moves: the referee's by brute force, or the kernel's listing."""

import random
from collections import Counter

import pytest
from samples import dealt, random_position, random_rules
from test_against_referee import brute_force, damaged

import calcula
from calcula.board.squares import CELLS, SQUARES, neighbour

SYMBOLS = "0123456789+-x:()=" + "+-x:=="


def seeds(quick, all):
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, all))]


def some_swaps(rng, position):
    """The position with digits on its rack that allow swaps, some of those swaps, and the rack they leave."""
    jokers = [at for at in position.jokers if (position.symbol_at(at) or "").isdigit()]  # Damage spoils some.
    swaps = rng.sample(jokers, min(len(jokers), rng.randrange(3)))
    kept = position.rack[len(swaps) :]
    digits = "".join(map(position.symbol_at, swaps))
    return position.replace(rack=kept + digits), swaps, kept + "?" * len(swaps)


def drafts(rng, position, moves, count):
    """Moves, parts of them, parts with one tile changed, moved or added, and tiles at random."""
    size = position.rules.size
    yield {}
    for _ in range(count):
        tiles = dict(rng.choice(moves)) if moves and rng.random() < 0.85 else {}
        kind = rng.choice(["whole", "part", "part", "digits", "signs", "start"])
        if kind == "part":
            tiles = dict(rng.sample(sorted(tiles.items()), rng.randint(0, len(tiles))))
        elif kind == "start":
            tiles = dict(sorted(tiles.items(), key=lambda tile: CELLS[tile[0]])[: rng.randint(1, 6)])
        elif kind != "whole":
            tiles = {at: symbol for at, symbol in tiles.items() if symbol.isdigit() == (kind == "digits")}
        while not tiles or rng.random() < 0.35:
            near = (
                [CELLS[at] for at in tiles] or [c for c in range(400) if position.cells[c] != ord(".")] or [0]
            )
            direction = rng.choice(position.rules.directions_in_play)
            cell = neighbour(rng.choice(near), direction, rng.choice([-2, -1, 0, 0, 1, 1, 2]), size)
            if cell is not None:
                tiles[SQUARES[cell]] = rng.choice(SYMBOLS + position.rack.replace("?", "") * 3)
        yield tiles


def with_jokers(rng, tiles, rack):
    """Tiles as JSON, shuffled. Mostly, the jokers are the digits that the rack lacks."""
    left, listed = Counter(rack), []
    for square, symbol in rng.sample(sorted(tiles.items()), len(tiles)):
        joker = symbol.isdigit() and (not left[symbol]) != (rng.random() < 0.1)
        left[symbol] -= not joker and left[symbol] > 0
        listed.append({"square": square, "symbol": symbol, "joker": joker})
    return listed


def expected(listed, rack, moves):
    """The state, and the scores of the moves that are exactly these tiles."""
    spent = Counter("?" if tile["joker"] else tile["symbol"] for tile in listed if tile["symbol"].isdigit())
    if spent - Counter(rack):
        return "dead", []
    left, tiles = Counter(rack) - spent, {(tile["square"], tile["symbol"]) for tile in listed}
    if scores := [score for laid, score in moves if laid == tiles]:
        return "legal", scores
    for laid, _ in moves:
        if tiles < laid:
            more = Counter(symbol for _, symbol in laid - tiles if symbol.isdigit())
            if (more - left).total() <= left["?"]:
                return "unfinished", []
    return "dead", []


def compare(rng, position, lenient, list_moves, count):
    position, swaps, rack = some_swaps(rng, position)
    moves = list_moves(position.replace(rack=rack, jokers=sorted(set(position.jokers) - set(swaps))), lenient)
    states = Counter()
    for tiles in drafts(rng, position, [sorted(laid) for laid, _ in moves[:: 1 + len(moves) // 500]], count):
        listed = with_jokers(rng, tiles, rack)
        report = calcula.check_draft(position, listed, swaps, lenient=lenient)
        state, scores = expected(listed, rack, moves)
        assert (report.state, report.complete) == (state, True), (position, listed, swaps, report)
        assert len(report.problems) == (state == "dead")
        assert (report.move is not None) == (state == "legal")
        if report.move is not None:
            judged = calcula.check_move(position, str(report.move), lenient=lenient)
            assert judged.legal
            assert report.move.to_dict() == judged.move.to_dict()
            assert (report.move.score, dict(report.move.laid)) == (max(scores), tiles)
            assert set(report.move.jokers) == {tile["square"] for tile in listed if tile["joker"]}
            assert set(report.move.swaps) == set(swaps)
        elif report.problems and report.problems[0].code in ("nothing-new", "no-digit"):
            assert report.problems[0].code in referee_codes(position, tiles, report.problems[0].squares)
        states[state] += 1
    return states


def referee_codes(position, tiles, squares):
    text = "".join(tiles.get(square) or position.symbol_at(square) for square in squares)
    direction = {1: "across", 20: "down", 21: "down-right", 19: "down-left"}[
        CELLS[squares[1]] - CELLS[squares[0]]
    ]
    report = calcula.check_move(position, f"{squares[0]} {direction} {text}", lenient=True)
    return [problem.code for problem in report.problems]


def by_the_referee(position, lenient):
    texts = [written.rpartition(" ")[0] for written in brute_force(position, lenient)]
    moves = [calcula.check_move(position, text, lenient=lenient).move for text in texts]
    return [(frozenset(move.laid), move.score) for move in moves]


def by_listing(position, lenient):
    return [(frozenset(move.laid), move.score) for move in calcula.legal_moves(position, lenient=lenient)]


@pytest.mark.parametrize("lenient", [pytest.param(False, marks=pytest.mark.slow), True])
@pytest.mark.parametrize("seed", seeds(1, 12))
def test_drafts_agree_with_a_brute_force(seed, lenient):
    rng, states = random.Random(f"draft {seed} {lenient}"), Counter()
    while min(states["legal"], states["unfinished"], states["dead"]) < 30:
        rules = random_rules(rng, rng.randint(5, 7))
        position = random_position(rng, rules, 3, rng.random() < 0.2, turns=rng.randrange(4))
        states += compare(rng, damaged(rng, position) if lenient else position, lenient, by_the_referee, 60)


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("seed", seeds(2, 60))
def test_drafts_agree_with_the_listing_on_boards_with_room_for_chains(seed, lenient):
    rng, states = random.Random(f"long draft {seed} {lenient}"), Counter()
    while min(states["legal"], states["unfinished"], states["dead"]) < 60:
        position = random_position(
            rng, random_rules(rng, rng.randint(8, 20)), rng.randint(2, 4), rng.randrange(2)
        )
        position = damaged(rng, position) if lenient else position
        # Swaps multiply the moves, so they are counted with a rack that allows at least as many.
        most = position.replace(rack=position.rack[2:] + "??") if position.jokers else position
        if calcula.count_moves(most, lenient=lenient) < 20_000:
            states += compare(rng, position, lenient, by_listing, 60)


@pytest.mark.parametrize("seed", seeds(1, 40))
def test_drafts_that_lengthen_a_standing_result(seed):
    """A digit after a standing line makes its result new, and so does a drafted one."""
    rng, lengthening = random.Random(f"lengthen {seed}"), 0
    while lengthening < 30:
        line = rng.choice(["1x5=5", "1+1=2", "2-1=1", "2x1=2", "4:2=2", "1+0=1", "3-4=-1", "1x2=2-1=1"])
        rules = random_rules(rng, rng.randint(11, 13), free_start=True, directions="straight")
        row = "." * rng.randint(1, 10 - len(line)) + line
        position = dealt(rng, calcula.Position([row], rules=rules), rng.randint(2, 3), rng.randrange(2))
        if not calcula.verify(position).valid:
            continue
        moves, after = by_listing(position, False), SQUARES[len(row)]
        longer = [sorted(laid) for laid, _ in moves if dict(laid).get(after, "").isdigit()]
        lengthening += min(len(longer), 10)
        for tiles in drafts(rng, position, longer, 40):
            listed = with_jokers(rng, tiles | {after: tiles.get(after, rng.choice("0125"))}, position.rack)
            state = calcula.check_draft(position, listed).state
            assert state == expected(listed, position.rack, moves)[0], (position, listed)
