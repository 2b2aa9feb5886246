"""The last line of defence: a query gets its reply even if the code that serves it is at fault."""

from __future__ import annotations

import logging
from collections.abc import Callable

from calcula.board.errors import CalculaError, TooLargeError
from calcula.board.messages import Message
from calcula.operations import Reply, failure


def guarded(query: object, work: Callable[[], Reply]) -> Reply:
    try:
        return work()
    except CalculaError as error:
        return failure(query, error)
    except MemoryError:
        pass  # The reply is made once the traceback has gone, and with it what filled the memory.
    except Exception:
        logging.getLogger("calcula").exception("a query met a fault in calcula")
        message = Message("calcula met a fault of its own; its standard error has the details")
        return failure(query, CalculaError(message, code="internal"))
    return failure(query, out_of_memory())


def out_of_memory() -> CalculaError:
    return TooLargeError(Message("the answer needs more memory than this query may use"))
