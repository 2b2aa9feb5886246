"""A sheet and its answer key as one HTML page, laid out to fit both A4 and Letter paper."""

from __future__ import annotations

import re
from html import escape
from typing import TYPE_CHECKING

from calcula.board.drawing.svg import draw_for_print
from calcula.board.messages import Message, listed, render
from calcula.board.notation.rules_text import format_options
from calcula.solver.exercises.exercise import Exercise
from calcula.solver.exercises.instructions import instructions

if TYPE_CHECKING:
    from calcula.solver.exercises.worksheet import Worksheet

_STYLE = """
@page { margin: 11mm 12mm; }
body { font: 10.5pt/1.3 Verdana, "DejaVu Sans", sans-serif; color: #000; background: #fff;
  max-width: 186mm; margin: 0 auto; }
@media screen { body { padding: 10mm; } .key { margin-top: 20mm; } }
header { display: flex; gap: 5mm; align-items: baseline; }
h1 { font-size: 15pt; margin: 0; white-space: nowrap; }
p, ul { margin: 0; padding: 0; list-style: none; }
header > :nth-child(2) { flex: none; max-width: 50%; }
small { font-size: 8pt; color: #444; }
.blank { flex: 1; border-bottom: 0.2mm solid #777; white-space: nowrap; }
.rules { border: 0.2mm solid #777; border-radius: 2mm; padding: 1.5mm 3mm;
  margin-top: 2mm; font-size: 8.5pt; }
.row { display: grid; grid-template-columns: 1fr 1fr; gap: 8mm; padding-top: 4mm; break-inside: avoid; }
.prompt { font-size: 10pt; display: flex; gap: 2mm; }
svg { display: block; max-width: 100%; height: calc(var(--rows) * var(--square)); }
.questions { --square: min(9mm, var(--board) / var(--side)); }
.tiles { display: flex; flex-wrap: wrap; gap: 1mm; align-items: center; margin-top: 1.5mm; font-size: 9pt; }
.tiles b { border: 0.35mm solid #000; border-radius: 1mm; width: 6.5mm; line-height: 6.5mm;
  text-align: center; font-size: 13pt; font-weight: normal; }
.tiles .blank { margin-left: 2mm; min-width: 22mm; align-self: end; }
.correction { display: flex; margin-top: 6mm; font-size: 9pt; }
.key { break-before: page; font-size: 8.5pt; --square: calc(46mm / var(--side)); }
.key .row { grid-template-columns: 1fr 1fr 1fr; gap: 4mm; padding-top: 3mm; }
"""
_NAME = Message("Name:")
_SHOULD_BE = Message("It should be:")
_SCORE = Message("Score:")
_TILES = Message("Your tiles:")
_TIMES = re.compile(r"(?<![^\W\d])x(?![^\W\d])")
_MINUS = re.compile(r"-(?![^\W\d])")


def page(sheet: Worksheet) -> str:
    lang = sheet.lang
    title = Message("Calcula, skill {skill}", skill=sheet.skill)
    about = [Message("Sheet {seed}", seed=sheet.seed), format_options(sheet.rules)]
    origin = f"<small>{escape(listed(filter(None, about), ' · ').render(lang))}</small>"
    rules = [f"<p>{_said(text, lang)}</p>" for text in instructions(sheet, sheet.skill, sheet.rules)]
    questions = [_question(number, exercise, lang) for number, exercise in enumerate(sheet, 1)]
    answers = [_answer(number, exercise, lang) for number, exercise in enumerate(sheet, 1)]
    side = 1 + max([exercise.position.rules.size for exercise in sheet], default=0)
    millimetres = 81 if sheet.skill <= 4 else 72  # Short instructions leave room for large handwriting.
    name = f'<span class="blank">{_said(_NAME, lang)}</span>'
    key_title = Message("Answers, skill {skill}", skill=sheet.skill)
    note = Message("Every right answer is listed. The first is shaded.")
    return f"""<!DOCTYPE html>
<html lang="{lang}" style="--side: {side}; --board: {millimetres}mm">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{_said(title, lang)}</title>
<style>{_STYLE}</style>
</head>
<body>
<section class="questions">
<header><h1>{_said(title, lang)}</h1>{origin}{name}</header>
<div class="rules">{"".join(rules)}</div>
{_rows(questions, 2)}
</section>
<section class="key">
<header><h1>{_said(key_title, lang)}</h1>{origin}<small>{_said(note, lang)}</small></header>
{_rows(answers, 3)}
</section>
</body>
</html>
"""


def _said(text: str, lang: str) -> str:
    """Escaped, and with the signs as the tiles print them."""
    signed = _MINUS.sub("\N{MINUS SIGN}", _TIMES.sub("\N{MULTIPLICATION SIGN}", render(text, lang)))
    return escape(signed, quote=False)


def _rows(articles: list[str], across: int) -> str:
    rows = ["".join(articles[start : start + across]) for start in range(0, len(articles), across)]
    return "\n".join([f'<div class="row">{row}</div>' for row in rows])


def _question(number: int, exercise: Exercise, lang: str) -> str:
    position = exercise.position
    if exercise.correction:
        below = f'<p class="correction"><span class="blank">{_said(_SHOULD_BE, lang)}</span></p>'
    else:
        tiles = "".join([f"<b>{_said(tile, lang)}</b>" for tile in f"{position.rack}{position.signs}"])
        score = f'<span class="blank">{_said(_SCORE, lang)}</span>' * (exercise.kind == "best")
        below = f'<p class="tiles"><span>{_said(_TILES, lang)}</span>{tiles}{score}</p>'
    prompt = f'<p class="prompt"><b>{number}.</b><span>{_said(exercise.prompt, lang)}</span></p>'
    # The edge of the board is part of a question about moves, so only a mistake's board is trimmed.
    return f"<article>{prompt}{draw_for_print(position, trim=bool(exercise.correction))}{below}</article>"


def _answer(number: int, exercise: Exercise, lang: str) -> str:
    verdict, *lines = [_said(line, lang) for line in exercise.key()]
    if exercise.correction:
        picture = draw_for_print(exercise.position, flagged=[exercise.correction.square], trim=True)
    else:
        picture = draw_for_print(exercise.position, exercise.answers[0], trim=True)
    items = "".join([f"<li>{line}</li>" for line in lines])
    return f"<article><p><b>{number}.</b> {verdict}</p><ul>{items}</ul>{picture}</article>"
