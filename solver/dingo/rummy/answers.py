"""The census of hands, the race of a lone player, and the open deal."""

from __future__ import annotations

from fractions import Fraction
from math import comb, perm

from calcula.board.messages import Message
from calcula.ext.dingo import rummy as kernels
from calcula.ext.dingo.pulse import Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Card, Cards, code, mask, ordered, without
from calcula.solver.dingo.fields import bad_option, missing
from calcula.solver.dingo.report import Part, Table, chance, large
from calcula.solver.dingo.rummy.game import HAND_SIZES, Rummy, is_rami
from calcula.solver.dingo.spec import Finding, Request

_MODEL = Message("a lone player draws evenly from the unseen cards, and discards never return")
_STEPS = 500_000_000  # Of the open deal, at one depth.
_SURE_AFTER = 20  # A race over at most this many unseen cards is cut short by sure wins, and always fits.


def _hand_size(request: Request) -> int:
    return HAND_SIZES[request.setup["variant"]]


def _kernel(request: Request) -> kernels.Rummy:
    return kernels.Rummy(request.pulse, request.setup["max_card"] + 1, _hand_size(request))


def census(request: Request) -> Finding:
    ramis, hands = _kernel(request).all_wins(0), comb(len(request.setup.deck), _hand_size(request))
    headline = Message(
        "{ramis} of the {hands} hands are a Rami: {chance}.",
        ramis=large(ramis),
        hands=large(hands),
        chance=chance(Fraction(ramis, hands)),
    )
    return Finding("exact", {"rami_hands": ramis, "hands": hands}, [headline])


class _Race:
    """The race from a request's hand."""

    def __init__(self, request: Request) -> None:
        self.request, self.kernel = request, _kernel(request)
        self.unseen = without(request.setup.deck, request["hand"], [request["top"]], request["dead"] or ())
        size, unseen = _hand_size(request), len(self.unseen)
        if unseen > _SURE_AFTER:  # The last turn is never stored.
            request.within_limit(
                sum(comb(unseen, j) * comb(size + j, j) for j in range(request["turns"] - 1))
            )

    def chance(self, hand: Cards, turns: int) -> Fraction:
        turns = min(turns, len(self.unseen))
        return Fraction(self.kernel.wins(mask(hand), mask(self.unseen), turns), perm(len(self.unseen), turns))

    def discards(self, cards: Cards) -> dict[Card, Fraction]:
        """The chance after each discard of this turn, best first; of equals, the one that wins soonest."""
        hands = {card: without(cards, [card]) for card in ordered(cards)}
        curves: dict[Card, list[Fraction]] = {card: [] for card in hands}
        for turns in range(self.request["turns"]):
            for index, (card, hand) in enumerate(hands.items()):
                self.request.pulse.check(index / len(hands) * (turns + 1 == self.request["turns"]))
                curves[card].append(self.chance(hand, turns))
        best = sorted(hands, key=lambda card: (curves[card][-1], curves[card]), reverse=True)
        return {card: curves[card][-1] for card in best}


def _within(request: Request) -> Message:
    return Message("Rami within {turns} turn(s)", turns=request["turns"])


def _race_of_all_hands(request: Request) -> Finding:
    if request["top"] is not None or request["dead"] is not None:
        raise missing("hand")
    size, unseen = _hand_size(request), len(request.setup.deck) - _hand_size(request)
    turns, hands = min(request["turns"], unseen), comb(len(request.setup.deck), size)
    request.within_limit(hands * sum(comb(unseen, j) for j in range(turns - 1)))
    probability = Fraction(_kernel(request).all_wins(turns), hands * perm(unseen, turns))
    headline = Message("{goal}, over all hands: {chance}.", goal=_within(request), chance=chance(probability))
    return Finding("model", {"probability": probability}, [headline], note=_MODEL)


def _first_half(request: Request) -> tuple[dict[str, Fraction], dict[Card, Fraction], Table]:
    """The chances on drawing and on taking, those of each discard after taking, and a table of the former."""
    race, hand, top = _Race(request), request["hand"], request["top"]
    discards = race.discards((*hand, top)) if top is not None and request["turns"] else {}
    values = {"draw": race.chance(hand, request["turns"])}
    rows = [[Message("draw from the stock"), chance(values["draw"])]]
    if discards:
        values["take"] = max(discards.values())
        rows.append([Message("take {card}", card=top), chance(values["take"])])
    return values, discards, Table([Message("choice"), _within(request)], rows)


def race(request: Request) -> Finding:
    if request["hand"] is None:
        return _race_of_all_hands(request)
    common.check_size(request["hand"], "hand", _hand_size(request))
    values, _, table = _first_half(request)
    headline = Message("{goal}: {chance}.", goal=_within(request), chance=chance(max(values.values())))
    return Finding("model", values, [headline, table], note=_MODEL)


def _discard_table(request: Request, discards: dict[Card, Fraction]) -> Table:
    return Table([Message("discard"), _within(request)], [[card, chance(p)] for card, p in discards.items()])


def hint(request: Request) -> Finding:
    hand, size = request["hand"], _hand_size(request)
    common.check_size(hand, "hand", size, size + 1)
    if len(hand) > size:
        discards = _Race(request).discards(hand)
        card = next(iter(discards))
        report: list[Part] = [Message("Discard {card}.", card=card), _discard_table(request, discards)]
        return Finding("model", {"discard": card, "discards": discards}, report, note=_MODEL)
    values, discards, table = _first_half(request)
    if is_rami(hand):
        return Finding("model", {"best": None, **values}, [Message("You already have a Rami.")], note=_MODEL)
    if not discards or values["take"] < values["draw"] or not values["take"]:
        report = [Message("Draw from the stock, then ask again with the new card in your hand."), table]
        return Finding("model", {"best": "draw", **values}, report, note=_MODEL)
    card = next(iter(discards))
    headline = Message("Take {top}, and discard {card}.", top=request["top"], card=card)
    answer = {"best": "take", **values, "discard": card, "discards": discards}
    return Finding("model", answer, [headline, table, _discard_table(request, discards)], note=_MODEL)


def open_deal(request: Request) -> Finding:
    if request.setup.players != 2:
        raise bad_option(Message("{question} is for two players", question="open_deal"), "players")
    common.check_whole(request["deck"], request.setup.deck, "deck")
    start, kernel = Rummy(request.setup).dealt(request["deck"]), _kernel(request)
    hands, cards = [*map(mask, start.hands)], [*map(code, start.pile + start.stock)]
    winners, searched, complete = start.winners(), 0, True
    try:
        while winners is None and searched < request["horizon"]:
            request.pulse.check(3.0 ** (searched - request["horizon"]))
            if kernel.forced_within(hands, cards, searched + 1, _STEPS):
                winners = (searched % 2,)
            searched += 1
    except Stopped:
        complete = False
    if winners is None:
        headline = Message("Nobody can force Rami within {turns} turn(s).", turns=searched)
        answer = {"winner": None, "turns": None, "undecided": True}
        return Finding("undecided", answer, [headline], {"searched": searched}, complete=complete)
    headline = Message("Seat {seat} forces Rami in {turns} turn(s), in all.", seat=winners[0], turns=searched)
    return Finding("exact", {"winner": winners[0], "turns": searched}, [headline])
