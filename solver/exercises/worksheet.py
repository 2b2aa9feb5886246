"""A sheet of exercises, made from a seed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any, overload

from calcula.board import checks
from calcula.board.checks import ErrorMaker
from calcula.board.errors import QueryError
from calcula.board.fields import SECONDS, Field, integer, one_of
from calcula.board.game.bag import MAX_SEED, derived_seed
from calcula.board.messages import LANGUAGES, Message, Term
from calcula.board.position_fields import read_rules
from calcula.board.rules import Rules
from calcula.solver.exercises.dealing import Dealer, OutOfTime
from calcula.solver.exercises.exercise import Exercise
from calcula.solver.exercises.kinds import KINDS
from calcula.solver.search import SearchControl, read_control
from calcula.solver.skills import SKILL, SKILLS

MAX_EXERCISES = 60
_SIDES = dict(zip(SKILLS, (8, 8, 9, 9, 10, 12, 12, 13, 13, 13), strict=True))  # Room for each skill's lines.
# With five tiles and no parentheses, the last two skills would be no harder than skill 8.
_USUAL_RULES = {9: Rules(parentheses=True), 10: Rules(rack_size=7)}
_BOARDS_A_SKILL = 12  # So many are tried before an exercise may be a skill easier.
_LAST_BOARDS = 150  # And so many before giving up.


def _read_count(value: object, name: str, error: ErrorMaker = QueryError) -> int:
    return checks.integer(value, Term(name, "le nombre d'exercices"), 1, MAX_EXERCISES, error)


SHEET_SKILL = SKILL._replace(help=Message("How hard: from 1, a six-year-old's sums, to 10."), default=3)
SHEET_LENGTH = Field(
    "n", integer(1, MAX_EXERCISES)._replace(check=_read_count), Message("How many exercises."), 12
)
SHEET_SEED = Field("seed", integer(0, MAX_SEED), Message("The same seed gives the same sheet."), 0)
SHEET_KIND = Field("kind", one_of(*KINDS), Message("Only exercises of this kind; by default, each in turn."))
SHEET_SECONDS = Field("seconds", SECONDS, Message("Stop after this long, with the exercises that are ready."))


@dataclass(frozen=True, slots=True)
class Worksheet(Sequence[Exercise]):
    """A sequence of exercises. If not `complete`, they are fewer than asked, but each has its whole key."""

    exercises: tuple[Exercise, ...]
    skill: int
    seed: int
    rules: Rules  # As asked, before the board was made small.
    lang: str
    complete: bool

    @overload
    def __getitem__(self, index: int) -> Exercise: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Exercise, ...]: ...
    def __getitem__(self, index: int | slice) -> Exercise | tuple[Exercise, ...]:
        return self.exercises[index]

    def __len__(self) -> int:
        return len(self.exercises)

    def to_dict(self) -> dict[str, Any]:
        listed = [exercise.to_dict(self.lang) for exercise in self]
        return {"exercises": listed, "skill": self.skill, "seed": self.seed, "complete": self.complete}

    def to_html(self) -> str:
        """A page that needs no other file. Printed, its answer key starts on a new sheet of paper."""
        from calcula.solver.exercises.page import page

        return page(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write `to_html` to a file."""
        from calcula.board.notation.files import write_file

        write_file(path, self.to_html())


def exercises(
    skill: int = SHEET_SKILL.default,
    n: int = SHEET_LENGTH.default,
    *,
    seed: int = SHEET_SEED.default,
    kind: str | None = None,
    rules: Rules | Mapping[str, Any] | None = None,
    lang: str = "en",
    seconds: float | None = None,
    control: SearchControl | None = None,
) -> Worksheet:
    """`n` exercises of a skill, with their answers. A longer sheet starts as a shorter one does.

    `kind` is `best`, `target` or `mistake`; by default they take turns. Without `rules`, the game is the
    standard one, but with parentheses at skill 9 and seven tiles at skill 10.
    """
    skill, n, seed = SHEET_SKILL.check(skill), SHEET_LENGTH.check(n), SHEET_SEED.check(seed)
    kinds = list(KINDS) if kind is None else [SHEET_KIND.check(kind)]
    lang = checks.choice(lang, "lang", LANGUAGES)
    asked = read_rules(_USUAL_RULES.get(skill) if rules is None else rules)
    small = asked.replace(size=min(asked.size, _SIDES[skill]))
    dealer = Dealer(
        small, skill, derived_seed(seed, skill), SHEET_SECONDS.optional(seconds), read_control(control)
    )
    made: list[Exercise] = []
    try:
        while len(made) < n:
            made.append(_another(dealer, kinds[len(made) % len(kinds)], made))
            if control:
                control.report(len(made) / n)
    except OutOfTime:
        pass
    return Worksheet(tuple(made), skill, seed, asked, lang, len(made) == n)


def _another(dealer: Dealer, kind: str, made: Sequence[Exercise]) -> Exercise:
    """As hard an exercise as turns up, that shares no board and no answer with those already made."""
    boards = {exercise.position.board for exercise in made}
    sums = {move.text for exercise in made for move in exercise.answers}
    for easier in range(dealer.outgrown, -1, -1):
        for _ in range(_BOARDS_A_SKILL if easier else _LAST_BOARDS):
            for exercise in KINDS[kind](dealer, easier):
                if exercise.position.board not in boards and sums.isdisjoint(
                    m.text for m in exercise.answers
                ):
                    return exercise
    message = Message(
        "these rules leave too few exercises of the kind {kind} at skill {skill}: ease the rules, or ask for"
        " fewer exercises or another kind",
        kind=next(name for name in KINDS if name == kind),
        skill=dealer.skill,
    )
    raise QueryError(message, field="rules")
