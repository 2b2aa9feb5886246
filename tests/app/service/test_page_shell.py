"""What all of the web page's modes share: its words, its storage, and its way with a server that is away."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from service_clients import serving
from visit import Visit

import calcula
from calcula.service.server import PAGE

GAME = calcula.Game.deal(seed=1)
MODES = ("play", "table", "solve", "cards", "exercises")


def test_both_languages_have_every_word_that_the_page_uses(visit):
    parts = visit().page.evaluate("pageModule('words/all.js').then(m => m.PARTS.map(p => [p.en, p.fr]))")

    def blanks(words):
        return {key: sorted(re.findall(r"{\w+}", text)) for key, text in words.items()}

    assert all(blanks(english) == blanks(french) for english, french in parts)
    keys = [key for english, _ in parts for key in english]
    assert sorted(keys) == sorted(set(keys))
    source = "".join(
        path.read_text(encoding="utf-8") for path in PAGE.rglob("*.*") if "words" not in path.parts
    )
    assert set(re.findall(r'(?:\bt\(|data-text=|data-label=)"(\w+)"', source)) <= set(keys)
    # A key such as source_sheet is put together from its first part.
    assert [
        key for key in keys if f'"{key}"' not in source and f"`{key.partition('_')[0]}_$" not in source
    ] == []


@pytest.mark.parametrize(("size", "locale"), [((360, 640), "fr-FR"), ((1280, 800), "en-GB")])
def test_every_tab_is_in_sight_and_usable(visit, size, locale):
    user = visit(locale=locale, width=size[0], height=size[1], game=GAME)
    for name in MODES:
        expect(user[f"#tab-{name}"]).to_be_in_viewport(ratio=1)
        user.press(f"#tab-{name}")
        user.awaits_replies()
        user.finds_it_usable()
        user.keys.press("Escape")
    expect(user["#language"]).to_be_in_viewport(ratio=1)


def test_a_stale_tab_catches_up_and_overwrites_nothing(visit):
    user = visit(game=GAME)
    stale = user.page.context.new_page()
    stale.goto(user.page.url)
    stale.wait_for_selector("#rack .tile")
    user.press("#best", "#moves .accent", "#submit")
    user.awaits_turn(2)
    stale.click("#square-T20")
    expect(stale.locator("#toast")).to_contain_text("caught up")
    expect(stale.locator("#history li")).to_have_count(2)
    assert len(user.saved("play")["game"]["history"]) == 2


def test_a_tab_that_the_release_left_with_a_game_of_its_own_keeps_it(visit):
    user = visit(game=GAME)
    own = {"game": GAME.act("pass").act("pass").to_dict(), "bot": "greedy"}
    user.page.evaluate("own => sessionStorage['calcula.1.play'] = JSON.stringify(own)", own)
    user.reload()
    user.awaits_turn(2)
    user.square("B1")
    assert user.saved("play")["game"]["history"] == []


@pytest.mark.server
def test_a_server_that_hangs_is_announced_and_asked_again(visit):
    user, held = visit(game=GAME), []
    user.page.route("**/v1/act", lambda route: held.append(route), times=1)
    user.press("#best", "#moves .accent", "#submit")
    user.sees("#connection", "does not answer")
    user.awaits_turn(2)
    expect(user["#connection"]).to_be_hidden()
    assert len(held) == 1


@pytest.mark.server
def test_a_move_made_while_the_server_is_stopped_is_played_when_it_is_back(browser):
    with serving() as first:
        user = Visit(browser, first.url, game=GAME)
        user.press("#best", "#moves .accent")
        user.sees("#status", "right")
    user.press("#submit")
    user.sees("#connection", "does not answer")
    with serving("--port", str(urlsplit(first.url).port)):
        user.awaits_turn(2)
        expect(user["#connection"]).to_be_hidden()
        user.page.context.close()
    assert user.faults == []


def test_a_double_click_acts_once(visit):
    user = visit(game=GAME.act("pass").act("pass").act("pass").act("pass"))
    user["#undo"].dblclick()
    user.awaits_turn(2)
    user["#hint"].dblclick()
    expect(user["#hint-steps"]).to_have_attribute("data-level", "1")
    user.press("#best")
    user["#moves .accent"].first.dblclick()
    user.sees("#status", "right")
    assert len(user.saved("play")["game"]["history"]) == 2


def test_undo_by_keyboard_works_with_caps_lock(visit):
    user = visit(game=GAME.act("pass").act("pass"))
    user["#board"].dispatch_event("keydown", {"key": "Z", "ctrlKey": True})
    user.awaits_turn(0)
