"""The web page in Chromium: games between people and bots."""

import json
from itertools import count

import pytest
from paths import ROOT
from playwright.sync_api import expect

import calcula
from calcula.board.squares import CELLS, DIRECTIONS, SQUARES, path

SMALL = {"device": "phone", "width": 360, "height": 640}
LEA, TOM, BOT = {"name": "Léa", "skill": 1}, {"name": "<b>Tom</b>", "skill": 10}, {"bot": "greedy"}


def find(wanted, rules=None, turns=2):
    """The first greedy game of so many turns, with seat 0's best move in it, of which `wanted` is true."""
    for seed in count():
        game = calcula.Game.deal(rules, seed=seed)
        for _ in range(turns):
            game = game.act(next(iter(calcula.best_moves(game.view(), 1)), "pass"))
        moves = calcula.best_moves(game.view(), 1)
        if moves and wanted(moves[0]):
            return game, moves[0]


def dealt(rack, rules=None):
    return next(game for seed in count() if (game := calcula.Game.deal(rules, seed=seed)).racks[0] == rack)


def seated(game, *seats):
    return {"play": {"game": game.to_dict(), "seats": seats}}


def game_of(user):
    return calcula.Game.from_dict(user.saved("play")["game"])


def lay(user, move):
    user.square(move.laid[0].square)
    for _ in DIRECTIONS:
        if user["#turn"].get_attribute("data-direction") != move.direction:
            user.press("#turn")
    for square, symbol in move.laid:
        user.tiles("?" if square in move.jokers else symbol)
        if square in move.jokers:
            user.press(f'.offered [data-symbol="{symbol}"]')


def test_a_move_with_a_swap_and_a_joker_is_laid_by_touch_undone_and_redone(visit):
    game, move = find(lambda move: move.swaps and move.jokers, turns=6)
    user = visit(game=game, device="phone")
    for square in move.swaps:
        user.square(square)
        user.button("Take it")
    lay(user, move)
    user.reload()
    user.button("Undo")
    user.sees_rack(game.racks[0])
    user.button("Redo")
    user.sees("#submit", f"+{move.score:,}")
    user.sees_rack(move.leave)
    user.press("#submit")
    user.awaits_turn(8)
    after = game_of(user)
    assert after.undo() == game.act(move)
    user.sees_board(after.view(0))
    user.sees("#scores .me .total", f"{after.scores[0]:,}")
    for key, turns in [("z", 6), ("z", 4), ("y", 6)]:
        user.keys.press(f"Control+{key}")
        user.awaits_turn(turns)
    assert game_of(user) == game
    user.reload()
    user.button("Redo")
    user.awaits_turn(8)
    assert game_of(user) == after
    expect(user["#redo"]).to_be_disabled()
    expect(user["#board"]).to_be_focused()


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
    expect(user["#turn"]).to_be_disabled()  # The tiles have settled the direction.
    user.keys.press("Enter")
    user.awaits_turn(8)
    assert game_of(user).history[6].action == move


def test_an_opening_is_judged_truly_and_the_players_own_sum_is_played(visit):
    game = dealt("12789")
    user = visit(game=game)
    user.square("A1")
    expect(user["#turn"]).to_have_attribute("data-direction", "across")
    expect(user["#turn"]).to_be_disabled()
    user['#rack [data-symbol="8"]'].drag_to(user["#square-A1"])
    user.keys.type("x9=7")
    user.sees("#status", "Go on")
    expect(user["#status"]).to_have_class("")
    user.sees_squares(".problem", [])
    user.keys.type("5")
    user.sees("#status", "You have no 5")
    user.keys.type("1")
    user.sees("#status", "is not true")
    user.sees_squares(".problem", [SQUARES[cell] for cell in path(0, 0, 6)])
    user.square("C1")
    user.sees_rack("29")
    for typed in ("", "9=8+1"):  # A gap, then a result that comes first.
        if typed:
            user.keys.press("Escape")
            user.keys.type(typed)
        expect(user["#status"]).to_have_class("bad")
        expect(user["#status"]).not_to_contain_text("an =")
    user.keys.press("Escape")
    user.sees_rack("12789")
    user.button("Best moves")
    user.press("#moves .accent")
    expect(user["#submit"]).to_be_focused()
    user.button("Undo")
    user.keys.type("1+7=8")
    user.button("Best moves")
    user.press("#moves .move")
    expect(user[".preview"].first).to_be_visible()
    user.button("Play +8")
    user.awaits_turn(2)
    assert game_of(user).undo() == game.act("A1 across 1+7=8")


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


