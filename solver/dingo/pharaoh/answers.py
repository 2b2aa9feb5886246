"""Each round's winner is a uniform seat, whatever the deck, so only the tokens matter."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from calcula.board.messages import Message
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.pharaoh.game import paid, starting_tokens
from calcula.solver.dingo.reference import highest, shares
from calcula.solver.dingo.report import Part, amount, by_seat, chance
from calcula.solver.dingo.spec import Finding, Request


def _successors(tokens: tuple[int, ...]) -> list[tuple[tuple[int, ...], int]]:
    return [(paid(tokens, winner), 1) for winner in range(len(tokens))] if all(tokens) else []


def live_states(tokens: tuple[int, ...]) -> int:
    """A round lowers every count by 1, modulo the players: the rest is shared out in lots of that size."""
    players = len(tokens)
    spare = [sum(tokens) - sum((n - rounds - 1) % players + 1 for n in tokens) for rounds in range(players)]
    return sum(comb(rest // players + players - 1, players - 1) for rest in spare if rest >= 0)


def outcome(request: Request) -> Finding:
    players = request.setup.players
    tokens = request["tokens"] or starting_tokens(players)
    if not any(tokens):
        raise bad_given(Message("tokens: somebody must have a token"), "tokens")
    request.within_limit(live_states(tokens) if all(tokens) else 0)
    from calcula.solver.dingo.markov import absorb

    ends, rounds = absorb([(tokens, 1)], _successors, request.pulse)
    share, tie = [Fraction()] * players, Fraction()
    for end, part in ends.items():
        share = [total + part * own for total, own in zip(share, shares(highest(end), players), strict=True)]
        tie += part * (len(highest(end)) > 1)
    report: list[Part] = [
        Message("Expected rounds: {rounds}. Chance of a tie: {tie}.", rounds=amount(rounds), tie=chance(tie)),
        by_seat((Message("tokens"), tokens), (Message("share of the win"), map(chance, share))),
    ]
    return Finding("exact", {"share": share, "tie": tie, "expected_rounds": rounds}, report)
