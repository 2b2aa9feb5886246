"""Advice for a player who sees one hidden card and all the face-up ones."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from calcula.board.messages import Message, Plural
from calcula.ext.dingo.blackjack_search import PlayOuts
from calcula.ext.dingo.pulse import Stopped
from calcula.solver.dingo.blackjack import stored, three, two
from calcula.solver.dingo.blackjack.sight import Sight, added, mover_of, place
from calcula.solver.dingo.report import Part, chance, percent
from calcula.solver.dingo.sampling import half_width, sample_note
from calcula.solver.dingo.spec import Finding, Request

_BATCH = 1000  # Games played out between two looks at the pulse.
_CLOSE = 0.1  # A mix is worth telling if its rarer action is at least this likely.


def _odds(sight: Sight) -> Finding:
    """The figures of `odds`, which every hint has too."""
    call, call_if_all_in = sight.call_shares()
    answer = {"bust_if_draw": Fraction(len(sight.busting), len(sight.unseen)), "share_if_call": call}
    details = {"total": sight.total, "share_if_call_and_all_in": call_if_all_in, "stock": sight.stock}
    note = Message("the others' choices are taken to tell nothing of their hidden cards")
    return Finding("model", answer, [], details, note)


def odds(request: Request) -> Finding:
    sight = Sight(request.setup, request["seat"], request["hidden"], request["up"])
    found = _odds(sight)
    call, call_if_all_in = found.answer["share_if_call"], found.details["share_if_call_and_all_in"]
    report = [
        Message(
            "Your total is {total}, and a draw busts with a chance of {chance}.",
            total=sight.total,
            chance=chance(found.answer["bust_if_draw"]),
        ),
        Message("If all unseen cards are equally likely, a call wins {share}.", share=chance(call)),
    ]
    if call_if_all_in != call:
        report.append(
            Message("Since the others are still in, it wins {share}.", share=chance(call_if_all_in))
        )
    return replace(found, report=report)


def _mixed(calls: float) -> dict[str, object]:
    mix = {"call": round(calls, 6), "draw": round(1 - calls, 6)}
    return {"best": "call" if calls > 0.5 else "draw", "mix": mix}


def _how_close(calls: float) -> list[Part]:
    text = Message("It is close: a good player calls {chance} of the time here.", chance=percent(calls, 0))
    return [text] if _CLOSE <= calls <= 1 - _CLOSE else []


def _sampled(request: Request, sight: Sight) -> Finding:
    setup, seed = request.setup, request["seed"]
    games = PlayOuts(
        setup.players, len(setup.deck), setup["target"], sight.draws, sight.seat, place(sight.hidden), seed
    )
    won, samples = 0.0, 0
    try:
        while samples < request["samples"]:
            batch = min(_BATCH, request["samples"] - samples)
            won, samples = won + games.draw(batch), samples + batch
            request.pulse.check(samples / request["samples"])
    except Stopped:
        pass
    call, draw, margin = games.call, won / samples, half_width(won, samples)
    calls = call >= draw if call else sight.busting == sight.unseen
    text = Message(
        "Judging by how the others have played, a call wins about {call}, and a draw {draw} ± {margin}.",
        call=percent(call, 0),
        draw=percent(draw, 0),
        margin=percent(margin, 0),
    )
    note = Message(
        "the others are taken to follow a rule of thumb; {sample}", sample=sample_note(samples, seed)
    )
    details = {"call": call, "draw": draw, "half_width_95": margin, "samples": samples}
    return Finding("estimate", _mixed(float(calls)), [text], details, note, samples == request["samples"])


def _advice(request: Request, sight: Sight, model: Finding) -> Finding:
    """The choice, by the best method within reach."""
    if len(sight.actions) == 1:
        return Finding(model.kind, {"best": sight.actions[0]}, [], note=model.note)
    if request.setup.players == 3 and stored.covers(request.setup):
        calls = three.calls(sight)
        note = Message("from a strategy learnt for three players; a call's odds ignore how the others played")
        return Finding("model", _mixed(calls), _how_close(calls), note=note)
    try:
        solved = two.calls(sight, request.pulse, request.seconds) if request.setup.players == 2 else None
    except Stopped:
        return replace(_sampled(request, sight), complete=False)
    if solved is None:
        return _sampled(request, sight)
    calls, gap = solved
    note = Message("from the best play for two players; a call's odds ignore how the other played")
    return Finding("numeric", _mixed(calls), _how_close(calls), {"gap": gap}, note)


def _headline(sight: Sight, best: str, call: Fraction) -> Message:
    total = added(sight.own, sight.setup["target"])
    if best == "draw":
        if "call" not in sight.actions:
            return Message("Draw: you have {sum}, and nobody may call in the first round.", sum=total)
        if not sight.busting:
            return Message("Draw: you have {sum}, and no card can bust you.", sum=total)
        if not call:
            return Message("Draw: you have {sum}, and a call cannot win.", sum=total)
        return Message("Draw: you have {sum}, which is too little to call.", sum=total)
    if not sight.stock:
        return Message("Call: you have {sum}, and the stock is empty.", sum=total)
    if call == 1:
        return Message("Call: you have {sum}, and you are sure to win.", sum=total)
    if sight.busting == sight.unseen:
        return Message("Call: you have {sum}, and any card would bust you.", sum=total)
    return Message("Call: you have {sum}, and a draw would not do better.", sum=total)


def hint(request: Request) -> Finding:
    setup, up = request.setup, request["up"]
    sight = Sight(setup, mover_of(setup, up, request["seat"], "seat"), request["hidden"], up)
    model = _odds(sight)
    found, call = _advice(request, sight, model), model.details["share_if_call_and_all_in"]
    best = found.answer["best"]
    report: list[Part] = [_headline(sight, best, call)]
    if sight.busting and sight.stock:
        risk = Plural(
            "{count} of the {unseen} cards that you cannot see would bust you: {chance}.",
            "{count} of the {unseen} cards that you cannot see would bust you: {chance}.",
            count=len(sight.busting),
            unseen=len(sight.unseen),
            chance=request.chance(model.answer["bust_if_draw"]),
        )
        report.append(risk)
    # A sample has its own figure for a call, and two of them would puzzle a child.
    if "call" in sight.actions and (found.kind != "estimate" or request.shows_fractions):
        report.append(Message("A call's odds of winning are {share}.", share=request.chance(call)))
    return replace(
        found,
        answer={"best": best, **model.answer, **found.answer},
        report=[*report, *found.report],
        details={**model.details, **found.details},
    )
