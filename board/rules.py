"""The options of the game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any

from calcula.board import checks
from calcula.board.errors import RulesError
from calcula.board.messages import Message
from calcula.board.tiles import SIGNS, SPELLINGS

BOX = {"+": 20, "-": 10, "x": 15, ":": 5, "(": 4, ")": 4, "=": 29}
MAX_COPIES = 1000
RANGES = {
    "cap": (0, 10**18),
    "joker_tiles": (0, MAX_COPIES),
    "max_operators": (0, 100),
    "rack_size": (1, 9),
    "digit_copies": (0, MAX_COPIES),
    "sign_rack": (1, 100),
    "size": (5, 20),
}
FLAGS = ("algebraic", "parentheses", "chains", "free_start", "open_bag")
CHOICES = {"directions": ("straight", "diagonal", "all"), "precedence": ("standard", "left-to-right")}
OPTIONAL = ("cap", "turn_seconds", "max_operators", "sign_rack")

_IN_PLAY = {"straight": (0, 1), "diagonal": (2, 3), "all": (0, 1, 2, 3)}


class SignTiles(Mapping[str, int]):
    """How many tiles of each sign the box holds: an immutable mapping in the order of `SIGNS`."""

    __slots__ = ("_counts",)

    def __init__(self, changes: object) -> None:
        if not isinstance(changes, Mapping):
            raise checks.wrong(changes, "sign_tiles", Message("a JSON object"), RulesError)
        counts = dict(BOX)
        for key, count in changes.items():
            spelt = key.translate(SPELLINGS) if isinstance(key, str) else key
            if spelt not in BOX:
                expected = Message("keyed by {signs}", signs=" ".join(SIGNS))
                raise checks.wrong(key, "sign_tiles", expected, RulesError)
            counts[spelt] = checks.integer(count, f"sign_tiles.{spelt}", 0, MAX_COPIES, RulesError)
        self._counts = counts

    def __getitem__(self, sign: str) -> int:
        return self._counts[sign]

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __hash__(self) -> int:
        return hash(tuple(self._counts.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return SignTiles, (self._counts,)

    def __repr__(self) -> str:
        return repr(self._counts)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A choice of options, valid once built. The defaults are the standard game."""

    cap: int | None = None
    turn_seconds: float | None = None
    joker_tiles: int = 8
    max_operators: int | None = None
    rack_size: int = 5
    digit_copies: int = 10
    algebraic: bool = False
    parentheses: bool = False
    sign_rack: int | None = None
    chains: bool = True
    free_start: bool = False
    open_bag: bool = False
    directions: str = "straight"
    precedence: str = "standard"
    size: int = 20
    sign_tiles: Mapping[str, int] = field(default_factory=dict)

    sign_counts: tuple[int, ...] = field(init=False, compare=False)  # sign_tiles, in the order +-x:()=
    _hash: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if (value := getattr(self, name)) is not None or name not in OPTIONAL:
                object.__setattr__(self, name, checks.integer(value, name, low, high, RulesError))
        for name in FLAGS:
            checks.flag(getattr(self, name), name, RulesError)
        for name, choices in CHOICES.items():
            checks.choice(getattr(self, name), name, choices, RulesError)
        if self.turn_seconds is not None:
            checks.seconds(self.turn_seconds, "turn_seconds", RulesError)
        object.__setattr__(self, "sign_tiles", SignTiles(self.sign_tiles))
        object.__setattr__(self, "sign_counts", tuple(self.sign_tiles.values()))
        # Rules key the caches on the path of every search, so they are hashed once.
        object.__setattr__(self, "_hash", hash(tuple([getattr(self, name) for name in OPTIONS])))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Rules.from_dict, (self.to_dict(),)  # The hash differs from one process to the next.

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in self.to_dict().items())})"

    @property
    def directions_in_play(self) -> tuple[int, ...]:
        """Indices into `DIRECTIONS`; the first is that of the first move."""
        return _IN_PLAY[self.directions]

    @staticmethod
    def from_dict(options: Mapping[str, Any]) -> Rules:
        """Rules from options by name; those left out keep their defaults."""
        try:
            if "sign_tiles" not in options:
                return _remembered(**options)
            others = dict(options)
            return _remembered(sign_tiles=_remembered_signs(**others.pop("sign_tiles")), **others)
        except (TypeError, ValueError):  # An unknown name, or a value that is wrong or cannot be hashed.
            pass
        return Rules(**checks.fields(options, "rules", OPTIONS, RulesError))

    @staticmethod
    def parse(text: str) -> Rules:
        """Rules as a position file gives them: `cap=999 algebraic`, or the sheet's letters `A G`."""
        from calcula.board.notation.rules_text import parse_options

        return Rules.from_dict(parse_options(text))

    def to_dict(self) -> dict[str, Any]:
        """The options that differ from the standard game."""
        options = {
            name: value for name in OPTIONS if (value := getattr(self, name)) != getattr(STANDARD, name)
        }
        if "sign_tiles" in options:
            options["sign_tiles"] = {sign: n for sign, n in self.sign_tiles.items() if n != BOX[sign]}
        return options

    def replace(self, **options: Any) -> Rules:
        """These rules with some options changed."""
        return Rules.from_dict(self.to_dict() | options)


OPTIONS = tuple(option.name for option in fields(Rules) if option.init)
STANDARD = Rules()

# typed: True == 1 and 5.0 == 5, but only one of each pair is a valid option.
_remembered = lru_cache(maxsize=256, typed=True)(Rules)


@lru_cache(maxsize=256, typed=True)
def _remembered_signs(**changes: int) -> SignTiles:
    return SignTiles(changes)
