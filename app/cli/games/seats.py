"""Who sits at a terminal game. A seat is a bot's name, `human`, or a person's name."""

from __future__ import annotations

from collections.abc import Sequence

from calcula.board import checks
from calcula.board.errors import QueryError
from calcula.board.game.record import MAX_NAME
from calcula.board.messages import Message, Term, printable, quote
from calcula.solver.bots.arguments import bot_name
from calcula.solver.bots.registry import BOTS, BUILT_IN, DEFAULT_RIVAL, find_bot

HUMAN = "human"


def read_seats(words: Sequence[str]) -> tuple[str, ...]:
    """The seats that a command line names. A lone bot is someone's opponent."""
    seats = tuple(map(_seat, words or [DEFAULT_RIVAL]))
    return (HUMAN, *seats) if len(seats) == 1 and seats[0] in BOTS else seats


def _seat(word: str) -> str:
    return find_bot(word) or read_person(word, [*map(bot_name, BOTS)])


def read_person(word: str, bots: Sequence[str]) -> str:
    """A seat that is none of the `bots`."""
    if word.lower() in (HUMAN, "humain"):
        return HUMAN
    if not word[:1].isalpha() or word[0].islower():  # A misspelt bot must not become a person.
        message = Message(
            "there is no player {name}: {advice} (a person's name starts with a capital)",
            name=quote(word),
            advice=checks.advice(word, (Term(HUMAN, "humain"), *bots)),
        )
        raise QueryError(message, field="players")
    return checks.string(word, "PLAYER", MAX_NAME)


def labels(seats: Sequence[str] | None, players: int, lang: str) -> list[str]:
    """What to call each seat."""
    seats = seats or [HUMAN] * players
    return [
        Message("Player {number}", number=number).render(lang)
        if seat == HUMAN
        else _name(seat, lang) + (f" {number}" if seats.count(seat) > 1 else "")
        for number, seat in enumerate(seats, 1)
    ]


def _name(seat: str, lang: str) -> str:
    return BUILT_IN[seat].french if seat in BUILT_IN and lang == "fr" else printable(seat)
