"""The command that makes a sheet of exercises."""

import sys
from collections.abc import Iterator
from typing import Annotated

from typer import Option

from calcula.board.errors import FileError
from calcula.board.messages import Message, Plural, printable
from calcula.board.rules import Rules
from calcula.cli import screens, terminal
from calcula.cli.flags import flag
from calcula.cli.options import DONE, INTERRUPTED, Json, Lang
from calcula.cli.progress import watched
from calcula.solver.exercises import worksheet
from calcula.solver.exercises.instructions import instructions
from calcula.solver.exercises.worksheet import (
    SHEET_KIND,
    SHEET_LENGTH,
    SHEET_SECONDS,
    SHEET_SEED,
    SHEET_SKILL,
)


def exercises(
    skill: Annotated[int, flag(SHEET_SKILL)] = SHEET_SKILL.default,
    n: Annotated[int, flag(SHEET_LENGTH, "-n")] = SHEET_LENGTH.default,
    seed: Annotated[int, flag(SHEET_SEED)] = SHEET_SEED.default,
    kind: Annotated[str | None, flag(SHEET_KIND)] = None,
    rules: Annotated[
        list[str] | None, Option(metavar="OPTIONS", help=Message("The rules, as in 'cap=999 G'."))
    ] = None,
    out: Annotated[
        str | None, Option(metavar="PATH", help=Message("Save the sheet and its answers as an HTML page."))
    ] = None,
    seconds: Annotated[float | None, flag(SHEET_SECONDS)] = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    lang = lang or "en"
    if out is not None and out.lower().endswith(".pdf"):
        message = Message("--out writes HTML: save sheet.html, then print it to PDF from a browser")
        raise FileError(message, field="out")
    chosen = Rules.parse(" ".join(rules)) if rules else None
    with watched(lang, bar=False) as control:
        sheet = worksheet.exercises(
            skill, n, seed=seed, kind=kind, rules=chosen, lang=lang, seconds=seconds, control=control
        )
    if out is not None and sheet:  # An empty sheet must not replace a good one.
        sheet.save(out)
    if json:
        terminal.print_json(sheet.to_dict())
    elif sheet:
        terminal.write(_screen(sheet) if out is None else [[_saved(len(sheet), out)]], lang)
    if not sheet.complete:
        sys.stdout.flush()
        note = Message("Stopped early: exercises made, {made} of {asked}.", made=len(sheet), asked=n)
        terminal.write([[(note, "yellow")]], lang, sys.stderr)
    return INTERRUPTED if control.stopped and not sheet else DONE


def _saved(count: int, path: str) -> Message:
    return Plural(
        "Saved {count} exercise and its answer in {path}. Open it in a browser to print it.",
        "Saved {count} exercises and their answers in {path}. Open it in a browser to print it.",
        count=count,
        path=printable(path),
    )


def _screen(sheet: worksheet.Worksheet) -> Iterator[terminal.StyledLine]:
    yield [(Message("Calcula, skill {skill}", skill=sheet.skill), "bold")]
    yield from ([paragraph] for paragraph in instructions(sheet, sheet.skill, sheet.rules))
    for number, exercise in enumerate(sheet, 1):
        position = exercise.position
        yield from ([], [(f"{number}. ", "bold"), (exercise.prompt, "bold")])
        yield from screens.grid(position)
        if position.rack:
            yield [Message("Your tiles:"), " ", " ".join(position.rack + position.signs)]
        for square in position.jokers:
            yield [
                Message(
                    "The {digit} on {square} is a joker.", digit=position.symbol_at(square), square=square
                )
            ]
    yield from ([], [(Message("Answers, skill {skill}", skill=sheet.skill), "bold")])
    for number, exercise in enumerate(sheet, 1):
        verdict, *answers = exercise.key()
        yield [f"{number:2}. ", verdict]
        yield from (["    ", answer] for answer in answers)
    yield from ([], [(Message("For a sheet to print, add --out sheet.html."), "dim")])
