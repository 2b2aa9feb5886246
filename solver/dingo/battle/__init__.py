"""The three battles: one game, with three ways to capture the table."""

from dataclasses import replace
from typing import Any

from calcula.board.messages import Message
from calcula.solver.dingo import common, piles
from calcula.solver.dingo.battle import answers, hints
from calcula.solver.dingo.battle.game import Battle
from calcula.solver.dingo.battle.seat import SEATING
from calcula.solver.dingo.cards import Cards
from calcula.solver.dingo.fields import InputField, bad_option
from calcula.solver.dingo.reference import shuffled
from calcula.solver.dingo.spec import CardGame, Question


def _deck(options: dict[str, Any]) -> Cards:
    return (*common.number_cards(options), *["S"] * options["super_mat"])


def _run_deck(options: dict[str, Any]) -> Cards:
    if [options[name] for name in ("players", "min_card", "max_card", "run_length")] == [4, 1, 15, 2]:
        raise bad_option(Message("the basic deck is for 2 or 3 players: 4 need a higher max_card"), "players")
    return (*_deck(options), "Z")


def _options(low: int, high: int, own: InputField) -> tuple[InputField, ...]:
    super_mat = InputField("super_mat", "flag", Message("Whether S is in the deck."), True)
    return (common.players(4), common.min_card(low), common.max_card(high, 1), own, super_mat)


def _questions(table: str, taking: int, deal: str, is_run: bool = False) -> tuple[Question, ...]:
    on_table = InputField("table", "cards", Message("The face-up cards, oldest first."), ())
    return (
        Question(
            "hint",
            "conseil",
            Message("Whether to take the table or lay a card and, given the piles, who will win."),
            ("exact", "model", "estimate") if is_run else ("exact", "estimate"),
            hints.hint,
            (
                on_table,
                piles.PILES,
                common.SIZES,
                common.TO_MOVE,
                common.samples(20_000),
                common.SEED,
                common.FRACTIONS,
            ),
            f"--table 4,7,12,29,{taking}",
            suggests=hints.wider_run_deck if is_run else None,
        ),
        Question(
            "capture_chance",
            "chance_de_prise",
            Message("The cards off the table that would capture it."),
            ("exact",),
            answers.capture_chance,
            (on_table,),
            f"--table {table}",
        ),
        Question(
            "first_capture",
            "premiere_prise",
            Message("How many cards are laid before the first capture."),
            ("exact",),
            answers.first_capture,
            example="--max-card 15",
        ),
        *piles.questions(answers.FAMILY, "--max-card 6", deal),
    )


_ADD = CardGame(
    "battle-add",
    ("Bataille d'additions", "Bataille additions"),
    Message("Capture the table when a card is the sum of two others."),
    Message(
        "S and 0..31 are dealt into face-down piles. In turn, lay your top card on the table. If one card "
        "there is now the sum of two others, put them all under your pile and play again. S is 1 or 2. When "
        "a pile is empty, the biggest wins."
    ),
    _options(
        0, 31, InputField("max_terms", "integer", Message("The most cards that a sum may add up."), 2, 2, 33)
    ),
    _deck,
    lambda setup: shuffled(Battle(setup)),
    _questions("4,7,12,29", 16, "3,S,0,6,2,5,1,4"),
    SEATING,
)
GAMES = (
    _ADD,
    replace(
        _ADD,
        name="battle-double",
        french=("Bataille de doubles", "Bataille doubles"),
        summary=Message("Capture the table when a card is twice another."),
        rules=Message(
            "S and 0..31 are dealt into face-down piles. In turn, lay your top card on the table. If one "
            "card there is now twice another, put them all under your pile and play again. S is 1 or 2. "
            "When a pile is empty, the biggest wins."
        ),
        options=_options(
            0, 31, InputField("factor", "integer", Message("2 for doubles, 3 for triples."), 2, 2, 3)
        ),
        questions=_questions("4,7,12,29", 8, "3,S,0,6,2,5,1,4"),
    ),
    replace(
        _ADD,
        name="battle-run",
        french=("Bataille de suites", "Bataille suites"),
        summary=Message("Capture the table when two numbers follow each other."),
        rules=Message(
            "S, Z and 1..15 are dealt into face-down piles. In turn, lay your top card on the table. If two "
            "numbers there now follow each other, put all the cards under your pile and play again. S is 2 "
            "or 3, and Z makes the next player miss a turn. When a pile is empty, the biggest wins."
        ),
        options=_options(
            1, 15, InputField("run_length", "integer", Message("How many numbers in a row capture."), 2, 2, 8)
        ),
        deck=_run_deck,
        questions=_questions("4,7,12", 13, "3,S,Z,6,2,5,1,4", is_run=True),
    ),
)
