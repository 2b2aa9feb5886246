"""Take a move out of a line of a list: `3. C1 down 1x9=9  9`, or a row of a ranking that calcula printed."""

from __future__ import annotations

import re
from typing import NamedTuple

from calcula.board.spelling import read_number
from calcula.board.tiles import SPELLINGS

_SQUARE = r"[a-z]{1,2}\s?[0-9]{1,2}"
_ACTION = rf"(?:swap|[ée]change|passe?)\b|{_SQUARE}[\s,]*[^\W\d_]{{2}}"
# After a line's number come columns of any kind, but none with a square, which could be a mistyped swap.
_LEAD = re.compile(
    rf"""\s*(?: (?:(?P<number>[0-9]{{1,9}})(?![0-9])[.):]? | [-*\N{{BULLET}}](?=\s))
                (?:(?!\b[a-t][0-9]{{1,2}}\b)[^;=])*?
              | (?:best\ move|meilleur\ coup)[^:]*:\s*
              | (?:best|meilleur)\s+-?[0-9]+\s+
              | [^;=]*?\b(?:plays|joue|fears|craint)\b[\s:]*
              | )
        (?<![^\W\d])(?={_ACTION})""",
    re.IGNORECASE | re.VERBOSE,
)
_REMARK = re.compile(
    r"""\s(?:(?:keeps|garde)\s[0-9?]+ | uses\ the\ whole\ rack | vide\ le\ chevalet
           | \((?:too\ late|hors\ délai|search\ cut\ short|recherche\ écourtée)\))$""",
    re.IGNORECASE | re.VERBOSE,
)
_SCORE = r"[-+]?(?:[0-9]{1,3}(?:[ ,.'][0-9]{3}){1,8}|[0-9]{1,30})"
_LABELLED_SCORE = re.compile(
    rf"""(?: [(\[]\s*({_SCORE})\s*(?:pts?|points?)?\s*[)\]]
           | (?:(?:(?:and|et|which|qui)\s)?(?:scores?|marque)\s?:?|->|\N{{RIGHTWARDS ARROW}})\s*({_SCORE})
           )\.?$""",
    re.IGNORECASE | re.VERBOSE,
)
_UNIT = re.compile(r"(?<=[0-9])\s*(?:pts?|points?)\.?$", re.IGNORECASE)
_GAP = re.compile(rf"(?<=[0-9?])\s++(?={_SCORE}$)")
_ANY_GAP = re.compile(rf"(?<=\S)(?:\s++|,\s*+)(?={_SCORE}$)")


class ScoredText(NamedTuple):
    """The parts of a line. `move` is still text, and starts at index `start` of the line."""

    number: int | None
    move: str
    score: int | None
    start: int


def split_scored(line: str) -> ScoredText:
    """Split a tidied line such as `3. C1 down 1x9=9 (+9)`. Whatever is not recognised stays in `move`."""
    number, move, column, start = _without_lead(line)
    move, score = _without_score(move)
    return ScoredText(number, move, column if score is None else _value(score), start)


def score_splits(line: str) -> list[tuple[str, int | None]]:
    """Each way to part a tidied line into a move and its score, the likeliest first.

    This is for a move that may be a part of a line, whose truth only the board can tell.
    """
    _, move, column, _ = _without_lead(line)
    if re.search(r"(?i)\b(?:pass|draw|pioche)", move):
        move = re.sub(r"(?i)(?<=\bpass)(e?)\s\s+0$", r"\1 (0)", move)
        move, score = _without_score(re.sub(r"(?i)\s0\s*(?:pts?|points?)$", " (0)", move))
        return [(move, column if score is None else _value(score))]
    if (labelled := _LABELLED_SCORE.search(move)) and re.search(r"[\s,]$", move[: labelled.start()]):
        return [(move[: labelled.start()].rstrip(" \t,"), _value(labelled[1] or labelled[2]))]
    bare = _UNIT.sub("", move)
    likely, unlikely = [], []
    for gap in _ANY_GAP.finditer(bare):
        head, number = bare[: gap.start()], bare[gap.end() :]
        tiles = re.sub(r"(?i)^.*(?:[^\W\d_x]{2}|[a-t][0-9]+\s)", "", head).strip()
        widest = max([len(other.expandtabs()) for other in re.findall(r"\s+", tiles)], default=1)
        result = re.search(r"=\s*([-+]?[0-9?]+)$", tiles)
        if bare != move or len(gap[0].expandtabs()) > widest:
            likely.append((head, _value(number)))
        elif not tiles or (
            all(len(word.lstrip("?")) <= 1 for word in [*tiles.split(), number]) and " " in tiles
        ):
            continue
        elif result and (result[1] == number or len(result[1]) > 3 or not re.match(r"[0-9]{3}\b", number)):
            likely.append((head, _value(number)))
        else:
            unlikely.append((head, _value(number)))
    if labelled:
        unlikely.append((move[: labelled.start()], _value(labelled[1] or labelled[2])))
    return [*likely, (move, column), *unlikely]


