"""`calcula dingo GAME play`: a card game in the terminal, between any mixture of people and bots."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from calcula.board.errors import CalculaError, QueryError
from calcula.board.game.game import fresh_seed
from calcula.board.messages import Message, Plural, listed, printable, render
from calcula.board.notation import files
from calcula.board.words import fold
from calcula.cli import terminal
from calcula.cli.dingo.choices import MOST_LISTED, chosen
from calcula.cli.games import keyboard
from calcula.cli.games.autosave import Autosave
from calcula.cli.games.seats import HUMAN, read_person
from calcula.cli.options import BAD_INPUT, DONE, INTERRUPTED
from calcula.operations.matches import standing
from calcula.solver.dingo import Match, saving
from calcula.solver.dingo.bots import BOTS, advised_action
from calcula.solver.dingo.catalogue import TABLE
from calcula.solver.dingo.report import lines_of
from calcula.solver.dingo.spec import CardGame

DEFAULT_RIVAL = "easy"
_SPELLINGS = {
    "help": "aide ?",
    "hint": "conseil indice",
    "rules": "regles",
    "auto": "",
    "save": "enregistrer enregistre",
    "quit": "exit q quitter quitte",
}
_COMMANDS = {word: command for command, others in _SPELLINGS.items() for word in (command, *others.split())}
_HELP = Message("Type your choice, or: hint, rules, auto (a bot finishes the game for you), save FILE, quit.")


def run(
    game: CardGame, words: Sequence[str], options: Mapping[str, Any], flags: Mapping[str, Any], lang: str
) -> int:
    seats, save, resume = [_seat(word) for word in words], flags["save"], flags["resume"]
    with Autosave("match-{}.json", "--resume", lang) as autosave:
        if resume is None:
            seed = fresh_seed() if flags["seed"] is None else flags["seed"]
            match = Match(game.name, {"players": max(2, len(seats)), **options}, seed)
        elif options or flags["seed"] is not None:
            raise QueryError(Message("a saved match has its own options and --seed"), field="resume")
        else:
            in_place = save is None or files.same_file(save, resume)
            match, saved = saving.parse(
                autosave.resume(resume) if in_place else files.read_file(resume, saving.MAX_BYTES)
            )
            if match.game != game.name:
                message = Message(
                    "that is a match of {saved}, not of {game}", saved=match.game, game=game.name
                )
                raise QueryError(message, field="resume")
            seats = seats or list(saved or ())
        table = CardTable(match, _filled(seats, match.players), autosave, flags["seconds"], lang)
        if flags["json"] and table.people:
            raise QueryError(Message("--json is for bots alone: name one for each seat"), code="bad-usage")
        if save is not None:
            autosave.save(table.text(), save)
        return table.run_unwatched() if flags["json"] else table.run()


def _seat(word: str) -> str:
    return next((str(bot) for bot in BOTS if fold(word) in (bot, bot.render("fr"))), None) or read_person(
        word, BOTS
    )


def _filled(seats: list[str], players: int) -> list[str]:
    """A lone bot is someone's opponent. The seats that are left go to the last bot named."""
    if len(seats) > players:
        message = Plural(
            "the match has {count} player, not {given}",
            "the match has {count} players, not {given}",
            count=players,
            given=len(seats),
        )
        raise QueryError(message, field="players")
    if not seats or (len(seats) == 1 and seats[0] in BOTS):
        seats = [HUMAN, *seats]
    rival = next((seat for seat in reversed(seats) if seat in BOTS), DEFAULT_RIVAL)
    return seats + [rival] * (players - len(seats))


