"""What the box holds under some rules, and whether that is enough for a game."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from itertools import product

from calcula.board.errors import RulesError
from calcula.board.messages import Message, Plural
from calcula.board.rules import Rules
from calcula.board.tiles import DIGITS, HELD_SIGNS, JOKER, OPERATORS

_SHORTEST_SUM = 3  # Digits, as in 1+2=3.


def digit_tiles(rules: Rules) -> str:
    return "".join([digit * rules.digit_copies for digit in DIGITS]) + JOKER * rules.joker_tiles


def held_sign_tiles(rules: Rules) -> str:
    """The signs that are drawn face down: none, but under `sign_rack`."""
    if rules.sign_rack is None:
        return ""
    return "".join(
        [sign * rules.sign_tiles[sign] for sign in (HELD_SIGNS if rules.parentheses else OPERATORS)]
    )


@lru_cache(maxsize=256)
def require_playable(rules: Rules, players: int) -> None:
    """Refuse rules under which no game can be dealt, or none can open."""
    digits, signs = len(digit_tiles(rules)), len(held_sign_tiles(rules))
    if rules.rack_size < _SHORTEST_SUM:
        option = "rack_size"
        cause = Message("the first operation takes 3 digits, but rack_size is {size}", size=rules.rack_size)
    elif rules.max_operators == 0:
        option, cause = "max_operators", Message("an operation needs an operator, but max_operators is 0")
    elif not (rules.sign_tiles["="] and any(rules.sign_tiles[sign] for sign in OPERATORS)):
        option, cause = (
            "sign_tiles",
            Message("an operation needs an operator and an =, but the box lacks one"),
        )
    elif digits < (needed := players * rules.rack_size):
        option = "digit_copies"
        cause = Plural(
            "the deal takes {count} digit or joker, but the box holds {held}",
            "the deal takes {count} digits and jokers, but the box holds {held}",
            count=needed,
            held=digits,
        )
    elif signs < (needed := players * (rules.sign_rack or 0)):
        option = "sign_rack"
        cause = Plural(
            "the deal takes {count} symbol tile, but the box holds {held}",
            "the deal takes {count} symbol tiles, but the box holds {held}",
            count=needed,
            held=signs,
        )
    elif not _can_open(rules):
        option, cause = "cap", Message("no operation from this box keeps to a cap of {cap}", cap=rules.cap)
    else:
        return
    message = Message("no game can be played under these rules: {cause}", cause=cause)
    raise RulesError(message, code="unplayable-rules", field=f"rules.{option}")


def _can_open(rules: Rules) -> bool:
    """Whether the box can spell a sum of three digits.

    That fails only under a cap below 6, with no digit to spare or no divisor but 0. A longer sum would
    then fail too.
    """
    digits = range(min(9, 9 if rules.cap is None else rules.cap) + 1)
    for a, b, c in product(digits, repeat=3):
        holds = {"+": a + b == c, "-": a - b == c, "x": a * b == c, ":": b > 0 and a == b * c}
        if any(holds[sign] and rules.sign_tiles[sign] for sign in OPERATORS):
            jokers = sum(max(0, count - rules.digit_copies) for count in Counter((a, b, c)).values())
            if jokers <= rules.joker_tiles:
                return True
    return False
