"""The hint: what to take and what to discard, in words."""

from __future__ import annotations

from dataclasses import replace
from math import inf
from typing import Any

from calcula.board.messages import Message, Plural
from calcula.ext.dingo.pulse import Pulse, Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, listed, without
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.report import Part, Table, percent
from calcula.solver.dingo.rummy.game import HAND_SIZES, is_rami
from calcula.solver.dingo.rummy.lone_race import MODEL, within
from calcula.solver.dingo.rummy.plans import RamiOdds, RamiPlan, RamiPlanner
from calcula.solver.dingo.rummy.sums import sums, sums_text, winning_discard
from calcula.solver.dingo.spec import Finding, Request

_HURRIED_TURNS = 2  # Few enough to need no time limit.


def _check(request: Request) -> None:
    size = HAND_SIZES[request.setup["variant"]]
    common.check_size(request["hand"], "hand", size, size + 1)
    for name, most in ("next_hand", size), ("stock", len(request.setup.deck) - len(request["hand"])):
        if (count := len(request[name] or ())) > most:
            message = Message(
                "{field} has {count} cards, and can have at most {most}",
                field=named(name),
                count=count,
                most=most,
            )
            raise bad_given(message, name)


def _headline(planner: RamiPlanner, plan: RamiPlan, kept: Cards) -> Message:
    if plan.best == "draw":
        first = planner.first
        if first is None or (card := winning_discard((*kept, first))) is None:
            return Message("Draw from the stock.")
        text = sums_text(without((*kept, first), [card]))
        return Message("Draw {first}, discard {card}: Rami, {sum}.", first=first, card=card, sum=text)
    card, top = next(iter(plan.discards)), planner.top
    if not is_rami(kept):
        if plan.best == "take":
            return Message("Take {top}, discard {card}.", top=top, card=card)
        return Message("Discard {card}.", card=card)
    if plan.best == "take":
        return Message("Take {top}, discard {card}: Rami, {sum}.", top=top, card=card, sum=sums_text(kept))
    return Message("Discard {card}: Rami, {sum}.", card=card, sum=sums_text(kept))


def _waiting(planner: RamiPlanner, kept: Cards, outs: Cards) -> Message:
    if not outs:
        return Message("No single card makes a Rami yet.")
    card = next((card for card in outs if card in planner.unseen), outs[0])
    cards = (*kept, card)
    return Plural(
        "You are waiting for {cards}: {sum}.",
        "You are waiting for one of {cards}. For example, {sum}.",
        count=len(outs),
        cards=listed(outs),
        sum=sums_text(without(cards, [winning_discard(cards)])),
    )


def _reasons(request: Request, planner: RamiPlanner, plan: RamiPlan) -> Part:
    if not planner.unseen and not planner.stock and not planner.weighs_risk:
        return Message("Every card has been seen: keep the hand that the most cards would complete.")
    choices: list[tuple[Message, RamiOdds]]
    if plan.draw is None:
        choices = [(Message("discard {card}", card=card), each) for card, each in plan.discards.items()]
    else:
        choices = [(Message("draw from the stock"), plan.draw)]
        if plan.discards:
            choices.append((Message("take {card}", card=planner.top), next(iter(plan.discards.values()))))
    risky = any(each.risk for _, each in choices)
    header = [Message("choice"), within(planner.turns), *[Message("helps the next player win")] * risky]
    return Table(
        header,
        [[name, request.chance(each.chance), *[percent(each.risk, 0)] * risky] for name, each in choices],
    )


def _note(planner: RamiPlanner) -> Message:
    note = MODEL
    if any(card is not None for card in planner.stock):
        note = Message("a lone player draws evenly from the cards that may come soon")
    if planner.weighs_risk:
        return Message("{model}; the next player's other cards may be any unseen ones", model=note)
    return note


def _figures(plan: RamiPlan) -> dict[str, Any]:
    answer: dict[str, Any] = {"best": plan.best}
    if plan.draw is not None:
        answer["draw"] = plan.draw.chance
        if plan.discards:
            answer["take"] = max(each.chance for each in plan.discards.values())
    if plan.best != "draw":
        answer["discard"] = next(iter(plan.discards))
        answer["discards"] = {card: each.chance for card, each in plan.discards.items()}
    return answer


def hint(request: Request) -> Finding:
    _check(request)
    planner, complete = RamiPlanner(request, request["turns"]), True
    try:
        plan = planner.plan()
    except Stopped:
        planner = RamiPlanner(replace(request, pulse=Pulse(None, inf)), min(request["turns"], _HURRIED_TURNS))
        plan, complete = planner.plan(), False
    answer, kept = _figures(plan), planner.hand
    report: list[Part]
    if plan.draw is not None and is_rami(kept):
        answer = {"best": None, "sums": sums(kept)} | {k: answer[k] for k in ("draw", "take") if k in answer}
        report = [Message("You already have a Rami: {sum}.", sum=sums_text(kept))]
    else:
        if plan.best != "draw":
            kept = without((*kept, planner.top) if plan.best == "take" else kept, [answer["discard"]])
            if planner.weighs_risk:
                answer["risks"] = {card: each.risk for card, each in plan.discards.items()}
        report = [_headline(planner, plan, kept)]
        if is_rami(kept):
            answer["sums"] = sums(kept)
        else:
            answer["waiting_for"] = outs = planner.waits_for(kept)
            if not (plan.best == "draw" and planner.first in outs):
                report += [_waiting(planner, kept, outs), _reasons(request, planner, plan)]
                if plan.best == "draw" and answer.get("take", 0) > answer["draw"] and planner.may_draw(outs):
                    report.append(Message("Only drawing can win on this turn."))
    details = {} if complete else {"turns": planner.turns}
    return Finding("model", answer, report, details, _note(planner), complete)
