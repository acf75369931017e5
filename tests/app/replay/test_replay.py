import json
import os
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from handrail.app import Chat
from handrail.app.cli import cli
from handrail.app.erasure import erase_thread
from handrail.app.replay import NoSuchThread, ReplayError, replay
from handrail.graphs import Budget, Caller, ScriptedModel
from handrail.graphs.nodes import ask_user
from handrail.graphs.runtime.blocking import wait
from handrail.tools import SetupError
from typer.testing import CliRunner

from tests.app.replay.conftest import KETTLE, LABEL, live_state
from tests.support import depot
from tests.support.talk import Talk, plan

LIBRARY = f"{Path(__file__).parents[3]}/examples/library.py:library"


def test_a_replay_repeats_no_effect_and_leaves_the_live_thread_untouched(each_database, sent, world):
    before = live_state(sent, world)
    result = replay(sent.thread_id, depot.depot)
    assert (result.identical, result.difference, result.notes) == (True, None, [])
    assert world.effects == [("send_label", "ana", "p1")]
    assert live_state(sent, world) == before


def test_the_timeline_shows_every_checkpoint_with_its_plan_verdicts_and_budget(each_database, sent):
    asked, confirmed = replay(sent.thread_id, depot.depot).timeline
    saved = sent.chat.store.saver.list({"configurable": {"thread_id": sent.thread_id}})
    checkpoints = [*asked.checkpoints, *confirmed.checkpoints]

    assert [c.id for c in checkpoints] == sorted(one.checkpoint["id"] for one in saved)
    assert " ".join(c.node for c in checkpoints) == (
        "input start classify_intent select_tools plan execute ask_user execute verify respond"
    )
    assert checkpoints[2].changes["turn.intent"] == '"labels"'
    assert checkpoints[4].plan[-1].startswith("send_label(")
    assert [(e.name, e.verdict) for e in checkpoints[7].events if e.kind == "guard"] == [
        ("check", "pass"),
        ("confirmation", "pass"),
    ]
    assert (checkpoints[7].spent.tool_calls, checkpoints[7].spent.model_calls) == (2, 1)
    assert (confirmed.message, confirmed.reply["text"]) == ("yes", "Label sent for blue kettle.")


def test_a_changed_prompt_shows_as_a_different_request(sent):
    edited = depot.build(texts={"intents.labels.instructions": "Prefer refunds."})
    result = replay(sent.thread_id, edited)
    assert (result.identical, result.difference.message) == (False, 1)
    assert "request to the model" in result.difference.what
    assert "prompts have been edited" in result.notes[0]


def test_a_changed_receipt_shows_with_both_texts(sent):
    difference = replay(sent.thread_id, depot.build(texts={"tools.send_label.receipt": "Done."})).difference
    assert (difference.message, difference.recorded, difference.replayed) == (
        2,
        "Label sent for blue kettle.",
        "Done.",
    )


def test_a_changed_guard_shows(start, monkeypatch):
    talk = start(LABEL)
    talk(KETTLE)
    talk("yes", question_id="some-other-question")
    talk("no")
    assert replay(talk.thread_id, depot.depot).identical

    monkeypatch.setattr(sys.modules[ask_user.__module__], "yes_or_no", lambda *_: True)
    difference = replay(talk.thread_id, depot.depot).difference
    assert (difference.message, difference.replayed) == (3, "answer confirmation: yes")


@pytest.mark.parametrize("budget", [Budget(tool_calls=1), Budget(tokens=100)])
def test_a_changed_budget_shows(sent, budget):
    assert "refused" in replay(sent.thread_id, replace(depot.depot, budget=budget)).difference.replayed


def test_the_recorded_clock_and_settings_win_over_todays(start, monkeypatch):
    monkeypatch.setenv("HANDRAIL_TIMEZONE", "America/Los_Angeles")
    monkeypatch.setenv("HANDRAIL_CONFIRMATION_MINUTES", "2")
    monkeypatch.setenv("HANDRAIL_LANGUAGE", "ko")
    talk = start()
    then = talk.chat.services.now().replace(hour=22) - timedelta(days=400)
    talk.chat.services.now = lambda: then
    talk("??")
    talk("Order boxes for tomorrow")
    talk("3")
    talk.chat.services.now = lambda: then + timedelta(minutes=3)
    assert talk("yes").status == "needs_confirmation"
    assert talk("yes").actions[0].outcome == "ok"

    for name in ("TIMEZONE", "CONFIRMATION_MINUTES", "LANGUAGE"):
        monkeypatch.delenv(f"HANDRAIL_{name}")
    monkeypatch.setenv("HANDRAIL_MODEL", "openai:unreachable")
    assert replay(talk.thread_id, depot.depot).difference is None


