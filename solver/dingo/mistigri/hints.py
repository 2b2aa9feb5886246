"""The hint: draw or lay, from the hand alone; then the chance of losing, if the hands' sizes are known."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from math import inf
from typing import NamedTuple

from calcula.board.messages import Message
from calcula.ext.dingo.mistigri import sample_games
from calcula.ext.dingo.pulse import Exhausted, Stopped
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards, dealt_sizes, listed, numbers, without
from calcula.solver.dingo.fields import bad_given, flag_of
from calcula.solver.dingo.french import named
from calcula.solver.dingo.mistigri.answers import losing_cards, new_chain, solve
from calcula.solver.dingo.mistigri.game import giver_to, pairs_in, partner
from calcula.solver.dingo.mistigri.seat import laid_cards
from calcula.solver.dingo.mistigri.words import equation
from calcula.solver.dingo.reference import changed
from calcula.solver.dingo.report import Part
from calcula.solver.dingo.sampling import effort, half_width, sample_note, sampled
from calcula.solver.dingo.spec import Finding, Request

_CHAIN_BUDGET = 12_000_000  # Of the kernel's units of work. Past it, games are sampled.
_MOST_CARDS_FOR_FIVE = 23  # With more, the chain is not worth trying.
_FRACTIONS_BUDGET = 2_500_000  # Past it, the answer is in decimals.
_SAMPLES = 10_000
_FEWEST_SAMPLES = 100  # A sample that ends sooner says nothing.
_FIRST_LOSING_BIT = 32


class _TurnStart(NamedTuple):
    """The table as a turn starts, seen from the hint's seat."""

    hand: Cards
    sizes: tuple[int, ...]
    mover: int
    bare: bool  # No other hand holds a pair.


def _hand_sizes(request: Request) -> tuple[int, ...] | None:
    """As they are stated, or as they must be. None if there is no telling."""
    setup, hand, seat, sizes = request.setup, request["hand"], request["seat"], request["sizes"]
    gone = laid_cards(setup, request["laid"] or (), hand)
    left = len(setup.deck) - len(gone)
    if sizes is None:
        sizes, before_draw = dealt_sizes(left, setup.players), len(hand) - bool(request["drawn"])
        if setup.players == 2 and (request["laid"] is not None or before_draw in sizes):
            sizes = [len(hand) if other == seat else left - len(hand) for other in range(2)]
        elif gone or request["drawn"] or sizes[seat] != len(hand):
            return None
    common.check_size(hand, "hand", sizes[seat])
    if request["laid"] is not None or sum(sizes) > left:
        common.check_total(sum(sizes), left, "sizes")
    return tuple(sizes)


def _drawing(request: Request, sizes: tuple[int, ...] | None) -> list[Part]:
    setup, hand = request.setup, request["hand"]
    if sizes is None:
        report: list[Part] = [Message("Draw a card from the player before you.")]
    else:
        report = [Message("Draw a card from player {player}.", player=giver_to(request["seat"], sizes) + 1)]
    if pairs := pairs_in(setup, hand):
        report.append(Message("Then lay {sum}.", sum=equation(setup, pairs[0])))
    elif wanted := sorted((partner(setup, card), card) for card in numbers(hand)):
        cards, example = listed(card for card, _ in wanted), equation(setup, (min(wanted[0]), max(wanted[0])))
        report.append(Message("To make a pair, as in {sum}, hope for: {cards}.", sum=example, cards=cards))
    return report


def _laying(request: Request) -> list[Part]:
    first, *others = [equation(request.setup, pair) for pair in pairs_in(request.setup, request["hand"])]
    report: list[Part] = [Message("Lay {sum}.", sum=first)]
    if request.setup["discard"] == "all":
        report += [Message("Then lay {sum}.", sum=other) for other in others]
    else:
        if request["drawn"] is None:
            report.append(Message("If you have not drawn yet, draw first."))
        if others:
            report.append(Message("Keep for your next turns: {sums}.", sums=listed(others)))
    return report


def _advice(request: Request, sizes: tuple[int, ...] | None, mover: int) -> tuple[object, list[Part]]:
    hand, drawn, pairs = request["hand"], request["drawn"], pairs_in(request.setup, request["hand"])
    is_alone = sizes is not None and sum(sizes) == len(hand)
    if not hand:
        return "wait", [Message("You have no cards left, so you win.")]
    if pairs and (drawn or (request.setup["discard"] == "all" and not is_alone)):
        return pairs[0], _laying(request)
    if is_alone or (sizes is not None and sum(sizes) == len(losing_cards(request.setup))):
        return "wait", [Message("The game is over.")]
    if mover != request["seat"]:
        return "wait", [Message("Wait for your turn.")]
    if drawn:
        return "wait", [Message("You have no pair to lay, so your turn is over.")]
    if pairs and drawn is None:
        return pairs[0], _laying(request)
    return "draw", _drawing(request, sizes)


