"""The web page in Chromium: hints and best moves."""

import re

import pytest
from paths import ROOT
from playwright.sync_api import expect
from service_clients import ENDLESS
from visit import GLYPHS

import calcula
from calcula.solver.skills import SKILLS

SMALL = {"device": "phone", "width": 360, "height": 640}
MIDGAME = calcula.Position.read(ROOT / "examples/midgame.txt")
TILES_UNDER_THE_BADGE = """() => {
  const cell = document.querySelector("[data-badge]");
  const [square, badge] = [cell.getBoundingClientRect(), getComputedStyle(cell, "::after")];
  const [x, y] = [square.left + parseFloat(badge.left), square.top + parseFloat(badge.top)];
  const width = parseFloat(badge.width) + 2 * parseFloat(badge.paddingLeft);
  const overlaps = (box) =>
    Math.abs(box.left + box.width / 2 - x) < (box.width + width) / 2 &&
    Math.abs(box.top + box.height / 2 - y) < (box.height + parseFloat(badge.height)) / 2 - 0.5;
  const tiles = [...document.querySelectorAll("#board .tile")];
  return tiles.filter((tile) => overlaps(tile.getBoundingClientRect())).length;
}"""


def solving(visit, position, skill=10, **options):
    user = visit(
        stored={"mode": "solve", "solve": {"position": position.to_dict(), "skill": skill}}, **options
    )
    user.sees_rack(position.rack)
    return user


def laid(move):
    return [tile.square for tile in move.laid]


def sums(moves):
    return [move.text.translate(GLYPHS) for move in moves]


def in_sight(user, *selectors):
    for selector in selectors:
        expect(user[selector]).to_be_in_viewport(ratio=0.95)


def test_a_long_hint_is_read_step_by_step_in_french_on_a_small_phone(visit):
    user = solving(visit, MIDGAME, locale="fr-FR", **SMALL)
    move = calcula.hint(MIDGAME, 4, skill=10).move
    assert move.swaps and move.jokers and len(move.text) > 15
    ghosts = user["#board .ghost"]
    in_sight(user, "#hint", "#paste", "#below")
    user.button("Indice")
    user.sees("#hint-text", f"Vous pouvez marquer {move.score} points.")
    user.sees_squares(".used", calcula.hint(MIDGAME, skill=10).uses)
    user.sees_squares(".line", [])
    user.button("Encore un indice")
    user.sees_squares(".line", [move.square])
    user.button("Encore un indice")
    user.reload()
    expect(ghosts).to_have_text([re.sub(r"\d", "", tile.symbol).translate(GLYPHS) for tile in move.laid])
    user.sees("#hint-text", "= □ □ □ □")
    user.button("Encore un indice")
    expect(ghosts).to_have_text([tile.symbol.translate(GLYPHS) for tile in move.laid])
    user.sees("#hint-text", "Posez d'abord votre 7 en C3 et prenez son joker.")
    assert sums([move])[0] in ["".join(text.split()) for text in user["#hint-text .sum"].all_inner_texts()]
    assert not re.search(r"[?;]|swap|across", user["#hint-text"].inner_text())
    in_sight(user, "#hint-box", "#hint", "#rack", *[f"#square-{at}" for at in [move.square, *laid(move)]])
    assert user[f"#square-{move.square}"].bounding_box()["width"] >= 17
    user.finds_it_usable()
    user.button("Poser")
    user.sees_board(MIDGAME.play(move))

    user.square("B11")
    user.tiles("+")
    user.sees("#below", "Voir les problèmes")
    in_sight(user, "#below", "#hint")
    user.press("#below")
    in_sight(user, "#problem-list li:first-child")


def test_advice_keeps_to_a_skill_and_offers_the_next_one_that_has_a_move(visit):
    position = calcula.Position(rack="248")
    user = solving(visit, position, skill=1, **SMALL)
    skills = user["select.skill:visible"]
    expect(skills.locator("option")).to_have_text(
        [f"{number} · {skill.example.translate(GLYPHS)} · {skill.adds}" for number, skill in SKILLS.items()]
    )
    user.button("Hint")
    user.sees("#hint-text", "There is no move at skill 1.")
    user.button("Try skill 3")
    user.reload()
    user.sees("#hint-text", str(calcula.hint(position, skill=3)))
    user.button("Best moves")
    expect(user[".move .sum"]).to_have_text(sums(calcula.best_moves(position, 5, skill=3)))
    user.sees("#ranking-skill", "Moves of skill 3. Looking ahead needs skill 10.")
    expect(user["#wise"]).to_be_hidden()
    skills.select_option("2")
    user.sees("#ranking-note", "There is no move at skill 2.")
    user.finds_it_usable()
    user.button("Try skill 3")
    expect(user[".move"].first).to_be_visible()
    expect(skills).to_have_value("2")
    user.press("#language")
    expect(skills.locator("option").nth(2)).to_contain_text(SKILLS[3].adds.render("fr"))


