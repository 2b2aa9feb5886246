"""Mistigri additions and Mistigri soustractions: one game, with two ways to pair the cards."""

from dataclasses import replace

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.mistigri import answers, hints
from calcula.solver.dingo.mistigri.game import Mistigri
from calcula.solver.dingo.mistigri.seat import SEATING
from calcula.solver.dingo.reference import shuffled
from calcula.solver.dingo.spec import CardGame, Limit, Question

_FRACTIONS = InputField(
    "fractions",
    "flag",
    Message("Insist on fractions, or on decimals; by default, fractions when they are quick."),
    costly=True,
)
_LIMIT = Limit(20_000, Message("states in fractions"), Message("leave fractions out, for a numeric answer"))

_ADD = CardGame(
    "mistigri-add",
    ("Mistigri additions",),
    Message("Lay pairs that total 15, and avoid Mistigri."),
    Message(
        "M and 0..15 are dealt out. In turn, take a hidden card from the player before you, then lay one "
        "pair that totals 15 if you can. An empty hand leaves as a winner. Whoever keeps M loses."
    ),
    (
        common.players(5),
        common.max_card(15, 1),
        InputField("zizanie", "flag", Message("Add Z, a second losing card."), False),
        InputField(
            "discard",
            "choice",
            Message("Lay one pair a turn, or all the dealt pairs before play."),
            "one",
            choices=("one", "all"),
        ),
    ),
    lambda options: (*common.paired_cards(options), "M"),
    lambda setup: shuffled(Mistigri(setup)),
    (
        Question(
            "hint",
            "conseil",
            Message("Whether to draw or lay a pair, and your chance of losing."),
            ("exact", "numeric", "model", "estimate"),
            hints.hint,
            (
                common.HAND,
                InputField("laid", "cards", Message("The pairs already laid; one card of each is enough.")),
                common.SIZES,
                common.SEAT,
                replace(
                    common.TO_MOVE, default=None, help=Message("The seat about to draw; by default, yours.")
                ),
                _FRACTIONS,
                InputField("drawn", "flag", Message("Whether you have already drawn this turn.")),
            ),
            "--hand 11,2,9,4,3",
            _LIMIT,
        ),
        Question(
            "lose_probability",
            "risque",
            Message("Each seat's chance of losing, and the expected turns."),
            ("exact", "numeric"),
            answers.lose_probability,
            (common.HANDS, common.TO_MOVE, _FRACTIONS),
            "--players 3",
            _LIMIT,
        ),
    ),
    SEATING,
)
_SUB = replace(
    _ADD,
    name="mistigri-sub",
    french=("Mistigri soustractions",),
    summary=Message("Lay pairs that differ by 8, and avoid Mistigri."),
    rules=Message(
        "M and 0..15 are dealt out. In turn, take a hidden card from the player before you, then lay one "
        "pair that differs by 8 if you can. An empty hand leaves as a winner. Whoever keeps M loses."
    ),
)
GAMES = (_ADD, _SUB)
