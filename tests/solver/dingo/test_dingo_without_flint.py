"""python-flint is an extra: without it, SymPy finds the same fractions with slower numbers."""

import json
import subprocess
import sys

from calcula.solver.dingo import ask

QUESTIONS = [("mistigri-add", "lose_probability", {}, {"fractions": True}), ("pharaoh", "outcome", {}, {})]
WITHOUT_FLINT = """
import json, sys
sys.modules["flint"] = None  # Importing it now fails, as where it is not installed.
from calcula.solver.dingo import ask, markov
markov.MOST_UNKNOWNS = 0  # Even the smallest system then goes to SymPy.
answers = [repr(ask(*question).answer) for question in json.loads(sys.argv[1])]
chains_were_solved = "sympy" in sys.modules
from sympy.external.gmpy import GROUND_TYPES
print(json.dumps([answers, chains_were_solved, GROUND_TYPES]))
"""


def test_the_fractions_are_the_same_without_flint():
    command = [sys.executable, "-W", "error", "-c", WITHOUT_FLINT, json.dumps(QUESTIONS)]
    answers, chains_were_solved, numbers = json.loads(subprocess.check_output(command))
    assert chains_were_solved
    assert numbers != "flint"
    assert answers == [repr(ask(*question).answer) for question in QUESTIONS]
