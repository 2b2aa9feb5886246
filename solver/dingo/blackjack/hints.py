"""Advice for a player who sees one hidden card and all the face-up ones."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.blackjack.game import BUST, low_total, score
from calcula.solver.dingo.blackjack.hidden import subgame_size
from calcula.solver.dingo.blackjack.histories import Histories
from calcula.solver.dingo.cards import Cards, without
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.report import Part, chance, percent
from calcula.solver.dingo.spec import Finding, Request

_ITERATIONS = 200
_QUICK_HISTORIES = 1_000_000  # The basic deck stays under it.


def _odds(request: Request, seat: int) -> Finding:
    target, up = request.setup["target"], request["up"]
    own = (request["hidden"], *up[seat])
    rivals = [cards for other, cards in enumerate(up) if other != seat and score(cards, target) != BUST]
    unseen, mine = without(request.setup.deck, own, *up), score(own, target)
    if mine == BUST:
        raise bad_given(Message("seat {seat} is past the target, and out", seat=seat), "up")
    if not rivals:
        raise common.game_over("up")
    scores = [{card: score((card, *cards), target) for card in unseen} for cards in rivals]
    deals = [
        [own_scores[card] for own_scores, card in zip(scores, cards, strict=True)]
        for cards in permutations(unseen, len(rivals))
    ]
    if not (possible := [deal for deal in deals if BUST not in deal]):
        raise bad_given(Message("up: no hidden cards are left with which the others could still be in"), "up")

    def share(deals: Sequence[Sequence[int]]) -> Fraction:
        return Fraction(
            sum(12 // (1 + deal.count(mine)) for deal in deals if max(deal) <= mine), 12 * len(deals)
        )

    bust = Fraction(sum(low_total((*own, card)) > target for card in unseen), len(unseen))
    report: list[Part] = [
        Message(
            "Your total is {total}, and a draw busts with a chance of {chance}.",
            total=mine,
            chance=chance(bust),
        ),
        Message("If all unseen cards are equally likely, a call wins {share}.", share=chance(share(deals))),
    ]
    if len(possible) < len(deals):
        report.append(
            Message("Since the others are still in, it wins only {share}.", share=chance(share(possible)))
        )
    details = {"total": mine, "share_if_call_and_all_in": share(possible), "stock": len(unseen) - len(rivals)}
    note = Message("the others' choices are taken to tell nothing of their hidden cards")
    return Finding("model", {"bust_if_draw": bust, "share_if_call": share(deals)}, report, details, note)


def odds(request: Request) -> Finding:
    return _odds(request, request["seat"])


def _mover(request: Request) -> int:
    up: Sequence[Cards] = request["up"]
    seats = [seat for seat, cards in enumerate(up) if score(cards, request.setup["target"]) != BUST]
    if len(seats) < 2:
        raise common.game_over("up")
    counts = [len(up[seat]) for seat in seats]
    mover = seats[counts.index(min(counts))]
    if counts != sorted(counts, reverse=True) or counts[0] > counts[-1] + 1:
        raise bad_given(Message("up: players draw in turn, so list them from the one who drew first"), "up")
    if request["seat"] not in (None, mover):
        raise bad_given(Message("by the face-up cards, it is seat {seat}'s turn", seat=mover), "seat")
    return mover


def hint(request: Request) -> Finding:
    setup, up, seat = request.setup, request["up"], _mover(request)
    found = _odds(request, seat)
    call, bust = found.details["share_if_call_and_all_in"], found.answer["bust_if_draw"]

    def advised(best: str | None, headline: Message) -> Finding:
        return replace(found, answer={"best": best, **found.answer}, report=[headline, *found.report])

    if not up[seat]:
        return advised("draw", Message("Draw: nobody may call in the first round."))
    if not found.details["stock"]:
        return advised("call", Message("Call: the stock is empty."))
    opening = [cards[0] for cards in up if cards]
    if setup.players == 2 and subgame_size(setup, opening) <= _QUICK_HISTORIES:
        tree = Histories(setup, request.pulse)
        place = tree.locate(up, request["hidden"])
        (calling, drawing), gap = (
            ([1.0, 0.0], 0.0)
            if place is None
            else tree.subgame(opening).mix(request.pulse, *place, _ITERATIONS)
        )
        found = advised("call", Message("Call.")) if calling > drawing else advised("draw", Message("Draw."))
        mix = Message(
            "Best play calls {call} of the time here, and draws {draw}.",
            call=percent(round(calling, 3), 1),
            draw=percent(round(drawing, 3), 1),
        )
        return Finding(
            "numeric",
            {**found.answer, "mix": {"call": round(calling, 6), "draw": round(drawing, 6)}},
            [found.report[0], mix, *found.report[1:]],
            {**found.details, "gap": gap},
            Message(
                "the mix is from an equilibrium with a gap of {gap}; the call's odds are a model",
                gap=f"{gap:.0e}",
            ),
        )
    if call >= 1 - bust:
        return advised("call", Message("Call: it wins more often than a draw leaves you in."))
    if not call:
        return advised("draw", Message("Draw: a call cannot win."))
    return advised("draw", Message("The odds alone do not settle it."))
