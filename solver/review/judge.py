"""What one turn of a review is compared with: which tiles, which moves, and by whose judgement."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from calcula.board.game.game import Game
from calcula.board.move import Move, Pass
from calcula.board.position import Position
from calcula.board.squares import CELLS
from calcula.board.tiles import DIGITS, HELD_SIGNS, JOKER
from calcula.solver.bots.actions import stuck
from calcula.solver.bots.advice import Choice
from calcula.solver.bots.adviser import advise
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.bots.turn import Budget, Decision
from calcula.solver.review.grades import standing
from calcula.solver.review.looks import look_until_clear
from calcula.solver.search import best_moves
from calcula.solver.skills import EVERY_MOVE

if TYPE_CHECKING:
    from calcula.board.game.scoresheet import Scoresheet, SheetTurn

# The tiles that a turn is judged with: its rack, the tiles that it laid, or none, so that it is not judged.
Basis: TypeAlias = Literal["rack", "laid", "none"]

SHORTLIST = 10  # How many moves of a skill are put to a judge that does not go by the score.
MOMENT = 0.001  # A search needs a time limit above zero.


class PlayedTurn(NamedTuple):
    """A turn of a game or of a sheet. `position` holds the tiles that `basis` names."""

    player: int
    position: Position
    action: Move | Pass
    score: int
    basis: Basis = "rack"
    late: bool = False
    kept: bool = False


class Comparison(NamedTuple):
    played: Choice
    best: Choice
    kind: str
    complete: bool

    @property
    def loss(self) -> float:
        return round(max(self.best.value, self.played.value) - self.played.value, 3)


def played_turns(game: Game | Scoresheet) -> Iterator[PlayedTurn]:
    if isinstance(game, Game):
        for turn, stage in zip(game.history, game._stages(), strict=False):
            yield PlayedTurn(turn.player, stage.view(), turn.action, turn.score, late=turn.late)
        return
    after = game.position(1)
    for number, noted in enumerate(game.turns, 1):
        before, after = after, game.position(number + 1)
        position, basis = _known_tiles(before, noted, after)
        yield PlayedTurn(noted.player, position, noted.action, noted.score, basis, kept=noted.kept)


def _known_tiles(before: Position, turn: SheetTurn, after: Position) -> tuple[Position, Basis]:
    """The position with the rack that was noted, or else with the tiles that the move shows it held."""
    rules, action = before.rules, turn.action
    if turn.rack is not None and (rules.sign_rack is None or turn.signs):
        return before, "rack"
    if isinstance(action, Pass):
        return before, "none"
    laid = [cell for cell, symbol in enumerate(after.cells) if symbol != before.cells[cell]]
    tiles = [JOKER if cell in after.joker_cells else chr(after.cells[cell]) for cell in laid]
    # A swap puts a digit of the rack on the board, and brings a joker that was not on the rack.
    swapped = [chr(before.cells[CELLS[square]]) for square in action.swaps]
    digits = "".join([tile for tile in tiles + swapped if tile in DIGITS])
    rack = before.rack or digits + JOKER * (tiles.count(JOKER) - len(swapped))
    signs = "".join([tile for tile in tiles if tile in HELD_SIGNS]) if rules.sign_rack else ""
    forbidden = not rules.parentheses and ("(" in signs or ")" in signs)
    if len(rack) > rules.rack_size or len(signs) > (rules.sign_rack or 0) or forbidden:
        return before, "none"  # A wrong move can lay what no player holds.
    return before.replace(rack=rack, signs=before.signs or signs), "laid"


def compare(
    turn: PlayedTurn, bot: str, skill: int | None, budget: Budget, seed: int, lenient: bool
) -> Comparison:
    """The turn and the best. The best is the turn itself if that is as good, unless it beat the skill."""
    played = Choice(turn.action, turn.score, turn.score)
    if turn.basis == "none":
        return Comparison(played, played, "score", True)
    # A bot cannot weigh the tiles kept of an unknown rack, nor a move that it holds to be illegal.
    by_score = not BUILT_IN[bot].estimates or turn.basis == "laid" or turn.kept
    ask = partial(advise, turn.position, n=1, seed=seed, lenient=lenient, **budget._asdict())
    objective = "margin"
    if skill is not None and skill < EVERY_MOVE:
        started = monotonic()
        shortlist, complete = _best_of_skill(turn, skill, 1 if by_score else SHORTLIST, budget, lenient)
        found = Comparison(played, shortlist[0], "score", complete)
        if complete and played.score > found.best.score:
            return found
        if not by_score:
            left = budget.seconds and max(budget.seconds - (monotonic() - started), MOMENT)
            others = [choice.action for choice in shortlist if choice.action != turn.action]
            advice = ask(bot=bot, include=[turn.action, *others], seconds=left, objective=objective)
            judged = list(map(_in_points, advice.included))
            best = max(judged, key=lambda choice: choice.value)
            found = Comparison(judged[0], best, advice.kind, complete and advice.complete)
    elif by_score:
        advice = ask(bot="greedy")
        found = Comparison(played, advice.choices[0], advice.kind, advice.complete)
    else:
        ask = partial(ask, bot=bot, include=[turn.action])
        # Only chances that come from samples can be in doubt.
        sampled = len(turn.position.scores) > 1 and not turn.position.rules.open_bag
        advice = look_until_clear(ask, budget) if sampled else ask()
        found = Comparison(advice.included[0], advice.choices[0], advice.kind, advice.complete)
        objective = advice.objective
    if turn.kept or standing(found.played, objective) < standing(found.best, objective):
        return found
    return found._replace(best=found.played)


def _in_points(choice: Choice) -> Choice:
    """A bot's chances are those between experts, which says nothing of a game at a lower skill."""
    return replace(choice, win=None, win_interval=None, close=False)


def _best_of_skill(
    turn: PlayedTurn, skill: int, n: int, budget: Budget, lenient: bool
) -> tuple[list[Choice], bool]:
    """The top moves of the skill, one for each leave, or a pass if all lose points; and if that is sure."""
    moves = best_moves(
        turn.position,
        n,
        skill=skill,
        distinct="leave" if n > 1 else None,
        seconds=budget.seconds,
        threads=budget.threads,
        lenient=lenient,
        control=budget.control,
    )
    choices = [Choice(move, score, score) for move in moves if (score := move.score or 0) >= 0]
    return choices or [Choice(stuck(Decision(turn.position, budget, lenient)), 0, 0)], moves.complete
