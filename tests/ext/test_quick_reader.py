"""The compiled reader of a position's tiles never disagrees with the careful one."""

import random

import pytest

from calcula import CalculaError, Rules
from calcula.board.position_fields import quick_reader, read_tiles
from calcula.board.squares import COLUMNS
from calcula.board.tiles import EMPTY, RACK_TILES, SYMBOLS

STRAYS = [*map(chr, range(128)), "\N{MULTIPLICATION SIGN}", "\N{FULLWIDTH DIGIT ONE}", "\ud800", "\U0001f0cf"]
OTHER_TYPES = [None, 7, True, b"1+1=2", "A1", ("A1",), ["1"], {}]


def plain_fields(rng, rules):
    """A board, a rack and jokers, often as large as the rules allow."""

    def up_to(most):
        return rng.choice([most, rng.randint(0, most)])

    board = ["".join(rng.choices(SYMBOLS + EMPTY, k=up_to(rules.size))) for _ in range(up_to(rules.size))]
    squares = [f"{column}{row + 1}" for column in COLUMNS[: rules.size] for row in range(rules.size)]
    return [board, "".join(rng.choices(RACK_TILES, k=up_to(rules.rack_size))), rng.sample(squares, up_to(4))]


def damaged(rng, value):
    if rng.random() < 0.1 or value == []:
        return rng.choice(OTHER_TYPES)
    if isinstance(value, str):
        at = rng.randint(0, len(value))
        added = rng.choice([rng.choice(STRAYS), rng.choice("0129"), ""])
        return value[:at] + added + value[at + rng.randint(0, 1) :]
    at = rng.randrange(len(value))
    return [*value[:at], rng.choice([value[-1], damaged(rng, value[at])]), *value[at + rng.randint(0, 1) :]]


@pytest.mark.parametrize("rules", [Rules(), Rules(size=9, rack_size=9), Rules(size=12, rack_size=3)])
def test_both_readers_agree(rules):
    rng = random.Random(rules.size)
    read = refused = 0
    for _ in range(3000):
        fields = plain_fields(rng, rules)
        assert quick_reader()(*fields, rules.size, rules.rack_size) == read_tiles(*fields, rules)
        index = rng.randrange(3)
        fields[index] = damaged(rng, fields[index])
        quick = quick_reader()(*fields, rules.size, rules.rack_size)
        try:
            careful = read_tiles(*fields, rules)
        except CalculaError:
            careful = None
            refused += 1
        assert quick in (None, careful), fields
        read += quick is not None
    assert min(read, refused) > 300
