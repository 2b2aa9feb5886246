"""Keeps the pickles of an earlier release readable when a value gains a field."""

from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[Any])


def opens_older_pickles(cls: _Class) -> _Class:
    """For a frozen dataclass with slots. A pickle lists its fields in order; new ones get defaults."""
    cls.__setstate__ = lambda self, state: cls.__init__(self, *state)
    return cls