def test_on_a_small_phone_play_shows_the_hint_with_the_board_and_every_tile(visit):
    game = calcula.Game.deal(seed=3)
    user = visit(game=game, **SMALL)
    in_sight(user, "#hint", "#submit", "#below")
    user.button("Hint")
    user.sees("#hint-text", "You can score")
    for told in ("The line starts", "Fit ", "Take "):
        user.button("Tell me more")
        user.sees("#hint-text", told)
    in_sight(user, "#hint-box", "#hint", "#rack", "#keys", "#submit", "#square-A1", "#board .ghost >> nth=-1")
    user.finds_it_usable()
    user.button("Lay it")
    user.sees("#status", "That\N{RIGHT SINGLE QUOTATION MARK}s right")
    assert user.page.evaluate(TILES_UNDER_THE_BADGE) == 0
    user.button("More below")
    in_sight(user, "#best")


def test_the_keyboard_keeps_its_place_and_the_players_tiles_stay(visit):
    game = calcula.Game.deal(seed=3)
    own = calcula.best_moves(game.view(), 1, skill=2)[0]
    user = visit(game=game)
    user.button("Best moves")
    user[".move"].nth(1).hover()
    user.keys.type(own.text)
    user.sees("#status", "right")
    user.sees_squares(":has(.draft)", laid(own))
    for key, focused in [
        ("Tab", "#hint"),
        ("Enter", "#hint"),
        ("h", "#board"),
        ("Tab", "#hint"),
        ("Tab", "#rack .tile >> nth=0"),
        ("Tab", "#keys .tile >> nth=0"),
        ("ArrowLeft", "#keys .tile >> nth=-1"),
        ("Tab", "#erase"),
    ]:
        user.keys.press(key)
        expect(user[focused]).to_be_focused()
    user.sees("#hint-text", "The line starts on A1")

    user["#best"].press("Enter")
    user[".move"].first.focus()
    user.keys.press("ArrowDown")
    user[".move"].nth(2).hover()
    user["#more"].press("Enter")
    expect(user[".move"].nth(5)).to_be_focused()
    user.sees_squares(":has(.draft)", laid(own))
    expect(user["#board .preview"]).to_have_count(0)

    user.keys.press("Enter")
    expect(user["#board .preview"].first).to_be_visible()
    user.keys.press("Tab")
    user.keys.press("Enter")
    expect(user["#submit"]).to_be_focused()


def test_the_best_moves_are_browsed_with_a_preview_whose_score_covers_no_tile(visit):
    user = solving(visit, MIDGAME, **SMALL)
    moves = calcula.best_moves(MIDGAME, 15)
    user.button("Best moves")
    user.sees_squares(":has(.preview)", laid(moves[0]))
    user.button("More moves")
    expect(user[".move .sum"]).to_have_text(sums(moves))
    user.press("#moves li:first-child .move")
    for move in moves[1:12]:
        user.keys.press("ArrowDown")
        expect(user["[data-badge]"]).to_have_attribute("data-badge", f"+{move.score:,}")
        assert user.page.evaluate(TILES_UNDER_THE_BADGE) == 0
    user.reload()
    user.sees_squares(":has(.preview)", laid(moves[11]))
    in_sight(user, *[f"#square-{square}" for square in laid(moves[11])])
    assert calcula.Position.from_dict(user.saved("solve")["position"]) == MIDGAME
    user.press("#wise")
    expect(user[".move .details"].first).to_contain_text("worth")
    expect(user[".move .sum"].first).to_have_text(sums([calcula.advise(MIDGAME, n=15).choices[0].action])[0])
    user.press("#moves .accent")
    expect(user["#board"]).to_be_focused()


def test_looking_ahead_gives_the_chance_of_winning_and_the_reply_that_is_feared(visit):
    position = MIDGAME.replace(scores=[9000, 12000])
    user = solving(visit, position)
    user.button("Best moves")
    user.press("#wise")
    rows, choices = [], calcula.advise(position).choices
    for choice in choices:
        low, high = choice.win_interval
        doubt = " · too close to call" if high >= choices[0].win_interval[0] else " · not ruled out"
        rows.append(f"{choice.win:.1%} to win ({low:.1%} to {high:.1%})" + doubt * choice.close)
    expect(user[".move .details"]).to_have_text([re.compile(re.escape(row) + "$") for row in rows])
    reply = choices[0].reply
    fear = f"fears {sums([reply])[0]} from {reply.square} {reply.direction}, for {reply.score:,}"
    expect(user[".move .fear"].first).to_have_text(fear)
    user.sees_squares(":has(.feared)", laid(reply))
    user.finds_it_usable()


@pytest.mark.server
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
