"""The web page in Chromium: setting up a position, pasting and sharing it, the variations and Help."""

import json
import re

import pytest
from paths import ROOT
from playwright.sync_api import expect
from service_clients import POSITION

import calcula
from calcula.board.rules import OPTIONS
from calcula.service.server import PAGE

CROSSING = calcula.Position(**POSITION)
MIDGAME = calcula.Position.read(ROOT / "examples/midgame.txt")
MARKUP = "<img src=x onerror=alert(1)>"
LINK = "#position=eyJib2FyZCI6WyI3eDk9NjMiXSwicmFjayI6IjEyPyJ9"
LINKED = calcula.Position(["7x9=63"], "12?")
PHONE = {"device": "phone", "width": 360, "height": 640}


def solving(visit, position=None, **options):
    state = {} if position is None else {"position": position.to_dict()}
    return visit(stored={"mode": "solve", "solve": state}, **options)


def paste(user, text):
    user.press("#paste")
    user["#paste-text"].fill(text)
    user.press("#paste-dialog .primary")


def position_of(user):
    return calcula.Position.from_dict(user.saved("solve")["position"])


def type_line(user, square, direction, text):
    user.square(square)
    if user["#turn"].get_attribute("data-direction") != direction:
        user.press("#turn")
    user.keys.type(text)


def drag_by_touch(user, source, target):
    boxes = [user[selector].bounding_box() for selector in (source, target)]
    (x, y), (to_x, to_y) = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    path = [[{"x": x + (to_x - x) * part / 4, "y": y + (to_y - y) * part / 4}] for part in range(5)]
    screen = user.page.context.new_cdp_session(user.page)
    for kind, points in zip(["touchStart", *["touchMove"] * 4, "touchEnd"], [*path, []], strict=True):
        if not points:
            user.page.wait_for_timeout(200)  # After a flick, the browser takes the next tap for a brake.
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_position_is_set_up_by_touch_and_a_hint_leaves_its_rack_alone(visit):
    user = solving(visit, **PHONE)
    drag_by_touch(user, '#keys [data-symbol="8"]', "#square-A1")
    drag_by_touch(user, '#keys [data-symbol="+"]', "#square-B1")
    user.sees_board(calcula.Position(["8+"]))
    user.tiles("13=21")
    user.square("C2")
    user.square("C2")
    user.tiles("x?9=9")
    user.button("Edit rack")
    user.tiles("12579")
    user.press('#rack [data-symbol="5"]')
    user.tiles("?3")
    user.sees_board(CROSSING)
    user.press("#hint", "#rack .tile", "#rack .tile")
    user.sees("#status", "press Edit rack")
    assert position_of(user) == CROSSING
    user.finds_it_usable()


def test_a_line_typed_through_a_joker_keeps_it_and_hints_follow_the_skill(visit):
    user = solving(visit)
    type_line(user, "A1", "across", "8+13=21")
    type_line(user, "C1", "down", "1*9=?9")
    type_line(user, "C5", "across", "?9x2=18")
    type_line(user, "G1", "down", "1+0=1")
    type_line(user, "C5", "across", "9x2=18")
    user.keys.press("Enter")
    user.keys.type("12349")
    user.press("#hint")
    user.sees("#hint-text", "612")
    expect(user["#square-C5"]).to_have_accessible_name("C5, joker for 9")
    user["#solve-skill select"].select_option("2")
    user.reload()
    user.press("#best")
    [easy] = calcula.best_moves(position_of(user), 1, skill=2)
    assert easy.score < 612
    expect(user[".move strong"].first).to_have_text(str(easy.score))
    user.press("#best")
    type_line(user, "C5", "across", "??")
    type_line(user, "C3", "across", "?")
    type_line(user, "A1", "across", "8")
    assert position_of(user).jokers == ("C3",)


def test_erase_undo_and_redo_follow_what_was_typed(visit):
    user = solving(visit, CROSSING)
    type_line(user, "A3", "across", "3x")
    user.press("#erase")
    assert position_of(user).board[2] == "3.9"
    user.keys.type("x4")
    user.reload()
    user.press("#erase")
    assert (position_of(user).board[2], position_of(user).jokers) == ("3x9", ("C3",))
    type_line(user, "S1", "across", "123?")
    user.sees("#status", "edge of the board")
    assert position_of(user).board[0].endswith(".12")
    user.press("#undo")
    user.keys.press("Control+z")
    assert position_of(user).board[0] == "8+13=21"
    user.press("#redo")
    user.keys.type("5")
    assert position_of(user).board[0].endswith(".15")
    expect(user["#redo"]).to_be_disabled()


