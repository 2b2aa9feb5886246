"""Finds the programs that some tests and benchmarks drive."""

import os
import shutil

import pytest


def _find(label, *names):
    """The path of a program. Without it a test is skipped, but for CI, where it fails."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    verdict = pytest.fail if os.environ.get("CALCULA_REQUIRE_TOOLS") else pytest.skip
    verdict(f"{label} is not installed, so the tests that need it did not run")


def find_node():
    return _find("Node.js", "node", "nodejs")


def find_chromium():
    named = os.environ.get("CALCULA_CHROMIUM")
    return _find("Chromium", *([named] if named else ["chromium", "chromium-browser", "google-chrome"]))
