"""What everyone at the table can see of a round, from a view or from the hint's givens."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import cycle, pairwise

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.fields import bad_given
from calcula.solver.dingo.french import named
from calcula.solver.dingo.poker.game import HAND_SIZE, MOST_SWAPPED
from calcula.solver.dingo.spec import Request

PHASES = ("betting", "matching", "swapping")
MOST_TOKENS = 100  # For each player, at the start.
LARGEST_STACK = 4 * MOST_TOKENS
LARGEST_STAKE = LARGEST_STACK // 2  # Someone must be able to match it.


@dataclass(frozen=True, slots=True)
class PokerTable:
    seat: int  # To move.
    opener: int
    phase: str
    stacks: tuple[int, ...]  # Stakes included.
    stakes: tuple[int, ...]
    playing: tuple[int, ...]  # The seats that are still in the round.

    @property
    def highest(self) -> int:
        return max(self.stakes)

    @property
    def cap(self) -> int:
        return min(self.stacks[seat] for seat in self.playing)

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in self.playing if seat != self.seat]

    def raises(self) -> range:
        return range(self.highest + 1, self.cap + 1 if self.phase == "betting" else 0)

    def dealt(self) -> int:
        return HAND_SIZE * sum(map(bool, self.stacks))

    def allowances(self, deck_size: int) -> dict[int, int]:
        """How many cards each seat may swap, if those before it take all they can from the stock."""
        order = sorted(self.playing, key=lambda seat: (seat - self.opener) % len(self.stacks))
        stock = deck_size - self.dealt()
        return {
            seat: max(0, min(MOST_SWAPPED, stock - MOST_SWAPPED * earlier))
            for earlier, seat in enumerate(order)
        }

    def check(self, deck_size: int, stacks_name: str, playing_name: str) -> None:
        """Refuse a table that no match could give. A view and the hint name two fields differently."""
        if self.dealt() > deck_size:
            message = Message("{field}: the deck is too small for so many players", field=named(stacks_name))
            raise bad_given(message, stacks_name)
        if self.seat not in self.playing or not self.rivals:
            message = Message("{field}: you and another player must still be in", field=named(playing_name))
            raise bad_given(message, playing_name)
        for seat, (stake, stack) in enumerate(zip(self.stakes, self.stacks, strict=True)):
            if not (seat in self.playing or stack > 0) <= stake <= stack:
                message = Message(
                    "{field}: player {player} cannot have staked {stake}",
                    field=named("stakes"),
                    player=seat + 1,
                    stake=stake,
                )
                raise bad_given(message, "stakes")
        if self.highest > self.cap:
            message = Message(
                "{field}: no stake may pass {most}, which is all that the poorest player has",
                field=named("stakes"),
                most=self.cap,
            )
            raise bad_given(message, "stakes")
        if not self._stakes_fit_the_phase():
            message = Message(
                "{field}: with these, it cannot be player {player}'s turn in this phase",
                field=named("stakes"),
                player=self.seat + 1,
            )
            raise bad_given(message, "stakes")

    def _stakes_fit_the_phase(self) -> bool:
        level = [seat for seat in self.playing if self.stakes[seat] == self.highest]
        if self.phase == "swapping":
            return len(level) == len(self.playing)
        if self.phase == "matching":
            return len(level) > 1 and self.seat not in level
        return self.highest == 1 or (len(level) == 1 and self.seat not in level)


def read_table(request: Request) -> PokerTable:
    """What is left out is as at the start of a match."""
    setup, seat, raises, folded = request.setup, request["seat"], request["raises"], request["folded"] or ()
    common.check_deal(setup.deck, 2 * HAND_SIZE)
    seated = len(setup.deck) // HAND_SIZE  # A small deck leaves the last players out.
    stacks = request["stacks"] or tuple(setup["tokens"] * (other < seated) for other in range(setup.players))
    if any(other >= setup.players for other in folded):
        message = Message("{field} must be from 0 to {last}", field=named("folded"), last=setup.players - 1)
        raise bad_given(message, "folded")
    if not stacks[seat] or sum(map(bool, stacks)) < 2:
        raise common.game_over("stacks")
    playing = tuple(other for other, stack in enumerate(stacks) if stack and other not in folded)
    cap = min((stacks[other] for other in playing), default=LARGEST_STAKE)
    if any(stake >= higher for stake, higher in pairwise([*raises, cap + 1])):
        raise bad_given(Message("raises must go up, to {tokens} at most", tokens=cap), "raises")
    common.check_absent({"raises": raises or None, "stakes": request["stakes"]}, "raises", "stakes")
    phase, stakes, opener = request["phase"], [min(stack, 1) for stack in stacks], seat
    # The last bets were made by the players just before this one. A call is a second bet of the same stake.
    backwards = sorted(playing, key=lambda other: (seat - 1 - other) % setup.players)
    bets = [*raises, *raises[-1:] * (phase == "matching")]
    for stake, opener in zip(reversed(bets), cycle(backwards)):
        stakes[opener] = max(stakes[opener], stake)
    if phase == "swapping":
        stakes = [max(stakes) if other in playing else stake for other, stake in enumerate(stakes)]
    stakes = request["stakes"] or stakes
    if phase is None:
        level = sum(stakes[other] == max(stakes) > 1 for other in playing)
        phase = "betting" if level < 2 else "matching" if level < len(playing) else "swapping"
    opener = opener if request["opener"] is None else request["opener"]
    table = PokerTable(seat, opener, phase, stacks, tuple(stakes), playing)
    table.check(len(setup.deck), "stacks", "folded")
    return table
