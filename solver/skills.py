"""The ten skills: sets of moves, from a young child's sums to every move. Each holds the one before."""

import re
from typing import Any, NamedTuple

from calcula.board.fields import Field, integer
from calcula.board.messages import Message


class Skill(NamedTuple):
    """`operators`, `max_number`, `max_steps` and `extend` are the search filters of those names."""

    age: str  # Roughly, in years.
    adds: Message  # What sets it apart from the skill before.
    example: str  # A main line that needs this skill.
    operators: str = "+-"
    max_number: int | None = 20
    max_steps: int | None = 1
    chains: bool = False  # The main line may hold several operations.
    swaps: bool = False
    extend: bool = False
    padding: bool = False  # The main line may hold algebraic signs and parentheses.


_LADDER = [Skill("6", Message("Adding and subtracting, up to 20"), "8+7=15")]


def _then(age: str, adds: Message, example: str, **eased: Any) -> None:
    _LADDER.append(_LADDER[-1]._replace(age=age, adds=adds, example=example, **eased))


_then("7", Message("Numbers up to 100"), "47+8=55", max_number=100)
_then("8", Message("Times tables"), "8x9=72", operators="+-x")
_then("9", Message("Division, and numbers up to 999"), "138:6=23", operators="+-x:", max_number=999)
_then("10", Message("Two steps in one sum"), "7x9+5=68", max_steps=2)
_then("11", Message("Chains"), "5+7=12x38=456", chains=True)
_then("12", Message("Swaps, and three steps"), "3x4x5+2=62", swaps=True, max_steps=3)
_then("13", Message("Growing a line; numbers up to 9,999"), "8+13=21x63=1323", extend=True, max_number=9999)
_then("15", Message("Signs and parentheses; up to 99,999"), "28x(3+25)=784", padding=True, max_number=99_999)
_then("adult", Message("Every move"), "874x1001=874874", max_number=None, max_steps=None)

SKILLS = dict(enumerate(_LADDER, 1))
EVERY_MOVE = len(SKILLS)

SKILL = Field(
    "skill", integer(1, EVERY_MOVE), Message("Only moves of this skill: from 1, a child's sums, to 10, all.")
)


def lowest_skill(line: str, new: str, *, swaps: bool = False, extends: bool = False) -> int:
    """The first skill that holds a move with this main line, whose new operations are written in `new`."""
    steps, largest = re.findall("[-+x:]", new), max(map(int, re.findall("[0-9]+", new)), default=0)
    is_padded = re.search("[()]|(^|[-+x:=])[-+]", line)
    return next(
        number
        for number, skill in SKILLS.items()
        if set(steps) <= set(skill.operators)
        and (skill.max_number is None or largest <= skill.max_number)
        and (skill.max_steps is None or len(steps) <= skill.max_steps)
        and (skill.chains or line.count("=") <= 1)
        and (skill.swaps or not swaps)
        and (skill.extend or not extends)
        and (skill.padding or not is_padded)
    )
