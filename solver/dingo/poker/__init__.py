"""Poker des additions."""

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.equilibrium import gap_field
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.poker import betting, hands, hints
from calcula.solver.dingo.poker.game import MOST_SWAPPED, Poker
from calcula.solver.dingo.poker.seat import SEATING
from calcula.solver.dingo.poker.table import LARGEST_STACK, LARGEST_STAKE, MOST_TOKENS, PHASES
from calcula.solver.dingo.reference import shuffled
from calcula.solver.dingo.spec import CardGame, Limit, Question

_SWAPS = InputField(
    "swaps", "integer", Message("The most cards that you may swap."), MOST_SWAPPED, high=MOST_SWAPPED
)
_HINT_GIVENS = (
    common.HAND,
    _SWAPS,
    InputField("raises", "counts", Message("The stake after each raise so far."), (), 2, LARGEST_STAKE),
    InputField(
        "phase", "choice", Message("Betting; matching the stake, after a call; or swapping."), choices=PHASES
    ),
    InputField(
        "stacks",
        "counts",
        Message("Each seat's tokens, its stake included."),
        high=LARGEST_STACK,
        per_seat=True,
    ),
    InputField(
        "stakes",
        "counts",
        Message("What each seat has staked in this round."),
        high=LARGEST_STAKE,
        per_seat=True,
    ),
    InputField("folded", "counts", Message("The seats that have folded in this round."), high=3),
    common.SEAT,
    InputField("opener", "seat", Message("The seat that opened this round.")),
    common.SEED,
    common.FRACTIONS,
)
_EXAMPLE = "--hand 2,5,9,18,23,30,S"

GAMES = (
    CardGame(
        "poker",
        ("Poker des additions", "Poker additions"),
        Message("Bet on the card that is the sum of the most others."),
        Message(
            "Each round, everyone stakes 1 of their 10 tokens and gets 7 cards from S and 0..31. In turn, "
            "raise, fold or call. After a call, swap up to 2 cards. The pot goes to the card that is the "
            "sum of the most others, from 2 to 5, then to the larger sum. S is 1 or 2. The last player with "
            "tokens wins."
        ),
        (
            common.players(4),
            InputField(
                "tokens", "integer", Message("Each player's tokens at the start."), 10, 1, MOST_TOKENS
            ),
            common.max_card(31, 7),
        ),
        lambda options: (*range(options["max_card"] + 1), "S"),
        lambda setup: shuffled(Poker(setup, (setup["tokens"],) * setup.players)),
        (
            Question(
                "hint",
                "conseil",
                Message("How to bet, and what to swap."),
                ("estimate", "model"),
                hints.hint,
                _HINT_GIVENS,
                _EXAMPLE,
            ),
            Question(
                "best_discard",
                "meilleur_ecart",
                Message("The swaps that give the best expected strength."),
                ("exact",),
                hands.best_discard,
                (common.HAND, _SWAPS),
                _EXAMPLE,
            ),
            Question(
                "equity",
                "equite",
                Message("How a final hand fares against every other hand."),
                ("exact",),
                hands.equity,
                (common.HAND,),
                _EXAMPLE,
            ),
            Question(
                "census", "recensement", Message("All hands, by best combination."), ("exact",), hands.census
            ),
            Question(
                "mean_best_strength",
                "force_moyenne",
                Message("The expected strength after the best swap, over all hands."),
                ("exact",),
                hands.mean_best_strength,
                example="--max-card 20",
            ),
            Question(
                "betting_model",
                "modele_de_mise",
                Message("The opener's gain in one round of betting between two players."),
                ("model",),
                betting.betting_model,
                (gap_field(1e-4),),
                "--tokens 3",
                Limit(2**12, Message("betting nodes"), Message("ask with fewer tokens")),
            ),
        ),
        SEATING,
    ),
)
