"""What is particular to Coucou: with three or four players, the choice of a pile."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from calcula.board.messages import Message, joined
from calcula.ext.dingo import cuckoo as kernels
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, code, dealt_sizes
from calcula.solver.dingo.cuckoo.game import Cuckoo, has_choices
from calcula.solver.dingo.fields import bad_given, bad_option, missing
from calcula.solver.dingo.piles import DealTally, Family, SeatPiles, dealt_piles, unseen_cards
from calcula.solver.dingo.report import Part, Table, chance, forced_win_report, percent
from calcula.solver.dingo.sampling import half_width, sample_note, sampled
from calcula.solver.dingo.spec import AnswerKind, Finding, Request

MOST_UNSEEN = 8  # Up to this many cards, every order is solved.
_UNDECIDED = 4  # Where the kernel's second set of bits starts.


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


def _analysis(request: Request, by_target: bool) -> kernels.Cuckoo:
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
        raise bad_given(Message("piles: forced_win needs every card; with unseen cards, ask hint"), "piles")
    tally = FAMILY.tally(_analysis(request, False), piles, (), request["to_move"])
    can_force = [
        None if tally.having(_UNDECIDED + seat) else bool(tally.having(seat)) for seat in range(len(piles))
    ]
    report = [forced_win_report(can_force)]
    if None in can_force:
        answer = {"can_force": can_force, "undecided": True}
        return Finding("undecided", answer, report, note=Message("raise max_states to search further"))
    return Finding("exact", {"can_force": can_force}, report)


def _visible_piles(request: Request) -> tuple[SeatPiles, str]:
    """The piles, and the given that tells their sizes."""
    common.check_absent(request.given, "piles", "tops", "sizes")
    setup, piles, tops = request.setup, request["piles"], request["tops"]
    if piles is not None:
        if any(pile and pile[0] is None for pile in piles):
            raise bad_given(Message("piles: every top card is face up, and must be named"), "piles")
        return piles, "piles"
    if tops is None:
        raise missing("tops")
    sizes = request["sizes"] or dealt_sizes(len(setup.deck), setup.players)
    return [[top, *[None] * size][:size] for top, size in zip(tops, sizes, strict=True)], "sizes"


def _advice(action: Any, piles: SeatPiles, mover: int, placed: bool) -> Message:
    if action != "pass":
        return Message(
            "Put {card} on seat {seat}'s {top}.", card=piles[mover][0], seat=action, top=piles[action][0]
        )
    if placed:
        return Message("Nothing fits: the turn is over.")
    return Message("Nothing fits: bring your bottom card to the top.")


def _counts(request: Request, tally: DealTally, action: Any) -> tuple[int, int]:
    """In how many orders the action is proven to force a win, and in how many it is undecided."""
    bit = action if has_choices(request.setup) and action != "pass" else request["to_move"]
    return tally.having(bit), tally.having(_UNDECIDED + bit)


def hint(request: Request) -> Finding:
    (piles, name), mover, seed = _visible_piles(request), request["to_move"], request["seed"]
    unseen = unseen_cards(request, piles, name)
    tops: Any = tuple((pile[0],) for pile in piles)
    actions = Cuckoo(request.setup, tops, mover=mover).actions()
    samples = request["samples"] if len(unseen) > MOST_UNSEEN else None
    tally = FAMILY.tally(_analysis(request, True), piles, unseen, mover, samples, seed)
    counts, games = {action: _counts(request, tally, action) for action in actions}, tally.games
    best = max(actions, key=lambda action: counts[action][0])
    undecided = any(open_orders for _, open_orders in counts.values())
    advice = {action: _advice(action, piles, mover, request["placed"]) for action in actions}
    header = [Message("choice"), Message("forces a win"), Message("undecided")][: 2 + undecided]
    rows = [
        [
            advice[action],
            sampled(won, games) if samples else chance(Fraction(won, games)),
            percent(left / games),
        ]
        for action, (won, left) in counts.items()
    ]
    report: list[Part] = [advice[best], Table(header, [row[: len(header)] for row in rows])]
    rates: dict[str, Any] = {
        key: {
            action: count[index] / games if samples else Fraction(count[index], games)
            for action, count in counts.items()
        }
        for index, key in enumerate(["forces_win", "left_open"])
    }
    answer = {"piles": [action for action in actions if action != "pass"], "best": best, **rates}
    note = Message("all orders of the unseen cards count equally, and each is then played with open piles")
    if samples is None:
        kind: AnswerKind = "undecided" if undecided else "model"
        return Finding(
            kind, answer | {"undecided": True} if undecided else answer, report, {"orders": games}, note
        )
    answer |= {"half_width_95": max(half_width(won, games) for won, _ in counts.values()), "samples": games}
    note = joined([note, sample_note(games, seed)])
    return Finding("estimate", answer, report, {"seed": seed}, note, games == samples)
