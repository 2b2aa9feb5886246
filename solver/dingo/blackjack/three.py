"""Three players with hidden cards: the stored strategy, and how much a best response gains against it."""

from __future__ import annotations

from functools import cache
from statistics import fmean

from calcula.board.messages import Message
from calcula.ext.dingo.blackjack_three import Responder, Strategy
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.blackjack import stored
from calcula.solver.dingo.blackjack.sight import Sight, place
from calcula.solver.dingo.fields import bad_given, bad_option
from calcula.solver.dingo.french import named
from calcula.solver.dingo.report import Part, by_seat, decimal, percent
from calcula.solver.dingo.spec import Finding, Request

FILE = "three.bin"
# The file has a weight for each cell of each tile, in this order.
TILES = [
    names.split()
    for names in (
        "draws rivals share share_after",
        "draws rivals share safe unseen",
        "draws ahead1 ahead2 safe",
        "draws score shown1 shown2",
        "draws hidden shown share",
        "hidden shown shown1 shown2",
        "draws score earlier1 last1",
        "draws score earlier2 last2",
        "draws ahead1 possible1 share_after",
        "draws ahead2 possible2 share_after",
        "draws shown shown1 shown2",
        "draws share earlier1 earlier2",
        "draws share last1 last2",
    )
]


@cache
def _strategy() -> Strategy:
    return Strategy(stored.CARDS, stored.TARGET, TILES, stored.read(FILE))


def calls(sight: Sight) -> float:
    """How often the stored strategy calls."""
    return _strategy().calls(sight.draws, sight.seat, place(sight.hidden))


def judged(responder: Responder, cards: int, pulse: Pulse) -> tuple[list[float], list[float]]:
    """Each seat's share when all follow the strategy, and when it alone responds best instead."""
    walks = [(responding, seat) for responding in (False, True) for seat in range(3)]
    shares = []
    for index, (responding, seat) in enumerate(walks):
        pulse.stage(index / len(walks), (index + 1) / len(walks))
        by_card = []
        for hidden in range(cards):
            pulse.check(hidden / cards)
            by_card.append(responder.share(seat, hidden, responding))
        shares.append(fmean(by_card))
    return shares[:3], shares[3:]


def exploitability(request: Request) -> Finding:
    setup, threshold, cards = request.setup, request["threshold"], len(request.setup.deck)
    if setup.players != 3:
        raise bad_option(Message("this question is for 3 players: with 2, ask equilibrium"), "players")
    for name, most in (("max_card", stored.MAX_CARD), ("target", stored.TARGET)):
        if setup[name] > most:
            message = Message(
                "{field} must be at most {most} for this question", field=named(name), most=most
            )
            raise bad_option(message, name)
    if threshold is None and not stored.covers(setup):
        message = Message(
            "the stored strategy is for the basic deck: give a {field}", field=named("threshold")
        )
        raise bad_given(message, "threshold")
    strategy = _strategy() if threshold is None else Strategy(cards, setup["target"], [])
    responder = Responder(request.pulse, strategy, request["strategy"] == "best", threshold)
    shares, responses = judged(responder, cards, request.pulse)
    gains = [max(response - share, 0) for share, response in zip(shares, responses, strict=True)]
    report: list[Part] = [
        Message(
            "By playing differently, one player can gain at most {gain} of a win per game.",
            gain=percent(max(gains), 3),
        ),
        by_seat(
            (Message("share of the win"), [percent(share, 3) for share in shares]),
            (Message("with a best response"), [percent(share, 3) for share in responses]),
            (Message("points gained"), [decimal(100 * gain, 3) for gain in gains]),
        ),
    ]
    answer = {"exploitability": max(gains), "gain": gains, "share": shares, "best_response": responses}
    note = Message("every deal, in floating point; two players who work together could gain more")
    return Finding("numeric", answer, report, {"turns": responder.turns}, note)
