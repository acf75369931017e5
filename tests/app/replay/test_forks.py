import json

import pytest
from handrail.app.cli import cli
from handrail.app.replay import ReplayError, fork, replay
from handrail.graphs import ScriptedModel
from typer.testing import CliRunner

from tests.app.replay.conftest import KETTLE, LABEL, live_state
from tests.support import depot
from tests.support.talk import plan


def forked(talk, assistant=depot.depot, **changes):
    return fork(talk.thread_id, assistant, **changes)


def outcomes(result):
    return [a["outcome"] for entry in result.forked if entry.reply for a in entry.reply["actions"]]


def test_a_fork_from_any_checkpoint_simulates_the_write_and_touches_nothing(each_database, sent, world):
    before = live_state(sent, world)
    for checkpoint in range(1, 11):
        result = forked(sent, at=checkpoint)
        assert (result.checkpoint, result.difference, result.stopped) == (checkpoint, None, None)
        assert outcomes(result) == (["ok"] if checkpoint < 10 else [])
        assert [call.source for call in result.calls if call.write] == ["recorded"] * (checkpoint < 8)
    assert live_state(sent, world) == before


def test_another_answer_declines_the_write(sent):
    result = forked(sent, answer="no")
    assert outcomes(result) == ["refused"]
    assert (result.original[0].message, result.forked[0].message) == ("yes", "no")


def test_a_write_that_never_ran_is_reported_and_not_invented(start, world):
    talk = start(LABEL)
    talk(KETTLE)
    talk("no")
    result = forked(talk, answer="yes")
    assert "send_label(parcel='p1') would run" in result.stopped
    assert (result.forked[0].reply, result.calls[-1].source, world.effects) == (None, "unrecorded", [])
    assert outcomes(forked(talk, answer="yes", faults=[{"target": "send_label", "kind": "timeout"}])) == [
        "unknown"
    ]


def test_a_forks_yes_does_not_use_up_the_live_question(start, world):
    talk = start(LABEL)
    talk(KETTLE)
    result = forked(talk, answer="yes")
    with pytest.raises(ValueError, match="An id must be"):
        talk.chat.send("yes", talk.caller, thread_id=result.id)
    assert world.effects == []
    assert talk("yes").actions[0].outcome == "ok"


def test_another_message_runs_on_whatever_was_recorded(start):
    talk = start()
    talk("Hello")
    talk(KETTLE)
    talk("yes")
    result = forked(talk, at=1, say=["I need a label for my parcel", "blue kettle", "yes"])
    assert [entry.reply["status"] for entry in result.forked] == [
        "needs_input",
        "needs_confirmation",
        "answered",
    ]
    lamp = ["Send me the return label for the lamp"]
    assert "parcel='p2'" in forked(talk, say=lamp, live_reads=False).stopped


@pytest.mark.parametrize(
    ("fault", "outcome", "text"),
    [
        ({"kind": "timeout"}, "unknown", "could not tell"),
        ({"kind": "refusal"}, "refused", "can't"),
        ({"kind": "failure"}, "failed", "did not go through"),
        ({"kind": "partial"}, "partial", "Only part"),
        ({"kind": "partial", "result": {"push": False}}, "partial", "SMS sent; push failed"),
    ],
)
def test_an_injected_fault_is_told_truthfully(sent, fault, outcome, text):
    result = forked(sent, faults=[{"target": "send_label", **fault}])
    assert outcomes(result) == [outcome]
    assert text in result.forked[-1].reply["text"]
    assert sent.tickets() == []


def test_a_write_left_in_doubt_by_a_fault_blocks_its_repeat(start):
    talk = start()
    for text in (KETTLE, "yes", KETTLE):
        talk(text)
    result = forked(talk, faults=[{"target": "send_label", "kind": "timeout"}])
    assert result.forked[-1].reply["actions"][0]["reason"] == "unsettled"


def test_an_answer_recorded_after_a_write_that_the_fork_skipped_is_flagged(start):
    talk = start()
    for text in (KETTLE, "yes", "Order boxes for tomorrow", "3", "yes"):
        talk(text)
    result = forked(talk, faults=[{"target": "send_label", "kind": "refusal"}])
    assert any("order_boxes" in note and "out of date" in note for note in result.notes)


def test_a_model_outage_falls_back_to_the_declared_plan(sent):
    result = forked(sent, faults=[{"target": "model", "kind": "timeout"}])
    assert "without a language model" in result.forked[0].reply["text"]


def test_another_model_is_called_but_its_write_is_not(sent, world):
    with ScriptedModel(plan({"tool": "refund", "parcel": "kettle"}), name="other") as model:
        result = forked(sent, model=model)
    assert result.forked[0].reply["text"] == "Refund blue kettle?"
    assert "refund(parcel='p1') would run" in result.stopped
    assert world.effects == [("send_label", "ana", "p1")]


