"""Open hands: one position, every deal, or a sample of deals. With two players, hands are as good as open."""

from __future__ import annotations

from collections.abc import Sequence
from math import factorial, prod

from calcula.board.messages import Message
from calcula.ext.dingo.countdown import Countdown
from calcula.solver.dingo.cards import Card, Cards, code, dealt_sizes, listed, mask
from calcula.solver.dingo.countdown.game import CardPlay, calculine_values, plays
from calcula.solver.dingo.fields import missing
from calcula.solver.dingo.report import Part, by_seat, forced_win_report, large, percent
from calcula.solver.dingo.sampling import sample_note, sampled, win_rate
from calcula.solver.dingo.spec import Finding, Request

_HOLDER_BIT, _WILD_BITS = 6, 32  # In the kernel's verdicts.
_STEPS = 2_000_000_000
_SMALL_DECK = 22  # Past this many cards, a deal takes milliseconds rather than microseconds.


def splits(sizes: Sequence[int]) -> int:
    return factorial(sum(sizes)) // prod(map(factorial, sizes))


def default_samples(cards: int) -> int:
    return 20_000 if cards <= _SMALL_DECK else 200


def solve(
    request: Request,
    hands: Sequence[Cards],
    count: int,
    mover: int,
    by_move: bool,
    unseen: Cards = (),
    lacking: Sequence[int] = (),
    samples: int | None = None,
    kernel: Countdown | None = None,
) -> tuple[int, list[int]]:
    """The layouts solved, and how many had each bit of the kernel's verdict."""
    values, cards = calculine_values(request.setup), sum(map(len, hands)) + len(unseen)
    table_bits = 22 if cards > _SMALL_DECK else 18 if unseen else 14
    kernel = kernel or Countdown(request.pulse, len(hands), values[0], values[-1], table_bits, _STEPS, True)
    # The kernel moves the last cards fastest. Large ones go first in play, so neighbouring layouts end alike.
    codes = sorted(map(code, unseen), key=lambda card: -1 if card == code("C") else card)
    lacking = lacking or [0] * len(hands)
    seed = request["seed"] if samples else None
    return kernel.tally(
        [*map(mask, hands)], codes, lacking, count, mover, by_move, samples or splits(lacking), seed
    )


def wins_of(play: CardPlay, counts: Sequence[int]) -> int:
    return counts[play if isinstance(play, int) else _WILD_BITS + play[1]]


def _count(request: Request) -> int:
    if request["count"] is None and sum(map(len, request["hands"])) < len(request.setup.deck):
        raise missing("count")
    return int(request["count"] or request.setup["start"])


def winning_cards(legal: Sequence[CardPlay], winning: Sequence[CardPlay], count: int) -> Finding:
    values = [play[1] for play in winning if not isinstance(play, int)]
    cards: list[Card] = [*[play for play in winning if isinstance(play, int)], *["C"][: len(values)]]
    if not legal:
        report = [Message("No card can be played.")]
    elif not winning:
        report = [Message("No card wins against best play.")]
    else:
        report = [Message("To force a win, play one of these: {cards}.", cards=listed(cards))]
    if values:
        report.append(Message("C wins as one of these: {values}.", values=listed(values)))
    return Finding("exact", {"cards": cards}, report, {"count": count, "calculine_values": values})


def winning_moves(request: Request) -> Finding:
    hands, count, mover = request["hands"], _count(request), request["to_move"]
    _, counts = solve(request, hands, count, mover, True)
    legal = plays(request.setup, hands[mover], count)
    return winning_cards(legal, [play for play in legal if wins_of(play, counts)], count)


def forced_win(request: Request) -> Finding:
    _, counts = solve(request, request["hands"], _count(request), request["to_move"], False)
    can_force = [bool(count) for count in counts[: request.setup.players]]
    return Finding("exact", {"can_force": can_force}, [forced_win_report(can_force)])


def _deals(request: Request, samples: int | None) -> tuple[int, list[int], int | None]:
    """The deals solved, those that each seat can force, and those that C's holder can."""
    setup = request.setup
    sizes = dealt_sizes(len(setup.deck), setup.players)
    deals, counts = solve(request, [()] * setup.players, setup["start"], 0, False, setup.deck, sizes, samples)
    return deals, counts[: setup.players], counts[_HOLDER_BIT] if "C" in setup.deck else None


def _holder_report(holder: int | None, deals: int, all_deals: bool) -> list[Part]:
    if holder is None:
        return []
    rate = percent(holder / deals) if all_deals else sampled(holder, deals)
    return [Message("The player dealt C can force a win in {rate} of them.", rate=rate)]


def census(request: Request) -> Finding:
    setup = request.setup
    request.within_limit(splits(dealt_sizes(len(setup.deck), setup.players)))
    deals, wins, holder = _deals(request, None)
    rates = [percent(count / deals) for count in wins]
    report = [
        Message(
            "Player 1 can force a win in {rate} of the {deals} deals.", rate=rates[0], deals=large(deals)
        ),
        *_holder_report(holder, deals, True),
        by_seat((Message("forces a win"), map(large, wins)), (Message("of the deals"), rates)),
    ]
    by_holder = {} if holder is None else {"calculine_holder_wins": holder}
    if setup.players > 2:
        return Finding("exact", {"deals": deals, "can_force": wins}, report, by_holder)
    return Finding("exact", {"deals": deals, "seat0_wins": wins[0], **by_holder}, report)


def estimate(request: Request) -> Finding:
    samples = request["samples"] or default_samples(len(request.setup.deck))
    deals, wins, holder = _deals(request, samples)
    rates = [sampled(count, deals) for count in wins]
    return Finding(
        "estimate",
        win_rate(wins[0], deals),
        [
            Message("Player 1 can force a win in {rate} of the deals.", rate=rates[0]),
            *_holder_report(holder, deals, False),
            by_seat((Message("forces a win"), rates)),
        ],
        {"seed": request["seed"], "can_force": wins, "calculine_holder_wins": holder},
        sample_note(deals, request["seed"]),
        deals == samples,
    )
