"""Mémoire additions: Concentration, with pairs that add up."""

from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.cards import Cards
from calcula.solver.dingo.fields import InputField, bad_option
from calcula.solver.dingo.memory import answers
from calcula.solver.dingo.memory.game import Memory
from calcula.solver.dingo.memory.seat import SEATING
from calcula.solver.dingo.spec import CardGame, Limit, Question


def _deck(options: dict[str, Any]) -> Cards:
    if options["objective"] == "gain" and options["players"] != 2:
        raise bad_option(Message("the objective gain is for two players"), "objective")
    return common.paired_cards(options)


_POSITION = (
    InputField("seen", "cards", Message("The cards on the table whose place is known."), (), repeats=True),
    InputField("gone", "cards", Message("The pairs already won; one card of each is enough.")),
    InputField("on_table", "cards", Message("Instead of gone: the cards still on the table.")),
    InputField("pairs_won", "counts", Message("How many pairs each seat has won."), high=20, per_seat=True),
    common.TO_MOVE,
    InputField("passes", "integer", Message("How many turns in a row were passes."), 0, high=3),
)
_FIRST = InputField(
    "first", "card", Message("The first card of this turn, once it is face up."), repeats=True
)
_LIMIT = Limit(answers.MOST_STATES, Message("states"), Message("lower max_card, or ask later in the game"))

GAMES = (
    CardGame(
        "memory",
        ("Mémoire additions", "Mémoire"),
        Message("Turn two cards over, and keep them if they total 15."),
        Message(
            "0..15 lie face down. In turn, show two cards: keep them if they total 15, or else hide them "
            "again in place. A match earns no extra turn. The most pairs wins. Harder: 0..23 and Z."
        ),
        (
            common.players(4),
            common.max_card(15, 1, 39),
            InputField("zizanie", "flag", Message("Add Z, which matches nothing."), False),
            InputField("replay", "flag", Message("A match earns another turn."), False),
            InputField(
                "objective",
                "choice",
                Message("Play for the share of the win, or for the lead in pairs."),
                "share",
                choices=("share", "gain"),
            ),
        ),
        _deck,
        lambda setup: Memory(setup, (None,) * len(setup.deck), (0,) * setup.players),
        (
            Question(
                "hint",
                "conseil",
                Message("Which card to turn over, first or second."),
                ("exact", "model"),
                answers.hint,
                (*_POSITION, _FIRST, common.FRACTIONS),
                "--seen 0,2,11 --first 4",
            ),
            Question(
                "value",
                "valeur",
                Message("Each seat's payoff under best play."),
                ("exact",),
                answers.value,
                _POSITION,
                "--players 3",
                _LIMIT,
            ),
            Question(
                "action_values",
                "valeurs_des_coups",
                Message("The mover's payoff for each option."),
                ("exact",),
                answers.action_values,
                (*_POSITION, _FIRST),
                "--seen 0,2,11 --first 4",
                _LIMIT,
            ),
        ),
        SEATING,
    ),
)
