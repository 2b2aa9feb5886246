"""The review on the web page."""

from paths import ROOT
from playwright.sync_api import expect

import calcula
from calcula.operations import answer

GAME = calcula.Game.load(ROOT / "examples/game.json")
OPEN = "review => pageModule('modes.js').then(({ modes }) => modes.review.open(review))"
SHEET = "players: North, South\nA1 across 8+13=21\nC1 down 1x9=9\npass"


def test_replay_gives_each_turn_with_its_board_and_totals():
    reply = answer({"op": "replay", "game": GAME.to_dict()})
    assert [turn["position"] for turn in reply["turns"]] == [
        GAME.undo(8 - n).view().to_dict() for n in range(8)
    ]
    assert [turn["scores"] for turn in reply["turns"]] == [list(GAME.undo(7 - n).scores) for n in range(8)]
    assert reply["position"]["board"] == list(GAME.view(0).board)

    start = calcula.Position(board=["8+13=21"], scores=[21, 5])
    sheet = calcula.Scoresheet(["North", "South"], None, start).add("C1 down 1x9=9").add("pass", "123")
    turns = answer({"op": "replay", "sheet": sheet.to_dict()})["turns"]
    assert [(turn["scores"], turn["position"].get("rack")) for turn in turns] == [
        ([30, 5], None),
        ([30, 5], "123"),
    ]
    assert answer({"op": "replay"})["error"]["field"] == "game"


def test_a_game_is_reviewed_turn_by_turn_at_each_players_skill(visit):
    user = visit(stored={"mode": "solve"}, device="phone", width=360, height=640)
    seats = {"names": ["<b>Zoé</b>", "Robot"], "skills": [3, None], "from": "solve"}
    user.page.evaluate(OPEN, {"game": GAME.to_dict(), **seats})
    user.sees("#review-verdict", "Another move scored 3 more.")
    chances = calcula.review(GAME, "equity").chances[0]
    user.sees("#review-caption", f"<b>Zoé</b>: chance of winning {chances[0]:.0%}")
    user.sees_board(GAME.undo(7).view())
    expect(user["#review-plot"]).to_be_in_viewport(ratio=1)
    user.finds_it_usable()
    user.press("#review-better")
    expect(user["#board .preview"]).to_have_text(list("3+6=9"))

    user.press("#review-next")
    user.keys.press("ArrowRight")
    user.sees("#review-better", "+99")  # The best of skill 3, and not the 4,158 of an expert.
    user["#review-plot"].tap(position={"x": user["#review-plot"].bounding_box()["width"] * 4.5 / 8, "y": 20})
    user.sees("#review-verdict", "The best move of skill 3!")
    expect(user["#review-better"]).to_be_hidden()
    user.reload()
    user.sees("#review-count", "5 / 8")
    user.sees_board(GAME.undo(3).view())

    user.press("#review-summary")
    user.sees("#review-summaries", "Best moves of skill 3 found: 2 of 4.")
    expect(user["#review-summaries h3"].first).to_be_in_viewport()
    user.button("Finest move: +98, at turn 3")
    user.sees("#review-count", "3 / 8")
    user.press("#review-back")
    user.reload()
    expect(user["body"]).to_have_attribute("data-mode", "solve")


def test_a_review_says_what_it_does_not_know(visit):
    user = visit(stored={"mode": "solve"}, locale="fr-FR")
    sheet = {"sheet": calcula.Scoresheet.parse(SHEET).to_dict(), "skills": [10, 10], "from": "solve"}
    user.page.evaluate(OPEN, sheet)
    user.sees("#review-caption", "Sans les chevalets")
    expect(user["#review-rack"]).to_be_hidden()
    user.keys.press("End")
    user.sees("#review-verdict", "ne peut être jugé")
    user.finds_it_usable()

    user.holds("review")
    user.page.evaluate(OPEN, {"game": GAME.to_dict(), "from": "solve", "turn": 7})
    assert user.last_query()["game"] == GAME.to_dict()
    user.sees("#review-totals", "286")  # The turns and totals do not wait for the search.
    user.sees("#review-verdict", "Recherche")
    user.releases(seconds=1e-9)
    user.sees("#review-verdict", "Le temps a manqué")
    user.sees("#review-caption", "incomplète")
    user.sees("#review-summaries", "seulement 0 sur 4")

    user.page.evaluate(OPEN, {"game": calcula.Game.deal(seed=1).to_dict(), "from": "solve"})
    user.sees("#review-verdict", "Aucun tour")
    user.page.evaluate(OPEN, {"game": {"version": 1, "history": 7}, "from": "solve"})
    expect(user["#review-verdict"]).not_to_contain_text("Aucun tour")
    user.press("#review-back")
    expect(user["#tab-solve"]).to_be_focused()
