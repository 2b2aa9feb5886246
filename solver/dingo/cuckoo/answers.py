"""Coucou with every card known: played out, or searched where players choose their piles."""

from __future__ import annotations

from calcula.board.messages import Message
from calcula.ext.dingo import cuckoo as kernels
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, code
from calcula.solver.dingo.cuckoo.game import has_choices
from calcula.solver.dingo.fields import bad_given, bad_option, missing
from calcula.solver.dingo.french import named
from calcula.solver.dingo.piles import Family, dealt_piles, unseen_cards
from calcula.solver.dingo.report import forced_win_report
from calcula.solver.dingo.spec import Finding, Request

UNDECIDED = 4  # Where the kernel's second set of bits starts.


def _automatic(request: Request) -> kernels.Cuckoo:
    if has_choices(request.setup):
        message = Message(
            "with more than two, players choose their piles: set target to first, or ask forced_win"
        )
        raise bad_option(message, "target")
    return kernels.Cuckoo(request.pulse, request.setup.players, False)


def _code(card: Card) -> int:
    return code("C" if card == "S" else card)


FAMILY = Family(_automatic, _code, Message("turns"))


def analysis(request: Request, by_target: bool) -> kernels.Cuckoo:
    start = (request.pulse, request.setup.players, request["placed"])
    if has_choices(request.setup):
        return kernels.Analysis(*start, by_target, request["max_states"])
    return kernels.Cuckoo(*start)


def forced_win(request: Request) -> Finding:
    common.check_absent(request.given, "deck", "piles")
    if request["deck"] is None and request["piles"] is None:
        raise missing("deck")
    piles = request["piles"] or dealt_piles(request)
    if unseen_cards(request, piles, "piles"):
        raise bad_given(
            Message(
                "{field}: forced_win needs every card; with unseen cards, ask hint", field=named("piles")
            ),
            "piles",
        )
    tally = FAMILY.tally(analysis(request, False), piles, (), request["to_move"])
    can_force = [
        None if tally.having(UNDECIDED + seat) else bool(tally.having(seat)) for seat in range(len(piles))
    ]
    report = [forced_win_report(can_force)]
    if None in can_force:
        answer = {"can_force": can_force, "undecided": True}
        return Finding("undecided", answer, report, note=Message("raise max_states to search further"))
    return Finding("exact", {"can_force": can_force}, report)
