"""What a Python program sees of the calcula that is imported: names, signatures, listings and values."""

import inspect
import itertools
import json
import pickle
import zlib
from collections.abc import Mapping

from paths import VECTORS
from release_record import FILES, at_least, at_most

import calcula
from calcula import Game, Move, Pass, Position
from calcula.solver import dingo

CROSSING = Position(["8+13=21", "..x", "..9", "..=", "..9"], rack="1279?", jokers=["C3"])


def public_values():
    for module in (calcula, dingo):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def attributes(kind):
    """The public names that a class of ours declares or inherits from another."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("calcula")]
    declared = [*map(vars, ours), getattr(kind, "__dataclass_fields__", ())]
    return sorted({name for names in declared for name in names if not name.startswith("_")})


def names():
    found = {}
    for name, value in public_values():
        if isinstance(value, type):
            bases = [base.__name__ for base in value.__mro__[1:-1] if _is_public(base)]
            found[name] = {"has": at_least(attributes(value)), "is": at_least(bases)}
            if issubclass(value, calcula.CalculaError):
                found[name]["code"] = value.code
        elif isinstance(value, int):
            found[name] = value
        else:
            found[name] = "function" if callable(value) else at_least(value)
    return found


def _is_public(base):
    return base.__name__ in calcula.__all__ or base.__module__ in ("builtins", "collections.abc")


def callables():
    """Every public function, constructor and method that Python can give the signature of."""
    found = {}
    for name, value in public_values():
        # The first two take no arguments of their own, and only `ask` can make an Answer.
        if callable(value) and value not in (calcula.Bot, calcula.SearchControl, dingo.Answer):
            found[name] = value
        if isinstance(value, type):
            members = {f"{name}.{member}": getattr(value, member, None) for member in attributes(value)}
            found |= {name: member for name, member in members.items() if callable(member)}
    return found


def parameters(function):
    """As `def` writes them, without annotations. Every keyword-only one follows a `*`."""
    written = []
    for each in inspect.signature(function).parameters.values():
        if each.kind == each.KEYWORD_ONLY and not any(word.startswith("*") for word in written):
            written.append("*")
        written.append(str(each.replace(annotation=each.empty)))
    return written


def signatures():
    return {name: parameters(function) for name, function in callables().items()}


def signature_breaches(then, now):
    """How a call that fitted the parameters `then` could fail, or change its meaning, with `now`."""

    def name(parameter):
        return parameter.partition("=")[0]

    def by_position(written):
        return [name(word) for word in itertools.takewhile(lambda word: word[0] != "*", written)]

    old, new = ({name(word): word for word in written if word[0] != "*"} for written in (then, now))
    if by_position(now)[: len(by_position(then))] != by_position(then):
        yield f"the order was {by_position(then)}, and is {by_position(now)}"
    takes_any_keyword = any(word.startswith("**") for word in now)
    for key, word in old.items():
        if key not in new:
            if not takes_any_keyword:
                yield f"{key} is gone"
        elif "=" in word and new[key] != word:
            yield f"{word} is now {new[key]}"
    yield from (f"{key} is new and required" for key, word in new.items() if key not in old and key == word)


def checksum(items):
    return zlib.crc32("\n".join(map(str, items)).encode())


def scored(moves):
    return [f"{move} {move.score}" for move in moves]


def listed_positions():
    for vectors, step in (("standard", 9), ("options", 6)):
        lines = (VECTORS / f"{vectors}.jsonl").read_text().splitlines()
        for index in range(0, len(lines), step):
            if 20 <= (entry := json.loads(lines[index]))["count"] <= 20_000:
                yield f"{vectors}.jsonl, line {index + 1}", Position.from_dict(entry["position"])


def orders():
    """Checksums of the order of a listing, of a table and of the best moves' ties."""
    found = {
        "columns": {name: str(kind) for name, (kind, _) in calcula.move_table(CROSSING).dtype.fields.items()}
    }
    for name, position in listed_positions():
        table = calcula.move_table(position)[
            ["score", "text", "row", "column", "direction", "laid", "jokers"]
        ]
        found[name] = {
            "listing": checksum(scored(calcula.legal_moves(position))),
            "table": checksum(table.tolist()),
            "best": checksum(scored(calcula.best_moves(position, n=30))),
        }
    for name, value in FILTERS:
        asked = {name: value}
        found[f"{name}={value}"] = {
            "listing": checksum(scored(calcula.legal_moves(CROSSING, **asked))),
            "table": len(calcula.move_table(CROSSING, **asked)),
            "count": calcula.count_moves(CROSSING, **asked),
            "best": checksum(scored(calcula.best_moves(CROSSING, n=10, **asked))),
            "hint": calcula.hint(CROSSING, swaps=False, threads=1, **asked).score,
        }
    return found


