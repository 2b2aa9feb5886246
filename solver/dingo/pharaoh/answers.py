"""Each round's winner is a uniform seat, whatever the deck, so only the tokens matter."""

from __future__ import annotations

from fractions import Fraction
from math import comb
from typing import Any

from calcula.board.messages import Message
from calcula.ext.dingo.pulse import Pulse
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.markov import absorb
from calcula.solver.dingo.pharaoh.game import paid, starting_tokens
from calcula.solver.dingo.reference import highest
from calcula.solver.dingo.report import Part, amount, by_seat, chance
from calcula.solver.dingo.spec import Finding, Request

MOST_STATES = 1500


def _successors(tokens: tuple[int, ...]) -> list[tuple[tuple[int, ...], int]]:
    return [(paid(tokens, winner), 1) for winner in range(len(tokens))] if all(tokens) else []


def live_states(tokens: tuple[int, ...]) -> int:
    """A round lowers every count by 1, modulo the players: the rest is shared out in lots of that size."""
    players = len(tokens)
    spare = [sum(tokens) - sum((n - rounds - 1) % players + 1 for n in tokens) for rounds in range(players)]
    return sum(comb(rest // players + players - 1, players - 1) for rest in spare if rest >= 0)


def stated_tokens(request: Request) -> tuple[int, ...]:
    tokens = request["tokens"] or starting_tokens(request.setup.players)
    if not any(tokens):
        raise bad_given(Message("{field}: somebody must have a token", field=named("tokens")), "tokens")
    return tokens


def prospects(tokens: tuple[int, ...], pulse: Pulse) -> dict[str, Any]:
    ends, rounds = absorb([(tokens, 1)], _successors, pulse)
    share, tie = [Fraction()] * len(tokens), Fraction()
    for end, part in ends.items():
        for seat in (winners := highest(end)):
            share[seat] += part / len(winners)
        tie += part * (len(winners) > 1)
    return {"share": share, "tie": tie, "expected_rounds": rounds}


def outcome(request: Request) -> Finding:
    tokens = stated_tokens(request)
    request.within_limit(live_states(tokens) if all(tokens) else 0)
    found = prospects(tokens, request.pulse)
    rounds, tie = amount(found["expected_rounds"]), chance(found["tie"])
    report: list[Part] = [
        Message("Expected rounds: {rounds}. Chance of a tie: {tie}.", rounds=rounds, tie=tie),
        by_seat((Message("tokens"), tokens), (Message("share of the win"), map(chance, found["share"]))),
    ]
    return Finding("exact", found, report)
