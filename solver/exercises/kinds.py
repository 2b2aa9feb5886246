"""The kinds of exercise. Each deals one board, and yields the good questions that it finds on it.

A question must be beyond the skill `easier`, so that it takes about the skill of the sheet.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator

from calcula.board.messages import Term
from calcula.board.move import Move, Tile
from calcula.board.position import Position
from calcula.board.runs import all_runs, with_tiles
from calcula.board.squares import SQUARES, WIDTH
from calcula.solver.exercises.dealing import Dealer
from calcula.solver.exercises.exercise import Exercise
from calcula.solver.skills import SKILLS

MAX_ANSWERS = 4
_RACKS_A_BOARD = 20


def _positions(dealer: Dealer) -> Iterator[Position]:
    board = dealer.board(dealer.choose((2, 3)), dealer.outgrown)
    for _ in range(_RACKS_A_BOARD if board.lines else 0):
        yield dealer.with_joker(dealer.with_rack(board.position))


def _asking_for(kind: str, dealer: Dealer, position: Position, score: int) -> Iterator[Exercise]:
    from calcula.board.referee import check_move

    answers = dealer.scoring(position, score, MAX_ANSWERS)
    if not answers or not all(dealer.suits(move, position) for move in answers):
        return
    for move in answers:
        if check_move(position, move).score != score:
            raise AssertionError(f"the referee and the search disagree about {move} in {position!r}")
    yield Exercise(kind, dealer.skill, position, tuple(answers), score)


def _best(dealer: Dealer, easier: int) -> Iterator[Exercise]:
    for position in _positions(dealer):
        # With a single score to be had, there would be nothing to compare.
        top = dealer.ranked(position, 2, skill=dealer.skill, distinct="score", min_score=1)
        if len(top) < 2:
            continue
        score = top[0].score or 0
        if not dealer.can_score(position, easier, score):
            yield from _asking_for("best", dealer, position, score)


def _target(dealer: Dealer, easier: int) -> Iterator[Exercise]:
    for position in _positions(dealer):
        scores = dealer.scores(position, dealer.some_operators())
        if (score := dealer.score_beyond(position, scores, easier)) is not None:
            yield from _asking_for("target", dealer, position, score)


def _mistake(dealer: Dealer, easier: int) -> Iterator[Exercise]:
    """One digit of a line's last result is changed. No other line holds it, so only that result is wrong."""
    from calcula.board.referee import verify

    dealt = dealer.board(dealer.choose((4, 5)), easier)
    board = dealt.position.cells.decode()
    runs = [run for run in all_runs(board, dealer.rules) if "=" in run.text]
    if len(runs) < 3:
        return
    slips = []
    for line in dealt.hard_lines:
        cells = line._cells()
        others = {cell for run in runs if run.cells != cells for cell in run.cells}
        result = line.text.rpartition("=")[2]
        for index, cell in enumerate(cells[-len(result) :]):
            # Near misses, as people make them.
            for digit in {int(result[index]) + error for error in (-2, -1, 1, 2)} & set(range(10)):
                wrong = f"{result[:index]}{digit}{result[index + 1 :]}"
                in_range = int(wrong) <= (SKILLS[dealer.skill].max_number or int(wrong))
                if cell not in others and wrong[0] != "0" and in_range and index >= len(result) - 2:
                    slips.append((cell, str(digit), line))
    if not slips:
        return
    cell, written, line = dealer.choose(sorted(slips, key=lambda slip: slip[:2]))
    spoilt = with_tiles(board, (cell,), written)
    position = dealt.position.replace(
        board=[spoilt[at : at + WIDTH].rstrip(".") for at in range(0, len(spoilt), WIDTH)]
    )
    if [problem.code for problem in verify(position).problems] == ["false-operation"] and verify(
        dealt.position
    ):
        mended = Move(line.square, line.direction, line.text)
        yield Exercise("mistake", dealer.skill, position, (mended,), None, Tile(SQUARES[cell], board[cell]))


# In the order in which a mixed sheet takes them.
KINDS: dict[str, Callable[[Dealer, int], Iterator[Exercise]]] = {
    Term("mistake", "erreur"): _mistake,
    Term("target", "cible"): _target,
    Term("best", "meilleur"): _best,
}
