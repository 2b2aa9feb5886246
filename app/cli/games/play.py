"""`calcula play`: a game in the terminal, between any mixture of people and bots."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from math import ceil
from time import monotonic

from calcula.board import checks
from calcula.board.errors import CalculaError, IllegalMoveError, QueryError
from calcula.board.game import record
from calcula.board.game.bag import derived_seed
from calcula.board.game.game import Game
from calcula.board.messages import Message, Plural, printable
from calcula.board.move import Move, Pass, as_action
from calcula.board.notation import files
from calcula.board.notation.move_text import only_swaps
from calcula.board.notation.position_writer import rules_line
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.board.squares import DIRECTIONS
from calcula.board.tiles import parse_hand
from calcula.board.words import direction_name
from calcula.cli import terminal
from calcula.cli.games import keyboard, screens
from calcula.cli.games.autosave import Autosave
from calcula.cli.games.seats import HUMAN, labels, read_seats
from calcula.cli.options import BAD_INPUT, DONE, INTERRUPTED
from calcula.cli.progress import watched
from calcula.cli.screens import problems
from calcula.solver.bots.arguments import DEFAULT_NODES, NODES
from calcula.solver.bots.players import make_bot
from calcula.solver.bots.registry import BOTS, DEFAULT_RIVAL
from calcula.solver.hints import LEVELS, hint

_HINT_SECONDS = 10
_WORDS = {
    **dict.fromkeys(("help", "aide", "?"), "help"),
    **dict.fromkeys(("hint", "indice"), "hint"),
    **dict.fromkeys(("undo", "annuler", "annule"), "undo"),
    **dict.fromkeys(("board", "plateau"), "board"),
    **dict.fromkeys(("save", "enregistrer", "enregistre"), "save"),
    **dict.fromkeys(("quit", "exit", "q", "quitter", "quitte"), "quit"),
}


def run(
    players: Sequence[str],
    rules: Rules,
    seed: int | None,
    nodes: int | None,
    save: str | None,
    resume: str | None,
    lang: str,
) -> int:
    nodes = NODES.optional(nodes)
    with Autosave("game-{}.json", lang) as autosave:
        if resume is None:
            seats = read_seats(players)
            game = Game.deal(rules, len(seats), seed)
        elif save is None or files.same_file(save, resume):
            game, seats = _resumed(autosave.resume(resume), players)
            autosave.already_holds(record.text(game, seats))
        else:  # The file is only read, so another terminal may go on with it.
            game, seats = _resumed(files.read_file(resume, record.MAX_BYTES), players)
        session, status = Session(game, seats, nodes, autosave, lang), DONE
        if save is not None:
            autosave.save(session.text(), save)
        try:
            session.play()
        except EOFError:
            pass
        except KeyboardInterrupt:
            status = INTERRUPTED
        finally:
            next_command = "calcula review" if session.game.over else "calcula play --resume"
            safe = autosave.close(session.text(), bool(session.game.history), next_command)
    return status if safe else BAD_INPUT


def _resumed(content: bytes, players: Sequence[str]) -> tuple[Game, tuple[str, ...]]:
    game, saved = record.parse(content)
    seats = read_seats(players) if players else saved or (HUMAN, *[DEFAULT_RIVAL] * (game.players - 1))
    if len(seats) != game.players:
        message = Plural(
            "the saved game has {count} player, not {given}",
            "the saved game has {count} players, not {given}",
            count=game.players,
            given=len(seats),
        )
        raise QueryError(message, field="players")
    return game, seats


class Session:
    """One sitting at the table. It ends with the game, or by EOFError when a player leaves."""

    def __init__(
        self, game: Game, seats: tuple[str, ...], nodes: int | None, autosave: Autosave, lang: str
    ) -> None:
        self.game, self.seats, self.nodes, self.autosave, self.lang = game, seats, nodes, autosave, lang
        self.names = labels(seats, game.players, lang)
        self.people = [seat for seat, name in enumerate(seats) if name not in BOTS]
        self.at_keyboard: int | None = None
        self.welcomed = False

    def play(self) -> None:
        keyboard.prepare()
        while (seat := self.game.to_move) is not None:
            if seat in self.people:
                self._hand_over(seat)
                _PersonsTurn(self, seat).play()
            else:
                self._bots_turn(self.seats[seat])
            self.autosave.keep(self.text(), bool(self.game.history))
        self.show([*self.overview(), *screens.ending(self.game, self.names)])

    def text(self) -> str:
        """The game as its file holds it."""
        return record.text(self.game, self.seats)

    def show(self, lines: Iterable[terminal.StyledLine]) -> None:
        terminal.write(lines, self.lang)

    def overview(self) -> list[terminal.StyledLine]:
        """What everyone may see: the board, the last round and the totals."""
        game, names = self.game, self.names
        last_round = [screens.told(turn, names) for turn in game.history[-game.players :] if self.people]
        return [[], *screens.board(game), *last_round, screens.standing(game, names)]

    def undo(self) -> None:
        for back, turn in enumerate(reversed(self.game.history), 1):
            if turn.player in self.people:
                self.game = self.game.undo(back)
                return
        raise QueryError(Message("there is no turn to undo"))

    def _bots_turn(self, name: str) -> None:
        game, nodes, seconds = self.game, self.nodes, None
        if game.rules.turn_seconds is not None:  # The clock is a ceiling, and no reason to think for longer.
            nodes, seconds = nodes or DEFAULT_NODES, game.rules.turn_seconds / 2 or None
        started = monotonic()
        with watched(self.lang) as control:
            bot = make_bot(name, nodes=nodes, seconds=seconds, control=control)
            action = bot.choose(game.view(), derived_seed(game.seed, len(game.history)))
        if control.stopped:  # By Ctrl-C. The bot thinks afresh when the game is resumed.
            raise KeyboardInterrupt
        self.game = game.act(action, seconds=monotonic() - started)
        if not self.people:
            self.show([screens.told(self.game.history[-1], self.names)])

    def _hand_over(self, seat: int) -> None:
        """Wipe one person's tiles off the screen before another looks at it."""
        rules = self.game.rules
        secret = len(self.people) > 1 and (not rules.open_bag or rules.sign_rack is not None)
        if secret and seat != self.at_keyboard and keyboard.interactive():
            keyboard.forget()
            self.show(self.overview())
            prompt = Message("{name}, press Enter to see your rack. ", name=self.names[seat])
            if _WORDS.get(keyboard.ask(prompt.render(self.lang)).lower()) == "quit":
                raise EOFError
            keyboard.forget()
        self.at_keyboard = seat


