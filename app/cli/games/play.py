"""`calcula play`: a game in the terminal, between any mixture of people and bots."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from time import monotonic

from calcula.board.errors import CalculaError, QueryError
from calcula.board.game import record
from calcula.board.game.bag import derived_seed
from calcula.board.game.game import Game
from calcula.board.messages import Message, Plural
from calcula.board.move import Move, Pass
from calcula.board.notation import files
from calcula.board.notation.move_text import only_swaps
from calcula.board.notation.short_moves import read_action
from calcula.board.position import Position
from calcula.board.rules import Rules
from calcula.board.tiles import parse_hand
from calcula.cli import terminal
from calcula.cli.games import keyboard, screens
from calcula.cli.games.autosave import Autosave
from calcula.cli.games.coach import HintRequest, shown_skill
from calcula.cli.games.prompt import Sitting, read_command
from calcula.cli.games.seats import HUMAN, labels, read_seats
from calcula.cli.progress import watched
from calcula.solver.bots.arguments import DEFAULT_NODES, NODES
from calcula.solver.bots.players import make_bot
from calcula.solver.bots.registry import BOTS, BUILT_IN, DEFAULT_RIVAL


def run(
    players: Sequence[str],
    rules: Rules,
    seed: int | None,
    nodes: int | None,
    save: str | None,
    resume: str | None,
    skill: int | None,
    lang: str,
) -> int:
    nodes = NODES.optional(nodes)
    with Autosave("game-{}.json", "--resume", lang) as autosave:
        if resume is None:
            seats = read_seats(players)
            game = Game.deal(rules, len(seats), seed)
        elif save is None or files.same_file(save, resume):
            game, seats = _resumed(autosave.resume(resume), players)
            autosave.already_holds(record.text(game, seats))
        else:  # The file is only read, so another terminal may go on with it.
            game, seats = _resumed(files.read_file(resume, record.MAX_BYTES), players)
        session = Session(game, seats, nodes, autosave, skill, lang)
        if save is not None:
            autosave.save(session.text(), save)
        return session.run()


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


class Session(Sitting):
    """A sitting at which calcula deals the tiles. It ends with the game."""

    def __init__(
        self,
        game: Game,
        seats: tuple[str, ...],
        nodes: int | None,
        autosave: Autosave,
        skill: int | None,
        lang: str,
    ) -> None:
        super().__init__(autosave, skill, lang)
        self.game, self.seats, self.nodes = game, seats, nodes
        self.names = labels(seats, game.players, lang)
        self.people = [seat for seat, name in enumerate(seats) if name not in BOTS]
        self.at_keyboard: int | None = None
        self.welcomed = False

    def play(self) -> None:
        while (seat := self.game.to_move) is not None:
            if seat in self.people:
                self._hand_over(seat)
                _PersonsTurn(self, seat).play()
            else:
                self._bots_turn(self.seats[seat])
            self.autosave.keep(self.text(), self.has_turns())
        self.show([*self.overview(), *screens.ending(self.game, self.names)])

    def text(self, path: str | None = None) -> str:
        return record.text(self.game, self.seats)

    def has_turns(self) -> bool:
        return bool(self.game.history)

    def next_command(self) -> str:
        return self.review_command() if self.game.over else "calcula play --resume"

    def suited_skill(self, seat: int) -> int:
        skills = [BUILT_IN[name].skill for name in self.seats if name in BUILT_IN]
        return min(filter(None, skills), default=0) or shown_skill(self._moves_of(seat))

    def _moves_of(self, seat: int) -> Iterator[tuple[Position, Move]]:
        game = self.game
        for turn in reversed(game.history):
            game = game.undo()
            if turn.player == seat and isinstance(turn.action, Move):
                yield game.view(), turn.action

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
            if read_command(keyboard.ask(prompt.render(self.lang)))[0] == "quit":
                raise EOFError
            keyboard.forget()
        self.at_keyboard = seat


class _PersonsTurn:
    """Reads commands until one of them changes the game."""

    def __init__(self, session: Session, seat: int) -> None:
        self.session, self.game, self.name = session, session.game, session.names[seat]
        self.swaps: list[str] = []  # Made on the screen only, until the move or pass that they go with.
        self.seat = seat
        self.started = monotonic()

    def play(self) -> None:
        session = self.session
        self._show_table()
        if not session.welcomed:
            session.welcomed = True
            session.show(screens.welcome(self.game.rules))
        while session.game is self.game:
            try:
                self._obey(keyboard.ask(self._prompt()))
            except CalculaError as error:
                self.session.complain(error)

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
        match read_command(line):
            case "help", _:
                session.show(screens.instructions(self.game.rules, session.lang))
            case "hint", request:
                self._hint(HintRequest.parse(request))
            case "undo", "" if self.swaps:
                self.swaps = []
                self._show_table()
            case "undo", "":
                session.undo()
            case "board", "":
                self._show_table()
            case "save", path:
                session.save(path)
            case "quit", "":
                raise EOFError
            case _ if swaps := only_swaps(line):
                session.show(screens.hand(self.game, self._view(swaps), session.names))
                self.swaps += swaps
            case _ if line:
                swapped = "".join([f"swap {square}; " for square in self.swaps])
                self._act(read_action(self.game.view(), swapped + line))

    def _hint(self, request: HintRequest) -> None:
        if request.rack is not None:
            raise QueryError(Message("write hint, hint 4 for the whole move, or hint skill 5"), field="hint")
        self.session.hint(self._view(), self.seat, request)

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
                self.session.complain(error)