FILTERS = [
    *{"through": "C5", "direction": "down", "min_score": 200, "max_score": 20}.items(),
    *{"min_digits": 5, "max_digits": 2, "distinct": "score"}.items(),
    ("distinct", "leave"),
]


def cursors():
    """Where cursors are taken: after the first move, the middle one and the last but one of each listing."""
    cases = [(name, position, {}) for name, position in listed_positions()]
    cases += [(f"{name}={value}", CROSSING, {name: value}) for name, value in FILTERS]
    for name, position, filters in cases:
        total = calcula.count_moves(position, **filters)
        for taken in (1, total // 2, total - 1):
            yield f"{name}, after {taken}", position, filters, taken


def resumed(position, filters, cursor):
    return checksum(scored(itertools.islice(calcula.legal_moves(position, cursor=cursor, **filters), 300)))


def look(value):
    """All that a value shows through its public attributes, as JSON."""
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Mapping):
        return {str(key): look(item) for key, item in value.items()}
    if isinstance(value, Move | Pass):
        laid = " ".join(tile.square + tile.symbol for tile in getattr(value, "laid", None) or ())
        return [str(value), getattr(value, "score", None), getattr(value, "leave", None), laid]
    if isinstance(value, Position | calcula.Rules):
        return value.to_dict()
    if type(value) in (list, tuple):
        return [look(item) for item in value]
    if hasattr(value, "choose"):
        return {"plays legally": calcula.check_move(CROSSING, value.choose(CROSSING, 1)).legal}
    shown = [*attributes(type(value)), *[name for name in getattr(value, "__dict__", ()) if name[0] != "_"]]
    found = {name: look(item) for name in shown if not callable(item := getattr(value, name))}
    if isinstance(value, calcula.BestMoves):
        found["moves"] = look(list(value))
    return {"class": type(value).__name__} | found


def play_on(match, turns):
    for _ in range(turns):
        if not match.over:
            match.play(match.actions[-1])
    return match


def unpickled():
    return {
        name: value
        for file in ("values.pickle", "more-values.pickle")
        for name, value in pickle.loads((FILES / file).read_bytes()).items()
    }


def pickles():
    values = unpickled()
    found = {name: look(value) for name, value in values.items()}
    for name, value in values.items():
        if isinstance(value, dingo.Match):  # It must also have kept what chance will do.
            found[f"{name}, played on"] = look(play_on(value, 6))
        elif isinstance(value, dingo.Answer):
            found[name]["first line"] = value.render().partition("\n")[0]
    return found


def saved_games():
    found = {}
    for path in sorted(FILES.glob("game-*.json")):
        game = Game.load(path)
        shown = {
            name: look(getattr(game, name)) for name in ("scores", "racks", "bag_size", "to_move", "rules")
        }
        found[path.name] = shown | {
            "turns": checksum(f"{turn.player} {turn.action} {turn.score}" for turn in game.history),
            "view": game.view().to_dict(),
        }
    return found


def card_games():
    """The options and questions that `describe` gives, by name, since more may come between them."""

    def fields(described):
        kept = ("type", "default")
        return {field["name"]: [field[key] for key in kept] + _choices(field) for field in described}

    found = {}
    for name in dingo.GAMES:
        game = dingo.describe(name)
        found[name] = {"keys": at_least(game), "french": game["french"], "options": fields(game["options"])}
        for question in game["questions"]:
            found[f"{name} {question['name']}"] = {
                "french": question["french"],
                "given": fields(question["given"]),
                "required": at_most(field["name"] for field in question["given"] if field["required"]),
            }
    return found


def _choices(field):
    return [at_least(field.get("choices", ()))] if field.get("choices") else []
