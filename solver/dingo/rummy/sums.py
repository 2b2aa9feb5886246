"""The sums that make a Rami, and their words."""

from __future__ import annotations

from calcula.board.messages import Message, Phrase
from calcula.solver.dingo.cards import Card, Cards, ordered, without
from calcula.solver.dingo.rummy.game import is_rami, rami_groups


def winning_discard(cards: Cards) -> Card | None:
    """Of a hand with one card too many, a card that leaves a Rami."""
    return next((card for card in cards if is_rami(without(cards, [card]))), None)


def sums(hand: Cards) -> list[Cards]:
    """Each group of a Rami: its terms, then their total."""
    found = []
    for group, super_mat in rami_groups(hand):
        # With 0 + S = 1 and 0 + 1 = S both true, the number reads better as the total.
        found.append(tuple(sorted(group, key=lambda card: (super_mat, 0) if card == "S" else (card, 1))))
    return found


def sums_text(hand: Cards) -> Message:
    """As in `4 + 5 + 9 = 18`, or `S + 3 = 5 (S is 2)`."""
    first, *second = [f"{' + '.join(map(str, terms))} = {total}" for *terms, total in sums(ordered(hand))]
    text = Message("{first} and {second}", first=first, second=second[0]) if second else Phrase(first)
    if "S" in hand:
        return Message("{sum} (S is {value})", sum=text, value=rami_groups(ordered(hand))[0][1])
    return text
