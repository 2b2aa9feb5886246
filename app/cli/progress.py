"""Run a search so that a long one shows its progress, and Ctrl-C stops it without losing its answer."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from calcula.board.messages import Message
from calcula.solver.search import SearchControl

_QUIET_SECONDS = 0.4
_REFRESH_SECONDS = 0.1


@contextmanager
def watched(
    lang: str, *, bar: bool = True, fraction: Callable[[], float] | None = None
) -> Iterator[SearchControl]:
    """A control for the searches in the block. A second Ctrl-C interrupts as usual.

    The bar shows `fraction` if it is given, and otherwise the progress of the search.
    """
    control = SearchControl()
    done = threading.Event()
    painter = threading.Thread(
        target=_paint, args=(fraction or (lambda: control.progress), done, lang), daemon=True
    )

    def stop(number: int, frame: object) -> None:
        control.stop()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    previous = signal.signal(signal.SIGINT, stop)
    if bar and sys.stderr.isatty():
        painter.start()
    try:
        yield control
    finally:
        done.set()
        if painter.is_alive():
            painter.join()
        signal.signal(signal.SIGINT, previous)


def _paint(fraction: Callable[[], float], done: threading.Event, lang: str) -> None:
    if done.wait(_QUIET_SECONDS):
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    label = TextColumn(Message("Searching (Ctrl-C stops)").render(lang))
    with Progress(
        label,
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    ) as progress:
        task = progress.add_task("", total=1)
        while not done.wait(_REFRESH_SECONDS):
            progress.update(task, completed=fraction(), refresh=True)
