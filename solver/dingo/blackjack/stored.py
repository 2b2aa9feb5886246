"""The files that hold strategies for the basic deck. `bench/blackjack_strategies.py` writes them."""

import zlib
from pathlib import Path

from calcula.solver.dingo.spec import Setup

MAX_CARD, CARDS, TARGET = 11, 13, 21


def covers(setup: Setup) -> bool:
    return (setup["max_card"], setup["target"]) == (MAX_CARD, TARGET)


def read(name: str) -> bytes:
    return zlib.decompress(Path(__file__).with_name(name).read_bytes())


def write(name: str, data: bytes) -> None:
    Path(__file__).with_name(name).write_bytes(zlib.compress(data, 9))
