"""Counts that others have published for other puzzles, which are searches for an opening move here."""

import re
from collections import Counter
from itertools import combinations_with_replacement

from calcula import Position, Rules, legal_moves, move_table


def test_the_answers_of_nerdle():
    """Its boards of 5 to 8 squares hold one operation, with no lone 0 on the left of the =."""
    position = Position(rack="?" * 6, rules=Rules(rack_size=6, size=8, chains=False))
    texts = [text.decode() for text in move_table(position)["text"]]
    answers = [text for text in texts if "0" not in re.findall(r"\d+", text.partition("=")[0])]
    assert Counter(map(len, answers)) == {5: 127, 6: 206, 7: 6_661, 8: 17_723}


def makes_24(digits):
    """Each digit is used once, as a number of its own. The rack also holds the digits of the result."""
    position = Position(rack=digits + "24", rules=Rules(rack_size=6, parentheses=True, chains=False))
    moves = legal_moves(position, min_score=24, max_score=24, min_digits=6)
    return any(len(re.findall(r"\d+", move.text)) == 5 for move in moves)


def test_the_sets_of_four_digits_that_make_24():
    sets = map("".join, combinations_with_replacement("0123456789", 4))
    solvable = {digits: makes_24(digits) for digits in sets}
    assert (sum(solvable.values()), len(solvable)) == (466, 715)
    assert solvable["3388"]  # Only as 8:(3-8:3), which needs a fraction on the way.
