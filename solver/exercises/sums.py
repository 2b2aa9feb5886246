"""Which sums are worth setting."""

import re
from fractions import Fraction

# A 0 alone, or a 1 that multiplies or divides.
_IDLE_NUMBER = re.compile(r"(?<!\d)0|[x:][-+]?1(?!\d)|(?<!\d)1x")
# As in 7-7, 7:7, 9x7:7 and 9+7-7.
_UNDONE = re.compile(r"(?<!\d)(\d+)[-:]\1(?!\d)")
# Parentheses that change nothing, and only fill squares: 5x(6x2), or (5+6)+2. Nested ones mostly do so.
_IDLE_GROUP = re.compile(r"\([^-+()]*\)|(?<![-x:])\([^()]*\)(?![x:])|\([^)]*\(")
_STEP = re.compile(r"([-+x:]?)(\d+)")


def is_trivial(line: str) -> bool:
    """Whether some step of a line takes no working out, or some parentheses do nothing."""
    return bool(_IDLE_NUMBER.search(line) or _UNDONE.search(line) or _IDLE_GROUP.search(line))


def stays_natural(line: str, precedence: str) -> bool:
    """Whether a line without signs or parentheses is worked out with no fraction and nothing below zero."""
    for written in line.split("=")[:-1]:
        total, sign, term = Fraction(0), 1, Fraction(0)
        for operator, digits in _STEP.findall(written):
            if operator in ("x", ":"):
                if precedence == "left-to-right":
                    total, sign, term = Fraction(0), 1, total + sign * term
                term = term * int(digits) if operator == "x" else term / int(digits)
            else:
                total, sign, term = total + sign * term, -1 if operator == "-" else 1, Fraction(digits)
            if (
                total < 0
                or term.denominator != 1
                or (precedence == "left-to-right" and total + sign * term < 0)
            ):
                return False
    return True
