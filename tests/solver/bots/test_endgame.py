"""The endgame against a minimax that prunes nothing and tries every choice of swaps and jokers."""

import random
from contextlib import suppress
from itertools import combinations

import pytest
from sittings import GREEDY, midgame

import calcula
from calcula import Game, Pass, Position, solve_endgame
from calcula.board.game import box
from calcula.board.tiles import without

TINY = {"digit_copies": 1, "joker_tiles": 0}


def swap_choices(position):
    for count in range(len(position.jokers) + 1):
        for squares in combinations(position.jokers, count):
            if not without(position.rack, "".join(map(position.symbol_at, squares)))[1]:
                yield squares


def markings(position, move):
    """The move with each choice of jokers that the rack can pay for."""
    digits = [tile for tile in move.laid if tile.symbol.isdigit()]
    for count in range(len(move.jokers), position.rack.count("?") + 1):
        for marked in combinations(digits, count):
            if not without(position.rack, "".join(tile.symbol for tile in digits if tile not in marked))[1]:
                yield calcula.Move(move.square, move.direction, move.text, jokers=[t.square for t in marked])


def turned(after):
    signs, _ = without(box.held_sign_tiles(after.rules), after.cells.decode() + after.signs)
    return after.replace(rack=after.opponents[0], opponents=[after.rack], signs="".join(signs))


def is_over(after):
    return not after.rack or after.passes >= 6


class TooBigError(Exception):
    pass


def minimax(position, known=None, limit=20_000):
    known = {} if known is None else known
    if position in known:
        return known[position]
    if len(known) > limit:
        raise TooBigError
    values = []
    for swaps in swap_choices(position):
        passed = position.play(Pass(swaps=swaps))
        values.append(0 if is_over(passed) else -minimax(turned(passed), known, limit))
        swapped = passed.replace(passes=0)
        for move in calcula.legal_moves(swapped):
            for marked in markings(swapped, move):
                after = swapped.play(marked)
                values.append(move.score - (0 if is_over(after) else minimax(turned(after), known, limit)))
    known[position] = max(values)
    return known[position]


def small_endgame(rng):
    """A random game at the moment its bag runs out, or soon after."""
    while True:
        options = {
            "size": rng.choice([8, 9, 10]),
            "rack_size": rng.choice([3, 3, 4]),
            "digit_copies": 2,
            "joker_tiles": rng.choice([0, 1, 2]),
            "free_start": True,
            "algebraic": rng.random() < 0.15,
            "chains": rng.random() < 0.85,
            "directions": rng.choice(["straight", "straight", "diagonal", "all"]),
            "cap": rng.choice([None, 20]),
        }
        few_signs = {"sign_tiles": {"+": 3, "-": 2, "x": 2, ":": 1, "=": 7}}
        options |= rng.choice([{}, {}, few_signs, few_signs | {"sign_rack": 4}])
        game = Game.deal(options, 2, rng.getrandbits(32))
        while not game.over and game.bag_size:
            game = game.act(GREEDY.choose(game.view(), 0))
        if game.over:
            continue
        view = game.view()
        view = view.replace(
            opponents=[game.racks[1 - game.to_move]], seen=[], scores=[], passes=rng.choice([0, 0, 3, 4, 5])
        )
        if calcula.count_moves(view):
            return view


def solved_endgame(seed, limit):
    """A small endgame whose whole tree has at most `limit` positions, and the value of each."""
    rng = random.Random(seed)
    while True:
        position, known = small_endgame(rng), {}
        if calcula.count_moves(position) * (1 + calcula.count_moves(turned(position))) < limit // 4:
            with suppress(TooBigError):
                minimax(position, known, limit)
                return position, known


def value_of(position, action, known):
    after = position.play(action)
    return calcula.check_move(position, action).score - (
        0 if is_over(after) else minimax(turned(after), known)
    )


def with_lead(position, lead):
    return position.replace(scores=[max(lead, 0), max(-lead, 0)])


def compare(seed, limit):
    position, known = solved_endgame(seed, limit)
    value, n = known[position], [1, 1, 2, 5][seed % 4]
    lead, outcome = [(1 - value, "win"), (-value, "draw"), (-1 - value, "loss")][seed % 3]
    hidden = with_lead(position, lead).replace(opponents=[len(position.opponents[0])])
    endgame = solve_endgame(hidden, seconds=30, n=n)
    assert (endgame.complete, endgame.margin, endgame.outcome) == (True, value, outcome)

    swapped = position.play(Pass(swaps=max(swap_choices(position), key=len))).replace(passes=position.passes)
    values = [value_of(swapped, action, known) for action in [Pass(), *calcula.legal_moves(swapped)]]
    assert [choice.value for choice in endgame.choices] == sorted(values, reverse=True)[:n]
    assert len({str(choice.action) for choice in endgame.choices}) == len(endgame.choices)
    for choice in endgame.choices:
        assert choice.value == value_of(position, choice.action, known)
        final = lead + choice.value
        assert (choice.win, choice.win_interval) == ((final > 0) + (final == 0) / 2, None)

    margin, sign = 0, 1
    for number, action in enumerate(endgame.variation, 1):
        report = calcula.check_move(position, action)
        assert report.legal
        margin, sign, after = margin + sign * report.score, -sign, position.play(action)
        assert is_over(after) == (number == len(endgame.variation))
        position = turned(after)
    assert margin == endgame.margin


@pytest.mark.parametrize("first", range(0, 80, 20))
def test_it_agrees_with_minimax(first):
    for seed in range(first, first + 20):
        compare(seed, 250)


