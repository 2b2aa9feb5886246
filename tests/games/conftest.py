import io
import sys

import pytest

from calcula import cli


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """The command line in an empty folder: its status, its output and its errors."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments, typed=""):
        keys = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(keys), encoding="utf-8"))
        return cli.run([str(argument) for argument in arguments]), *capsys.readouterr()

    return call
