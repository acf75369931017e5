"""Threads that an earlier version left paused, finished or cut off at any checkpoint, on both databases."""

import json
import subprocess
import tarfile
from pathlib import Path

import pytest
from handrail.app.audit import verify
from handrail.app.erasure import erase_thread
from handrail.app.replay import fork, replay
from handrail.graphs import Caller
from handrail.graphs.runtime import stored_state
from handrail.graphs.runtime.blocking import wait
from handrail.tools import SetupError

from tests.support import depot
from tests.support.postgres import find_programs
from tests.support.talk import outcomes
from tests.upgrades.depot_threads import BOTH, WHOLE, opened


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("*/depot.tar.xz")), ids=lambda path: path.parent.name
)
def old(request, each_database, home, world, monkeypatch):
    """The chat, and the effects that each thread had before the upgrade."""
    with tarfile.open(request.param) as archive:
        archive.extractall(home, filter="data")
    if each_database:
        restore = [
            find_programs() / "psql",
            "-v",
            "ON_ERROR_STOP=1",
            "-f",
            home / "postgres.sql",
            each_database,
        ]
        subprocess.run(restore, check=True, capture_output=True)
    effects = json.loads((home / "effects.json").read_text())["postgres" if each_database else "sqlite"]
    monkeypatch.setattr(depot, "PARCELS", dict.fromkeys(effects, depot.PARCELS["ana"]))
    with opened(home, each_database) as chat:
        yield chat, effects
        assert verify(chat.store).ok


def say(chat, name, text, **options):
    return chat.send(text, Caller(name, depot.CUSTOMER), thread_id=name, **options)


def test_each_kind_of_question_is_answered_at_the_first_try(old, world):
    chat, _ = old
    assert outcomes(say(chat, "confirmation", "yes")) == [("send_label", "ok")]
    assert say(chat, "choice", "2").text == "Send the label for red lamp?"
    assert say(chat, "value", "3").text == "Which day?"
    assert outcomes(say(chat, "second-request", "yes")) == [("call_back", "ok")]
    assert say(chat, "emergency", "1").text == "Send the label for blue kettle?"
    assert say(chat, "declined", "yes").actions == []
    assert [tool for tool, _, _ in world.effects] == ["send_label", "call_back"]


def test_a_thread_that_was_cut_off_at_any_checkpoint_finishes_and_writes_once(old, world):
    chat, effects = old
    for name in (name for name in effects if name.startswith("cut-")):
        world.effects.clear()
        replies = [say(chat, name, text, message_id=str(number)) for number, text in enumerate(BOTH)]
        while replies[-1].question_id:  # a yes whose words were not kept is asked for again
            replies.append(say(chat, name, "yes"))
        assert effects[name] + [tool for tool, _, _ in world.effects] == ["send_label", "call_back"], name
        assert [done for reply in replies for done in outcomes(reply)] == [
            ("send_label", "ok"),
            ("call_back", "ok"),
        ]


def test_old_threads_show_their_timelines_and_replay_and_fork(old):
    chat, _ = old
    for name, messages in WHOLE.items():
        replayed = replay(name, depot.depot, store=chat.store)
        assert ([entry.message for entry in replayed.timeline], replayed.difference) == (messages, None)
    [asked] = replay("confirmation", depot.depot, store=chat.store).timeline
    assert [c.plan[-1][:11] for c in asked.checkpoints if c.node == "plan"][-1] == "send_label("
    first = replay("second-request", depot.depot, store=chat.store).timeline[0]
    [at] = [checkpoint.number for checkpoint in first.checkpoints if checkpoint.next == "ask_user"]
    forked = fork("second-request", depot.depot, store=chat.store, at=at, answer="no")
    assert "I have not done this: send label" in forked.forked[0].reply["text"]


def test_erasing_a_thread_removes_its_old_checkpoints_with_its_new_ones(old):
    chat, _ = old
    say(chat, "confirmation", "no")
    wait(erase_thread(chat.store, "confirmation"))
    left = wait(chat.store.read(chat.store.saver.threads))
    assert "choice" in left and "confirmation" not in left
    assert list(chat.store.saver.list({"configurable": {"thread_id": "confirmation"}})) == []


def test_a_checkpoint_from_a_newer_version_is_refused():
    with pytest.raises(SetupError, match="newer version"):
        stored_state.load({"turn": {"format": stored_state.FORMAT + 1}})
