"""A model of one round between two players: each gets an independent rank, and nobody swaps."""

from __future__ import annotations

from functools import cache
from math import ceil, log

from calcula.board.messages import Message, joined
from calcula.ext.dingo.cfr import Tree
from calcula.ext.dingo.pulse import Stopped
from calcula.solver.dingo.equilibrium import Subgame
from calcula.solver.dingo.fields import bad_option
from calcula.solver.dingo.poker.hands import rank_counts
from calcula.solver.dingo.report import decimal
from calcula.solver.dingo.spec import Finding, Request

MODEL = Message("two players get independent ranks, and nobody swaps")
_ITERATIONS = 1000
_MOST_TOKENS = 11  # Each one more doubles the time that the betting takes.
_FEWEST_ITERATIONS = 100
_QUICK_WORK = 2**16  # Iterations times betting nodes, unless the hint is given more than a second.
_PLACES = 10**9


def _round(request: Request) -> Subgame:
    """The solver wants shares, so a gain of g tokens is a share of 1/2 + g / (2 * tokens)."""
    counts, tokens = rank_counts(request), request.setup["tokens"]
    tree, ranks, hands = Tree(len(counts), False), [list(counts)] * 2, sum(counts.values())

    @cache
    def end(gain: int, stake: int) -> int:
        return tree.showdown(ranks, 0.5 + gain / (2 * tokens), stake / (2 * tokens))

    @cache
    def turn(player: int, own: int, highest: int) -> int:
        raises = [turn(1 - player, highest, stake) for stake in range(highest + 1, tokens + 1)]
        return tree.decision(player, [end(own if player else -own, 0), end(0, highest), *raises])

    return Subgame(tree, turn(0, 1, 1), [count / hands for count in counts.values()], 1)


def betting_model(request: Request) -> Finding:
    if request.setup.players != 2:
        raise bad_option(Message("{question} is for two players", question="betting_model"), "players")
    tokens, gap = request.setup["tokens"], request["gap"]
    request.within_limit(2 ** (tokens - 1))
    game, (low, high), complete = _round(request), (-tokens, tokens), True
    try:
        for bracket in game.brackets(request.pulse, gap / (2 * tokens)):
            low, high = [(2 * share - 1) * tokens for share in bracket]
            # The gap falls about as the inverse square of the work.
            request.pulse.check((gap / (high - low)) ** 0.5)
    except Stopped:
        complete = False
    gain, tolerance = round((low + high) / 2, 9), ceil((high - low) / 2 * _PLACES + 1) / _PLACES
    headline = Message("The opener gains {gain} tokens a round.", gain=decimal(gain, ceil(-log(gap, 10))))
    return Finding(
        "model",
        {"opener_gain": gain, "tolerance": max(tolerance, gap)},
        [headline],
        {"opener_gain_between": [low, high]},
        joined([MODEL, Message("to within {tolerance}", tolerance=f"{max(tolerance, gap):.2g}")]),
        complete,
    )


def covers(request: Request) -> bool:
    """Whether a hint asks about the model's round: two equal stacks, and nothing but raises so far."""
    plain = all(request[name] is None for name in ("phase", "stacks", "stakes"))
    return plain and request.setup.players == 2 and request.setup["tokens"] <= _MOST_TOKENS


def mix(request: Request, rank: int) -> tuple[dict[str | int, float], float]:
    """How often to fold, call or raise to each stake, and the gap in tokens."""
    tokens, raises = request.setup["tokens"], request["raises"]
    stakes = [1, *raises]
    quick = min(max(_QUICK_WORK >> tokens - 1, _FEWEST_ITERATIONS), _ITERATIONS)
    iterations = _ITERATIONS if (request.seconds or 0) > 1 else quick
    path = [1 + stake - before for before, stake in zip(stakes, raises, strict=False)]
    chances, gap = _round(request).mix(
        request.pulse, path, list(rank_counts(request)).index(rank), iterations
    )
    bets: list[str | int] = ["fold", "call", *range(stakes[-1] + 1, tokens + 1)]
    return {bet: round(chance, 6) for bet, chance in zip(bets, chances, strict=True)}, 2 * tokens * gap
