"""The web page in Chromium: a game against a bot."""

from itertools import count

import pytest
from playwright.sync_api import expect
from visit import DEVICES

import calcula
from calcula.board.squares import CELLS, DIRECTIONS, SQUARES, path


def find(wanted, rules=None, turns=2):
    """The first greedy game of so many turns, with seat 0's best move in it, of which `wanted` is true."""
    for seed in count():
        game = calcula.Game.deal(rules, seed=seed)
        for _ in range(turns):
            game = game.act(next(iter(calcula.best_moves(game.view(), 1)), "pass"))
        moves = calcula.best_moves(game.view(), 1)
        if moves and wanted(moves[0]):
            return game, moves[0]


def game_of(user):
    return calcula.Game.from_dict(user.saved("play")["game"])


def aim(user, move):
    user.square(move.laid[0].square)
    for _ in DIRECTIONS:
        if user["#turn"].get_attribute("data-direction") != move.direction:
            user.press("#turn")


def lay(user, move):
    aim(user, move)
    for square, symbol in move.laid:
        user.tiles("?" if square in move.jokers else symbol)
        if square in move.jokers:
            user.press(f'.offered [data-symbol="{symbol}"]')


@pytest.mark.parametrize("device", DEVICES)
def test_a_move_with_a_swap_and_a_joker_is_laid_and_answered(visit, device):
    game, move = find(lambda move: move.swaps and move.jokers, turns=6)
    user = visit(game=game, device=device)
    for square in move.swaps:
        user.square(square)
        user.button("Take it")
    lay(user, move)
    user.reload()
    user.sees("#submit", f"+{move.score:,}")
    user.sees_rack(move.leave)
    user.press("#submit")
    user.awaits_turn(8)
    after = game_of(user)
    assert after.undo() == game.act(move)
    user.sees_board(after.view(0))
    user.sees(".me .total >> visible=true", f"{after.scores[0]:,}")
    user.button("Undo")
    user.awaits_turn(6)
    assert game_of(user) == game


def test_a_move_is_laid_by_keyboard_alone(visit):
    game, move = find(lambda move: move.swaps and move.jokers, turns=6)
    user = visit(game=game)

    def walk(target):
        start = user["#board"].get_attribute("aria-activedescendant").removeprefix("square-")
        rows, columns = (
            b - a for a, b in zip(divmod(CELLS[start], 20), divmod(CELLS[target], 20), strict=True)
        )
        for key, times in {"Down": rows, "Up": -rows, "Right": columns, "Left": -columns}.items():
            for _ in range(times):
                user.keys.press(f"Arrow{key}")

    for square in move.swaps:
        walk(square)
        user.keys.press("j")
    walk(move.laid[0].square)
    if user["#turn"].get_attribute("data-direction") != move.direction:
        user.keys.press("Space")
    user.keys.type("+")
    user.keys.press("Backspace")
    user.keys.type("".join("?" * (square in move.jokers) + symbol for square, symbol in move.laid))
    user.keys.press("Enter")
    user.awaits_turn(8)
    assert game_of(user).history[6].action == move


def test_tiles_are_dragged_and_taken_back_and_a_wrong_sum_is_explained(visit):
    game = next(game for seed in count() if (game := calcula.Game.deal(seed=seed)).racks[0] == "34578")
    user = visit(game=game)
    user['#rack [data-symbol="7"]'].drag_to(user["#square-A1"])
    user.keys.type("x8=59")
    user.sees("#status", "You have no 9")
    user.keys.type("4")
    user.keys.press("Enter")
    user.sees("#status", "is not true")
    user.sees_squares(".problem", [SQUARES[cell] for cell in path(0, 0, 6)])
    user.square("C1")
    user.sees_rack("38")
    user.press("#submit")
    user.sees("#status", "one line, without gaps")
    user.keys.press("Escape")
    user.sees_rack("34578")
    assert game_of(user) == game