class _PersonsTurn:
    """Reads commands until one of them changes the game."""

    def __init__(self, session: Session, seat: int) -> None:
        self.session, self.game, self.name = session, session.game, session.names[seat]
        self.swaps: list[str] = []  # Made on the screen only, until the move or pass that they go with.
        self.hints = 0
        self.started = monotonic()

    def play(self) -> None:
        session = self.session
        self._show_table()
        if not session.welcomed:
            session.welcomed = True
            if rules := rules_line(self.game.rules):
                session.show([[rules]])
            direction = direction_name(DIRECTIONS[self.game.rules.directions_in_play[0]])
            advice = Message("Type a move such as A1 {direction} 2+3=5, or help.", direction=direction)
            session.show([[(advice, "dim")]])
        while session.game is self.game:
            try:
                self._obey(keyboard.ask(self._prompt()))
            except CalculaError as error:
                self._complain(error)

    def _prompt(self) -> str:
        if (limit := self.game.rules.turn_seconds) is None:
            return f"{self.name}> "
        return f"{self.name} ({max(0, ceil(limit - self._seconds()))} s)> "

    def _seconds(self) -> float:
        return monotonic() - self.started

    def _view(self, swaps: Sequence[str] = ()) -> Position:
        view = self.game.view()
        return view.play(Pass(swaps=[*self.swaps, *swaps])).replace(passes=view.passes)

    def _show_table(self) -> None:
        self.session.show(
            [*self.session.overview(), *screens.hand(self.game, self._view(), self.session.names)]
        )

    def _obey(self, line: str) -> None:
        session = self.session
        word, _, rest = line.partition(" ")
        match _WORDS.get(word.lower()), rest.strip():
            case "help", _:
                session.show(screens.instructions(self.game.rules, session.lang))
            case "hint", level:
                self._hint(level)
            case "undo", "" if self.swaps:
                self.swaps = []
                self._show_table()
            case "undo", "":
                session.undo()
            case "board", "":
                self._show_table()
            case "save", path:
                saved = printable(session.autosave.save(session.text(), os.path.expanduser(path) or None))
                session.show([[Message("Saved in {path}.", path=saved)]])
            case "quit", "":
                raise EOFError
            case _ if swaps := only_swaps(line):
                session.show(screens.hand(self.game, self._view(swaps), session.names))
                self.swaps += swaps
            case _ if line:
                self._act(as_action("".join([f"swap {square}; " for square in self.swaps]) + line))

    def _hint(self, level: str) -> None:
        levels = [str(level) for level in range(1, LEVELS + 1)]
        self.hints = int(checks.choice(level, "hint", levels)) if level else min(self.hints + 1, LEVELS)
        with watched(self.session.lang) as control:
            given = hint(self._view(), self.hints, seconds=_HINT_SECONDS, control=control)
        self.session.show([[(given.message, "cyan")]])

    def _act(self, action: Move | Pass) -> None:
        session, seconds = self.session, self._seconds()
        # The turn stands from here on, even if the player leaves before choosing what to draw.
        session.game = self.game.act(action, seconds=seconds)
        done = session.game.history[-1].action
        if not self.game.rules.open_bag or done.draw:
            return
        kept = self.game.view().play(done).rack or ""
        count = self.game.rules.rack_size - len(kept)
        if 0 < count < self.game.bag_size:  # Otherwise there is nothing to choose.
            self._choose_draw(done, count, seconds)

    def _choose_draw(self, action: Move | Pass, count: int, seconds: float) -> None:
        prompt = Message("Name {count} to draw, or press Enter to draw blind: ", count=count)
        while tiles := keyboard.ask(prompt.render(self.session.lang)):
            try:
                self.session.game = self.game.act(
                    f"{action}; draw {parse_hand(tiles, 'draw')}", seconds=seconds
                )
                return
            except CalculaError as error:
                self._complain(error)

    def _complain(self, error: CalculaError) -> None:
        if isinstance(error, IllegalMoveError):
            self.session.show([[(Message("That is not allowed:"), "bold red")], *problems(error.problems)])
        else:
            self.session.show([[(error.message, "red")]])
