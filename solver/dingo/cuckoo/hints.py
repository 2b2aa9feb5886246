"""Which pile to play on, from the top cards and whatever else is remembered."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import factorial, inf
from typing import Any

from calcula.board.messages import Message
from calcula.ext.dingo import cuckoo as kernels
from calcula.ext.dingo.pulse import Exhausted, Pulse, Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import dealt_sizes
from calcula.solver.dingo.cuckoo.answers import FAMILY, UNDECIDED, analysis
from calcula.solver.dingo.cuckoo.game import has_choices, why_it_fits
from calcula.solver.dingo.cuckoo.seat import actions_at
from calcula.solver.dingo.fields import missing
from calcula.solver.dingo.piles import DealTally, SeatPiles, unseen_cards
from calcula.solver.dingo.report import Part, Quantity, Table, percent
from calcula.solver.dingo.sampling import half_width, sample_note
from calcula.solver.dingo.spec import Finding, Request

SAMPLES, MAX_STATES = 2000, 5000
_MOST_UNSEEN = 8  # Up to this many cards, every order may be solved.
_HURRIED_SAMPLES = 100  # Played even when there is no time.
# Work is counted in turns played.
_PLAYOUT_WORK, _SAMPLE_WORK, _EVERY_ORDER_WORK = 3_000_000, 200_000, 6_000_000
_NO_LIMIT = 2**62


class _PileAdvisor:
    """One hint in the making. `complete` falls once the pulse has stopped any part of it."""

    def __init__(self, request: Request) -> None:
        self.request, self.mover, self.complete = request, request["to_move"], True
        self.piles, name = _visible_piles(request)
        self.actions = actions_at(request.setup, self.piles, self.mover, name)
        self.unseen = unseen_cards(request, self.piles, name)
        self.choosing, seconds = has_choices(request.setup), request.seconds or 0
        asked_for_more = request["samples"] > SAMPLES or request["max_states"] > MAX_STATES
        self.effort = _NO_LIMIT if asked_for_more else 3 * seconds if seconds > 1 else 1

    def tally(self, kernel: kernels.Cuckoo, samples: int | None, work: int) -> DealTally | None:
        """A sample ends once the work is spent. None stands for an empty one, or for orders left out."""
        kernel.work_left = int(min(work * self.effort, _NO_LIMIT))
        try:
            tally = FAMILY.tally(kernel, self.piles, self.unseen, self.mover, samples, self.request["seed"])
        except Stopped as stop:
            self.complete &= isinstance(stop, Exhausted)
            return None
        self.complete &= samples in (None, tally.games) or kernel.work_left < 0
        return tally

    def rates(self, tally: DealTally, first_bit: int = 0) -> dict[Any, Fraction]:
        bits = [action if self.choosing and action != "pass" else self.mover for action in self.actions]
        counts = [tally.having(first_bit + bit) for bit in bits]
        return {
            action: Fraction(count, tally.games) for action, count in zip(self.actions, counts, strict=True)
        }

    def play_out(self) -> DealTally:
        """Games among sensible players."""
        request, rules = self.request, (self.request.setup.players, self.request["placed"])

        def sample(pulse: Pulse, samples: int) -> DealTally | None:
            if self.choosing:
                return self.tally(kernels.Playouts(pulse, *rules, request["seed"]), samples, _PLAYOUT_WORK)
            return self.tally(kernels.Cuckoo(pulse, *rules), samples, _PLAYOUT_WORK)

        tally, least = sample(request.pulse, request["samples"]), min(request["samples"], _HURRIED_SAMPLES)
        if tally is None or tally.games < least:
            tally = sample(Pulse(None, inf), least)
        assert tally is not None
        return tally

    def force(self) -> tuple[DealTally | None, bool]:
        """Games solved with open piles, and whether they are every order of the unseen cards."""
        orders = factorial(len(self.unseen)) // (2 if {"C", "S"} <= {*self.unseen} else 1)
        kernel, few = analysis(self.request, True), len(self.unseen) <= _MOST_UNSEEN
        if not (few or self.choosing):
            return None, False
        # A small sample tells whether there is time for every order.
        sample = self.tally(kernel, min(orders, self.request["samples"]), _SAMPLE_WORK)
        if sample is None or not few or not self.complete:
            return sample, False
        each = (min(_SAMPLE_WORK * self.effort, _NO_LIMIT) - kernel.work_left) / sample.games
        if each * orders > _EVERY_ORDER_WORK * self.effort:
            return sample, False
        every = self.tally(kernel, None, _EVERY_ORDER_WORK)
        return (sample, False) if every is None else (every, True)

    def advice(self, action: Any) -> Message:
        card, *under = self.piles[self.mover]
        assert card is not None
        if action == "pass":
            if self.request["placed"] or not under:
                return Message("{card} fits no pile: the turn is over.", card=card)
            return Message("{card} fits no pile: bring your bottom card to the top.", card=card)
        top = self.piles[action][0]
        assert top is not None
        return Message(
            "Put {card} on player {player}'s {top}: {reason}.",
            card=card,
            player=action + 1,
            top=top,
            reason=why_it_fits(card, top),
        )

    def report(self, ranking: Sequence[Any], chances: dict[Any, Quantity]) -> list[Part]:
        shown, headline = self.request.chance, self.advice(ranking[0])
        if len(ranking) == 1:
            return [
                headline,
                Message("Your chance of winning is {chance}.", chance=shown(chances[ranking[0]])),
            ]
        rows = [[seat + 1, self.piles[seat][0], shown(chances[seat])] for seat in ranking]
        return [headline, Table([Message("player"), Message("top card"), Message("chance of winning")], rows)]

    def note(self, samples: int | None, margin: float) -> Message:
        request = self.request
        model = Message("the unseen cards may be in any order")
        if request["piles"] is None and request["sizes"] is None:
            model = Message("the piles are as large as when dealt, with their cards in any order")
        if samples is None:
            return model
        if self.choosing:
            model = Message("{first}, and everyone plays sensibly", first=model)
        return Message(
            "{model}; give or take {margin}, {sample}",
            model=model,
            margin=percent(margin, 0),
            sample=sample_note(samples, request["seed"]),
        )


def _visible_piles(request: Request) -> tuple[SeatPiles, str]:
    """The piles, and the given that tells their sizes."""
    common.check_absent(request.given, "piles", "tops", "sizes")
    setup, tops = request.setup, request["tops"]
    if request["piles"] is not None:
        return request["piles"], "piles"
    if tops is None:
        raise missing("tops")
    sizes = request["sizes"] or dealt_sizes(len(setup.deck), setup.players)
    return [[top, *[None] * size][:size] for top, size in zip(tops, sizes, strict=True)], "sizes"


def hint(request: Request) -> Finding:
    advisor = _PileAdvisor(request)
    played = advisor.play_out()
    solved, every_order = advisor.force() if advisor.complete else (None, False)
    if not advisor.choosing and not every_order:
        solved = played  # Where nobody chooses, to win is to force a win.
    sampled, samples = advisor.rates(played), played.games
    chances: dict[Any, Quantity] = {action: float(rate) for action, rate in sampled.items()}
    answer: dict[str, Any] = {"piles": [action for action in advisor.actions if action != "pass"]}
    details, sure = {"seed": request["seed"]}, set()
    if solved is not None:
        forced, left_open = advisor.rates(solved), advisor.rates(solved, UNDECIDED)
        for key, rates in {"forces_win": forced, "left_open": left_open}.items():
            answer[key] = {action: rate if every_order else float(rate) for action, rate in rates.items()}
        if every_order:
            details["orders"] = solved.games
            sure = {action for action, rate in forced.items() if rate == 1 or not advisor.choosing}
            chances |= {action: forced[action] for action in sure}
            answer |= {"undecided": True} if any(left_open.values()) else {}
        else:
            width = max(half_width(float(rate) * solved.games, solved.games) for rate in forced.values())
            answer |= {"half_width_95": width, "samples": solved.games}
    # Between equals, load the player who is nearest to winning.
    sizes = {seat: len(pile) for seat, pile in enumerate(advisor.piles)}
    ranking = sorted(chances, key=lambda a: (-chances[a], a not in sure, -sampled[a], sizes.get(a)))
    answer |= {"best": ranking[0], "wins": chances}
    report = advisor.report(ranking, chances)
    if len(sure) == len(ranking):
        return Finding("model", answer, report, details, advisor.note(None, 0), advisor.complete)
    margin = max(half_width(float(rate) * samples, samples) for rate in sampled.values())
    answer["wins"] = {action: float(chance) for action, chance in chances.items()}
    answer |= {"wins_half_width_95": margin, "wins_samples": samples}
    return Finding("estimate", answer, report, details, advisor.note(samples, margin), advisor.complete)