def test_pasting_keeps_the_rack_and_variations_and_names_the_place_of_a_fault(visit):
    start = CROSSING.replace(rules={"cap": 999})
    user = solving(visit, start)
    paste(user, "7\tx\t8\t=\t5\t6")
    user.sees_board(calcula.Position(["7x8=56"]))
    assert position_of(user) == start.replace(board=["7x8=56"], jokers=[])
    paste(user, json.dumps({MARKUP: 1}))
    user.sees("#paste-dialog .error", MARKUP)
    expect(user["img"]).to_have_count(0)
    user.finds_it_usable()
    user.keys.press("Escape")
    paste(user, "rack: 1279?\nrak: 1")
    user.sees("#paste-dialog .error", "line 2, column 1")
    user.reload()
    expect(user["#paste-text"]).to_have_value("rack: 1279?\nrak: 1")
    user.page.evaluate("text => navigator.clipboard.writeText(text)", str(MIDGAME))
    user.press("#board")
    user.keys.press("ControlOrMeta+v")
    user.sees_board(MIDGAME)
    user.sees("#status", "replaced your rack and variations")
    user.press("#clear", "#undo")
    user.sees_board(MIDGAME)


def test_no_script_writes_markup():
    assert not [
        path for path in PAGE.rglob("*.js") if re.search("(inner|outer|Adjacent)HTML", path.read_text())
    ]


def test_problems_are_marked(visit):
    user = solving(visit, calcula.Position.parse("rack: 1234\nA1 across 7x8=54\nA1 down 7+1=8"))
    user.sees_squares("[aria-invalid]", ["A1", "B1", "C1", "D1", "E1", "F1"])
    user.sees("#problem-list", "7x8 is 56, not 54")
    refusal = user.page.evaluate(
        "async position => (await pageModule('api.js')).ask('best', {position}).catch(e => e.message)",
        user.saved("solve")["position"],
    )
    assert refusal == "The position is not valid: 7x8 is 56, not 54."
    user.press("#best")
    user.sees("#ranking-note", "Mend the problems first")
    user.press("#lenient")
    expect(user[".move"]).to_have_count(5)
    user.press("#best")
    type_line(user, "F1", "across", "6")
    user.sees("#status", "The position is valid.")
    expect(user["#problems"]).to_be_hidden()


@pytest.mark.server
def test_nothing_is_valid_before_the_server_says_so(visit):
    user = solving(visit, calcula.Position.parse("rack: 1234\nA1 across 7x8=56"))
    user.sees("#status", "The position is valid.")
    user.page.route("**/v1/verify", lambda route: route.abort())
    type_line(user, "F1", "across", "5")
    user.sees("#connection", "does not answer")
    user.sees("#status", "Checking")
    user.page.unroute("**/v1/verify")
    user.sees("#status", "7x8 is 56, not 55")
    expect(user["#connection"]).to_be_hidden()


def test_every_variation_can_be_ticked_and_errors_name_its_box(visit):
    user = solving(visit, calcula.Position(["-2x3=-6"], "1234", opponents=["77777"], seen=["7"]))
    user.sees("#problem-list", "needs the variation “Signed numbers”")
    user.press("#variations")
    for name in OPTIONS:
        user[f'#rules-dialog [name="{name}"]'].check()
    for name, wrong, error, right in [
        ("size", "4", "“Board size” takes a whole number from 5 to 20.", "9"),
        ("turn_seconds", "0", "“Seconds a turn” must be", "9"),
        ("rack_size", "3", "holds 4 tiles, but “Tiles on a rack” is 3", "4"),
    ]:
        user[f'#rules-dialog [name="{name}-value"]'].fill(wrong)
        user.button("Apply")
        user.sees("#rules-dialog .error", error)
        user[f'#rules-dialog [name="{name}-value"]'].fill(right)
    user.finds_it_usable()
    user.button("Apply")
    user.sees("#status", "The position is valid.")
    expect(user["[data-square]"]).to_have_count(81)
    expect(user["#rule-chips li"]).to_have_count(len(OPTIONS))
    assert tuple(position_of(user).rules.to_dict()) == tuple(OPTIONS)


