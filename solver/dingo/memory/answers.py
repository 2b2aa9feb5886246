"""Everything in this game is public, so every value is exact."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

from calcula.board.messages import Message
from calcula.ext.dingo.pulse import Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import listed
from calcula.solver.dingo.fields import flag_of
from calcula.solver.dingo.memory.position import MemoryPosition
from calcula.solver.dingo.memory.seat import addition
from calcula.solver.dingo.report import Part, Table, by_seat, decimal
from calcula.solver.dingo.sampling import effort
from calcula.solver.dingo.spec import Finding, Request

MOST_STATES = 1_000_000
_MOST_HINT_STATES = 160_000  # The harder variant, for four, is within it.


def _payoff(request: Request) -> Message:
    if request.setup["objective"] == "gain":
        return Message("lead in pairs")
    return Message("chance to win") if request.question.name == "hint" else Message("share of the win")


def _shown(request: Request, payoff: Fraction) -> str:
    return request.amount(payoff) if request.setup["objective"] == "gain" else request.chance(payoff)


def _note(request: Request) -> Message | None:
    return Message("if the others each play for themselves") if request.setup.players > 2 else None


def _advice(position: MemoryPosition, option: str) -> Message:
    cards: Any = position.cards_for(option)
    first, top = position.first, position.request.setup["max_card"]
    if option == "take":
        return Message(
            "Turn over {one} and {other}: {sum}.", one=cards[0], other=cards[1], sum=addition(*cards)
        )
    if option == "partner":
        return Message("Turn over {card}: {sum}.", card=cards[0], sum=addition(top - cards[0], cards[0]))
    if option != "unseen":
        return Message("Turn over {cards} again, so as to show nothing new.", cards=listed(cards))
    if isinstance(first, int) and top - first not in position.seen:
        sum_ = addition(first, top - first)
        return Message("Turn over a new card, and hope for {card}: {sum}.", card=top - first, sum=sum_)
    return Message("Turn over a card that nobody has seen.")


def value(request: Request) -> Finding:
    position, mover = MemoryPosition(request), request["to_move"]
    request.within_limit(position.size)
    search = position.search()
    *payoffs, turns = [Fraction(part, search.one) for part in search.value()]
    payoffs = payoffs[-mover:] + payoffs[:-mover]
    shown = [_shown(request, payoff) for payoff in payoffs]
    report: list[Part] = [
        Message("Player 1's {payoff} is {value}.", payoff=_payoff(request), value=shown[0]),
        by_seat((_payoff(request), shown)),
        Message("Expected turns: {turns}.", turns=decimal(turns)),
    ]
    details = {"expected_turns": turns, "states": search.states}
    return Finding("exact", {"value": payoffs}, report, details, _note(request))


def _choices(position: MemoryPosition, values: dict[str, Fraction]) -> Table:
    words = {
        "take": Message("a pair that you know"),
        "partner": Message("the card that makes the pair"),
        "unseen": Message("a new card"),
        "pass": Message("two cards already seen"),
        "known": Message("another card already seen"),
    }
    rows = [[words[option], _shown(position.request, payoff)] for option, payoff in values.items()]
    return Table([Message("choice"), _payoff(position.request)], rows)


def action_values(request: Request) -> Finding:
    position = MemoryPosition(request)
    request.within_limit(position.size)
    values = position.options()
    best = max(values, key=values.__getitem__)
    report: list[Part] = [_advice(position, best), _choices(position, values)]
    return Finding("exact", values, report, {"best": best, "cards": position.cards_for(best)}, _note(request))


def hint(request: Request) -> Finding:
    position = MemoryPosition(request)
    if not position.pairs:
        raise common.game_over("on_table")
    is_small = position.size <= min(_MOST_HINT_STATES * effort(request), MOST_STATES)
    try:
        values = position.options() if is_small else {}
    except (Stopped, MemoryError):
        values = {}
    best = max(values, key=values.__getitem__) if values else position.rule_of_thumb()
    answer = {"best": best, "cards": position.cards_for(best), "values": values}
    report: list[Part] = [_advice(position, best)]
    if not values:
        note = Message("a rule of thumb: take a known pair, or else try a new card")
        return Finding("model", answer, report, note=note, complete=not is_small)
    report.append(_choices(position, values))
    if request["pairs_won"] is None and any(position.pairs_won):
        note = Message(
            "the pairs won are taken to be {pairs}; add {flag} if they are not",
            pairs=listed(position.pairs_won),
            flag=flag_of("pairs_won"),
        )
        return Finding("model", answer, report, note=note)
    return Finding("exact", answer, report, note=_note(request))