def test_a_pass_exchanges_the_tiles_chosen(visit):
    game, _ = find(lambda move: True, {"sign_rack": 4})
    user = visit(game=game, device="phone")
    tiles, sign = game.racks[0][-2:], game.view().signs[0]
    user.button("Pass")
    for symbol in tiles + sign:
        expect(user["#pick-done"]).to_be_enabled(enabled=user[".chosen .tile"].count() == 2)
        user.press(f'.offered [data-symbol="{symbol}"]')
    user.press("#pick-done")
    user.awaits_turn(4)
    assert game_of(user).history[2].action == calcula.Pass(tiles, exchange_signs=sign)


def test_under_an_open_bag_the_player_chooses_the_draw(visit):
    game, move = find(lambda move: len(move.leave) < 4, {"open_bag": True, "directions": "all"}, turns=0)
    user = visit(game=game)
    lay(user, move)
    user.press("#submit")
    expect(user["#pick-dialog"]).to_be_visible()
    user.keys.type("9?")
    user.keys.press("Enter")
    user.awaits_turn(2)
    assert game_of(user).history[0].action.draw == "9?"


def test_a_turn_that_outlasts_the_clock_is_lost(visit):
    user = visit(game=calcula.Game.deal({"turn_seconds": 1}, seed=1))
    user.button("Pass")
    user.sees("#history", "ran out of time")
    assert game_of(user).history[0].late


@pytest.mark.parametrize("device", DEVICES)
def test_a_new_game_is_played_to_its_end(visit, device):
    user = visit(device=device)
    user.page.route(
        "**/v1/new_game", lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": 4})
    )
    user.button("New game")
    user.press(
        ".bot-card:has-text('Strategist')", "[name=botStarts]", "summary", "#new-dialog [name=digit_copies]"
    )
    for copies in ("0", "1"):
        user["#new-dialog [name=digit_copies-value]"].fill(copies)
        user.button("Deal")
        if copies == "0":
            user.sees("#new-dialog .error", "no game can be played")
    user.awaits_turn(1)
    while not (game := game_of(user)).over:
        user.button("Best moves")
        expect(user[".preview"].first).to_be_visible()
        user.press("#submit", "#submit")  # The first press lays the move that is previewed.
        user.awaits_turn(len(game.history) + (1 if game.act(calcula.best_moves(game.view())[0]).over else 2))
    user.sees("#end-title", {(0,): "Strategist wins", (1,): "You win", (0, 1): "tie"}[game.winners])
    expect(user["#end-scores .total"]).to_have_text([f"{score:,}" for score in reversed(game.scores)])
    assert len(game.history) > 1 and game.rules.digit_copies == 1


def test_a_reload_during_the_bots_turn_or_in_the_other_mode_loses_nothing(visit):
    game, move = find(lambda move: True)
    user = visit(game=game.act(move))
    user.reload()
    user.awaits_turn(4)
    user.button("Analyse")
    user.reload()
    user.sees("#status", "The position is valid.")
    user.sees_board(game_of(user).view())
    user.button("Clear", "Play")
    user.sees_board(game_of(user).view())
    assert game_of(user).undo() == game.act(move)


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_a_small_phone_shows_the_board_and_the_tray_together(visit, locale):
    user = visit(
        game=find(lambda move: True, turns=10)[0], device="phone", locale=locale, width=320, height=600
    )
    user.square("T16")
    assert user["#square-T16"].bounding_box()["width"] >= 36
    for selector in ("#square-T16", "#rack", "#keys", "#submit", "#language"):
        expect(user[selector]).to_be_in_viewport(ratio=0.99)
    user.press("#zoom")
    for selector in ("#square-A1", "#square-T20"):
        expect(user[selector]).to_be_in_viewport(ratio=0.99)
    assert user.page.evaluate("[document.body, side].every(box => box.scrollWidth <= 320)")


def test_a_level_is_chosen_on_a_phone(visit):
    user = visit(device="phone", locale="fr-FR", width=360, height=780)
    user.press("[data-text=newGame]:is(button)")
    expect(user["#bots input"]).to_have_count(len(calcula.BOTS))
    user.press("[value=level-8] + .tile")
    expect(user[".ladder .about:visible"]).to_have_count(1)
    for selector in (".ladder", ".bot-card:has([value=companion])", "#new-dialog .primary"):
        expect(user[selector]).to_be_in_viewport(ratio=0.99)
    user.press("#new-dialog .primary")
    expect(user["main"]).to_contain_text("Niveau 8")
