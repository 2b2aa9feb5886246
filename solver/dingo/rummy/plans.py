"""How the hint weighs its choices: the lone player's race, and the risk of handing the next player a Rami."""

from __future__ import annotations

from fractions import Fraction
from math import comb
from typing import NamedTuple

from calcula.solver.dingo.cards import Card, Cards, code, mask, ordered, without
from calcula.solver.dingo.rummy.game import is_rami
from calcula.solver.dingo.rummy.lone_race import LoneRace
from calcula.solver.dingo.spec import Request

_MOST_HANDS = 10_000  # That the next player may hold. With more, too little is known to weigh a risk.
_PATIENCE = 2  # How many times the same discard is advised from the same cards.

_MISS = 0.7  # Roughly, the chance that one card does not give a rival a Rami.


class RamiOdds(NamedTuple):
    """What a play leads to."""

    chance: Fraction  # Of Rami within the turns, playing alone.
    worth: float  # The same, lessened by the chance that a rival wins before the next turn.
    risk: float  # That the next player wins at once, with the discard or with a known card of the stock.


class RamiPlan(NamedTuple):
    best: str  # `draw`, `take` or `discard`.
    draw: RamiOdds | None
    discards: dict[Card, RamiOdds]  # After taking, or from one card too many. The one to play is first.


class RamiPlanner:
    def __init__(self, request: Request, turns: int) -> None:
        self.request, self.turns = request, turns
        self.race = LoneRace(request, small=turns <= 3)
        self.hand, self.top = ordered(request["hand"]), request["top"]
        self.stock: tuple[Card | None, ...] = request["stock"] or ()
        self.next_hand: Cards | None = request["next_hand"]
        seen = self.hand, [self.top], request["dead"] or (), self.stock, self.next_hand or ()
        self.unseen = without(request.setup.deck, *seen)
        self.first = self.stock[0] if self.stock else None
        self._next_cards = self.unseen if self.first is None else (self.first,)
        self.weighs_risk = self.next_hand is not None and (
            comb(len(self.unseen), self.race.size - len(self.next_hand)) <= _MOST_HANDS
        )
        # Each rival has two cards to try before the next turn. The risk stands for the first of them.
        tries = 2 * (request.setup.players - 1) - self.weighs_risk
        self.delay = 1.0 if self.next_hand is None else _MISS**tries

    def waits_for(self, hand: Cards) -> Cards:
        outs = self.race.kernel.waits_for(mask(hand))
        return tuple([card for card in self.request.setup.deck if outs >> code(card) & 1])

    def may_draw(self, cards: Cards) -> bool:
        """Whether one of these may be the stock's next card."""
        return any(card in cards for card in self._next_cards)

    def _pool(self, drawn: int) -> Cards:
        """The cards that may be drawn in the coming turns, once so many have left the stock."""
        setup = self.request.setup
        # All the cards but the hands and the pile's top come round in turn.
        circling = len(setup.deck) - setup.players * self.race.size - 1
        reach = max(1, min(circling - drawn, (self.turns - 1) * setup.players))
        coming = self.stock[drawn : drawn + reach]
        known = tuple([card for card in coming if card is not None])
        return known if len(known) == reach else known + self.unseen

    def _risks(self, drawn: int) -> list[float]:
        """By the code of the discard."""
        offered = [card for card in self.stock[drawn : drawn + 1] if card is not None]
        if self.weighs_risk:
            known = mask(self.next_hand or ())
            hands, counts = self.race.kernel.threats(known, mask(self.unseen), mask(offered))
            return [count / (hands or 1) for count in counts]
        return [0.0] * (code("S") + 1)

    def _prospects(self, cards: Cards, pool: Cards, risks: list[float]) -> dict[Card, RamiOdds]:
        found = {}
        for card, chance in self.race.discards(cards, pool, self.turns - 1).items():
            if chance == 1 and is_rami(without(cards, [card])):
                found[card] = RamiOdds(chance, 1.0, 0.0)
            else:
                risk = risks[code(card)]
                found[card] = RamiOdds(chance, float(chance) * (1 - risk) * self.delay, risk)
        return found

    def _ranked(self, cards: Cards) -> dict[Card, RamiOdds]:
        """Best first. Of equals, the safest, then the soonest, then the one that waits for most cards."""
        pool = self._pool(0)
        prospects = self._prospects(cards, pool, self._risks(0))

        def merit(card: Card) -> tuple[float, ...]:
            kept, prospect = without(cards, [card]), prospects[card]
            outs = self.race.kernel.waits_for(mask(kept))
            soon = (outs & mask(pool)).bit_count()
            return is_rami(kept), prospect.worth, -prospect.risk, soon, outs.bit_count()

        return {card: prospects[card] for card in sorted(prospects, key=merit, reverse=True)}

    def _drawing(self) -> RamiOdds:
        if not self.stock and self.next_hand is None:
            chance = self.race.chance(self.hand, self.unseen, self.turns)
            return RamiOdds(chance, float(chance), 0.0)
        pool, risks, outcomes = self._pool(1), self._risks(1), []
        for card in self._next_cards:
            prospects = self._prospects((*self.hand, card), without(pool, [card]), risks).values()
            best = max(prospects, key=lambda prospect: (prospect.worth, -prospect.risk))
            outcomes.append(best._replace(chance=max(prospect.chance for prospect in prospects)))
        count = len(outcomes) or 1
        return RamiOdds(
            sum((outcome.chance for outcome in outcomes), Fraction()) / count,
            sum(outcome.worth for outcome in outcomes) / count,
            sum(outcome.risk for outcome in outcomes) / count,
        )

    def _takes(self, draw: RamiOdds, card: Card, take: RamiOdds) -> bool:
        kept = without((*self.hand, self.top), [card])
        if is_rami(kept):
            return True
        outs = self.waits_for(self.hand)
        if self.first in outs:
            return False
        if abs(take.worth - draw.worth) > 1e-9:
            return take.worth > draw.worth
        if abs(take.risk - draw.risk) > 1e-9:
            return take.risk < draw.risk
        return not draw.chance and len(self.waits_for(kept)) > len(outs)

    def plan(self) -> RamiPlan:
        pulse = self.request.pulse
        pulse.check()
        if len(self.hand) > self.race.size:
            ranked = self._ranked(self.hand)
            card, *_ = cards = list(ranked)
            if (repeats := self.request["repeats"] or 0) >= _PATIENCE and not is_rami(without(cards, [card])):
                card = cards[(repeats - _PATIENCE + 1) % len(cards)]
            return RamiPlan("discard", None, {card: ranked[card]} | ranked)
        pulse.stage(0, 1 if self.top is None else 0.6)
        draw = self._drawing()
        if self.top is None:
            return RamiPlan("draw", draw, {})
        pulse.stage(0.6, 1)
        ranked = self._ranked(ordered((*self.hand, self.top)))
        return RamiPlan("take" if self._takes(draw, *next(iter(ranked.items()))) else "draw", draw, ranked)
