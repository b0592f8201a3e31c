"""Runs each Check suite as one test, so that they share the cores with the other tests."""

import os
import re
import subprocess

import pytest

from harness.desktop import BUILD, SOURCE

SUITES = sorted(name for path in (SOURCE / "tests/unit").rglob("*.c")
                for name in re.findall(r"^UNIT_SUITE\((\w+)\)", path.read_text(), re.MULTILINE))


@pytest.mark.parametrize("suite", SUITES)
def test_suite(suite):
    result = subprocess.run([BUILD / "unit-tests"], cwd=SOURCE, capture_output=True, text=True,
                            env=os.environ | {"CK_RUN_SUITE": suite})
    assert result.returncode == 0, result.stdout + result.stderr
