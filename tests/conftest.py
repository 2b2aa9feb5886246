"""What every test may use."""

import io
import os
import signal
import sys

import pytest

from calcula import cli


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="test the page in dist/site/, and not the server's")


def pytest_configure():
    """Keeps the shell that runs the tests from deciding their results."""
    os.environ.update(LANGUAGE="en", COLUMNS="120", LINES="50")
    for name in ("FORCE_COLOR", "NO_COLOR"):
        os.environ.pop(name, None)
    # A shell's background job ignores Ctrl-C, and so would every process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """The command line in an empty folder: its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, typed=""):
        keys = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys), encoding="utf-8"))
        return cli.run([str(argument) for argument in arguments]), *capsys.readouterr()

    return call
