"""What a user gets from a wheel."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("app", "graphs", "tools", "prompts", "scenarios")
HANDRAIL = "import handrail.app.cli as cli; print(cli.__file__); cli.main()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The wheel, built and unpacked. It must hold every file."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for file in ("pyproject.toml", "README.md", "LICENSE", "__init__.py", "py.typed"):
        shutil.copy(ROOT / file, source)
    expected = {
        f"handrail/{file.relative_to(source).as_posix()}"
        for folder in FOLDERS
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    build = "from setuptools import build_meta; build_meta.build_wheel('..')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
        wheel.extractall(site)
    return site


def test_the_wheel_holds_every_file_and_chats_outside_the_checkout(site):
    said = "Please resend the prescription from yesterday\nyes\n"
    done = subprocess.run(
        [sys.executable, "-c", HANDRAIL, "chat", "--json"],
        cwd=site,
        input=said,
        text=True,
        capture_output=True,
        check=True,
    )
    assert done.stdout.startswith(str(site))
    assert '"tool":"resend_prescription","outcome":"ok"' in done.stdout


def test_a_new_project_passes_its_test_and_its_conversations_at_once(site, tmp_path):
    def python(folder, *args):
        environment = {**os.environ, "PYTHONPATH": str(site)}
        done = subprocess.run(
            [sys.executable, *args], cwd=folder, env=environment, text=True, capture_output=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert python(tmp_path, "-c", HANDRAIL, "new", "my-shop").startswith(str(site))
    assert "5 passed" in python(tmp_path / "my-shop", "-m", "pytest", "-q")
