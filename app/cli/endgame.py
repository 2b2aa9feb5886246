"""The command `calcula endgame`."""

from typing import Annotated

import calcula
from calcula.cli.advice_screen import advice
from calcula.cli.flags import flag
from calcula.cli.inquiry import Inquiry
from calcula.cli.options import Json, Lang, Lenient, MoreRules, Nodes, OtherRack, Seconds, Svg
from calcula.cli.positions import AtTurn, PositionFile
from calcula.cli.progress import watched
from calcula.cli.terminal import print_json
from calcula.solver.bots.advice import Advice
from calcula.solver.bots.arguments import ENDGAME_CHOICES, MAX_CHOICES


def endgame(
    file: PositionFile,
    n: Annotated[int, flag(ENDGAME_CHOICES, "-n", "--n", "--top")] = ENDGAME_CHOICES.default,
    turn: AtTurn = None,
    rack: OtherRack = None,
    rules: MoreRules = None,
    nodes: Nodes = None,
    seconds: Seconds = None,
    lenient: Lenient = False,
    svg: Svg = None,
    json: Json = False,
    lang: Lang = None,
) -> int:
    n = ENDGAME_CHOICES.check(n)
    inquiry = Inquiry.read(file, rack, rules, lenient, svg, lang, turn, needs_rack=True)
    ranked = n if json or n == 1 else MAX_CHOICES  # The screen leaves out those that repeat a sum.
    with watched(inquiry.lang) as control:
        found = calcula.solve_endgame(
            inquiry.position, n=ranked, nodes=nodes, seconds=seconds, lenient=inquiry.lenient, control=control
        )
    if json:
        print_json(found.to_dict())
    else:
        objective = "margin" if found.choices[0].win is None else "win"
        as_advice = Advice("endgame", found.choices, (), found.complete, found.variation, objective)
        inquiry.show(advice(inquiry.position, "sim", as_advice, n, inquiry.lang))
        inquiry.warn()
    return inquiry.draw(found.action)
