"""The manual's examples run, its conversations are real and its links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import pytest
from handrail.app import Chat
from handrail.app.assistants import load_assistant

from tests.support.forks import Forks
from tests.support.talk import Talk

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]
# These need a server or files beside them, so tests of their own run them.
RUN_ELSEWHERE = ("mcp.md", "mounting.md", "studio.md", "tutorial.md")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language, start=""):
    found = [page for page in PAGES if any(block.startswith(start) for block in blocks(page, language))]
    return pytest.mark.parametrize(
        "page", [p for p in found if p.name not in RUN_ELSEWHERE], ids=lambda p: p.name
    )


@pytest.fixture(scope="module")
def python():
    with Forks() as forks:
        yield forks


@pages_with("python")
def test_python_examples_run(page, python):
    done = python.run("\n".join(blocks(page, "python")), cwd=ROOT)
    assert done.returncode == 0, done.stderr.decode()


@pages_with("console", ("$ handrail chat", "$ uv run handrail chat"))
def test_conversations_go_as_shown(page, monkeypatch):
    """Dates move with the calendar, so a line matches whatever it has in the place of its `…`."""
    monkeypatch.chdir(ROOT)
    for block in blocks(page, "console"):
        command, *exchanges = block.split("\n> ")
        if "handrail chat" not in command:
            continue
        [name] = shlex.split(command.splitlines()[0].partition("handrail chat")[2]) or ["care"]
        with Chat(load_assistant(name)) as chat:
            talk = Talk(chat)
            for said, *shown in map(str.splitlines, exchanges):
                reply = talk(said)
                cards = [line for card in reply.cards for line in (card["label"], *card["details"])]
                choices = [f"{n}. {choice.label}" for n, choice in enumerate(reply.choices, 1)]
                screen = "\n".join([reply.text, *cards, *choices])
                for line in shown:
                    assert re.search(".*".join(map(re.escape, line.strip(" │").split("…"))), screen), (
                        said,
                        screen,
                    )


def test_the_guide_shows_the_example_file_whole():
    assert blocks(ROOT / "docs/own-assistant.md", "python")[0] == (ROOT / "examples/library.py").read_text()


def test_the_readmes_conversation_is_the_kept_one():
    readme = ROOT / "README.md"
    [kept] = re.findall(r"\((benchmarks/airline/exchanges/.*?)\)", readme.read_text())
    turns = json.loads((ROOT / kept).read_text())["turns"]
    whole = " ".join(f"> {turn['customer']} {turn['reply']['text']}" for turn in turns)
    shown = " ".join(blocks(readme, "text")[0].split())
    assert re.fullmatch(".*".join(map(re.escape, shown.split(" … "))), " ".join(whole.split()))


def anchors(page):
    """As GitHub makes them of a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        for title in re.findall(r"(?m)^#+ (.*)", prose)
    }


def test_links_lead_to_files_and_headings():
    broken = []
    for page in [*PAGES, *ROOT.glob("docs/reference/*.md"), *ROOT.glob("examples/*/README.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
