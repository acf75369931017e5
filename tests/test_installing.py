"""What a user gets from a wheel."""

import os
import subprocess
import sys

from tests.support.wheel import HANDRAIL


def test_the_wheel_holds_every_file_and_chats_outside_the_checkout(installed):
    said = "Please resend the prescription from yesterday\nyes\n"
    done = subprocess.run(
        [sys.executable, "-c", HANDRAIL, "chat", "--json"],
        cwd=installed,
        input=said,
        text=True,
        capture_output=True,
        check=True,
    )
    assert done.stdout.startswith(str(installed))
    assert '"tool":"resend_prescription","outcome":"ok"' in done.stdout


def test_a_new_project_passes_its_test_and_its_conversations_at_once(installed, tmp_path):
    def python(folder, *args):
        environment = {**os.environ, "PYTHONPATH": str(installed)}
        done = subprocess.run(
            [sys.executable, *args], cwd=folder, env=environment, text=True, capture_output=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert python(tmp_path, "-c", HANDRAIL, "new", "my-shop").startswith(str(installed))
    assert "5 passed" in python(tmp_path / "my-shop", "-m", "pytest", "-q")
