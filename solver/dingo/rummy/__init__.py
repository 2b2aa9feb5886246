"""Rami des additions."""

from dataclasses import replace
from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.reference import shuffled
from calcula.solver.dingo.rummy import answers, hints
from calcula.solver.dingo.rummy.game import HAND_SIZES, Rummy
from calcula.solver.dingo.rummy.seat import REPEATS, SEATING, TOP
from calcula.solver.dingo.spec import CardGame, Limit, Question


def _deck(options: dict[str, Any]) -> Cards:
    if options["max_card"] is None:
        options["max_card"] = {"easy": 14, "standard": 20, "hard": 31}[options["variant"]]
    deck = (*range(options["max_card"] + 1), "S")
    common.check_deal(deck, HAND_SIZES[options["variant"]] + 1)
    return deck


_DEAD = InputField("dead", "cards", Message("The other cards that you have seen, and cannot draw."))
_TURNS = InputField("turns", "integer", Message("How many of your turns to look ahead."), 3, 0, 26)
_STOCK = InputField(
    "stock", "row", Message("The next cards to be drawn, in order, with x for an unknown one.")
)
_NEXT_HAND = InputField("next_hand", "cards", Message("The cards that you know the next player to hold."))
_LIMIT = Limit(250_000_000, Message("states"), Message("ask with fewer turns"))

GAMES = (
    CardGame(
        "rummy",
        ("Rami des additions", "Rami additions", "Rami"),
        Message("Collect a card that is the sum of your three others."),
        Message(
            "Each player gets 4 cards from S and 0..20. In turn, take the top of the stock or of the "
            "discard pile, then discard. The first to hold a card that is the sum of the other three wins. "
            "S is 1 or 2. Easy: 3 cards from 0..14. Hard: 7 cards from 0..31, a sum of two and a sum of "
            "three."
        ),
        (
            common.players(4),
            InputField(
                "variant", "choice", Message("The level."), "standard", choices=("easy", "standard", "hard")
            ),
            common.max_card(None, 2),
        ),
        _deck,
        lambda setup: shuffled(Rummy(setup)),
        (
            Question(
                "hint",
                "conseil",
                Message("Whether to take or draw, and what to discard."),
                ("model",),
                hints.hint,
                (
                    common.HAND,
                    TOP,
                    _DEAD,
                    replace(_TURNS, low=1, costly=True),
                    _STOCK,
                    _NEXT_HAND,
                    REPEATS,
                    common.FRACTIONS,
                ),
                "--hand 2,5,9,18 --top 4",
                _LIMIT,
            ),
            Question(
                "race",
                "course",
                Message("A lone player's best chance of Rami within some turns."),
                ("model",),
                answers.race,
                (replace(common.HAND, required=False), TOP, _DEAD, _TURNS),
                "--hand 2,5,9,18 --top 13 --dead 7,20",
                _LIMIT,
            ),
            Question(
                "census", "recensement", Message("How many hands are a Rami."), ("exact",), answers.census
            ),
            Question(
                "open_deal",
                "donne_ouverte",
                Message("Who forces Rami in a known deal of two players, and how fast."),
                ("exact", "undecided"),
                answers.open_deal,
                (
                    common.DECK,
                    InputField("horizon", "integer", Message("The most turns to search, in all."), 9, 0, 40),
                ),
                "--deck 18,17,13,14,16,20,6,10,8,11,4,1,5,S,9,15,7,12,2,19,3,0",
            ),
        ),
        SEATING,
    ),
)