def test_a_position_is_shared_as_a_link_to_open_or_to_paste(visit, host):
    position = MIDGAME.replace(rules={"cap": 999, "sign_rack": 3}, signs="+x", scores=[9, 21])
    user = solving(visit, position)
    user.button("Share", "Copy the link")
    user.sees("#copy", "Copied")
    expect(user["#share-text"]).to_have_value(str(position))
    user.finds_it_usable()
    link = user.page.evaluate("navigator.clipboard.readText()")
    friend = visit(link, device="phone")
    friend.sees_board(position)
    assert position_of(friend) == position
    friend.tiles("1")
    friend.reload()
    friend.sees("#square-A1", "1")
    paste(friend, host.url)
    friend.sees("#paste-dialog .error", "holds no position")
    friend.keys.press("Escape")
    paste(friend, f"Try this: {link}.")
    friend.sees_board(position)
    assert position_of(friend) == position


def test_a_damaged_link_loses_nothing(visit, host):
    user = solving(visit, MIDGAME)
    user.page.goto(host.url + LINK[:-9])
    user.sees("#toast", "damaged")
    user.sees_board(MIDGAME)


@pytest.mark.server
def test_a_link_outlasts_a_failed_request(visit, host):
    user = solving(visit, MIDGAME)
    user.sees_board(MIDGAME)
    hanging = []
    user.page.route("**/v1/parse", lambda route: hanging.append(route))
    with user.page.expect_request("**/v1/parse"):
        user.page.goto(host.url + LINK)
    user.page.route("**/v1/parse", lambda route: route.abort())
    user.reload()
    user.sees("#connection", "does not answer")
    user.page.unroute("**/v1/parse")
    user.sees_board(LINKED)
    expect(user.page).to_have_url(host.url)
    user.press("#undo")
    user.sees_board(MIDGAME)


def test_what_the_release_stored_opens_and_its_game_is_shared_with_what_was_seen(visit, host):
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
    user.press("#language")
    user.press("#tab-play")
    user.awaits_turn(2)
    user.sees("#square-T20", "2")  # A tile of a move that was under way.
    user.button("Share")
    expect(user["#share-text"]).to_have_value(re.compile(r"seen: \?\n"))
    friend = visit(user["#link"].input_value())
    friend.sees_board(view)
    assert position_of(friend) == view and view.seen == ("?",)
    friend.page.keyboard.type("7")
    assert position_of(friend).seen == ()
    friend.page.goto(host.url + released["link"])
    friend.sees_board(position)
    assert position_of(friend) == position


def test_french_screens_are_in_french_until_the_user_asks_for_english(visit):
    position = calcula.Position(["2x3=6x2=12"], "12", rules={"chains": False})
    user = solving(visit, position, locale="fr-FR", **PHONE)
    user.sees("#problem-list", "juste sans la variante « Pas de calculs en chaîne »")
    user.press("#share")
    expect(user["#share-text"]).to_have_value(re.compile(r"règles.*chaînes=non\nchevalet"))
    user.keys.press("Escape")
    example = user["#paste-text"]
    paste(user, "chevalet : 123456")
    user.sees("#paste-dialog .error", "mais « Jetons par chevalet » vaut 5")
    example.fill(example.get_attribute("placeholder"))
    assert "horizontal" in example.input_value()
    user.press("#paste-dialog .primary")
    user.sees_board(CROSSING)
    user.press("#tab-play", "#new-game", "#new-dialog summary:text('Variantes')")
    user['#new-dialog [name="rack_size"]'].check()
    user['#new-dialog [name="rack_size-value"]'].fill("12")
    user.press("#new-dialog summary:text('Variantes')", "#new-dialog .primary")
    user.sees("#new-dialog .error", "« Jetons par chevalet » demande un nombre entier de 1 à 9.")
    expect(user['#new-dialog [name="rack_size-value"]']).to_be_focused()
    user.keys.press("Escape")
    user.press("#tab-solve", "#language")
    user.reload()
    user.sees("#status", "The position is valid.")
    expect(user["html"]).to_have_attribute("lang", "en")


def test_help_describes_the_mode_on_screen(visit):
    user = solving(visit, **PHONE)
    texts = {}
    for mode in ("solve", "play", "table", "cards", "exercises"):
        user.press(f"#tab-{mode}")
        user.keys.press("Escape")  # A mode may open with a dialog of its own.
        user.press("#help")
        expect(user["#help-title"]).to_be_in_viewport()
        texts[mode] = user["#help-dialog"].inner_text()
        if mode == "solve":
            user.finds_it_usable()
        user.keys.press("Escape")
    assert "Each replaces" in texts["solve"] and "they skip" not in texts["solve"]
    assert "they skip" in texts["play"] and "Each replaces" not in texts["play"]
    assert len(set(texts.values())) == len(texts) and "help_" not in "".join(texts.values())
