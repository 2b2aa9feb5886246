"""What a sheet tells its reader about the moves that are allowed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from calcula.board.messages import Message, Plural, listed
from calcula.board.rules import Rules
from calcula.solver.exercises.exercise import Exercise
from calcula.solver.skills import SKILLS

_DIRECTIONS = {
    "straight": Message("Sums read from left to right, or downwards."),
    "diagonal": Message("Sums read downwards, along the diagonals."),
    "all": Message("Sums read from left to right, downwards, or down a diagonal."),
}


def instructions(exercises: Sequence[Exercise], skill: int, rules: Rules) -> list[Message]:
    """A few short paragraphs. A sheet that only has mistakes to find needs nothing about moves."""
    reading = listed(_reading(skill, rules), " ")
    if all(exercise.kind == "mistake" for exercise in exercises):
        return [reading]
    paragraphs = [listed(_moving(rules), " "), listed(_allowed(skill, rules), " "), reading]
    if any(exercise.position.jokers for exercise in exercises):
        paragraphs.append(
            Message(
                "A tile with a diamond is a joker. If you have its digit, you may first swap the two, and"
                " then use the joker as any digit."
            )
        )
    return paragraphs


def allowed_moves(skill: int, rules: Rules) -> list[Message]:
    """The sentences on a skill's moves that hold on a screen as well as on paper."""
    return [*_allowed(skill, rules), *_order(skill, rules)]


def _moving(rules: Rules) -> Iterator[Message]:
    yield Message(
        "Write one new sum on the grid, with its result last. Use some of your tiles, each only once, and"
        " at least one tile that is already there."
    )
    if rules.directions != "all":
        yield Message("Tiles that touch must make a true sum.")
    yield Message("Your score is the result.")


def _allowed(number: int, rules: Rules) -> Iterator[Message]:
    skill = SKILLS[number]
    signs = " ".join([sign for sign in skill.operators if rules.sign_tiles[sign]])
    if rules.sign_rack:
        yield Message("The signs {signs} must be among your tiles, but = is free.", signs=signs)
    else:
        yield Message("The signs {signs} = are there for you to use.", signs=signs)
    if skill.max_steps == 1:
        yield Message("Use just one sign before the =.")
    elif skill.max_steps:
        yield Message("Your sum may have up to {count} steps.", count=skill.max_steps)
    if rules.max_operators is not None:
        yield Plural(
            "Lay at most {count} sign, not counting =.",
            "Lay at most {count} signs, not counting =.",
            count=rules.max_operators,
        )
    if limits := [most for most in (skill.max_number, rules.cap) if most is not None]:
        yield Message("No number may be bigger than {most}.", most=min(limits))
    if skill.chains and rules.chains:
        yield Message("A result may start another sum, and both score: 2+3=5x4=20 scores 25.")
    if skill.extend and rules.chains:
        yield Message("You may make a line longer; only its new results score.")
    else:
        yield Message("Do not make an old sum longer.")
    if skill.padding and rules.parentheses:
        yield Message("You may use parentheses.")
    if skill.padding and rules.algebraic:
        yield Message("Numbers may have a sign, as in 3-5=-2.")


def _reading(number: int, rules: Rules) -> Iterator[Message]:
    skill = SKILLS[number]
    yield _DIRECTIONS[rules.directions]
    if ":" in skill.operators and rules.sign_tiles[":"]:
        yield Message("The sign : means divide.")
    yield from _order(number, rules)


def _order(number: int, rules: Rules) -> Iterator[Message]:
    if SKILLS[number].max_steps != 1:
        if rules.precedence == "standard":
            yield Message("Multiply and divide before you add and subtract.")
        else:
            yield Message("Work out each step in the order written.")
