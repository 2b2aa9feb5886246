"""What the filters for simple moves and the skills mean, in the referee's terms and without the kernel."""

import re

import calcula
from calcula.board.referee.line import is_line
from calcula.board.runs import standing_parts
from calcula.solver.skills import SKILLS


def is_kept(position, move, *, operators="+-x:", max_number=None, max_steps=None, extend=True, skill=None):
    report = calcula.check_move(position, move)
    assert report.legal, (position, move)
    move = report.move
    new = " ".join(operation.text for operation in report.operations if operation.new)
    steps = re.findall("[-+x:]", new)
    standing = [part for _, part in standing_parts(position.cells.decode(), move._cells())]
    return (
        set(steps) <= set(operators)
        and (max_number is None or max(map(int, re.findall("[0-9]+", new))) <= max_number)
        and (max_steps is None or len(steps) <= max_steps)
        and (extend or not any(is_line(part, position.rules) for part in standing))
        and (skill is None or _has_skill(position, move, SKILLS[skill]))
    )


def _has_skill(position, move, skill):
    filters = {name: getattr(skill, name) for name in ("operators", "max_number", "max_steps", "extend")}
    return (
        (skill.chains or move.text.count("=") == 1)
        and (skill.swaps or not move.swaps)
        and (skill.padding or not re.search("[()]|(^|[-+x:=])[-+]", move.text))
        and is_kept(position, move, **filters)
    )


def random_filters(rng):
    choices = {
        "operators": ["+", "-", "+-", "x", ":", "x:", "+x", "-:", "+-x", "-x:"],
        "max_number": [0, 1, 5, 9, 10, 12, 20, 37, 100],
        "max_steps": [1, 1, 2, 2, 3, 4],
        "extend": [False],
        "skill": list(SKILLS),
    }
    return {name: rng.choice(choices[name]) for name in rng.sample(list(choices), rng.choice([1, 1, 2, 3]))}
