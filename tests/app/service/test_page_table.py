"""Table, where a family keeps the score of a game with real tiles."""

from playwright.sync_api import expect

from calcula import Scoresheet

TEXT = "players: Zoé, Noé\nZoé: A1 across 8+13=21\nNoé: C1 down 1x?9=9\nZoé: H1 x3=63\n"
PHONE = {"device": "phone", "width": 360, "height": 640}


def at_table(visit, text=None, skills=(), **options):
    stored = {"table": {"sheet": Scoresheet.parse(text).to_dict(), "skills": skills}} if text else {}
    user = visit(stored={"mode": "table"} | stored, **options)
    expect(user["#table-unseen li"]).to_have_count(11)
    return user


def sees_totals(user, *totals):
    expect(user["#scores .total"]).to_have_text([str(total) for total in totals])


def sheet_of(user):
    return Scoresheet.from_dict(user.saved("table")["sheet"])


def test_a_family_names_its_players_and_copies_its_turns(visit):
    user = at_table(visit, **PHONE)
    user.button("Who plays?", "Add a player")
    for seat, name in enumerate(["Zoé", "<b>Max", "zoe"]):
        user[".table-seat > input"].nth(seat).fill(name)
    user.press("dialog[open] summary", "dialog[open] [name=cap]")
    user.button("Start")
    user.sees("dialog[open] .error", "'zoe' is given twice")
    user.finds_it_usable()
    user[".table-seat > input"].last.fill("")
    user.button("Start")
    expect(user["#scores .name"]).to_have_text(["Zoé", "<b>Max", "Player 3"])
    assert sheet_of(user).rules.cap
    expect(user["#board"]).to_be_focused()

    user.tiles("8+13=2")
    user.sees("#status", "Go on")
    user.tiles("1")
    user.sees("#submit", "Add +21")
    expect(user["#submit"]).to_be_in_viewport(ratio=1)
    user.press("#submit")
    sees_totals(user, 21, 0, 0)
    user.square("C2")
    user.tiles("x?")
    user.press('#pick-groups [data-symbol="9"]')
    user.tiles("=9")
    user.reload()
    user.sees("#submit", "Add +9")
    user.press("#submit")
    user.sees("#table-unseen-title", "101")

    user.square("C3")
    user.button("Take it")
    user.press("#pass")
    user.sees("#status", "Player 3 passed")
    assert [str(turn.action) for turn in sheet_of(user).turns] == [
        "A1 across 8+13=21",
        "C1 down 1x?9=9",
        "swap C3; pass",
    ]
    user.sees_board(sheet_of(user).position())
    user.finds_it_usable()


def test_a_wrong_sum_is_explained_then_let_stand_or_corrected(visit):
    user = at_table(visit, TEXT)
    user.square("D5")
    user.keys.type("x2=19\n")
    user.sees(".table-faults", "is 18, not 19")
    user.finds_it_usable()
    user.button("Correct it")
    user.sees("#status", "is 18, not 19")
    user.keys.press("Enter")
    user.button("Let it stand +19")
    sees_totals(user, 84, 28)
    user.sees("#table-turns .kept", "let stand")

    user.press("#table-turns .move:has-text('3. Zoé')")
    user.sees("#submit", "Replace +63")
    user.reload()
    user.sees("#submit", "Replace +63")
    for _ in "3=63":
        user.keys.press("Backspace")
    user.keys.type("2=42\n")
    sees_totals(user, 63, 28)
    user.press("#table-turns .move:has-text('1. Zoé')")
    user.sees("#submit", "Replace +21")
    user.keys.press("Escape")
    user.press("#pass")
    user.sees(".table-faults", "turn 2 would no longer fit")
    user.button("Correct it", "Cancel")

    # The third Undo goes back beyond what this browser remembers.
    for key, totals in zip("zzzyy", [(84, 28), (84, 9), (21, 9), (84, 9), (84, 28)], strict=True):
        user.keys.press(f"Control+{key}")
        sees_totals(user, *totals)
    user.button("Take back the last turn")
    sees_totals(user, 84, 9)
    assert sheet_of(user) == Scoresheet.parse(TEXT)


def test_a_hint_asks_for_the_rack_and_follows_the_movers_skill(visit):
    user = at_table(visit, TEXT + "C5 9x2=19 (kept)\npass", skills=[10, 1], **PHONE)
    user.press("#hint")
    user.sees("#pick-title", "Noé")
    user.button("Cancel")
    expect(user["#hint-box"]).to_be_hidden()
    user.press("#hint", *[f'.offered [data-symbol="{tile}"]' for tile in "12346"])
    user.amends("hint")
    user.button("Done")
    query = user.last_query()
    assert (query["skill"], query["lenient"], query["position"]["rack"]) == (1, True, "12346")
    for level in "234":
        user.press("#hint")
        expect(user["#hint-steps"]).to_have_attribute("data-level", level)
    expect(user["#use-hint"]).to_be_visible()
    user.finds_it_usable()
    user.press("#use-hint")
    user.sees("#submit", "Add +")
    user.press("#submit")
    user.sees("#status", "Noé scored")
    assert sheet_of(user).turns[-1].rack == "12346"

    # A rack that was noted wrongly does not stop the real move.
    user.press("#undo")
    expect(user["#table-rack .tile"]).to_have_count(5)
    user.square("A2")
    user.keys.type("x7=56")
    user.sees("#status", "will be forgotten")
    user.press("#submit")
    sees_totals(user, 84, 84)
    user.press("#table-review")
    expect(user["body"]).to_have_attribute("data-mode", "review")


def test_a_sheet_is_saved_and_opened_and_nothing_is_lost(visit):
    user = at_table(visit, TEXT, skills=[2, 7], locale="fr-FR")

    def opens(content):
        file = {"name": "dimanche.txt", "mimeType": "text/plain", "buffer": content}
        user["#table-file"].set_input_files(file)

    with user.page.expect_download() as download:
        user.button("Enregistrer")
    saved = download.value.path().read_text(encoding="utf-8")
    assert saved == str(Scoresheet.parse(TEXT))
    bad_files = {
        "ligne 5": (TEXT + "C5 9x2=19").encode(),
        "Ligne 2": b"players: 2\nboard:\n8+13=22",
        "trop gros": b"#" * 2**20,
    }
    for cause, content in bad_files.items():
        opens(content)
        user.sees(".table-faults", cause)
        user.button("Fermer")
    sees_totals(user, 84, 9)

    user.button("Nouvelle feuille", "Commencer")
    user.sees("#status", "Revenir ramène")
    sees_totals(user, 0, 0)
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        opens(saved.replace("\n", "\r\n").encode(encoding))
        sees_totals(user, 84, 9)
        assert (sheet_of(user), user.saved("table")["skills"]) == (Scoresheet.parse(TEXT), [2, 7])
        user.press("#undo")
        sees_totals(user, 0, 0)
    user.press("#undo")
    sees_totals(user, 84, 9)

    user.button("Joueurs")
    user[".table-seat > input"].last.fill("Mamie")
    user.keys.press("Enter")
    user.sees("#table-turns", "2. Mamie")
    user.press("#table-players", "dialog[open] summary", "dialog[open] [name=cap]")
    user["dialog[open] [name=cap-value]"].fill("50")
    user.keys.press("Enter")
    user.sees("dialog[open] .error", "63")
    user.keys.press("Escape")
    opens(b"8+13=21 (12)")
    user.sees(".table-faults", "ligne 1")
    sees_totals(user, 21, 0)