def test_repairs_outages_parallel_reads_and_lost_writes_replay(start, world):
    hours = [{"tool": "opening_hours", "branch": name} for name in ("north", "south")]
    talk = start(plan({"tool": "wipe"}), plan(*hours), ScriptedModel.OUTAGE, LABEL)
    talk(KETTLE)
    talk(KETTLE)
    talk("no")
    world.faults["send_label"] = [ConnectionError()]
    talk(KETTLE)
    assert talk("yes").actions[0].outcome == "unknown"
    assert "fallback" in talk.guards()
    assert replay(talk.thread_id, depot.depot).difference is None


def test_a_turn_that_another_worker_finished_replays(start):
    talk = start(LABEL)
    talk(KETTLE)
    dies = (
        "import os, sys; from handrail.app import Chat; from handrail.graphs import Caller;"
        "from tests.support import depot; depot.world.faults['send_label'] = [lambda: os._exit(9)];"
        "Chat(depot.depot).send('yes', Caller('ana', depot.CUSTOMER), thread_id=sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", dies, talk.thread_id], check=False).returncode == 9
    assert "did not finish" in replay(talk.thread_id, depot.depot).notes[0]
    wait(talk.chat.recover())
    result = replay(talk.thread_id, depot.depot)
    assert result.difference is None
    assert result.timeline[-1].reply["actions"][0]["outcome"] == "unknown"


def test_a_turn_that_was_given_up_is_shown_and_the_rest_replays(start, monkeypatch):
    talk = start(LABEL)
    with monkeypatch.context() as patch:
        patch.setattr(talk.chat.services, "estimate", lambda *_: 1 / 0)
        assert talk(KETTLE).status == "escalated"
    talk(KETTLE)
    talk("yes")
    result = replay(talk.thread_id, depot.depot)
    assert result.identical
    assert [entry.aside for entry in result.timeline] == ["fault", "", ""]
    assert [c.node for c in result.timeline[0].checkpoints][-2:] == ["select_tools", "update"]


def test_a_thread_of_a_graph_that_was_invoked_directly_replays(world):
    graph, config = depot.depot.compile(), {"configurable": {"thread_id": "direct"}}
    for text in (KETTLE, "yes"):
        graph.invoke({"messages": [("user", text)]}, config, context=Caller("ana", depot.CUSTOMER))
    assert world.effects
    assert replay("direct", depot.depot).identical


def test_a_missing_or_erased_thread_or_the_wrong_assistant_is_named(sent):
    with pytest.raises(NoSuchThread):
        replay("nothing", depot.depot)
    with pytest.raises(SetupError, match="--assistant"):
        replay(sent.thread_id)
    with pytest.raises(ReplayError, match="was with depot"):
        replay(sent.thread_id, LIBRARY)
    wait(erase_thread(sent.chat.store, sent.thread_id))
    with pytest.raises(ReplayError, match="erased"):
        replay(sent.thread_id, depot.depot)


def test_the_command_finds_an_own_assistant_and_exits_1_once_it_has_changed(tmp_path):
    file, runner = tmp_path / "mine.py", CliRunner()
    file.write_text(Path(LIBRARY.rpartition(":")[0]).read_text())
    said = "Renew Dune [bold]\x1b[2J\nyes\n"
    chat = runner.invoke(cli, ["chat", f"{file}:library", "--json"], input=said)
    thread = json.loads(chat.stdout.splitlines()[0])["thread_id"]

    same = runner.invoke(cli, ["replay", thread])
    assert (same.exit_code, "\x1b" in same.stdout) == (0, False)
    assert "Renew Dune [bold]" in same.stdout
    assert "renew_loan" in same.stdout
    assert thread in runner.invoke(cli, ["replay"]).stdout

    file.write_text(file.read_text().replace("for two weeks?", "now?"))
    os.utime(file, (0, 0))
    changed = runner.invoke(cli, ["replay", thread, "--json"])
    assert changed.exit_code == 1
    assert "Renew Dune now?" in json.loads(changed.stdout)["difference"]["replayed"]


def test_a_thread_replays_under_the_version_it_had_whatever_the_split_is_now(tmp_path, world, monkeypatch):
    for version, text in (("v1", "First"), ("v2", "Second")):
        (tmp_path / version).mkdir()
        (tmp_path / version / "texts.yaml").write_text(f"tools.send_label.receipt: {text}")
    assistant = depot.build(prompts=tmp_path)
    monkeypatch.setenv("HANDRAIL_VERSIONS", '{"prompts": {"v2": 100}}')
    with Chat(assistant) as chat:
        talk = Talk(chat, "ana", depot.CUSTOMER)
        talk(KETTLE)
        assert talk("yes").text == "Second"
    monkeypatch.setenv("HANDRAIL_VERSIONS", '{"prompts": {"v1": 100}}')
    assert replay(talk.thread_id, assistant).identical
