"""Every message exists in both languages, and errors survive pickling."""

import ast
import pickle
from string import Formatter

import pytest
from paths import ROOT

import calcula
from calcula.board.french import FRENCH
from calcula.board.messages import Message


def message_calls():
    for folder in ("app", "board", "solver"):
        for path in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Message":
                    yield node


def blanks(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_the_catalogue_holds_exactly_the_messages_of_the_source():
    assert {ast.literal_eval(call.args[0]) for call in message_calls()} == set(FRENCH)


def test_both_languages_use_exactly_the_values_given():
    for call in message_calls():
        english = ast.literal_eval(call.args[0])
        assert blanks(english) == blanks(FRENCH[english]) == {keyword.arg for keyword in call.keywords}, (
            english
        )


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
