"""Exercises on the web page."""

import re

import pytest
from playwright.sync_api import expect

import calcula


def exercise(seed, kind):
    return calcula.exercises(3, 1, seed=seed, kind=kind)[0]


def lay(user, move):
    for tile in move.to_dict()["laid"]:
        if user[f"#square-{tile['square']}"].get_attribute("data-arrow") is None:
            user.square(tile["square"])
        user.tiles(tile["symbol"])


def test_each_kind_is_solved_in_turn_and_counted(visit):
    user = visit(
        stored={"mode": "exercises", "exercises": {"seed": 0}}, device="phone", width=360, height=640
    )
    mistake = exercise(0, "mistake")
    user.sees_board(mistake.position)
    expect(user["#submit"]).to_be_in_viewport(ratio=1)
    user.finds_it_usable()
    user.square("A1")
    user.tiles("1")
    user.press("#submit")
    user.sees("#status", "Try another tile")
    user.square(mistake.correction.square)
    user.tiles("7")
    user.press("#submit")
    user.sees("#status", "not to this digit")
    user.tiles(mistake.correction.symbol)
    user.press("#submit")
    user.sees("#status", "Well done")

    user.keys.press("Enter")
    target = exercise(1, "target")
    user.sees("#exercise-prompt", f"exactly {target.score}")
    other = next(m for m in calcula.best_moves(target.position, 20, skill=3) if m.score != target.score)
    lay(user, other)
    user.press("#submit")
    user.sees("#status", f"it scores {other.score}, not {target.score}")
    user.keys.press("Escape")
    lay(user, target.answers[0])
    user.reload()
    user.sees("#status", f"This sum scores {target.score}")
    user.press("#submit")
    user.sees("#exercise-solved", "2")
    user.finds_it_usable()

    user.keys.press("Enter")
    best = exercise(2, "best")
    user.sees_board(best.position)
    user.press("#exercise-answer")
    user.sees_squares(":has(.preview)", [tile["square"] for tile in best.answers[0].to_dict()["laid"]])
    user.sees("#submit", "Next")
    assert user.saved("exercises")["solved"] == {"3": 2}


def test_a_skill_and_a_kind_are_chosen_and_a_sheet_is_printed(visit):
    user = visit(stored={"mode": "exercises", "exercises": {"seed": 0}}, locale="fr-FR")
    user.page.evaluate("window.print = () => { document.body.dataset.printed = 'yes'; }; null")
    user.press("#exercise-choose")
    user.finds_it_usable()
    user["#exercise-dialog .skill"].select_option("2")
    user.page.get_by_label("Trouver le meilleur coup").check()
    user["#exercise-length"].select_option("4")
    user.press("#exercise-print")
    expect(user["body[data-mode]"]).to_have_attribute("data-printed", "yes")

    user.page.emulate_media(media="print")
    expect(user["main"]).to_be_hidden()
    expect(user["#exercise-dialog"]).to_be_hidden()
    expect(user["#exercise-paper .questions article"]).to_have_count(4)
    # A board has this height only if both the sheet's style element and its style attributes apply.
    assert user["#exercise-paper svg"].first.bounding_box()["height"] == pytest.approx(81 / 25.4 * 96, abs=1)
    assert len(re.findall(rb"/Type /Page\b", user.page.pdf(format="A4"))) == 2
    user.page.emulate_media(media="screen")

    user.press("#exercise-start")
    user.sees_board(calcula.exercises(2, 1, seed=1, kind="best")[0].position)
    user.sees("#exercise-allowed", "Les coups du palier 2")
    user.press("#language")
    user.sees("#exercise-allowed", "Use just one sign")