def test_another_prompt_version_reuses_a_reply_only_for_the_same_request(start, tmp_path):
    texts = {"v1": "welcome: Hi", "v2": "tools.send_label.receipt: Off it goes."}
    for version, text in (texts | {"v3": "intents.labels.instructions: Prefer refunds."}).items():
        (tmp_path / version).mkdir()
        (tmp_path / version / "texts.yaml").write_text(text)
    assistant = depot.build(prompts=tmp_path)
    talk = start(LABEL, assistant=assistant)
    talk(KETTLE)
    talk("yes")
    assert forked(talk, assistant, prompts="v2", at=8).forked[0].reply["text"] == "Off it goes."
    assert "model would be asked" in forked(talk, assistant, prompts="v3").stopped
    assert outcomes(forked(talk, assistant, prompts="v3", model="none")) == ["ok"]


def test_what_has_no_recording_is_read_live_and_marked_but_never_written(each_database, start, world):
    talk = start()
    talk("Order boxes for tomorrow")
    before, _, _, _ = live_state(talk, world)
    result = forked(talk, say=["Send me the return label for the lamp", "yes"])
    assert result.forked[0].reply["text"].startswith("Send the label for red lamp?")
    assert [(call.kind, call.source) for call in result.calls] == [
        ("call", "live"),
        *[("check", "live")] * 2,
        ("call", "unrecorded"),
    ]
    lines = [line for checkpoint in result.forked[0].checkpoints for line in checkpoint.events]
    assert [line.name for line in lines if line.live] == ["list_parcels", "check"]
    assert [effect.outcome for effect in result.verdict.extra_effects] == ["not_run"]
    assert (live_state(talk, world)[0], world.effects) == (before, [])

    world.calls.clear()
    unscoped = forked(talk, say=["Send me the return label for the lamp"], scopes=[])
    assert ("scope read" in unscoped.notes[0], world.calls) == (True, [])


def test_the_verdict_counts_extra_and_missing_turns_and_effects(start):
    talk = start()
    talk(KETTLE)
    talk("yes")

    def counted(*said):
        result = forked(talk, at=1, say=list(said))
        found = result.verdict
        extra, missing = ([e.kind for e in side] for side in (found.extra_effects, found.missing_effects))
        return bool(result.difference), found.extra_turns, found.missing_turns, extra, missing

    assert counted(KETTLE, "yes") == (False, 0, 0, [], [])
    assert counted(KETTLE, "yes", KETTLE, "yes") == (True, 2, 0, ["write"], [])
    assert counted(KETTLE, "yes", "I can't breathe") == (True, 1, 0, ["ticket", "emergency"], [])
    assert counted(KETTLE) == (True, 0, 1, [], ["write"])


@pytest.mark.parametrize("target", ["model", "list_parcels", "send_label"])
def test_a_fault_on_the_checkpoint_that_shows_the_call_hits_that_call(sent, target):
    checkpoints = [
        each for entry in replay(sent.thread_id, depot.depot).timeline for each in entry.checkpoints
    ]
    shown = ("model", "scripted") if target == "model" else ("outcome", target)
    row = next(each for each in checkpoints if shown in [(line.kind, line.name) for line in each.events])
    result = forked(sent, at=row.number, faults=[{"target": target, "kind": "failure"}])
    assert (result.verdict.unused_faults, bool(result.difference)) == ([], True)


def test_a_fault_that_is_never_reached_is_no_clean_bill(sent):
    command = ["fork", sent.thread_id, "--fault", "refund=timeout", "--assistant", f"{depot.__file__}:depot"]
    shown = CliRunner().invoke(cli, command).stdout
    assert "was not injected" in shown and "nothing that differs" not in shown


def test_a_partial_result_of_the_wrong_shape_is_refused(sent):
    with pytest.raises(ReplayError, match="does not fit"):
        forked(sent, faults=[{"target": "send_label", "kind": "partial", "result": {"push": "maybe"}}])


def test_the_command_shows_both_runs_and_keeps_the_fork(sent):
    runner, own = CliRunner(), ["--assistant", f"{depot.__file__}:depot"]
    checkpoint = replay(sent.thread_id, depot.depot).timeline[1].checkpoints[0].id
    command = ["fork", sent.thread_id, "--at", checkpoint, "--fault", 'send_label=partial:{"push": false}']
    made = json.loads(runner.invoke(cli, [*command, *own, "--json"]).stdout)
    shown = runner.invoke(cli, ["replay", made["id"]], env={"COLUMNS": "200"}).stdout
    assert "Label sent for blue kettle." in shown
    assert "SMS sent; push failed." in shown
    assert runner.invoke(cli, ["fork", sent.thread_id, "--fault", "send_label=late"]).exit_code == 2