def test_under_an_open_bag_people_choose_their_draw_and_hide_nothing(visit):
    game, move = find(lambda move: len(move.leave) < 4, {"open_bag": True, "directions": "all"}, turns=0)
    user = visit(stored=seated(game, LEA, TOM))
    lay(user, move)
    user.press("#submit")
    expect(user["#pick-dialog"]).to_be_visible()
    user.keys.type("9?")
    user.keys.press("Enter")
    user.awaits_turn(1)
    after = game_of(user)
    assert after.history[0].action.draw == "9?"
    user.sees_rack(after.racks[1])
    expect(user["#scores .player"].first.locator(".aside")).to_contain_text("\N{BLACK DIAMOND}")


@pytest.mark.server
def test_the_clock_runs_only_while_the_player_can_play_and_its_end_is_announced(visit):
    user, held = visit(game=dealt("12789", {"turn_seconds": 60})), []
    user.page.clock.install()
    user.reload()

    def seconds_lost(waited):
        before = user.saved("play")["seconds"]
        user.page.clock.run_for(waited * 1000)
        return user.saved("play")["seconds"] - before

    assert seconds_lost(3) >= 3
    user.page.evaluate("void (document.hasFocus = () => false)")
    assert seconds_lost(5) == 0
    user.page.evaluate("delete document.hasFocus")
    user.page.route("**/v1/draft", lambda route: route.abort("connectionrefused"))
    user.keys.type("1+7=8")
    user.sees("#connection", "does not answer")
    assert seconds_lost(5) == 0
    user.page.unroute_all(behavior="ignoreErrors")
    expect(user["#connection"]).to_be_hidden()
    user.page.route("**/v1/act", lambda route: held.append(route), times=1)
    with user.page.expect_request("**/v1/act"):
        user.press("#submit")
    assert seconds_lost(70) == 0
    user.awaits_turn(2)
    assert game_of(user).history[0].score == 8
    user.button("Pass")
    user.page.clock.run_for(62_000)
    user.sees("#toast", "You ran out of time")
    user.awaits_turn(4)
    user.sees("#status", "You ran out of time")
    assert game_of(user).history[2].late


def test_a_level_is_chosen_and_a_folded_fault_is_shown(visit):
    user = visit(locale="fr-FR", **SMALL)
    user.press("#new-game")
    expect(user["#bots input"]).to_have_count(len(calcula.BOTS))
    user.press("[value=level-8] + .tile")
    for selector in (".ladder", "#new-dialog .primary"):
        expect(user[selector]).to_be_in_viewport(ratio=0.99)
    user.finds_it_usable()
    user.press("[name=botStarts]", "#new-dialog summary", "#new-dialog [name=digit_copies]")
    copies = user["#new-dialog [name=digit_copies-value]"]
    for wrong, cause in [("", "entier"), ("0", "aucune partie")]:
        copies.fill(wrong)
        user.press("#new-dialog summary", "#new-dialog .primary")
        user.sees("#new-dialog .error", cause)
        expect(copies).to_be_focused()
        expect(copies).to_be_in_viewport()
    copies.fill("3")
    user.keys.press("Enter")
    user.awaits_turn(1)
    expect(user["#board"]).to_be_focused()
    assert user.saved("play")["seats"] == [{"bot": "level-8"}, {"name": "", "skill": 8}]
    assert game_of(user).rules.digit_copies == 3


def test_six_seats_are_dealt_and_people_do_not_see_each_others_tiles(visit):
    user = visit(**SMALL)
    user.amends("new_game", seed=4)
    user.button("New game", "1 to 6 players", *["Add a player"] * 4)
    expect(user["#add-seat"]).to_be_hidden()
    for row, person in [(0, LEA), (2, TOM)]:
        user["#seat-rows input"].nth(row).fill(person["name"])
        user["#seat-rows .skill"].nth(row).select_option(str(person["skill"]))
    user["#seat-rows .sitter"].nth(5).select_option("level-2")
    user.button("Player 3: play earlier", "Against a bot", "1 to 6 players")
    user.finds_it_usable()
    user.button("Deal")
    expect(user["#uncover"]).to_be_focused()
    nobody = {"name": "", "skill": 10}
    assert user.saved("play")["seats"] == [LEA, TOM, {"bot": "medium"}, nobody, nobody, {"bot": "level-2"}]
    for box in [*user["#scores .player"].all(), user["#uncover"]]:
        expect(box).to_be_in_viewport(ratio=1)
    user.finds_it_usable()
    user.button("I am Léa: show my tiles")
    game = game_of(user)
    user.sees_rack(game.racks[0])
    user.button("Best moves")
    user.press("#moves .accent")
    user.reload()
    user.sees("#curtain", "Your turn, Léa!")
    expect(user["#rack .tile, #board .tile, #play-piles .tile, #moves li"]).to_have_count(0)
    user.press("#uncover", "#submit")
    user.sees("#curtain", "Your turn, <b>Tom</b>!")
    expect(user["#rack .tile"]).to_have_count(0)
    assert game_of(user) == game.act(calcula.best_moves(game.view(), 1, skill=1)[0])
    user.button("Analyse")
    assert "rack" not in user.saved("solve")["position"]


