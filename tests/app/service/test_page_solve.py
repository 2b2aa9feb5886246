"""The web page in Chromium: setting up a position, and getting advice on it."""

import json
import re

import pytest
from paths import ROOT
from playwright.sync_api import expect
from service_clients import ENDLESS, POSITION
from visit import DEVICES, GLYPHS

import calcula
from calcula import advise
from calcula.board.rules import OPTIONS
from calcula.service.server import PAGE

CROSSING = calcula.Position(**POSITION)
MIDGAME = calcula.Position.read(ROOT / "examples/midgame.txt")
MARKUP = "<img src=x onerror=alert(1)>"


def solving(visit, text=None, **options):
    user = visit(**options)
    user.press("#tab-solve")
    if text is not None:
        paste(user, str(text))
        expect(user["#paste-dialog"]).to_be_hidden()
    return user


def paste(user, text):
    user.press("#paste")
    user["#paste-text"].fill(text)
    user.press("#paste-dialog .primary")


def position_of(user):
    return calcula.Position.from_dict(user.saved("solve")["position"])


def laid(move):
    return [tile.square for tile in move.laid]


def test_a_position_is_set_up_by_touch(visit):
    user = solving(visit, device="phone")
    user.tiles("8+13=21")
    user.square("C2")
    user.square("C2")
    user.tiles("x?9=9")
    user.button("Edit rack")
    user.tiles("12579")
    user.press('#rack [data-symbol="5"]')
    user.tiles("?3")
    user.sees_board(CROSSING)
    user.sees_rack("1279?")
    assert position_of(user) == CROSSING


def test_a_position_is_set_up_by_keyboard_alone(visit):
    user = visit()
    for key in ("Tab", "Tab", "Enter"):
        user.keys.press(key)
    user.keys.type("8+13=25")
    user.keys.press("Backspace")
    user.keys.type("1")
    for key in ["ArrowLeft"] * 5 + ["ArrowDown", "Space"]:
        user.keys.press(key)
    user.keys.type("*?9=9")
    user.keys.press("Enter")
    user.keys.type("1279?")
    user.keys.press("Escape")
    user.sees("#status", "The position is valid.")
    assert position_of(user) == CROSSING
    expect(user["#square-C3"]).to_have_accessible_name("C3, joker for 9")


def test_pasting_reads_text_and_names_the_place_of_a_fault(visit):
    user = solving(visit)
    paste(user, "rack: 1279?\nrak: 1")
    user.sees("#paste-dialog .error", "line 2, column 1")
    user.reload()
    user.press("#paste")
    expect(user["#paste-text"]).to_have_value("rack: 1279?\nrak: 1")
    user.keys.press("Escape")
    user.page.evaluate("text => navigator.clipboard.writeText(text)", str(MIDGAME))
    user.press("#board")
    user.keys.press("ControlOrMeta+v")
    user.sees_board(MIDGAME)
    user.button("Clear", "Undo")
    user.sees_board(MIDGAME)


def test_users_text_stays_text(visit):
    user = solving(visit)
    paste(user, json.dumps({MARKUP: 1}))
    user.sees("#paste-dialog .error", MARKUP)
    expect(user["img"]).to_have_count(0)
    assert not [
        path for path in PAGE.rglob("*.js") if re.search("(inner|outer|Adjacent)HTML", path.read_text())
    ]


@pytest.mark.parametrize("device", DEVICES)
def test_problems_are_marked_on_their_squares(visit, device):
    user = solving(visit, "rack: 1234\nA1 across 7x8=54\nA1 down 7+1=8", device=device)
    user.sees_squares("[aria-invalid]", ["A1", "B1", "C1", "D1", "E1", "F1"])
    user.sees("#problem-list", "7x8 is 56, not 54")
    user.button("Best moves")
    user.sees("#ranking-note", "Mend the problems first")
    user.press("#lenient")
    expect(user[".move"]).to_have_count(5)
    user.square("F1")
    user.tiles("6")
    user.sees_squares("[aria-invalid]", [])
    expect(user["#problems"]).to_be_hidden()


def test_every_variation_can_be_ticked(visit):
    user = solving(visit, "rack: 123\n-2x3=-6")
    user.sees("#problem-list", "algebraic")
    user.button("Variations")
    for name in OPTIONS:
        user[f'#rules-dialog [name="{name}"]'].check()
    user['#rules-dialog [name="size-value"]'].fill("5")
    user.button("Apply")
    user.sees("#rules-dialog .error", "off the 5 x 5 board")
    user['#rules-dialog [name="size-value"]'].fill("9")
    user.button("Apply")
    user.sees("#status", "The position is valid.")
    expect(user["[data-square]"]).to_have_count(81)
    expect(user["#rule-chips li"]).to_have_count(len(OPTIONS))
    assert tuple(position_of(user).rules.to_dict()) == tuple(OPTIONS)


@pytest.mark.parametrize("device", DEVICES)
def test_a_hint_is_revealed_step_by_step(visit, device):
    user = solving(visit, CROSSING, device=device)
    [move] = calcula.best_moves(CROSSING, 1)
    ghosts = user["#board .ghost"]
    user.button("Hint")
    expect(user["#hint-text"]).to_have_text(f"Aim for a score of {move.score}.")
    expect(user["#rack"]).to_be_in_viewport(ratio=0.95)
    user.sees_squares(".line", [])
    user.button("Tell me more")
    user.sees_squares(".line", [move.square])
    user.button("Tell me more")
    user.reload()
    expect(ghosts).to_have_text([re.sub(r"\d", "", tile.symbol).translate(GLYPHS) for tile in move.laid])
    user.button("Tell me more")
    expect(ghosts).to_have_text([tile.symbol.translate(GLYPHS) for tile in move.laid])
    user.button("Lay it")
    user.sees_board(CROSSING.play(move))


