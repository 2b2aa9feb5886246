"""A review in sentences that a family can read: what was well played, and how the turns were judged."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from calcula.board.messages import Message, Plural, listed
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.registry import BUILT_IN
from calcula.solver.review.grades import FAULTS
from calcula.solver.skills import EVERY_MOVE

if TYPE_CHECKING:
    from calcula.solver.review import Review
    from calcula.solver.review.summary import PlayerSummary

INCOMPLETE = Message("The review is incomplete: a search was cut short.")


def points(count: int) -> Message:
    return Plural("{count} point", "{count} points", count=count)


def remarks(summary: PlayerSummary) -> Iterator[Message]:
    if finest := summary.finest:
        yield Message(
            "Finest turn: {move}, for {points}.", move=str(finest.action), points=points(finest.score)
        )
    if found := summary.praised - summary.above_skill:
        yield Plural(
            "Well played: scored with the best move on {count} turn.",
            "Well played: scored with the best move on {count} turns.",
            count=found,
        )
    if summary.above_skill:
        yield Plural(
            "Bravo: {count} move scored more than any move of this skill.",
            "Bravo: {count} moves scored more than any move of this skill.",
            count=summary.above_skill,
        )


def faults(summary: PlayerSummary) -> Message:
    counts = [
        Plural("{count} serious mistake", "{count} serious mistakes", count=summary.serious),
        Plural("{count} mistake", "{count} mistakes", count=summary.mistakes),
        Plural("{count} inaccuracy", "{count} inaccuracies", count=summary.inaccuracies),
    ]
    numbers = summary.serious, summary.mistakes, summary.inaccuracies
    made = [words for words, number in zip(counts, numbers, strict=True) if number]
    return listed(made) if made else Message("no mistake found")


def notes(found: Review) -> Iterator[Message]:
    estimates = [turn.kind != "score" for turn in found.turns]
    if found.skill not in (None, EVERY_MOVE):
        yield Message(
            "The best move is the best of skill {skill}. A move that scores more loses nothing.",
            skill=found.skill,
        )
        if any(estimates):
            yield Message("{bot} chose it among the highest scores of that skill.", bot=bot_name(found.bot))
    laid = [number for number, turn in enumerate(found.turns, 1) if turn.basis == "laid"]
    if laid:
        yield Plural(
            "{count} turn has no rack noted: it is compared with the best use of the tiles that it laid.",
            "{count} turns have no rack noted: each is compared with the best use of the tiles that it laid.",
            count=len(laid),
        )
    if unjudged := [str(number) for number, turn in enumerate(found.turns, 1) if turn.basis == "none"]:
        yield Plural(
            "Turn {numbers} cannot be judged without its rack.",
            "Turns {numbers} cannot be judged without their racks.",
            count=len(unjudged),
            numbers=", ".join(unjudged),
        )
    if kept := [str(number) for number, turn in enumerate(found.turns, 1) if turn.kept]:
        yield Plural(
            "Turn {numbers} is a wrong move that the table let stand: it keeps its score.",
            "Turns {numbers} are wrong moves that the table let stand: they keep their scores.",
            count=len(kept),
            numbers=", ".join(kept),
        )
    if any(estimates):
        yield Message("Losses are estimates, as {bot} judges each turn.", bot=bot_name(found.bot))
    if any(turn.grade for turn in found.turns):
        yield Message(
            "An inaccuracy loses {inaccuracy:.0%} of chance, a mistake {mistake:.0%}, "
            "a serious one {serious:.0%}. Chances suppose strong play.",
            inaccuracy=FAULTS["inaccuracy"],
            mistake=FAULTS["mistake"],
            serious=FAULTS["serious"],
        )
    if any(turn.grade == "close" for turn in found.turns):
        yield Message(
            "A turn is too close to call if the search does not show that it is worse than the best."
        )
    if BUILT_IN[found.bot].estimates and (laid or kept):
        yield Message("A turn without a rack, or a wrong move, is judged by its score alone.")
