"""Which card to play, from one's own hand and the cards on the table."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import Any

from calcula.board.messages import Message, Plural, joined
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, dealt_sizes, numbers, without
from calcula.solver.dingo.countdown.answers import default_samples, solve, splits, winning_plays, wins_of
from calcula.solver.dingo.countdown.game import CardPlay, calculine_values, plays
from calcula.solver.dingo.fields import bad_given, missing
from calcula.solver.dingo.report import Part, Table, chance
from calcula.solver.dingo.sampling import half_width, sample_note, sampled
from calcula.solver.dingo.spec import Finding, Request


def _count(request: Request) -> int:
    setup, played, stated = request.setup, request["played"], request["count"]
    left = setup["start"] - sum(numbers(played))
    possible = [left - value for value in (calculine_values(setup) if "C" in played else [0]) if value < left]
    if not possible:
        raise common.game_over("played")
    if stated is None and len(possible) > 1:
        raise missing("count")
    if stated not in (None, *possible):
        message = Message(
            "the cards played do not leave a count of {count}: list them all in played", count=stated
        )
        raise bad_given(message, "played")
    return int(stated or possible[0])


def _other_sizes(request: Request, unseen: int) -> list[int]:
    """Clockwise from the next player. Unless they are given, nobody has dropped out yet."""
    players, hand, turns, sizes = (
        request.setup.players,
        request["hand"],
        len(request["played"]),
        request["sizes"],
    )
    if sizes is None:
        dealt, spent = dealt_sizes(len(request.setup.deck), players), dealt_sizes(turns, players)
        sizes = [dealt[seat % players] - spent[seat % players] for seat in range(turns, turns + players)]
        if sizes[0] != len(hand):
            message = Plural(
                "after {count} card played, the next player holds {size}, not {held}: check hand and "
                "played, or give sizes",
                "after {count} cards played, the next player holds {size}, not {held}: check hand and "
                "played, or give sizes",
                count=turns,
                size=sizes[0],
                held=len(hand),
            )
            raise bad_given(message, "hand")
    common.check_size(hand, "hand", sizes[0])
    common.check_total(sum(sizes), len(hand) + unseen, "sizes")
    return list(sizes[1:])


def _named(play: CardPlay) -> str:
    return str(play) if isinstance(play, int) else f"C={play[1]}"


def _duel(request: Request, other: Cards, count: int) -> Finding:
    """With two players, the other hand is all that is neither here nor played."""
    setup, hand = request.setup, request["hand"]
    found = winning_plays(request, [hand, other], count, 0)

    def winning_replies(play: CardPlay) -> Fraction:
        card, value = (play, play) if isinstance(play, int) else play
        _, counts = solve(request, [without(hand, [card]), other], count - value, 1, True)
        replies = plays(setup, other, count - value)
        return Fraction(sum(wins_of(reply, counts) for reply in replies), len(replies))

    if cards := found.answer["cards"]:
        best: CardPlay = ("C", found.details["calculine_values"][0]) if cards[0] == "C" else cards[0]
        headline = Message("Play {card}.", card=_named(best))
    else:
        best = min(plays(setup, hand, count), key=winning_replies)
        headline = Message("Try {card}: it leaves the most room for a mistake.", card=_named(best))
    report = [headline, *found.report, Message("The count is {count}.", count=count)]
    return replace(found, answer={"best": best, **found.answer}, report=report)


def hint(request: Request) -> Finding:
    setup, hand, count, seed = request.setup, request["hand"], _count(request), request["seed"]
    unseen = without(setup.deck, hand, request["played"])
    sizes, legal = _other_sizes(request, len(unseen)), plays(setup, hand, count)
    if not legal:
        return Finding(
            "exact", {"best": None, "cards": []}, [Message("No card can be played.")], {"count": count}
        )
    if setup.players == 2:
        return _duel(request, unseen, count)
    most = request["samples"] or default_samples(len(hand) + len(unseen)) // 10
    samples = most if splits(sizes) > max(most, default_samples(len(hand) + len(unseen))) else None
    layouts, counts = solve(request, [hand, *[()] * len(sizes)], count, 0, True, unseen, [0, *sizes], samples)
    ranking = sorted(legal, key=lambda play: wins_of(play, counts), reverse=True)
    wild = [play for play in ranking if not isinstance(play, int)]
    wins = {_named(play): wins_of(play, counts) for play in ranking if play not in wild[1:]}
    headline = Message("Play {card}.", card=_named(ranking[0]))
    if not any(wins.values()):
        headline = Message("No card forces a win against all the others together.")
    rows = [
        [name, sampled(won, layouts) if samples else chance(Fraction(won, layouts))]
        for name, won in wins.items()
    ]
    report: list[Part] = [headline, Table([Message("card"), Message("forces a win")], rows)]
    rates = {name: won / layouts if samples else Fraction(won, layouts) for name, won in wins.items()}
    answer: dict[str, Any] = {"best": ranking[0] if any(wins.values()) else None, "forces_win": rates}
    note = Message("all layouts of the unseen cards count equally, and each is then played with open hands")
    if samples is None:
        return Finding("model", answer, report, {"count": count, "layouts": layouts}, note)
    answer |= {"half_width_95": max(half_width(won, layouts) for won in wins.values()), "samples": layouts}
    note = joined([note, sample_note(layouts, seed)])
    return Finding("estimate", answer, report, {"count": count, "seed": seed}, note, layouts == samples)