def _next_turn(request: Request, sizes: tuple[int, ...], mover: int) -> _TurnStart:
    setup, hand, seat, drawn = request.setup, request["hand"], request["seat"], bool(request["drawn"])
    bare = setup["discard"] == "all" and (drawn or sum(sizes) < len(setup.deck))
    if drawn:
        hand, mover = without(hand, *pairs_in(setup, hand)[:1]), (seat + 1) % setup.players
    return _TurnStart(hand, changed(sizes, seat, len(hand)), mover, bare)


def _no_layout() -> Exception:
    return bad_given(Message("no layout of the cards fits this hand and these hand sizes"), "sizes")


def _solved(request: Request, start: _TurnStart) -> Finding:
    setup, seat, losing = request.setup, request["seat"], losing_cards(request.setup)
    scale = inf if request["fractions"] else effort(request)
    if scale == 1 and sum(map(bool, start.sizes)) == 5 and sum(start.sizes) > _MOST_CARDS_FOR_FIVE:
        raise Exhausted
    chain = new_chain(request, _CHAIN_BUDGET * scale)
    others = [other for other in range(setup.players) if other != seat]
    pairs = len(pairs_in(setup, start.hand))
    for seats in product(*[[seat] if card in start.hand else others for card in losing]):
        chain.start_from(start.sizes, seats, start.mover, seat, pairs, start.bare)
    if not chain.layouts:
        raise _no_layout()
    outcome = solve(request, chain, _FRACTIONS_BUDGET * scale)
    found = Finding(
        outcome.kind,
        {"lose": outcome.lose[seat], "expected_turns": outcome.turns} | outcome.tolerance(),
        [Message("Your chance of losing is {chance}.", chance=request.chance(outcome.lose[seat]))],
        {"lose": outcome.lose},
        outcome.note,
        outcome.complete,
    )
    if setup.players == 2:  # The other hand is all that is neither here nor laid.
        return found
    return replace(
        found, kind="model", note=Message("the cards that you cannot see may be in any other hand")
    )


def _sampled(request: Request, start: _TurnStart) -> Finding:
    setup, seat, losing = request.setup, request["seat"], losing_cards(request.setup)
    paired = 2 * len(pairs_in(setup, start.hand))
    in_hand, in_play = len(numbers(start.hand)), sum(start.sizes) - len(losing)
    # The kernel's cards: the hand's pairs come first, and then one card of some other pairs.
    own = [*range(paired), *range(paired, 2 * in_hand - paired, 2)]
    own += [bit for bit, card in enumerate(losing, _FIRST_LOSING_BIT) if card in start.hand]
    cards = [*range(in_play), *range(_FIRST_LOSING_BIT, _FIRST_LOSING_BIT + len(losing))]
    others, lay_all = [card for card in cards if card not in own], setup["discard"] == "all"
    games, losses, turns = sample_games(
        request.pulse, start.sizes, seat, own, others, start.mover, lay_all, start.bare, _SAMPLES
    )
    if games < _FEWEST_SAMPLES:
        raise Stopped
    rates = [count / games for count in losses]
    answer = {"lose": rates[seat], "expected_turns": turns / games}
    return Finding(
        "estimate",
        answer | {"half_width_95": half_width(losses[seat], games), "samples": games},
        [Message("Your chance of losing is {chance}.", chance=sampled(losses[seat], games, 0))],
        {"lose": rates, "seed": 0},
        sample_note(games, 0),
        games == _SAMPLES or start.bare,  # Where most deals are refused, a smaller sample is to be expected.
    )


def _chances(request: Request, start: _TurnStart) -> Finding:
    in_play = sum(start.sizes) - len(losing_cards(request.setup))
    needed = 2 * (len(numbers(start.hand)) - len(pairs_in(request.setup, start.hand)))
    if in_play % 2 or in_play < needed:
        raise _no_layout()
    try:
        try:
            return _solved(request, start)
        except Exhausted:
            return _sampled(request, start)
    except Stopped:
        return Finding("exact", {}, [], complete=False)


def hint(request: Request) -> Finding:
    seat, sizes = request["seat"], _hand_sizes(request)
    mover = seat if request["to_move"] is None else request["to_move"]
    if request["drawn"] and mover != seat:
        raise bad_given(Message("{field}: it is not your turn", field=named("drawn")), "drawn")
    if sizes is None:
        needed = "laid" if request.setup.players == 2 else "sizes"
        note = Message("for your chance of losing, add {flag}", flag=flag_of(needed))
        found = Finding("exact", {}, [], note=note)
    else:
        found = _chances(request, _next_turn(request, sizes, mover))
    best, advice = _advice(request, sizes, mover)
    answer = {"best": best, "pairs": pairs_in(request.setup, request["hand"]), **found.answer}
    details = {**found.details, "sizes": sizes}
    return replace(found, answer=answer, report=[*advice, *found.report], details=details)
