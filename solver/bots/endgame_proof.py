"""Decides what to prove next about an endgame, so that a search cut short has proved what matters most."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from calcula.ext.bots.endgame_solver import FULL_WIDTH, UNBOUNDED, EndgameSolver
from calcula.solver.bots.actions import Action
from calcula.solver.bots.turn import Decision

# How many moves of a position each of the guesses may try.
_WIDTHS = (1, 4, 16)


class _HaltedError(Exception):
    """The budget has run out."""


@dataclass(slots=True, eq=False)
class Verdict:
    """What is known of one action: its margin is proved to lie from `low` to `high`.

    The `line` starts with it, and was last found to end the game with a margin of `guess`.
    """

    action: Action
    guess: int
    line: list[Action] = field(default_factory=list)
    line_is_best: bool = False
    low: int = -UNBOUNDED
    high: int = UNBOUNDED

    @property
    def margin(self) -> int:
        return max(self.low, min(self.guess, self.high))

    @property
    def variation(self) -> list[Action]:
        """A line that a proof has overtaken is not shown."""
        return self.line if self.line and self.guess == self.margin else [self.action]


class Proof:
    """The `n` best actions and those `asked` about. Margins count only the points to come."""

    def __init__(self, decision: Decision, n: int, asked: Sequence[Action]) -> None:
        self._decision, self._n = decision, n
        self._solver = EndgameSolver(decision.situation)
        scores = decision.position.scores
        self._level = scores[1] - scores[0] if decision.knows_totals else None  # The margin that draws.
        self._ceiling = UNBOUNDED  # No action is worth more.
        self._verdicts: dict[Action, Verdict] = {}
        self._field: list[Verdict] = []
        self.asked = [self._verdict(action) for action in asked]
        self.complete = False
        with suppress(_HaltedError):
            self._prove()

    @property
    def best(self) -> list[Verdict]:
        """In order. Empty if the budget allowed not even a guess."""
        return sorted(self._field, key=self._standing, reverse=True)[: self._n]

    def result(self, margin: int) -> float | None:
        """1 for a margin that wins, 0.5 for one that draws, and 0; None without totals."""
        if self._level is None:
            return None
        return 0.5 if margin == self._level else float(margin > self._level)

    def is_decided(self, verdict: Verdict) -> bool:
        return self._level is not None and self.result(verdict.low) == self.result(verdict.high)

    @property
    def outcome(self) -> float | None:
        """The result of best play, once it is proved."""
        result = self.result(self._floor)
        return result if result == self.result(self._ceiling) else None

    @property
    def _floor(self) -> int:
        return max([verdict.low for verdict in self._field], default=-UNBOUNDED)

    def _standing(self, verdict: Verdict) -> tuple[float, ...]:
        # Of two actions that seem to give the same result, the one that is proved to comes first.
        margins = (verdict.margin, verdict.low, verdict.high) if self._decision.objective == "win" else ()
        return *[self.result(margin) or 0 for margin in margins], verdict.margin, verdict.low

    def _prove(self) -> None:
        for width in _WIDTHS:
            self._guess(width)
        if self._level is not None:
            self._prove_outcomes(self._level - 1, self._level + 1)
        self._prove_best_margin()
        for verdict in [*self.asked, *self.best]:
            self._settle(verdict)
        if self._n > 1:
            self._prove_ranking()
        self.complete = True

    def _guess(self, width: int) -> None:
        ranked = self._rank([], -UNBOUNDED, UNBOUNDED, width, self._n)
        self._stop_if_halted()
        for verdict in self.asked:
            self._follow(verdict, width)
        self._field = [self._verdict(action) for _, action in ranked]
        for verdict, (margin, _) in zip(self._field, ranked, strict=True):
            if verdict.guess != margin:
                verdict.guess, verdict.line = margin, []
        for verdict in self._field:
            self._follow(verdict, width)

    def _prove_outcomes(self, losing: int, winning: int) -> None:
        self._bound(self.best[0], losing, winning)
        if self.outcome is None:
            self._improve(max(losing, self._floor), winning)
            if not (leader := self.best[0]).line:
                self._follow(leader, _WIDTHS[-1])
        for verdict in [*self.asked, *self.best]:
            self._bound(verdict, losing, winning)

    def _prove_best_margin(self) -> None:
        # A good margin in hand lets the search dismiss the other actions quickly.
        while not (leader := self.best[0]).line_is_best:
            self._settle(leader)
        self._improve(self._floor, self._ceiling)
        self._settle(self.best[0])

    def _prove_ranking(self) -> None:
        lows = sorted([verdict.low for verdict in self._field], reverse=True)
        alpha = lows[self._n - 1] if len(lows) >= self._n else -UNBOUNDED
        ranked = self._rank([], alpha, UNBOUNDED, FULL_WIDTH, self._n)
        for margin, action in ranked:
            self._enter(action, margin, margin)
        self._stop_if_halted()
        for verdict in self._field:  # What is not ranked is no better than the last that is.
            if verdict.low < verdict.high:
                verdict.high = min(verdict.high, ranked[-1][0] if len(ranked) == self._n else alpha)
        for verdict in self.best:
            self._settle(verdict)

    def _improve(self, alpha: int, beta: int) -> None:
        """Looks among all actions for the best above `alpha`, or for any that reaches `beta`."""
        if alpha >= beta:
            return
        for margin, action in self._rank([], alpha, beta):
            self._enter(action, margin, margin if margin < beta else self._ceiling)
            alpha = margin
        self._stop_if_halted()
        if alpha < beta:
            self._ceiling = min(self._ceiling, alpha)
            for verdict in self._verdicts.values():
                verdict.high = min(verdict.high, alpha)

    def _bound(self, verdict: Verdict, alpha: int, beta: int) -> None:
        """Proves the action's margin, or that it is at most `alpha`, or at least `beta`."""
        alpha, beta, score = max(alpha, verdict.low), min(beta, verdict.high), verdict.action.score
        if alpha >= beta:
            return
        replies = self._rank([verdict.action], score - beta, score - alpha)
        self._stop_if_halted()
        margin = score - replies[0][0] if replies else beta
        if margin > alpha:
            verdict.low = margin
        if margin < beta:
            verdict.high = margin

    def _settle(self, verdict: Verdict) -> None:
        """Proves the action's margin, and finds the best play that follows."""
        if not verdict.line_is_best:
            self._bound(verdict, verdict.margin - 1, verdict.margin + 1)  # The guess is usually right.
            self._bound(verdict, -UNBOUNDED, UNBOUNDED)
            self._follow(verdict, FULL_WIDTH)

    def _follow(self, verdict: Verdict, width: int) -> None:
        """Plays on to the end of the game. At full width, the action's margin must be proved."""
        line = [verdict.action]
        while not self._solver.is_over(list(line)):
            window = -UNBOUNDED, UNBOUNDED
            if width == FULL_WIDTH:  # Any action that attains the known value is as good as the best.
                value = (verdict.low - _margin_of(line)) * (-1) ** len(line)
                window = value - 1, value
            ranked = self._rank(line, *window, width)
            self._stop_if_halted()
            line.append(ranked[0][1])
        verdict.guess, verdict.line, verdict.line_is_best = _margin_of(line), line, width == FULL_WIDTH

    def _verdict(self, action: Action) -> Verdict:
        if action not in self._verdicts:
            verdict = self._verdicts[action] = Verdict(action, action.score, high=self._ceiling)
            if self._solver.is_over([action]):
                verdict.low = verdict.high = action.score
        return self._verdicts[action]

    def _enter(self, action: Action, low: int, high: int) -> None:
        verdict = self._verdict(action)
        verdict.low, verdict.high = max(verdict.low, low), min(verdict.high, high)
        if verdict not in self._field:
            verdict.guess, verdict.line, verdict.line_is_best = low, [], False
            self._field.append(verdict)

    def _rank(
        self, opening: Iterable[Action], alpha: int, beta: int, width: int = FULL_WIDTH, n: int = 1
    ) -> list[tuple[int, Action]]:
        ranked, whole = self._solver.rank(list(opening), alpha, beta, width, n)
        if width == FULL_WIDTH and not whole:
            raise _HaltedError  # A position has more moves than can be listed.
        self._decision.spent()
        return [(margin, Action._make(action)) for margin, action in ranked]

    def _stop_if_halted(self) -> None:
        if not self._decision.situation.running:
            raise _HaltedError


def _margin_of(line: Sequence[Action]) -> int:
    return sum([action.score for action in line[::2]]) - sum([action.score for action in line[1::2]])