class CardTable:
    """People and bots at one terminal. EOFError means that the people leave."""

    def __init__(
        self, match: Match, seats: list[str], autosave: Autosave, seconds: float | None, lang: str
    ) -> None:
        self.match, self.seats, self.autosave, self.seconds, self.lang = match, seats, autosave, seconds, lang
        self.game = TABLE[match.game]
        self.people = [seat for seat, name in enumerate(seats) if name not in BOTS]
        self.takes_turns_to_look = len(self.people) > 1 and self.game.seating.hides_hands
        self.reader = self.people[0] if len(self.people) == 1 else None  # Whose secrets the screen may show.
        self.read_by = dict.fromkeys([None, *self.people], 0)  # How many events each has been shown.

    def text(self) -> str:
        return saving.text(self.match, self.seats)

    def run_unwatched(self) -> int:
        while not self.match.over:
            self._bots_turn()
        self._keep()
        terminal.print_json(standing(self.match, self.match.events(lang=self.lang)))
        return DONE

    def run(self) -> int:
        """A match that is left unfinished is saved."""
        status, safe = DONE, True
        keyboard.prepare()
        try:
            self._welcome()
            while (seat := self.match.to_move) is not None:
                self._persons_turn(seat) if seat in self.people else self._bots_turn()
                self._tell()
                self._keep()
        except EOFError:
            pass
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            if not self.match.over:
                command = f"calcula dingo {self.game.name} play --resume"
                safe = self.autosave.close(self.text(), bool(self.match.history), command)
        return status if safe else BAD_INPUT

    def _keep(self) -> None:
        if self.autosave.path is not None:
            self.autosave.keep(self.text(), True)

    def _show(self, *lines: terminal.StyledLine) -> None:
        terminal.write(lines, self.lang)

    def _name(self, seat: int) -> Message:
        name = self.seats[seat]
        if name in BOTS:
            return Message("Player {player} (bot: {name})", player=seat + 1, name=BOTS[BOTS.index(name)])
        if name == HUMAN and len(self.people) > 1:
            return Message("Player {number}", number=seat + 1)
        known_as = Message("you") if name == HUMAN else printable(name)
        return Message("Player {player} ({name})", player=seat + 1, name=known_as)

    def _welcome(self) -> None:
        self._show([(self.game.french[0], "bold")], [listed(map(self._name, range(self.match.players)))])
        if self.people:
            self._show([self.game.summary], [(_HELP, "dim")])
        if self.match.history:  # Only the latest events of a resumed match are told again.
            self.read_by = {seat: max(0, len(self.match._seen_by(seat)) - 4) for seat in self.read_by}
        self._show([])
        self._tell()

    def _tell(self) -> None:
        events = self.match._seen_by(self.reader)
        news = events[self.read_by[self.reader] :]
        self._show(*[[(event.text, "bold" if event.type == "end" else "")] for event in news])
        self.read_by[self.reader] = len(events)

    def _bots_turn(self) -> None:
        seat = self.match.to_move
        assert seat is not None
        self.match.play(
            self.match.bot_action(
                self.seats[seat] if self.seats[seat] in BOTS else "best",
                seconds=self.seconds,
                seed=self.match._seed,
            )
        )

    def _hand_over(self, seat: int) -> None:
        if keyboard.interactive():
            if self.reader is not None:
                keyboard.ask(Message("Press Enter to hide your cards. ").render(self.lang))
            keyboard.forget()
            keyboard.ask(
                Message("{name}: press Enter when nobody else is looking. ", name=self._name(seat)).render(
                    self.lang
                )
            )
        self.reader = seat
        self._tell()

    def _persons_turn(self, seat: int) -> None:
        if self.takes_turns_to_look and self.reader != seat:
            self._hand_over(seat)
        view, actions = self.match._view(seat), self.match.actions
        labels = [self.game.seating.label(view, action) for action in actions]
        table = lines_of(self.game.seating.show(view), self.lang)
        self._show([], *[[(line, "dim" if style == "dim" else "")] for line, style in table])
        while seat in self.people:
            try:
                if (
                    index := self._obey(keyboard.ask(self._prompt(seat, labels), echo=True), labels)
                ) is not None:
                    return self.match.play(actions[index])
            except CalculaError as error:
                self._show([(error.message, "red")])

    def _prompt(self, seat: int, labels: Sequence[Message]) -> str:
        if len(labels) == 1:
            offer: str = Message("press Enter to {action}", action=labels[0])
        else:
            offer = listed(labels, " / ") if len(labels) <= MOST_LISTED else Message("your choice")
        return render(Message("{name}, {offer}: ", name=self._name(seat), offer=offer), self.lang)

    def _obey(self, line: str, labels: Sequence[Message]) -> int | None:
        """The choice that a line names, or None if it was a command."""
        word, _, rest = line.partition(" ")
        match _COMMANDS.get(fold(word)):
            case "help":
                self._show([_HELP])
            case "rules":
                self._show([self.game.rules])
            case "hint":
                self._hint(labels)
            case "auto":
                self.people.remove(self.match.to_move or 0)
            case "save":
                saved = self.autosave.save(self.text(), os.path.expanduser(rest.strip()) or None)
                self._show([Message("Saved in {path}.", path=printable(saved))])
            case "quit":
                raise EOFError
            case _:
                return chosen(line, labels)
        return None

    def _hint(self, labels: Sequence[Message]) -> None:
        answer = self.match.hint(seconds=self.seconds)
        self._show(*[[line] for line in answer._lines(self.lang)])
        if len(labels) > 1:
            legal = self.match.actions
            label = labels[legal.index(advised_action(self.match._view(None), legal, answer))]
            self._show([(Message("For that, type: {action}", action=label), "dim")])
