"""The operations on one position: the searches, the referee, reading and writing."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

import calcula
from calcula.board import checks
from calcula.board.errors import CalculaError, IncompleteSearchError, QueryError
from calcula.board.messages import Message
from calcula.board.move import Move
from calcula.board.position import Position
from calcula.operations.context import Context, Reply

DEFAULT_PAGE = 100
MAX_PAGE = 10_000


class Page:
    """Up to `limit` moves of a listing. Once they are read, `ending` says how to go on."""

    def __init__(self, position: Position, limit: int | None, **options: Any) -> None:
        self._limit = None if limit is None else checks.integer(limit, "limit", 1, sys.maxsize)
        self._moves = calcula.legal_moves(position, **options)
        self.ending: Reply = {}

    def __iter__(self) -> Iterator[Move]:
        try:
            yield from islice(self._moves, self._limit)
            cursor = self._moves.cursor
            more = next(self._moves, None) is not None
            self.ending = {"next_cursor": cursor if more else None, "complete": True}
        except IncompleteSearchError:
            self.ending = {"next_cursor": self._moves.cursor, "complete": False}


def best(context: Context, **fields: Any) -> Reply:
    found = calcula.best_moves(**fields, control=context.control)
    return {"moves": [move.to_dict() for move in found], "complete": found.complete}


def moves(context: Context, limit: object = DEFAULT_PAGE, **fields: Any) -> Reply:
    page = Page(limit=checks.integer(limit, "limit", 1, MAX_PAGE), **fields, control=context.control)
    moves = [move.to_dict() for move in page]
    return {"moves": moves, **page.ending}


def count(context: Context, **fields: Any) -> Reply:
    try:
        return {"count": calcula.count_moves(**fields, control=context.control), "complete": True}
    except IncompleteSearchError as error:
        return {"count": error.partial, "complete": False}


def verify(context: Context, **fields: Any) -> Reply:
    return calcula.verify(**fields).to_dict(context.lang)


def check(context: Context, **fields: Any) -> Reply:
    return calcula.check_move(**fields).to_dict(context.lang)


def play(context: Context, **fields: Any) -> Reply:
    from calcula.board.play import play as played

    after, score = played(**fields)
    return {"position": after.to_dict(), "score": score}


def hint(context: Context, **fields: Any) -> Reply:
    return calcula.hint(**fields, control=context.control).to_dict(context.lang)


def parse(context: Context, text: Any) -> Reply:
    try:
        return {"position": Position.parse(text).to_dict()}
    except CalculaError as error:
        error.field = "text"
        raise


def format_(context: Context, position: Position, move: Any = None, **fields: Any) -> Reply:
    if checks.choice(fields.get("as", "text"), "as", ("text", "svg")) == "svg":
        return {"text": position.to_svg(move)}
    if move is not None:
        raise QueryError(Message("only a picture can show a move"), field="move")
    return {"text": str(position)}