def test_advice_follows_the_skill_and_solve_gets_the_totals_alone(visit):
    game, best = find(lambda move: move.score > 99)
    user = visit(stored=seated(game, LEA, BOT))
    user.button("Best moves")
    user.sees("#moves strong >> nth=0", str(calcula.best_moves(game.view(), 1, skill=1)[0].score))
    user["#play-skill select"].select_option("10")
    user.sees("#moves strong >> nth=0", f"{best.score:,}")
    assert user.saved("play")["seats"][0] == LEA | {"skill": 10}
    user.press("#play-unseen summary")
    piles = user["#play-piles div >> nth=0"].locator(".tile").all()
    assert sum(int(pile.get_attribute("data-count")) for pile in piles) == game.bag_size + 5
    user.finds_it_usable()
    user.button("Analyse")
    assert user.saved("solve")["position"] == game.view().replace(opponents=None).to_dict()
    user.press("#best", "#wise")
    user.sees("#moves li >> nth=0", "%")
    user.press("#variations", "#rules-dialog [name=rack_size]")
    user["#rules-dialog [name=rack_size-value]"].fill("7")
    user.press("#rules-dialog .primary")
    expect(user["#rules-dialog"]).to_be_hidden()
    user.button("Clear", "Play", "Best moves")
    user.sees_board(game.view())


def test_without_equals_tiles_one_tap_finishes_the_game_and_it_is_reviewed(visit):
    game = calcula.Game.deal({"sign_tiles": {"=": 2}}, seed=4)
    while game.view().cells.count(b"=") < 2 or game.to_move:
        game = game.act(next(iter(calcula.best_moves(game.view(), 1)), "pass"))
    user = visit(stored=seated(game, LEA, BOT), **SMALL)
    user.sees("#status", "No = tiles are left")
    user.button("Finish the game")
    user.sees("#end-note", "The = tiles ran out.")
    assert game_of(user).over and game_of(user).scores == game.scores
    user.finds_it_usable()
    user.button("See the board", "Undo")
    user.awaits_turn(len(game.history))
    user.button("Redo")
    user.press("#end-review")
    expect(user["body"]).to_have_attribute("data-mode", "review")


def test_bots_are_watched_to_the_end_through_a_pause_and_a_reload(visit):
    user = visit(stored=seated(calcula.Game.deal({"digit_copies": 1}, 3, seed=4), BOT, BOT, {"bot": "easy"}))
    user.button("Pause")
    user.sees("#status", "paused")
    turns = len(game_of(user).history)
    user.page.wait_for_timeout(1000)  # Longer than a bot's turn.
    assert len(game_of(user).history) == turns
    user.reload()
    expect(user["#end-dialog"]).to_be_visible()
    game = game_of(user)
    user.sees("#end-title", ["Glutton (1)", "Glutton (2)", "Beginner"][game.winners[0]])
    expect(user["#end-scores .total"]).to_have_text([f"{score:,}" for score in sorted(game.scores)[::-1]])
    user.press("#end-dialog .primary")
    expect(user["#seat-rows li"]).to_have_count(3)


def test_what_the_release_stored_opens_whole(visit):
    storage = json.loads((ROOT / "tests/released/files/page.json").read_text())["storage"]
    play = json.loads(storage["calcula.1.play"])
    user = visit(stored={"play": play})
    user.sees_squares(":has(.draft)", ["T20"])
    user.sees_rack("3344")
    expect(user["#scores .name"]).to_have_text(["You", "Glutton"])
    user = visit(stored={"play": play | {"seat": 1, "bot": "easy", "steps": []}})
    user.awaits_turn(3)
    assert user.saved("play")["seats"] == [{"bot": "easy"}, {"name": "", "skill": 10}]


def test_a_small_phone_shows_the_board_and_the_tray_together(visit):
    game, _ = find(lambda move: True, turns=10)
    user = visit(game=game, device="phone", locale="fr-FR", width=320, height=600)
    user.square("T16")
    assert user["#square-T16"].bounding_box()["width"] >= 36
    for selector in ("#square-T16", "#rack", "#keys", "#submit", "#language"):
        expect(user[selector]).to_be_in_viewport(ratio=0.99)
    user.press("#zoom")
    for selector in ("#square-A1", "#square-T20"):
        expect(user[selector]).to_be_in_viewport(ratio=0.99)
    assert user.page.evaluate("[document.body, side].every(box => box.scrollWidth <= 320)")
