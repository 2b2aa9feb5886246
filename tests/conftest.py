"""Keeps the shell that runs the tests from deciding their results."""

import os
import signal


def pytest_configure():
    os.environ.update(LANGUAGE="en", COLUMNS="120", LINES="50")
    for name in ("FORCE_COLOR", "NO_COLOR"):
        os.environ.pop(name, None)
    # A shell's background job ignores Ctrl-C, and so would every process that a test starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
