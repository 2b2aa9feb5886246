"""Which card to play, from one's own hand and whatever is known of the cards played."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from typing import Any

from calcula.board.messages import Message, joined
from calcula.ext.dingo import countdown_playouts
from calcula.ext.dingo.countdown import Countdown
from calcula.ext.dingo.pulse import Exhausted, Stopped
from calcula.solver.dingo.cards import code, listed, mask, ordered
from calcula.solver.dingo.countdown.answers import default_samples, solve, splits, winning_cards, wins_of
from calcula.solver.dingo.countdown.game import (
    CardPlay,
    calculine_values,
    card_and_value,
    play_name,
    plays,
    subtraction,
)
from calcula.solver.dingo.countdown.hidden import OtherHands
from calcula.solver.dingo.report import Part, Quantity, Table, percent
from calcula.solver.dingo.sampling import half_width, sample_note
from calcula.solver.dingo.spec import Finding, Request

_SAMPLES, _BATCH = 1000, 100  # Layouts. The first batch is played even when there is no time.
_ROUNDS = 3  # Playouts of each layout.
_STEPS = 1_500_000  # Of the exact search, by default.
_STEPS_A_SECOND = 4_000_000  # When the user allows more than one.
_SIDE_SHARE = 5  # A search that the advice can do without gets a fifth of the steps.
_MOST_ROWS = 5


def _moves(legal: Sequence[CardPlay], count: int) -> list[tuple[int, int]]:
    """As the kernels take them: each card, and the count that it leaves."""
    return [(code(card), count - value) for card, value in map(card_and_value, legal)]


def _key(play: CardPlay) -> str:
    return str(play) if isinstance(play, int) else f"C={play[1]}"


def _forced_figures(forced: Mapping[CardPlay, Quantity], samples: int | None) -> dict[str, Any]:
    """C is listed once, at the value that forces the most wins."""
    ranking = sorted(forced, key=forced.__getitem__, reverse=True)
    wild = [play for play in ranking if not isinstance(play, int)]
    rates = {_key(play): forced[play] for play in ranking if play not in wild[1:]}
    if samples is None:
        return {"forces_win": rates}
    width = max(half_width(float(rate) * samples, samples) for rate in rates.values())
    return {"forces_win": rates, "half_width_95": width, "samples": samples}


class _Advisor:
    """One hint in the making. `complete` falls once the pulse has stopped any part of it."""

    def __init__(self, request: Request) -> None:
        self.request, self.hidden, self.complete = request, OtherHands(request), True
        self.count, self.values = self.hidden.count, calculine_values(request.setup)
        self.legal = plays(request.setup, request["hand"], self.count)
        self.moves, self.samples = _moves(self.legal, self.count), request["samples"] or _SAMPLES
        self.finishing = [play for play in self.legal if card_and_value(play)[1] == self.count]
        self.partly_forced: dict[str, Any] = {}
        seconds = request.seconds or 0
        self.steps = int(min(seconds, 10**6) * _STEPS_A_SECOND) if seconds > 1 else _STEPS
        self.steps *= max(1, self.samples // _SAMPLES)

    def solver(self) -> Countdown:
        table_bits = 22 if self.steps > _STEPS else 18 if len(self.hidden.unseen) > 11 else 16
        setup, low, high = self.request.setup, self.values[0], self.values[-1]
        return Countdown(self.request.pulse, setup.players, low, high, table_bits, self.steps, False)

    def note_stop(self, stop: Stopped) -> None:
        self.complete &= isinstance(stop, Exhausted)

    def opening(self, best: CardPlay) -> list[Part]:
        line = subtraction(self.count, best)
        if best in self.finishing:
            return [Message("Play {card}: {sum}, and you win!", card=play_name(best), sum=line)]
        cards = ordered({card_and_value(play)[0] for play in self.legal})
        choice = Message("These cards can be played: {cards}.", cards=listed(cards))
        headline = Message("Play {card}: {sum}.", card=play_name(best), sum=line)
        return [headline, choice if len(cards) > 1 else Message("No other card can be played.")]

    def play_out(self) -> tuple[int, dict[CardPlay, float]]:
        """The layouts sampled, and how often each play wins them among sensible players."""
        seed, low, high = self.request["seed"], self.values[0], self.values[-1]
        layouts, done, wins = self.hidden.layouts(seed), 0, [0] * len(self.legal)
        while True:
            batch = [*islice(layouts, min(_BATCH, self.samples - done))]
            more = countdown_playouts.wins(batch, self.moves, low, high, _ROUNDS, seed + done * _ROUNDS)
            done, wins = done + len(batch), [*map(sum, zip(wins, more, strict=True))]
            if done == self.samples:
                break
            try:
                self.request.pulse.check(done / self.samples)
            except Stopped as stop:
                self.note_stop(stop)
                break
        return done, {play: won / (done * _ROUNDS) for play, won in zip(self.legal, wins, strict=True)}

    def force(self) -> tuple[int, Mapping[CardPlay, Quantity]]:
        """The layouts solved with open hands, and how often each play forces a win: in fractions, if all."""
        request, hidden, solver = self.request, self.hidden, self.solver()
        enough = self.steps if request.setup.players == 2 else self.steps // _SIDE_SHARE
        verdict = lru_cache(_SAMPLES)(lambda layout: solver.forces_win(layout, self.moves))
        done, wins = 0, Counter[CardPlay]()
        try:
            if request.setup.players > 2:
                solver.steps_left = 2 * enough  # One layout that takes so long means that none is cheap.
            start = solver.steps_left
            for layout in islice(hidden.layouts(request["seed"]), self.samples):
                wins.update(play for play, won in zip(self.legal, verdict(layout), strict=True) if won)
                done += 1
                if not done % _BATCH:
                    request.pulse.check()
                if start - solver.steps_left > enough:
                    break
        except Stopped as stop:  # Leaving the hard layout out would bias the sample, so it ranks nothing.
            self.note_stop(stop)
            proven = {play: wins[play] / (done + 1) for play in self.legal}
            self.partly_forced = _forced_figures(proven, done + 1) | {"layouts_left_open": 1}
            return 0, {}
        layouts, each = splits(hidden.sizes), (start - solver.steps_left) / verdict.cache_info().misses
        few = layouts <= max(self.samples, default_samples(len(request["hand"]) + len(hidden.unseen)))
        if hidden.known and not hidden.floors and few and each * layouts < 2 * self.steps:
            hands, solver.steps_left = [request["hand"], *[()] * len(hidden.sizes)], 2 * self.steps
            try:
                _, counts = solve(
                    request, hands, self.count, 0, True, hidden.unseen, [0, *hidden.sizes], None, solver
                )
                return layouts, {play: Fraction(wins_of(play, counts), layouts) for play in self.legal}
            except Stopped as stop:
                self.note_stop(stop)
        return done, {play: wins[play] / done for play in self.legal}

    def estimate(self, solved: int = 0, forced: Mapping[CardPlay, Quantity] | None = None) -> Finding:
        """Ranks the plays by playouts, unless what they are proven to force says more."""
        request, hidden = self.request, self.hidden
        samples, played = self.play_out()
        if forced is None and self.complete:
            solved, forced = self.force()
        forced = forced or {}
        exact = any(isinstance(rate, Fraction) for rate in forced.values())
        perfect = request.setup.players == 2 and solved == samples  # One opponent can work out your hand.
        chances: Mapping[CardPlay, Quantity] = forced if perfect else played
        if exact:
            chances = {play: 1.0 if forced[play] == 1 else chances[play] for play in self.legal}
        ranking = sorted(
            self.legal,
            key=lambda play: (play in self.finishing, chances[play], forced.get(play, 0), played[play]),
            reverse=True,
        )
        wild = [play for play in ranking if not isinstance(play, int)]
        ranking = [play for play in ranking if play not in wild[1:]]
        margin = max(half_width(float(chances[play]) * samples, samples) for play in ranking)
        answer: dict[str, Any] = {
            "best": ranking[0],
            "wins": {_key(play): chances[play] for play in ranking},
            "wins_half_width_95": margin,
            "wins_samples": samples,
        }
        details = {"count": self.count, "seed": request["seed"]}
        answer |= self.partly_forced
        if forced:
            answer |= _forced_figures(forced, None if exact else solved)
        if exact:
            details["layouts"] = solved
        report = self.opening(ranking[0])
        if not self.finishing:
            rows = [
                [play_name(play), subtraction(self.count, play), request.chance(chances[play])]
                for play in ranking[:_MOST_ROWS]
            ]
            report.append(
                Table([Message("card"), Message("subtraction"), Message("chance of winning")], rows)
            )
        notes = [
            Message("the hidden cards are dealt at random"),
            Message("everyone then plays perfectly") if perfect else Message("everyone then plays sensibly"),
        ]
        if not hidden.known:
            notes[0] = Message("the cards already played are guessed from the count")
        if not hidden.fits:
            notes[0] = Message("the others may hold any card that you have not named")
        note = Message(
            "{model}; give or take {margin}, {sample}",
            model=joined(notes),
            margin=percent(margin, 0),
            sample=sample_note(samples, request["seed"]),
        )
        return Finding("estimate", answer, report, details, note, self.complete)

    def duel(self) -> Finding:
        """With two players, the other hand is all that is neither here nor played."""
        solver, hands = self.solver(), [mask(self.request["hand"]), mask(self.hidden.unseen)]
        proven = dict.fromkeys(self.finishing, True)
        try:  # The largest cards come first: they end the game soonest, and so are the quickest to prove.
            for play, move in zip(self.legal, self.moves, strict=True):
                (proven[play],) = solver.forces_win(hands, [move])
        except Stopped as stop:
            self.note_stop(stop)
        winning = [play for play in self.legal if proven.get(play)]
        untried = [play for play in self.legal if play not in proven]
        found = winning_cards(self.legal, winning, self.count)
        answer = {**found.answer, "left_open": untried} if untried else found.answer
        if untried and not winning:
            self.legal, self.moves = untried, _moves(untried, self.count)
            guess = self.estimate(forced={})
            return replace(
                guess, answer={**guess.answer, **answer}, details={**found.details, **guess.details}
            )
        best = (self.finishing or winning)[0] if winning else self.hardest_to_punish(solver, hands)
        report = self.opening(best)
        if not winning:
            report.append(Message("The other player can force a win, but this leaves room for a mistake."))
        elif not self.finishing:
            report += found.report
        found = replace(found, answer={"best": best, **answer}, report=report, complete=self.complete)
        if untried:
            return replace(
                found, kind="model", note=Message("this play is sure to win, but others may win too")
            )
        return found

    def hardest_to_punish(self, solver: Countdown, hands: Sequence[int]) -> CardPlay:
        """Of plays that all lose, the one that leaves the smallest share of winning replies."""

        def winning_replies(play: CardPlay) -> Fraction:
            ((card, left),) = _moves([play], self.count)
            replies = _moves(plays(self.request.setup, self.hidden.unseen, left), left)
            return Fraction(
                sum(solver.forces_win([hands[0] ^ 1 << card, hands[1]], replies, 1)), len(replies)
            )

        solver.steps_left = min(solver.steps_left, self.steps // _SIDE_SHARE)
        try:
            return min(self.legal, key=winning_replies)
        except Stopped as stop:
            self.note_stop(stop)
        _, played = self.play_out()
        return max(self.legal, key=played.__getitem__)


def hint(request: Request) -> Finding:
    advisor = _Advisor(request)
    if not advisor.legal:
        report = [Message("No card can be taken from {count}: you drop out.", count=advisor.count)]
        return Finding("exact", {"best": None, "cards": []}, report, {"count": advisor.count})
    return advisor.duel() if request.setup.players == 2 and advisor.hidden.known else advisor.estimate()
