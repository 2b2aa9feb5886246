"""Black Jack additions."""

from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.blackjack import hidden, hints, open_hands, three
from calcula.solver.dingo.blackjack.game import BlackJack
from calcula.solver.dingo.blackjack.seat import SEATING
from calcula.solver.dingo.cards import Cards
from calcula.solver.dingo.equilibrium import gap_field
from calcula.solver.dingo.fields import InputField, bad_option
from calcula.solver.dingo.spec import CardGame, Limit, Question


def _deck(options: dict[str, Any]) -> Cards:
    top = options["max_card"]
    if options["target"] is None:
        options["target"] = 2 * top if top >= 16 else 21
    if (options["players"], top, options["target"]) == (4, 11, 21):
        raise bad_option(Message("the basic deck is for 2 or 3 players: 4 need a higher max_card"), "players")
    if options["target"] < top:
        raise bad_option(Message("target must be at least max_card"), "target")
    return (*range(top + 1), "S")


_HIDDEN = InputField("hidden", "card", Message("Your hidden card."), required=True)
_UP_HELP = Message("Each seat's face-up cards, in the order drawn; all the cards of a seat that is out.")
_UP = InputField("up", "hands", _UP_HELP, required=True, per_seat=True)

GAMES = (
    CardGame(
        "blackjack",
        ("Black Jack additions",),
        Message("Draw towards 21, and call when you think you lead."),
        Message(
            "Each player gets one hidden card from S and 0..11. In turn, draw a card face up or, after your "
            "first draw, call, which ends the game for all. Past 21 you are out. S is 1 or 2. The best "
            "total wins."
        ),
        (
            common.players(4),
            common.max_card(11, 2),
            InputField(
                "target",
                "integer",
                Message("The total not to pass: 21, or twice a max_card of 16 or more."),
                low=2,
                high=62,
            ),
        ),
        _deck,
        lambda setup: BlackJack(setup, ((),) * setup.players),
        (
            Question(
                "hint",
                "conseil",
                Message("Whether to call or draw."),
                ("numeric", "model", "estimate"),
                hints.hint,
                (
                    _HIDDEN,
                    _UP,
                    InputField("seat", "seat", Message("Your seat; by default, the one whose turn it is.")),
                    common.samples(10_000),
                    common.SEED,
                    common.FRACTIONS,
                ),
                "--hidden 7 --up 5/3",
            ),
            Question(
                "odds",
                "chances",
                Message("The chance to bust on a draw, and the share on a call."),
                ("model",),
                hints.odds,
                (_HIDDEN, _UP, common.SEAT),
                "--hidden 7 --up 5/3",
            ),
            Question(
                "equilibrium",
                "equilibre",
                Message("A proven bracket on the first player's share, for two players."),
                ("numeric",),
                hidden.equilibrium,
                (
                    InputField("up", "hands", Message("Each seat's first face-up card."), per_seat=True),
                    gap_field(1e-4),
                ),
                "--up 5/3",
                Limit(100_000_000, Message("histories"), Message("ask open_value or odds")),
            ),
            Question(
                "exploitability",
                "exploitabilite",
                Message("How much one of three players can gain against a strategy."),
                ("numeric",),
                three.exploitability,
                (
                    InputField(
                        "strategy",
                        "choice",
                        Message("What everyone plays: the hint's best action, or its mix."),
                        "best",
                        choices=("best", "mix"),
                    ),
                    InputField(
                        "threshold",
                        "integer",
                        Message("Instead, everyone calls from this total up."),
                        high=22,
                    ),
                ),
                "--players 3 --max-card 7 --target 14 --threshold 10",
            ),
            Question(
                "open_value",
                "valeur_ouverte",
                Message("Each player's share if every card is face up."),
                ("exact",),
                open_hands.open_value,
                (common.HANDS, common.TO_MOVE),
                "--hands 7,5/9,3",
                Limit(25_000_000, Message("states"), Message("give hands, or ask odds")),
            ),
        ),
        SEATING,
    ),
)