@pytest.mark.parametrize("device", DEVICES)
def test_the_best_moves_are_browsed_with_a_preview(visit, device):
    user = solving(visit, MIDGAME, device=device)
    moves = calcula.best_moves(MIDGAME, 15)
    user.button("Best moves")
    user.sees_squares(":has(.preview)", laid(moves[0]))
    user.button("More moves")
    expect(user[".move .sum"]).to_have_text([move.text.translate(GLYPHS) for move in moves])
    user.press("#moves li:nth-child(11) .move")
    user.keys.press("ArrowDown")
    user.page.mouse.move(0, 0)
    user.reload()
    user.sees_squares(":has(.preview)", laid(moves[11]))
    for square in laid(moves[11]):
        expect(user[f"#square-{square}"]).to_be_in_viewport()
    assert position_of(user) == MIDGAME
    user.press("#wise")
    wise = advise(MIDGAME, n=15).choices[0].action
    expect(user[".move .details"].first).to_contain_text("worth")
    expect(user[".move .sum"].first).to_have_text(wise.text.translate(GLYPHS))


def test_with_totals_the_advice_gives_the_chance_of_winning(visit):
    position = MIDGAME.replace(scores=[9000, 12000])
    user = solving(visit, position)
    user.button("Best moves")
    user.press("#wise")
    rows, choices = [], advise(position).choices
    for choice in choices:
        low, high = choice.win_interval
        doubt = " · too close to call" if high >= choices[0].win_interval[0] else " · not ruled out"
        rows.append(f"{choice.win:.1%} to win ({low:.1%} to {high:.1%})" + doubt * choice.close)
    expect(user[".move .details"]).to_have_text([re.compile(re.escape(row) + "$") for row in rows])


def test_a_search_that_is_no_longer_wanted_is_stopped(visit, server):
    hard = MIDGAME.replace(rack="?????????", rules=ENDLESS["rules"] | {"joker_tiles": 20})
    user = solving(visit, hard)
    with user.page.expect_event("requestfailed", lambda request: request.url.endswith("/best")):
        user.page.route(
            "**/v1/best",
            lambda route: route.continue_(
                post_data={**route.request.post_data_json, "max_score": 0, "min_digits": 9}
            ),
        )
        user.button("Best moves")
        user.page.wait_for_timeout(100)
        server.await_load(searching=1, queued=0)
        user.button("Best moves")
    server.await_load(searching=0, queued=0)


def test_a_position_is_shared_as_a_link(visit):
    position = MIDGAME.replace(rules={"cap": 999, "sign_rack": 3}, signs="+x", scores=[9, 21])
    user = solving(visit, position)
    user.button("Share", "Copy the link")
    user.sees("#copy", "Copied")
    assert calcula.Position.parse(user["#share-text"].input_value()) == position
    friend = visit(user.page.evaluate("navigator.clipboard.readText()"), device="phone")
    friend.sees_board(position)
    assert position_of(friend) == position
    friend.tiles("1")
    friend.reload()
    friend.sees("#square-A1", "1")


def test_links_keep_working_and_a_damaged_one_loses_nothing(visit, server):
    user = solving(visit, MIDGAME)
    link = server.url + "#position=eyJib2FyZCI6WyI3eDk9NjMiXSwicmFjayI6IjEyPyJ9"
    user.page.goto(link[:-9])
    user.sees("#toast", "damaged")
    user.sees_board(MIDGAME)
    user.page.goto(link)
    user.sees_board(calcula.Position(["7x9=63"]))
    user.button("Undo")
    user.sees_board(MIDGAME)


def test_what_the_release_stored_opens_and_its_game_is_shared_with_what_was_seen(visit, server):
    released = json.loads((ROOT / "tests/released/files/page.json").read_text())
    stored = {name.removeprefix("calcula.1."): json.loads(text) for name, text in released["storage"].items()}
    position = calcula.Position.from_dict(stored["solve"]["position"])
    view = calcula.Game.from_dict(stored["play"]["game"]).view()
    user = visit()
    user.page.evaluate("stored => Object.assign(sessionStorage, stored)", released["storage"])
    user.reload()
    user.sees("#status", "La position est valide.")
    user.sees_board(position)
    expect(user["#paste-text"]).to_have_value(stored["text"])
    user.button("English")
    user.press("#tab-play")
    user.awaits_turn(2)
    user.sees("#square-T20", "2")  # A tile of a move that was under way.
    user.press("#study")
    user.sees("#status", "The position is valid.")
    user.button("Share")
    expect(user["#share-text"]).to_have_value(re.compile(r"seen: \?\n"))
    friend = visit(user["#link"].input_value())
    friend.sees_board(view)
    assert position_of(friend) == view and view.seen == ("?",)
    friend.page.keyboard.type("7")
    assert position_of(friend).seen == ()
    friend.page.goto(server.url + released["link"])
    friend.sees_board(position)
    assert position_of(friend) == position


def test_the_page_follows_the_browsers_language_and_then_the_users(visit):
    user = solving(visit, "7x8=54", locale="fr-FR", device="phone")
    user.sees("#problem-list", "7x8 fait 56, et non 54")
    user.button("English")
    user.sees("#problem-list", "7x8 is 56, not 54")
    user.reload()
    user.sees("#tab-solve", "Solve")
    expect(user["html"]).to_have_attribute("lang", "en")
