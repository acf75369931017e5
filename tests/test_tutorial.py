"""The tutorial is followed as a reader follows it. Running this file as a module refreshes what it shows."""

import io
import os
import re
import runpy
import shlex
import subprocess
import sys
import tempfile
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import pytest
from handrail.app.assistants import load_assistant
from handrail.app.cli import cli
from typer.testing import CliRunner

from tests.support.server import Served

PAGE = Path(__file__).parent.parent / "docs" / "tutorial.md"
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.M | re.S)
FILE = re.compile(r"(?P<verb>Save this as|Replace|Add this to the end of) `(?P<name>[^`]+)`")
ADDRESS = "http://127.0.0.1:8000"


class Reader:
    """Saves each file, runs each command, and gives the page back with what they printed."""

    def __init__(self, stack, patch, folder):
        self.stack, self.folder, self.service = stack, folder, None
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.setenv("HANDRAIL_HOME", str(folder / "data"))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        patch.setenv("COLUMNS", "100")
        stack.callback(self.forget_modules)

    def follow(self, page):
        return BLOCK.sub(self.block, page)

    def block(self, found):
        language, body = found.groups()
        lead = found.string[: found.start()].rstrip().rpartition("\n")[2]
        if language == "console":
            self.forget_modules()
            body = self.run(body)
        elif language != "sh":
            verb, name = FILE.match(lead).groups()
            path = self.folder / name
            assert path.exists() == (verb != "Save this as"), lead
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(path.read_text("utf-8") + body if verb.startswith("Add") else body, "utf-8")
        return f"```{language}\n{body}```"

    def forget_modules(self):
        """As a new process would."""
        for file in self.folder.glob("*.py"):
            sys.modules.pop(file.stem, None)

    def run(self, shown):
        commands = re.findall(r"^\$ (.*)", shown, re.M)
        match shlex.split(commands[0]):
            case ["handrail", "chat", name]:
                printed = self.chat(name, re.findall(r"^> (.*)", shown, re.M))
            case ["handrail", "serve", name]:
                self.service = self.stack.enter_context(Served([load_assistant(name)]))
                self.approve_at_the_desk()
                return shown
            case ["python", script]:
                with redirect_stdout(io.StringIO()) as output:
                    runpy.run_path(script)
                printed = output.getvalue()
            case ["pytest", *_]:
                printed = re.search(r"\d+ passed in ", self.shell(commands[0]))[0] + "…\n"
            case _:
                script = "\n".join(f"echo {shlex.quote('$ ' + line)}\n{line}" for line in commands)
                return self.shell(script.replace(ADDRESS, self.service.url)).replace(
                    self.service.url, ADDRESS
                )
        return f"$ {commands[0]}\n{printed}"

    def chat(self, name, messages):
        typed = "".join(f"{message}\n" for message in (*messages, "/quit"))
        done = CliRunner().invoke(cli, ["chat", name], input=typed, catch_exceptions=False)
        _greeting, *replies, _goodbye = done.stdout.split("\n> ")
        screen = "".join(f"> {said}\n{reply}" for said, reply in zip(messages, replies, strict=True))
        return re.sub(r" +$", "", screen, flags=re.M)

    def shell(self, script):
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", script], text=True, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def approve_at_the_desk(self):
        """What the page has the reader click, through the routes that the desk calls."""
        staff = self.service.client("kim", "operator")
        [write] = staff.post("/v1/tickets/1/claim").raise_for_status().json()["writes"]
        ticket = staff.post(f"/v1/tickets/1/writes/{write['key']}/approve").raise_for_status().json()
        [told] = re.findall(r'The customer is told: "(.*)"', PAGE.read_text("utf-8"))
        assert told in ticket["messages"][-1]["text"]
        staff.post("/v1/tickets/1/hand-back").raise_for_status()


def test_the_tutorial_shows_what_a_reader_sees(tmp_path, monkeypatch):
    page = PAGE.read_text("utf-8")
    with ExitStack() as stack:
        seen = Reader(stack, monkeypatch, tmp_path).follow(page)
    assert seen == page, "Refresh it, and then read it: python -m tests.test_tutorial"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        PAGE.write_text(Reader(stack, patch, Path(folder)).follow(PAGE.read_text("utf-8")), "utf-8")
