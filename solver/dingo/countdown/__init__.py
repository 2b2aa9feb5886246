"""Black soustractions: count down to 0."""

from dataclasses import replace
from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards
from calcula.solver.dingo.countdown import answers, hints
from calcula.solver.dingo.countdown.game import MAX_COUNT, Countdown
from calcula.solver.dingo.countdown.seat import OUT_AT, SEATING
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.reference import shuffled
from calcula.solver.dingo.spec import CardGame, Limit, Question

_VARIANTS = {"easy": (11, 30, "none"), "standard": (19, 100, "wild"), "hard": (31, 300, "none")}


def _deck(options: dict[str, Any]) -> Cards:
    for name, default in zip(("max_card", "start", "calculine"), _VARIANTS[options["variant"]], strict=True):
        if options[name] is None:
            options[name] = default
    return (*range(options["max_card"] + 1), *["C"] * (options["calculine"] != "none"))


_COUNT = InputField("count", "integer", Message("The count now."), low=1, high=MAX_COUNT)
_POSITION = (replace(common.HANDS, required=True), _COUNT, common.TO_MOVE)
_EXAMPLE = "--hands 2,7,18/3,5,6,9 --count 15"

GAMES = (
    CardGame(
        "countdown",
        ("Black soustractions",),
        Message("Subtract your cards from 100, and reach 0."),
        Message(
            "C and 0..19 are dealt out, and a count starts at 100. In turn, play a card no larger than the "
            "count and subtract it, or else drop out. C is any number of the deck. Reaching 0 wins; failing "
            "that, the last to play does. Easy: 0..11 from 30. Hard: 0..31 from 300."
        ),
        (
            common.players(6),
            InputField("variant", "choice", Message("The level."), "standard", choices=tuple(_VARIANTS)),
            InputField(
                "calculine",
                "choice",
                Message("What C is worth; by default wild, and none in the easy and hard levels."),
                choices=("wild", "zero", "one-or-two", "none"),
            ),
            common.max_card(None, 1),
            InputField("start", "integer", Message("The count at the start."), low=1, high=MAX_COUNT),
        ),
        _deck,
        lambda setup: shuffled(Countdown(setup, setup["start"])),
        (
            Question(
                "hint",
                "conseil",
                Message("Which card to play."),
                ("exact", "model", "estimate"),
                hints.hint,
                (
                    common.HAND,
                    InputField(
                        "played", "cards", Message("The cards played so far, or those that you remember."), ()
                    ),
                    replace(_COUNT, help=Message("The count now; by default, what the cards played leave.")),
                    replace(common.SIZES, help=Message("Each player's number of cards, clockwise from you.")),
                    replace(
                        OUT_AT,
                        help=Message("The count at which each player dropped out, or 0; clockwise from you."),
                    ),
                    common.samples(None),
                    common.SEED,
                    common.FRACTIONS,
                ),
                "--hand 2,7,18 --count 15",
            ),
            Question(
                "winning_moves",
                "coups_gagnants",
                Message("Every card that forces a win, with open hands."),
                ("exact",),
                answers.winning_moves,
                _POSITION,
                _EXAMPLE,
            ),
            Question(
                "forced_win",
                "gain_force",
                Message("Who can force a win, with every card known."),
                ("exact",),
                answers.forced_win,
                _POSITION,
                _EXAMPLE,
            ),
            Question(
                "census",
                "recensement",
                Message("Who can force a win, over every deal."),
                ("exact",),
                answers.census,
                example="--variant easy",
                limit=Limit(8_000_000, Message("deals"), Message("ask for estimate, or lower max_card")),
            ),
            Question(
                "estimate",
                "estimation",
                Message("Who can force a win, over a sample of exactly solved deals."),
                ("estimate",),
                answers.estimate,
                (common.samples(None), common.SEED),
                "--calculine zero --samples 1000",
            ),
        ),
        SEATING,
    ),
)
