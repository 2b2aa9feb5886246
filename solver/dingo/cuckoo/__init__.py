"""Coucou: get rid of your pile on the others'."""

from dataclasses import replace

from calcula.board.messages import Message
from calcula.solver.dingo import common, piles
from calcula.solver.dingo.cuckoo import answers, hints
from calcula.solver.dingo.cuckoo.game import Cuckoo
from calcula.solver.dingo.cuckoo.seat import PLACED, SEATING
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.reference import shuffled
from calcula.solver.dingo.spec import CardGame, Question


def _max_states(default: int) -> InputField:
    explanation = Message("The most positions with a choice to explore in one deal.")
    return InputField("max_states", "integer", explanation, default, 10, 2_000_000, costly=True)


GAMES = (
    CardGame(
        "cuckoo",
        ("Coucou",),
        Message("Put your top card on a neighbouring number."),
        Message(
            "C, S and 1..19 are dealt into face-up piles. In turn, put your top card on another player's "
            "pile if it is one above or below the card there, or if either is C or S, and go again. If you "
            "can place nothing, bring your bottom card to the top. The first to run out wins."
        ),
        (
            common.players(4),
            common.min_card(1),
            common.max_card(19, 1),
            InputField(
                "target",
                "choice",
                Message("When several piles fit: the player's choice, or the first clockwise."),
                "choice",
                choices=("choice", "first"),
            ),
        ),
        lambda options: (*common.number_cards(options), "S", "C"),
        lambda setup: shuffled(Cuckoo(setup)),
        (
            Question(
                "hint",
                "conseil",
                Message("Which pile to play on."),
                ("model", "estimate"),
                hints.hint,
                (
                    InputField("tops", "cards", Message("Each seat's top card."), per_seat=True),
                    common.SIZES,
                    piles.PILES,
                    common.TO_MOVE,
                    PLACED,
                    common.samples(hints.SAMPLES),
                    common.SEED,
                    _max_states(hints.MAX_STATES),
                    common.FRACTIONS,
                ),
                "--tops 5,4,6 --sizes 4,9,8",
            ),
            Question(
                "forced_win",
                "gain_force",
                Message("Who can force a win, with every card known."),
                ("exact", "undecided"),
                answers.forced_win,
                (
                    replace(common.DECK, required=False),
                    piles.PILES,
                    common.TO_MOVE,
                    PLACED,
                    _max_states(1_000_000),
                ),
                "--players 3 --max-card 9 --deck C,5,2,3,6,7,8,9,4,1,S",
            ),
            *piles.questions(answers.FAMILY, "--max-card 6", "3,S,C,6,2,5,1,4"),
        ),
        SEATING,
    ),
)
