"""The options of the game."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from calcula.board import checks
from calcula.board.errors import RulesError
from calcula.board.fields import FLAG, SECONDS, Field, Kind, integer, object_of, one_of
from calcula.board.messages import Message, Term
from calcula.board.tiles import SIGNS, SPELLINGS

BOX = {"+": 20, "-": 10, "x": 15, ":": 5, "(": 4, ")": 4, "=": 29}
MAX_COPIES = 1000

_IN_PLAY = {"straight": (0, 1), "diagonal": (2, 3), "all": (0, 1, 2, 3)}


class Option(NamedTuple):
    """An option's declaration. The checks, the readers, the schema, the page and the manual follow it."""

    field: Field
    usual: Any  # The value that a tick on the page stands for, and that examples show.
    title: Message  # What the page calls the option when it has that value.
    french: str  # Its name on a French screen, which the readers take back.
    letter: str = ""  # The rule sheet's.
    letter_is_enough: bool = False  # The letter alone stands for the usual value.
    value_titles: Mapping[str, Message] = {}  # For the page, where there are several values to choose from.


def _option(default: Any, kind: Kind, help: str, *, usual: Any, title: Message, **more: Any) -> Any:
    option = Option(Field("", kind, help, default), usual, title, **more)
    if default == {}:  # Dataclasses refuse a default that can be changed.
        return dataclasses.field(default_factory=dict, metadata={"option": option})
    return dataclasses.field(default=default, metadata={"option": option})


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


_SIGN_COUNTS = Kind(
    object_of(integer(0, MAX_COPIES)).schema | {"propertyNames": {"enum": list(BOX)}},
    lambda changes, name, error: SignTiles(changes),
)


@dataclasses.dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A choice of options, valid once built. The defaults are the standard game."""

    cap: int | None = _option(
        None,
        integer(0, 10**18),
        "The largest number that may be written, whatever its sign. The sheet suggests 999. Values that are"
        " not written may be larger.",
        usual=999,
        title=Message("Largest number"),
        letter="A",
        letter_is_enough=True,
        french="plafond",
    )
    turn_seconds: float | None = _option(
        None,
        SECONDS,
        "The time allowed for a turn, as the front-end reports it. A turn that takes longer is a pass.",
        usual=60,
        title=Message("Seconds a turn"),
        letter="B",
        french="secondes_par_tour",
    )
    joker_tiles: int = _option(
        8,
        integer(0, MAX_COPIES),
        "Jokers in the box.",
        usual=0,
        title=Message("Jokers in the box"),
        letter="C",
        french="jetons_jokers",
        letter_is_enough=True,
    )
    max_operators: int | None = _option(
        None,
        integer(0, 100),
        "The most `+ - x :` tiles that one move may lay, whether as operators or as signs.",
        usual=2,
        title=Message("Operators a move"),
        letter="D",
        french="opérateurs_max",
    )
    rack_size: int = _option(
        5,
        integer(1, 9),
        "Tiles on a rack.",
        usual=7,
        title=Message("Tiles on a rack"),
        letter="E",
        french="taille_chevalet",
    )
    digit_copies: int = _option(
        10,
        integer(0, MAX_COPIES),
        "Tiles of each digit in the box.",
        usual=5,
        title=Message("Copies of each digit"),
        letter="F",
        french="exemplaires",
    )
    algebraic: bool = _option(
        False,
        FLAG,
        "Numbers may be signed: `-9x-68=612`.",
        usual=True,
        title=Message("Signed numbers"),
        letter="G",
        letter_is_enough=True,
        french="algébrique",
    )
    parentheses: bool = _option(
        False,
        FLAG,
        "Parentheses are in play: `28x(3+25)=784`.",
        usual=True,
        title=Message("Parentheses"),
        letter="H",
        french="parenthèses",
        letter_is_enough=True,
    )
    sign_rack: int | None = _option(
        None,
        integer(1, 100),
        "Operators and parentheses are drawn to a second rack of this size, and only those held can be laid."
        " `=` is still shared. A pass may also change two of them.",
        usual=5,
        title=Message("Symbols drawn to a rack"),
        letter="I",
        french="chevalet_signes",
    )
    chains: bool = _option(
        True,
        FLAG,
        "A result may start the next operation. When false, a line has a single `=`, and no move may extend"
        " a line.",
        usual=False,
        title=Message("No chained operations"),
        letter="J",
        letter_is_enough=True,
        french="chaînes",
    )
    free_start: bool = _option(
        False,
        FLAG,
        "The game may open on any square, in any direction of play.",
        usual=True,
        title=Message("Open anywhere"),
        letter="K",
        letter_is_enough=True,
        french="départ_libre",
    )
    open_bag: bool = _option(
        False,
        FLAG,
        "All digits lie face up, and players pick those they draw. The sheet suggests a rack of 4.",
        usual=True,
        title=Message("Digits face up"),
        letter="L",
        french="pioche_visible",
        letter_is_enough=True,
    )
    directions: str = _option(
        "straight",
        one_of(Term("straight", "droites"), Term("diagonal", "diagonales"), Term("all", "toutes")),
        "`diagonal` plays `down-right` and `down-left` only, and opens A1 down-right. `all` plays the four"
        " directions, and opens A1 across.",
        usual="all",
        title=Message("Diagonals"),
        letter="M",
        french="directions",
        value_titles={"all": Message("as well"), "diagonal": Message("only")},
    )
    precedence: str = _option(
        "standard",
        one_of(Term("standard", "usuelle"), Term("left-to-right", "gauche-à-droite")),
        "Whether `x` and `:` go before `+` and `-`. With `left-to-right`, `2+3x4=20`.",
        usual="left-to-right",
        title=Message("Work from left to right"),
        french="priorité",
    )
    size: int = _option(
        20, integer(5, 20), "The side of the board.", usual=10, title=Message("Board size"), french="taille"
    )
    sign_tiles: Mapping[str, int] = _option(
        {},
        _SIGN_COUNTS,
        'Other counts of symbol tiles than the box\'s: `{":": 0}` removes division.',
        usual={":": 0},
        title=Message("No division"),
        french="jetons_signes",
    )

    # The counts of sign_tiles, in the order +-x:()=
    sign_counts: tuple[int, ...] = dataclasses.field(init=False, compare=False)
    _hash: int = dataclasses.field(init=False, compare=False)

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            if (value := getattr(self, name)) is not None or option.field.default is not None:
                object.__setattr__(self, name, option.field.check(value, RulesError))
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
        """Rules from options by name; those that are null or left out keep their defaults."""
        try:
            if "sign_tiles" not in options:
                return _remembered(**options)
            others = dict(options)
            return _remembered(sign_tiles=_remembered_signs(**others.pop("sign_tiles")), **others)
        except (TypeError, ValueError):  # An unknown name, or a value that is wrong or cannot be hashed.
            pass
        given = checks.fields(options, "rules", OPTIONS, RulesError)
        return Rules(**{name: value for name, value in given.items() if value is not None})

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


OPTIONS: dict[str, Option] = {
    attribute.name: option._replace(field=option.field._replace(name=attribute.name))
    for attribute in dataclasses.fields(Rules)
    if (option := attribute.metadata.get("option"))
}
STANDARD = Rules()

# typed: True == 1 and 5.0 == 5, but only one of each pair is a valid option.
_remembered = lru_cache(maxsize=256, typed=True)(Rules)


@lru_cache(maxsize=256, typed=True)
def _remembered_signs(**changes: int) -> SignTiles:
    return SignTiles(changes)
