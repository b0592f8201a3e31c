"""Fixtures shared by the command-line and desktop tests."""

import os
import subprocess

import pytest

from harness.desktop import XSAPPER, Desktop


@pytest.fixture
def desktop():
    """A fresh Xvfb with Openbox."""
    with Desktop() as started:
        yield started


@pytest.fixture
def xsapper(tmp_path):
    """Runs the program with no display and none of the user's profiles."""
    def run(*arguments, stdin="", env=None, **options):
        clean = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
        clean |= {"XDG_DATA_HOME": str(tmp_path / "data"), **(env or {})}
        return subprocess.run([XSAPPER, *map(str, arguments)], input=stdin, env=clean, text=True,
                              capture_output=True, **options)
    return run


def pytest_unconfigure(config):
    """Ends the output with one plain line of totals."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter and not hasattr(config, "workerinput"):
        passed, failed, errors = (len(reporter.stats.get(outcome, []))
                                  for outcome in ("passed", "failed", "error"))
        reporter.write_line(f"{passed} passed, {failed + errors} failed")
