"""Pharaon: a gambler's ruin for several players."""

from calcula.board.messages import Message
from calcula.solver.dingo import common
from calcula.solver.dingo.fields import InputField
from calcula.solver.dingo.pharaoh import answers, hints
from calcula.solver.dingo.pharaoh.game import Pharaoh, starting_tokens
from calcula.solver.dingo.pharaoh.seat import SEATING
from calcula.solver.dingo.spec import CardGame, Limit, Question

_TOKENS = InputField("tokens", "counts", Message("Each seat's tokens."), high=200, per_seat=True)
_CARDS = InputField(
    "cards", "cards", Message("Each seat's card, if the round is dealt but not yet paid."), per_seat=True
)
_HINT = Question(
    "hint",
    "conseil",
    Message("Who takes the round, who is ahead, and everyone's chances."),
    ("exact", "model"),
    hints.hint,
    (_TOKENS, _CARDS, common.FRACTIONS),
    "--tokens 3,6,3 --cards 4,7,12",
)
_OUTCOME = Question(
    "outcome",
    "issue",
    Message("Each seat's share, the chance of a tie, and the expected rounds."),
    ("exact",),
    answers.outcome,
    (_TOKENS,),
    "--players 4",
    Limit(answers.MOST_STATES, Message("states"), Message("ask with fewer tokens")),
)

GAMES = (
    CardGame(
        "pharaoh",
        ("Pharaon",),
        Message("The highest card takes a token from everyone."),
        Message(
            "Each player starts with 3, 4 or 5 tokens, for 2, 3 or 4 players. Each round deals one card each "
            "from C and 1..15, and the highest, C above all, takes a token from every other player. When "
            "someone has none left, the richest wins."
        ),
        (common.players(4), common.max_card(15, 1)),
        lambda options: (*range(1, options["max_card"] + 1), "C"),
        lambda setup: Pharaoh(setup, starting_tokens(setup.players)),
        (
            _HINT,
            _OUTCOME,
        ),
        SEATING,
    ),
)
