"""Sheets of exercises to print. `dealing` lays boards, `kinds` sets questions on them, `page` prints them."""

from calcula.solver.exercises.exercise import Exercise
from calcula.solver.exercises.worksheet import Worksheet, exercises

__all__ = ["Exercise", "Worksheet", "exercises"]
