"""The real game of two players. Once both have drawn, each pair of face-up cards starts a game of its own."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from math import ceil, floor, perm

from calcula.board.errors import TooLargeError
from calcula.board.messages import Message
from calcula.ext.dingo.pulse import Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.blackjack.game import low_total
from calcula.solver.dingo.blackjack.histories import Histories
from calcula.solver.dingo.blackjack.sizes import histories
from calcula.solver.dingo.cards import Card, without
from calcula.solver.dingo.report import large, percent
from calcula.solver.dingo.spec import Finding, Request, Setup

SMALL_DECK = 10
_SUBGAME_HISTORIES = 10_000_000  # Its tables take some 30 bytes for each.
_PLACES = 10**9


def subgame_size(setup: Setup, up: Sequence[Card]) -> float:
    if len(setup.deck) <= SMALL_DECK:  # At most 8! orders, which are not worth counting one by one.
        return sum(perm(len(setup.deck) - 2, count) for count in range(len(setup.deck) - 3))
    return histories(without(setup.deck, up), [setup["target"] - low_total([card]) for card in up])


def _openings(request: Request) -> list[Sequence[Card]]:
    setup, up = request.setup, request["up"]
    if setup.players != 2:
        message = Message(
            "{players} players make up to {size} histories, where CFR proves nothing: ask exploitability, "
            "open_value or odds",
            players=setup.players,
            size=large(perm(len(setup.deck), len(setup.deck) - setup.players)),
        )
        raise TooLargeError(message, field="options.players")
    for cards in up or ():
        common.check_size(cards, "up", 1)
    if up is None and len(setup.deck) > SMALL_DECK:
        request.within_limit(histories(setup.deck, [setup["target"]] * 2))
    largest = subgame_size(setup, [cards[0] for cards in up] if up else (0, 1))
    # The limit is on time, for the whole game; one subgame meets its limit on memory sooner.
    request.within_limit(largest, _SUBGAME_HISTORIES)
    if up:
        return [[cards[0] for cards in up]]
    return sorted(permutations(setup.deck, 2), key=low_total, reverse=True)


def equilibrium(request: Request) -> Finding:
    openings, pulse, deck = _openings(request), request.pulse, request.setup.deck
    tree = Histories(request.setup, pulse)
    deals = [tree.deals(up) for up in openings]
    if request["up"] is None:
        total = perm(len(deck), 4)
        # With a low target, seat 1 may bust on its first draw while seat 0 is still in.
        won = sum(len(tree.safe(up)[0]) * (len(deck) - 3) for up in openings) - sum(deals)
    elif deals[0]:
        total, won = deals[0], 0
    else:
        raise common.game_over("up")
    brackets, complete = [(0.0, 1.0)] * len(openings), True
    # What the small subgames leave of the gap goes to the large ones, which come last.
    slack = (request["gap"] - 4 / _PLACES) * total
    try:
        for index, up in enumerate(openings):
            pulse.check((index / len(openings)) ** 2)
            if deals[index]:
                for bracket in tree.subgame(up).brackets(pulse, slack / sum(deals[index:])):
                    brackets[index] = bracket
                slack -= deals[index] * (brackets[index][1] - brackets[index][0])
    except Stopped:
        complete = False
    low, high = [
        (won + sum(count * bracket[end] for count, bracket in zip(deals, brackets, strict=True))) / total
        for end in range(2)
    ]
    low, high = floor(low * _PLACES) / _PLACES, min(ceil(high * _PLACES) / _PLACES, 1.0)
    headline = Message(
        "Under best play, player 1's share of the win is between {low} and {high}.",
        low=percent(floor(low * 10**6) / 10**6, 4),
        high=percent(ceil(high * 10**6) / 10**6, 4),
    )
    details = {"gap": high - low, "subgames": len(openings)}
    note = Message("a bracket proven by best responses")
    return Finding("numeric", {"seat0_share_between": [low, high]}, [headline], details, note, complete)