@pytest.mark.slow
def test_it_agrees_on_many_more():
    for seed in range(200, 500):
        compare(seed, 4000)


@pytest.mark.parametrize("rules", [{"size": 6}, {"size": 6, "directions": "diagonal"}])
def test_an_endgame_on_an_empty_board(rules):
    position = Position([], "01258", rules=TINY | rules | {"sign_tiles": {"-": 0}}, opponents=["34679"])
    endgame = solve_endgame(position.replace(passes=59))
    passed = max(0, *[value_of(position, move, {}) for move in calcula.legal_moves(position)])
    assert (endgame.complete, endgame.margin) == (True, passed)


def last_turns(seed, **options):
    game = Game.deal(options, 2, seed)
    while game.bag_size:
        game = game.act(GREEDY.choose(game.view(), 0))
    return game


def test_the_variation_ends_a_real_game():
    game = last_turns(0)
    mover, before = game.to_move, game.scores
    endgame = solve_endgame(game.view(), seconds=60)
    assert endgame.complete
    for action in endgame.variation:
        game = game.act(action)
    gains = [after - start for after, start in zip(game.scores, before, strict=True)]
    assert (game.over, gains[mover] - gains[1 - mover]) == (True, endgame.margin)


@pytest.mark.parametrize("nodes", [1, 3000, 30_000])
def test_a_search_cut_short_says_so(nodes):
    game = last_turns(3, cap=999)
    endgame = solve_endgame(game.view(), nodes=nodes)
    assert not endgame.complete
    assert calcula.check_move(game.view(), endgame.action).legal
    assert not calcula.advise(game.view(), nodes=nodes).complete


@pytest.mark.parametrize("seed", range(4))
def test_what_is_proved_on_any_budget_is_true(seed):
    """The totals make the last point count, so that a guess of the outcome would often be wrong."""
    position = last_turns(seed, digit_copies=4, joker_tiles=2, rack_size=4).view()
    exact = solve_endgame(position, n=3)
    assert exact.complete
    for lead, outcome in [(1 - exact.margin, "win"), (-1 - exact.margin, "loss")]:
        close = with_lead(position, lead)
        cut = [solve_endgame(close, nodes=max(1, exact.nodes >> halvings), n=3) for halvings in range(12)]
        assert {endgame.outcome for endgame in [*cut, solve_endgame(close)]} == {None, outcome}
        for endgame in cut:
            first = endgame.choices[0]
            assert (first.action, first.value) == (endgame.action, endgame.margin)
            assert endgame.outcome != "win" or (first.win, first.win_interval) == (1, None)
            judged = calcula.advise(close, n=1, nodes=10**9, include=[c.action for c in endgame.choices])
            for choice, truth in zip(endgame.choices, judged.included, strict=True):
                assert choice.win_interval == (0, 1) or (choice.win_interval, choice.win) == (None, truth.win)


def test_the_outcome_is_proved_before_the_margin():
    position = with_lead(last_turns(3, cap=999).view(), 10**6)
    nodes = solve_endgame(position).nodes
    endgame = solve_endgame(position, nodes=nodes * 9 // 10)
    assert (endgame.outcome, endgame.complete) == ("win", False)


def test_without_totals_there_is_no_outcome():
    endgame = solve_endgame(solved_endgame(5, 250)[0])
    assert (endgame.complete, endgame.outcome) == (True, None)
    assert [(choice.win, choice.win_interval) for choice in endgame.choices] == [(None, None)]


def test_the_last_pass_is_played_when_it_wins():
    position = Position(["1+2=3"], "0469", rules=TINY | {"size": 8}, opponents=[3], scores=[100, 0], passes=5)
    endgame = solve_endgame(position, n=100)
    [passing] = [choice for choice in endgame.choices if isinstance(choice.action, Pass)]
    assert (endgame.outcome, passing.value, passing.win, passing.win_interval) == ("win", 0, 1, None)


def test_a_rack_that_is_partly_seen_is_deduced():
    position, known = solved_endgame(7, 250)
    [other] = position.opponents
    endgame = solve_endgame(position.replace(opponents=[len(other)], seen=[other[:1]]))
    assert (endgame.complete, endgame.margin) == (True, known[position])


def test_sim_uses_it_and_judges_other_actions_by_it():
    position, known = solved_endgame(5, 1000)
    actions = [*list(calcula.legal_moves(position))[:5], Pass()]
    advice = calcula.advise(position, include=actions, nodes=10**9)
    assert (advice.kind, advice.complete, advice.choices[0].value) == ("endgame", True, known[position])
    assert [choice.value for choice in advice.included] == [value_of(position, a, known) for a in actions]


@pytest.mark.parametrize("n", [0, 101, "2"])
def test_the_number_of_actions_is_checked(n):
    with pytest.raises(calcula.QueryError, match="n "):
        solve_endgame(last_turns(0).view(), n=n)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (midgame(0), "empty bag"),
        (Position(["1+2=3"], "456", rules=TINY, opponents=[2, 2]), "two players, not 3"),
        (Position(["1+2=3"], "456", rules=TINY | {"sign_rack": 2}, signs="++"), "face down"),
        (Position(["1+2=3"], "456", rules=TINY, passes=6), "over"),
        (Position(["1+2=3"], "", rules=TINY | {"rack_size": 7}), "over"),
    ],
)
def test_other_positions_are_refused(position, cause):
    with pytest.raises(calcula.QueryError, match=cause):
        solve_endgame(position)
