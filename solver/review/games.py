"""Several games reviewed at once, with a summary for each player who is named in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from typing import Any, NamedTuple
from unicodedata import normalize

from calcula.board import checks
from calcula.board.errors import CalculaError, NotationError
from calcula.board.game import record
from calcula.board.game.game import Game
from calcula.board.game.records import read_record
from calcula.board.game.scoresheet import Scoresheet
from calcula.board.messages import Message
from calcula.board.notation import files
from calcula.solver.bots.arguments import JUDGE, SEED
from calcula.solver.review import Review, TurnReview, review
from calcula.solver.review.summary import PlayerSummary, summarise
from calcula.solver.search import THREADS, SearchControl

MAX_GAMES = 10_000


class NamedGame(NamedTuple):
    """A game or a sheet, and who sat where; no names if a game does not say."""

    game: Game | Scoresheet
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class GameReview:
    """One of several games: its `review`, or else the `error` that prevented it."""

    file: str | None
    players: tuple[str, ...]
    review: Review | None
    error: CalculaError | None = None

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "file": self.file,
            "players": list(self.players),
            "review": self.review and self.review.to_dict(lang),
            "error": self.error and self.error.to_dict(lang),
        }


@dataclass(frozen=True, slots=True)
class GamesReview:
    """The `games` in the order given."""

    games: tuple[GameReview, ...]

    @property
    def complete(self) -> bool:
        return all(game.review is not None and game.review.complete for game in self.games)

    @property
    def summaries(self) -> tuple[PlayerSummary, ...]:
        """How each named player did over all their games. A name is the same in any letter case."""
        spellings: dict[str, str] = {}
        seats: dict[str, list[tuple[int, Review, int]]] = {}
        for index, game in enumerate(self.games):
            if game.review is None:
                continue
            keys = [normalize("NFC", name.casefold()) for name in game.players]
            for seat, (name, key) in enumerate(zip(game.players, keys, strict=True)):
                if keys.count(key) > 1:  # Two bots of one kind are told apart as on the screen.
                    name, key = f"{name} {seat + 1}", f"{key} {seat + 1}"
                seats.setdefault(spellings.setdefault(key, name), []).append((index, game.review, seat))
        return tuple([summarise(name, played) for name, played in seats.items()])

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        return {
            "games": [game.to_dict(lang) for game in self.games],
            "summaries": [summary.to_dict(lang) for summary in self.summaries],
            "complete": self.complete,
        }


def parse_named(content: bytes) -> NamedGame:
    """The saved game or the score sheet in a file's content."""
    found = read_record(content)
    if found is None and not files.decode(content, record.MAX_BYTES).lstrip().startswith("{"):
        found = _unnamed_sheet(content)
    if isinstance(found, Scoresheet):
        return NamedGame(found, tuple(found.players))
    game, seats = record.parse(content)  # It has the names, or says what a JSON object lacks.
    return NamedGame(game, seats or ())


def _unnamed_sheet(content: bytes) -> Scoresheet:
    """Bare moves could also be a position, but only their turns can be reviewed."""
    try:
        sheet = Scoresheet.parse(content)
    except CalculaError as error:
        error.message = Message(
            "this is not a saved game, and does not read as a score sheet: {cause}", cause=error.message
        )
        error.args = (error.message,)
        raise
    if not sheet.turns:
        raise NotationError(Message("this is not a saved game, nor a score sheet"), code="bad-game")
    return sheet


def review_games(
    records: Sequence[Game | Scoresheet | str | PathLike[str]],
    bot: str = JUDGE.default,
    *,
    skill: int | None = None,
    nodes: int | None = None,
    seconds: float | None = None,
    seed: int = SEED.default,
    threads: int = THREADS.default,
    control: SearchControl | None = None,
    progress: Callable[[TurnReview], object] | None = None,
) -> GamesReview:
    """`review` for each game, sheet or path of a file. A bad file has an `error`, and the others go on."""
    for game in checks.items(records, "records", MAX_GAMES):
        if not isinstance(game, Game | Scoresheet | str | PathLike):
            raise checks.wrong(game, "game", Message("a Game, a Scoresheet or a path"))
    options = {"skill": skill, "nodes": nodes, "seconds": seconds, "seed": seed, "threads": threads}
    return review_each(records, files.read_file, bot=bot, control=control, progress=progress, **options)


def review_each(
    games: Sequence[Game | Scoresheet | str | PathLike[str]],
    read: Callable[[str, int], bytes],
    **options: Any,
) -> GamesReview:
    """`read` gives a file's content, up to a size. `options` are those of `review`."""
    review(Game.deal(seed=0), **options)  # A wrong option is the caller's fault, and no file's.
    reviewed = []
    for game in games:
        file = None
        try:
            if isinstance(game, Game | Scoresheet):
                named = NamedGame(game, tuple(game.players) if isinstance(game, Scoresheet) else ())
            else:
                named = parse_named(read(file := fspath(game), record.MAX_BYTES))
            reviewed.append(GameReview(file, named.names, review(named.game, **options)))
        except CalculaError as error:
            reviewed.append(GameReview(file, (), None, error))
    return GamesReview(tuple(reviewed))
