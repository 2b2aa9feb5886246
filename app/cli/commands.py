"""What each command does once its arguments are read. Each returns its exit status."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

import calcula
from calcula.board.errors import FileError, IllegalMoveError
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.notation import files
from calcula.board.notation.position_text import parse_position
from calcula.board.notation.rules_text import parse_options
from calcula.cli import screens, terminal
from calcula.cli.options import BAD_INPUT, DONE, INVALID
from calcula.operations import MAX_PAGE, Page, Reply, perform


class Command:
    """One run of a command. `options` are the arguments that go to the search or the referee as they are."""

    def __init__(
        self, file: str, rack: str | None, rules: list[str] | None, json: bool, lang: str, **options: Any
    ) -> None:
        self.json, self.lang = json, lang
        self.svg: str | None = options.pop("svg", None)
        self.options = {name: value for name, value in options.items() if value is not None}
        if self.svg is not None and files.same_file(self.svg, file):
            raise FileError(Message("--svg would overwrite the position's own file"), field="svg")
        extra = parse_options(" ".join(rules or ()))
        self.position = parse_position(files.read_input(file), rack=rack, rules=extra)

    def best(self) -> int:
        from calcula.cli.progress import watched

        if self.json:
            with watched(self.lang) as control:
                reply = self._ask("best", control)
            self._send(reply)
            return self._save(Move.from_dict(reply["moves"][0]) if reply["moves"] else None)
        with watched(self.lang) as control:
            found = calcula.best_moves(self.position, **self.options, control=control)
        self._show(screens.best(self.position, found, found.complete))
        self._warn()
        return self._save(found[0] if found else None)

    def advise(self) -> int:
        from calcula.cli.advice_screen import advice
        from calcula.cli.progress import watched

        with watched(self.lang) as control:
            found = calcula.advise(self.position, **self.options, control=control)
        if self.json:
            self._send(found.to_dict())
        else:
            self._show(advice(self.position, self.options["bot"], found, self.lang))
            self._warn()
        action = found.choices[0].action
        return self._save(action if isinstance(action, Move) else None)

    def hint(self) -> int:
        from calcula.cli.progress import watched

        with watched(self.lang) as control:
            reply = self._ask("hint", control)
        move = Move.from_dict(reply["move"]) if "move" in reply else None
        start = [reply["square"]] if "square" in reply and move is None else []
        if self.json:
            self._send(reply)
        else:
            self._show([*screens.board(self.position, move, start), [], [(reply["message"], "bold")]])
            self._warn()
        return self._save(move, start)

    def moves(self) -> int:
        from calcula.cli.progress import watched

        limit = self.options.get("limit")
        if self.options.pop("count"):
            with watched(self.lang) as control:
                reply = self._ask("count", control)
            self._send(reply) if self.json else self._show([[str(reply["count"])]])
        elif self.json and limit is not None and limit <= MAX_PAGE:
            with watched(self.lang) as control:
                reply = self._ask("moves", control)
            self._send(reply)
        else:
            # On a terminal the moves themselves show the progress, and a bar would garble them.
            with watched(self.lang, bar=not sys.stdout.isatty()) as control:
                page = Page(self.position, **self.options | {"limit": limit}, control=control)
                _stream_json(page) if self.json else _stream_text(page)
            reply = page.ending
        if not self.json:
            self._warn()
            if not reply["complete"]:
                self._note(Message("The search is incomplete: there may be more moves."))
            if reply.get("next_cursor"):
                self._note(Message("To go on, add --cursor {cursor}", cursor=reply["next_cursor"]))
        return DONE

    def verify(self) -> int:
        report: calcula.MoveReport | calcula.PositionReport
        if "move" in self.options:
            report = calcula.check_move(self.position, **self.options)
            move = report.move if isinstance(report.move, Move) else None
            op, verdict = "check", screens.move_verdict(self.position, report)
        else:
            report = calcula.verify(self.position, **self.options)
            op, move, verdict = "verify", None, screens.position_verdict(report)
        flagged = [square for problem in report.problems + report.warnings for square in problem.squares]
        if self.json:
            self._send(self._ask(op))
        else:
            self._show([*screens.board(self.position, move, flagged), [], *verdict])
        return self._save(move, flagged) or (DONE if report else INVALID)

    def show(self) -> int:
        move, after = None, self.position
        if "move" in self.options:
            report = calcula.check_move(self.position, **self.options)
            if not report.legal:
                raise IllegalMoveError(str(report.move), report.problems)
            move = report.move if isinstance(report.move, Move) else None
            after = self.position.play(report.move, self.options["lenient"])
        if not self.json:
            self._show([*screens.keys(after), *screens.grid(self.position, move)])
        elif "move" in self.options:
            self._send(self._ask("play"))
        else:
            self._send(perform({"op": "parse", "text": str(self.position)}))
        return self._save(move)

    def _ask(self, op: str, control: calcula.SearchControl | None = None) -> Reply:
        return perform({"op": op, "position": self.position, "lang": self.lang, **self.options}, control)

    def _send(self, reply: Reply) -> None:
        import json

        print(json.dumps(reply))

    def _show(self, lines: Iterable[terminal.Line]) -> None:
        terminal.write(lines, self.lang)

    def _note(self, message: Message) -> None:
        sys.stdout.flush()
        terminal.write([[(message, "yellow")]], self.lang, sys.stderr)

    def _warn(self) -> None:
        """Name the old mistakes that a lenient search has put up with."""
        if self.options["lenient"]:
            warnings = calcula.verify(self.position, lenient=True).warnings
            sys.stdout.flush()
            terminal.write(screens.problems((), warnings), self.lang, sys.stderr)

    def _save(self, move: Move | None, flagged: Iterable[str] = ()) -> int:
        """Comes last, so that a picture that cannot be written does not cost the answer."""
        if self.svg is not None:
            from calcula.board.drawing.svg import draw

            try:
                files.write_file(self.svg, draw(self.position, move, flagged))
            except FileError as error:  # Not for the usual handler: --json has had its one reply.
                self._note(error.message)
                return BAD_INPUT
        return DONE


def _stream_text(page: Page) -> None:
    sys.stdout.writelines(f"{move}  {move.score}\n" for move in page)


def _stream_json(page: Page) -> None:
    """The reply of the `moves` operation, written as it comes, so that it needs no limit."""
    import json

    sys.stdout.write('{"moves": [')
    sys.stdout.writelines(
        (", " if index else "") + json.dumps(move.to_dict()) for index, move in enumerate(page)
    )
    print("], " + json.dumps(page.ending).removeprefix("{"))