def _without_lead(line: str) -> ScoredText:
    """The score is that of a ranking, which has it before the move."""
    lead = _LEAD.match(line)
    start = lead.end() if lead else 0
    number = int(lead["number"]) if lead and lead["number"] else None
    move = line[start:].rstrip()
    while remark := _REMARK.search(move):
        move = move[: remark.start()].rstrip()
    column = re.search(r"\s(-?[0-9]+)\s+$", line[:start]) if number is not None else None
    in_column = column and lead and column.start(1) > lead.start("number")
    return ScoredText(number, move, _value(column[1]) if column and in_column else None, start)


def _value(score: str) -> int | None:
    value = read_number(score, whole=True)
    return value if isinstance(value, int) else None


def _without_score(move: str) -> tuple[str, str | None]:
    last = re.split(r";|(?=\b(?:draw|pioche)\b)", move, flags=re.IGNORECASE)[-1].strip().lower()
    passing = re.search(r"\bpass", last) is not None
    if labelled := _LABELLED_SCORE.search(move):
        score = labelled[1] or labelled[2]
        head = move[: labelled.start()].rstrip(" \t,")
        # Parentheses are also tiles, which a pass may exchange and a line may hold.
        if not score.strip("+0") if passing else re.search(r"[0-9?]$", head):
            return head, score
    bare = _UNIT.sub("", move)
    for gap in _GAP.finditer(bare):
        head, score = bare[: gap.start()], bare[gap.end() :]
        if passing:  # A digit could be one more tile, unless the pass has its two.
            found = gap[0] != " " and score == "0" and re.search("[0-9?]{2}$", head) is not None
        elif last.startswith(("draw", "pioche")):
            found = gap[0] != " " and (len(score) > 1 or re.search("[0-9?]{2}$", head) is not None)
        else:
            found = "=" in head and _is_score(head, gap[0], score, has_unit=bare != move)
        if found:
            return head, score
    return move, None


def _is_score(head: str, gap: str, number: str, *, has_unit: bool) -> bool:
    """Whether a last number is a score, and not the end of the result as in `1 x 9 8 = 9 8` or `=4 135`."""
    line = re.split(r"[^\W\d_xX]", head)[-1].translate(SPELLINGS).strip()
    gaps = [len(other.expandtabs()) for other in re.findall(r"\s+", line)]
    set_apart = has_unit or len(gap.expandtabs()) > max(gaps, default=1)
    if not set_apart and all(len(word.lstrip("?")) <= 1 for word in [*line.split(), number]):
        return False
    if _is_true(line):
        return True
    # A false line is to be quoted as it was meant.
    return not _is_true(line + number) and (set_apart or line.rpartition("=")[2].strip() == number)


def _is_true(line: str) -> bool:
    """Under any rules, since a move is read before they are known."""
    from calcula.board.referee.line import is_line
    from calcula.board.rules import Rules

    symbols = re.sub(r"[\s?]", "", line)
    options = {"algebraic": True, "parentheses": True}
    return any(
        is_line(symbols, Rules.from_dict(options | {"precedence": order}))
        for order in ("standard", "left-to-right")
    )
