"""What the prompts of `calcula play` and `calcula table` share: their words, hints, saving and refusals."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from calcula.board.errors import CalculaError, RefusalError
from calcula.board.messages import Message, printable
from calcula.board.position import Position
from calcula.board.words import fold
from calcula.cli import screens, terminal
from calcula.cli.games import keyboard
from calcula.cli.games.autosave import Autosave
from calcula.cli.games.coach import HintRequest
from calcula.cli.options import BAD_INPUT, DONE, INTERRUPTED
from calcula.cli.progress import watched
from calcula.solver.hints import LEVELS, hint

_HINT_SECONDS = 10
_SPELLINGS = {
    "help": "aide ?",
    "hint": "indice",
    "undo": "annuler annule",
    "board": "plateau",
    "save": "enregistrer enregistre",
    "quit": "exit q quitter quitte",
    "rack": "chevalet",
    "keep": "garder garde",
    "correct": "fix corriger corrige",
    "turns": "tours sheet feuille score scores",
    "players": "joueurs joueuses",
    "rules": "regles",
    "end": "fin",
}
_WORDS = {word: command for command, others in _SPELLINGS.items() for word in (command, *others.split())}
_KEY = re.compile(
    r"(players|joueurs|joueuses|rules|r[eè]gles|rack|chevalet)\s*:(.*)", re.ASCII | re.IGNORECASE
)


def read_command(line: str) -> tuple[str | None, str]:
    """The command that opens a line, by its English name, and the rest of the line."""
    if key := _KEY.fullmatch(line):
        return _WORDS[fold(key[1])], key[2].strip()
    word, _, rest = line.partition(" ")
    return _WORDS.get(fold(word)), rest.strip()


class Sitting(ABC):
    """People at a terminal, with a record that is saved turn by turn. EOFError means that they leave."""

    def __init__(self, autosave: Autosave, skill: int | None, lang: str) -> None:
        self.autosave, self.lang = autosave, lang
        self._skill = skill
        self._chosen_skills: dict[int, int] = {}  # By seat, from `hint skill 5`.
        self._last_hint: tuple[Position, int, int] | None = None  # With its skill and its level.

    @abstractmethod
    def play(self) -> None:
        """Take turns until the end."""

    @abstractmethod
    def text(self, path: str | None = None) -> str:
        """The record as its file holds it, or as a file at `path` would."""

    @abstractmethod
    def has_turns(self) -> bool: ...

    @abstractmethod
    def next_command(self) -> str:
        """What to run on the saved file."""

    @abstractmethod
    def suited_skill(self, seat: int) -> int:
        """The skill of a player's hints, if nobody has chosen one."""

    def run(self) -> int:
        """Play, and save however that ends. Gives the exit status."""
        status = DONE
        keyboard.prepare()
        try:
            self.play()
        except EOFError:
            pass
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            safe = self.autosave.close(self.text(), self.has_turns(), self.next_command())
        return status if safe else BAD_INPUT

    def show(self, lines: Iterable[terminal.StyledLine]) -> None:
        terminal.write(lines, self.lang)

    def complain(self, error: CalculaError) -> None:
        if isinstance(error, RefusalError):
            self.show([[(Message("That is not allowed:"), "bold red")], *screens.problems(error.problems)])
        else:
            self.show([[(error.message, "red")]])

    def save(self, path: str) -> None:
        target = os.path.expanduser(path) or None
        saved = printable(self.autosave.save(self.text(target), target))
        self.show([[Message("Saved in {path}.", path=saved)]])

    def skill(self, seat: int) -> int:
        return self._chosen_skills.get(seat) or self._skill or self.suited_skill(seat)

    def choose_skill(self, seat: int, skill: int) -> None:
        self._chosen_skills[seat] = skill

    def review_command(self) -> str:
        return "calcula review" if self._skill is None else f"calcula review --skill {self._skill}"

    def hint(self, position: Position, seat: int, request: HintRequest, lenient: bool = False) -> None:
        """Each hint at the same move tells more than the last."""
        if request.skill is not None:
            self.choose_skill(seat, request.skill)
        skill, last = self.skill(seat), self._last_hint
        told = last[2] if last is not None and last[:2] == (position, skill) else 0
        level = request.level or min(told + 1, LEVELS)
        with watched(self.lang) as control:
            given = hint(
                position, level, skill=skill, lenient=lenient, seconds=_HINT_SECONDS, control=control
            )
        self._last_hint = position, skill, level
        label = Message("(hint {level} of {levels}, skill {skill})", level=level, levels=LEVELS, skill=skill)
        self.show([*screens.hint(given, self.lang), [(label, "dim")]])
        if given.next_skill is not None:
            self.show([[(Message("For that, type hint skill {skill}.", skill=given.next_skill), "dim")]])
