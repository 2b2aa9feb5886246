"""Every message exists in both languages, and errors survive pickling."""

import ast
import pickle
from string import Formatter

import catalogue
import pytest
from paths import ROOT

import calcula
from calcula.board.messages import Message, Plural

FRENCH = catalogue.read(catalogue.CATALOGUES[0])


def message_calls():
    for folder in ("app", "board", "solver"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("Message", "Plural"):
                    yield [ast.literal_eval(form) for form in node.args], {word.arg for word in node.keywords}


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_the_catalogue_holds_exactly_the_messages_of_the_source():
    in_use = {entry.id for entry in FRENCH if entry.id and catalogue.RETIRED not in entry.user_comments}
    assert {forms[0] if len(forms) == 1 else tuple(forms) for forms, _ in message_calls()} == in_use


def test_both_languages_use_exactly_the_values_given():
    for forms, values in message_calls():
        french = FRENCH[forms[0]].string
        optional = {"count"} if len(forms) == 2 else set()  # "one tile" needs no number.
        for template in (*forms, *(french if optional else [french])):
            assert template and blanks(template) | optional == values, forms


def test_no_message_leaves_its_plural_to_the_reader():
    in_use = [entry for entry in FRENCH if catalogue.RETIRED not in entry.user_comments]
    assert [entry.id for entry in in_use if "(s)" in f"{entry.id} {entry.string}"] == []


@pytest.mark.parametrize(
    ("count", "english", "french"),
    [(0, "0 tiles", "0 jeton"), (1, "1 tile", "1 jeton"), (2, "2 tiles", "2 jetons")],
)
def test_each_language_has_its_own_plurals(count, english, french):
    message = Plural(
        "this turn draws {count} tile at most", "this turn draws {count} tiles at most", count=count
    )
    restored = pickle.loads(pickle.dumps(message))
    assert f" {english} " in restored and f" {french} " in restored.render("fr") + " "


def test_nested_messages_are_translated_too():
    with pytest.raises(calcula.NotationError) as caught:
        calcula.Position.parse("rak: 1")
    assert (
        caught.value.render("fr")
        == "ligne 1, colonne 1 : 'rak' n'est pas une clé : vouliez-vous dire 'rack' ?"
    )


PROBLEMS = calcula.verify(calcula.Position(["7x8=54"])).problems
CAUSE = Message("{symbol} is not a tile", symbol="{0}")


@pytest.mark.parametrize(
    "error",
    [
        calcula.NotationError.at(3, 4, CAUSE, code="bad-symbol"),
        calcula.QueryError(CAUSE, field="n"),
        calcula.IncompleteSearchError(CAUSE, partial=7),
        calcula.InvalidPositionError(PROBLEMS),
        calcula.IllegalMoveError("A1 across 7x8=54", PROBLEMS),
    ],
    ids=lambda error: type(error).__name__,
)
def test_errors_survive_pickling(error):
    restored = pickle.loads(pickle.dumps(error))
    assert isinstance(restored, ValueError)
    assert (type(restored), vars(restored), str(restored)) == (type(error), vars(error), str(error))
    assert restored.to_dict("fr") == error.to_dict("fr") != error.to_dict("en")
