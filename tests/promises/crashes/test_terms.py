"""Real kills in conversations with previews, conditions and nested parameters."""

import json
import subprocess
import sys
from pathlib import Path

from benchmarks.crash.terms import BROKEN_PROMISES


def test_no_kill_changes_a_price_a_condition_or_a_nested_value():
    command = [
        sys.executable,
        "-m",
        "benchmarks.crash.terms",
        "--trials",
        "6",
    ]  # it forks, so not from pytest
    report = json.loads(subprocess.check_output(command, cwd=Path(__file__).parents[3]))
    assert {name: report[name] for name in BROKEN_PROMISES if report[name]} == {}, report["failures"]
    assert report["kills"] >= 6 and report["effects"]
