"""Makes each pruning rule too tight in turn, in a copy of the sources, and expects test_bounds.py to fail.

Only a failed assertion counts as catching a tightening. A crash, any other exception, a failed build or a
time-out shows nothing about the tests, and is reported as a fault.

Words on the command line choose the tightenings whose path and tight text hold them all.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[2]
SECONDS = 600  # For one build, or one run of the tests.

# By path under ext/: the text of each rule, and what makes it too tight.
TIGHTENINGS = {
    "search/plan/bounds.pxd": [
        ("high[0] = min(most, cap)", "high[0] = min(most, cap - 1)"),
        ("most += extremes.highest[slot]", "most += max(extremes.highest[slot] - 1, 0)"),
        ("least += extremes.lowest[slot]", "least += min(extremes.lowest[slot] + 1, 9)"),
        ("worth = 10 * scale", "worth = 8 * scale"),
        ("min(POWERS[digits] - 1, most)", "min(POWERS[digits] - 1, most) - (digits > 0)"),
        ("jokers, tiles) - bar)", "jokers, tiles + 1) - bar)"),
        ("jokers, tiles) < bar:", "jokers, tiles) <= bar:"),
    ],
    "search/plan/planner.pyx": [
        ("jokers_for_highest[item.slots]", "jokers_for_highest[item.slots] + 1"),
        ("1.0 / POWERS[s.digits - outer.digits]", "ONE"),
        ("inner.owed += 2 if _is_alone(p, s) else 1", "inner.owed += 3 if _is_alone(p, s) else 2"),
        ("(p, s), s.numbers - 1)", "(p, s), max(0, s.numbers - 2))"),
        ("(after.earlier if p.rules.algebraic else 0)", "0"),
        ("from_board = s.operators -", "from_board = 1 + s.operators -"),
        ("s.written.high + term >= least", "s.written.high + term > least"),
        ("+= term if adds else 0", "+= 0"),
        ("s.scale.high if divides or p", "s.scale.high if p"),
        ("divides or p.rules.left_to_right else", "divides else"),
        ("highest - s.written.high - term)", "highest - s.written.high - term + 1)"),
        ("highest - total.high)", "highest - total.high + 1)"),
        ("p.items[s.head].lowest, p.items[s.head].highest = low, high", "pass"),
        ("most[lowest_bit(bits)] >= lacking", "most[lowest_bit(bits)] > lacking"),
        ("return max(s.slots, p.min_slots) + s.laid", "return max(s.slots, p.min_slots) + s.laid + 1"),
        ("short_tiles - _least_tiles(p, s)) // 2", "short_tiles - _least_tiles(p, s) - 1) // 2"),
        (" // 2 + p.spans.standing_parentheses", " // 2"),
    ],
    "search/solve/digit_by_digit.pyx": [
        ("all_below &= from_lowest & from_highest", "all_below &= from_lowest - 1 & from_highest - 1"),
        ("all_above &= -from_lowest & -from_highest", "all_above &= -from_lowest"),
        ("if low // 10 == high // 10:", "if low % 10 <= high % 10:"),
        ("return rack.jokers >= 0 and", "return rack.jokers > 0 and"),
    ],
    "search/solve/barren.pyx": [
        ("known.tiles <= tiles", "known.tiles <= tiles + 1"),
        ("_spell_factor(formula, index), first.kind == RESULT)", "_spell_factor(formula, index), 0)"),
        ("(TIMES if at < times else DIVIDE) - PLUS", "TIMES - PLUS"),
    ],
    "search/solve/shortlist.pyx": [
        ("size + real.jokers >= shortlist.open_slots", "size + real.jokers > shortlist.open_slots"),
        ("shortlist.outlooks.short_tiles + 1)", "shortlist.outlooks.short_tiles + 2)"),
        ("max(extremes.highest[high], 9 - digit)", "max(extremes.highest[high], 8 - digit)"),
    ],
    "search/survey/earlier.pyx": [
        (
            "highest[index], reader.largest)",
            "highest[index], reader.largest - 1)",
        ),
        ("for digits in range(length, reader", "for digits in range(length + 1, reader"),
    ],
    "search/survey/reach.pyx": [
        ("k), _layer(reach, AFTER_SUM + level, k)", "k), _layer(reach, AFTER_SUM + level, k - 1)"),
        ("range(0 if masks.exact else masks.layer", "range(masks.layer"),
    ],
    "search/survey/spans.pyx": [
        ("count_bits(lines & line) > 1", "count_bits(lines & line) > 0"),
        ("below(64 - leading_zeros(tiles))", "below(63 - leading_zeros(tiles))"),
        ("below(lowest_bit(tiles) + 1)", "below(lowest_bit(tiles) + 2)"),
    ],
    "search/solve/operators.pxd": [
        ("(1 + max(after.term.high, 0.0))", "max(after.term.high, 0.0)"),
    ],
    "search/solve/solver.pyx": [
        ("return not fillings or sweep_finds_any", "return fillings != NULL and sweep_finds_any"),
    ],
    "search/solve/limits.pxd": [
        ("max(low, high - chooser.spare)", "max(low, high - chooser.spare + 1)"),
        ("min(high, low + chooser.headroom)", "min(high, low + chooser.headroom - 1)"),
    ],
    "search/solve/all_at_once.pyx": [
        ("rest * last + node.most_term) < 65536", "rest * last + node.most_term) < 1e9"),
    ],
    "search/solve/sweep_bounds.pxd": [
        ("(a_low + b_low <= high)", "(a_low + b_low < high)"),
        ("(a_high >= low + b_low)", "(a_high > low + b_low)"),
        ("(a_high * b_high >= low)", "(a_high * b_high > low)"),
        ("(a_low <= high * b_high)", "(a_low < high * b_high)"),
        ("last * sizes.den < 65536", "last * sizes.den < 1e9"),
        ("sizes.term * last < 65536", "sizes.term * last < 1e9"),
        ("* last + sizes.term < 65536", "* last + sizes.term < 1e9"),
    ],
    "search/solve/sweep.pyx": [
        ("alive[word] |= s.outcomes", "alive[word] = s.outcomes"),
    ],
    "search/write/plain_text.pxd": [
        ("(left == 1) * (first & second)", "(left <= 2) * (first & second)"),
    ],
    "search/racks/shared_walk.pyx": [
        ("bars[0] = (score + 1)", "bars[0] = (score + 2)"),
        ("&member.extremes) > member.score", "&member.extremes) > member.score + 1"),
        ("with_jokers[0]) - shared.lowest", "with_jokers[0]) - shared.lowest + 1"),
        ("max(widest.highest[index], own.highest[index])", "own.highest[index]"),
        ("min(widest.lowest[index], own.lowest[index])", "own.lowest[index]"),
    ],
    "search/racks/crowd.pxd": [
        ("if payers.with_jokers[1]:", "if payers.with_jokers[1] and not payers.with_jokers[0]:"),
        ("while rack.jokers < slots and", "while rack.jokers < slots - 1 and"),
    ],
    "search/keeper.pyx": [
        ("(1 << TIE_BITS) - 1) + 1", "(1 << TIE_BITS) - 1) + 1 + (1 << TIE_BITS)"),
        ("min(solution.rank - bar, SIDE)", "min(solution.rank - bar - 1, SIDE)"),
        ("missing = keeper.round_leaves", "missing = keeper.round_leaves - 1"),
    ],
}


class TrialError(Exception):
    """The tests neither passed nor failed an assertion."""


def run(arguments, folder, **variables):
    command = [sys.executable, *arguments]
    try:
        return subprocess.run(
            command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, timeout=SECONDS
        )
    except subprocess.TimeoutExpired:
        raise TrialError(f"no end after {SECONDS} seconds") from None


def fails_an_assertion(tests, folder):
    """Runs `tests` on the package built in `folder`. False if they all pass."""
    report = folder / "report.xml"
    report.unlink(missing_ok=True)
    pytest = ["-m", "pytest", "-qx", "-p", "no:cacheprovider", f"--junitxml={report}", tests]
    status = run(pytest, folder, PYTHONPATH=str(folder / "site")).returncode
    if status not in (0, 1) or not report.exists():
        raise TrialError(f"pytest ended with status {status}")
    results = ElementTree.parse(report)
    for problem in [*results.iter("error"), *results.iter("failure")]:
        message = problem.get("message")
        if problem.tag == "error" or not message.startswith(("assert ", "AssertionError")):
            raise TrialError(message)
    return status == 1


def is_caught(copy):
    build = run(["setup.py", "--quiet", "build", "--build-lib", "site"], copy)
    if build.returncode:
        raise TrialError(f"the build failed:\n{build.stderr}")
    return fails_an_assertion(ROOT / "tests/ext/test_bounds.py", copy)


def copy_sources(copy):
    ignore = shutil.ignore_patterns("*.so", "__pycache__")
    for name in ("app", "board", "ext", "solver"):
        shutil.copytree(ROOT / name, copy / name, ignore=ignore)
    for name in ("bots", "dingo"):  # The search needs neither, and they are slow to compile.
        shutil.rmtree(copy / "ext" / name)
    for name in ("README.md", "pyproject.toml", "setup.py"):
        shutil.copy(ROOT / name, copy)


def verdict(copy, name, loose, tight):
    path = copy / "ext" / name
    source = path.read_text()
    path.write_text(source.replace(loose, tight))
    try:
        return "caught" if is_caught(copy) else "MISSED"
    except TrialError as error:
        return f"FAULT ({error})"
    finally:
        path.write_text(source)


def main(words):
    chosen = [
        (name, loose, tight)
        for name, changes in TIGHTENINGS.items()
        for loose, tight in changes
        if all(word in f"{name} {tight}" for word in words)
    ]
    if not chosen:
        return "no tightening holds those words"
    verdicts = set()
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        copy_sources(copy)
        if is_caught(copy):
            return "the tests fail before anything is tightened"
        for name, loose, tight in chosen:
            outcome = verdict(copy, name, loose, tight)
            print(outcome, name, tight, flush=True)
            verdicts.add(outcome)
    return 0 if verdicts == {"caught"} else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
