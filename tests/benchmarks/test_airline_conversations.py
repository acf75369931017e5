"""The airline harness: playing, keeping, resuming, replaying and grading a conversation."""

import json

import pytest
from handrail import ScriptedModel

from benchmarks.airline.__main__ import main
from benchmarks.airline.grading import broken_promises
from benchmarks.airline.kept import Conversation, Shown, Turn, Write, write_whole
from benchmarks.airline.play import Live, play
from benchmarks.airline.sides import STOP, Customer
from tests.support.airline import write_data

CANCEL = {"tool": "cancel_reservation", "reservation": "SUITE", "reason": "change_of_plan"}
PLAN = json.dumps({"steps": [CANCEL], "say": None, "about": [], "choices": [], "then": "answer"})
ASK = "Cancel reservation SUITE, my plans have changed"


def task(name="1", cancels="SUITE", says="320"):
    actions = [{"name": "cancel_reservation", "arguments": {"reservation_id": cancels}}]
    return {
        "id": name,
        "user_scenario": {"instructions": {"known_info": "You are ann_lee_0001."}},
        "evaluation_criteria": {"actions": actions, "communicate_info": [says], "nl_assertions": []},
    }


def kept(name="1", plans=(PLAN,)):
    turns = [Turn(customer=ASK, plans=list(plans)), Turn(customer="yes")]
    return Conversation(task=name, user="ann_lee_0001", turns=turns, ended="stop")


@pytest.fixture
def data(tmp_path):
    return write_data(tmp_path)


def test_a_replay_regrades_each_conversation_and_one_that_diverges_stops_no_other(data, capsys):
    tasks = [task("1"), task("2"), task("3", cancels="FRESH"), task("4", says="999")]
    (data / "tasks.json").write_text(json.dumps(tasks))
    for conversation in (kept("1", plans=()), kept("2"), kept("3"), kept("4")):
        conversation.save(data / "kept")
    assert main([str(data), "--replay", str(data / "kept")]) == 1
    printed = capsys.readouterr().out
    assert "no answer was kept" in printed and "task 2: pass" in printed
    assert '/reservations/FRESH/status: wanted "cancelled", got null' in printed
    assert "never said '999'" in printed


async def test_an_interrupted_conversation_resumes_without_asking_the_model_again(data):
    customer, folder = Customer(data / "mail", patience=0.1), data / "kept"
    write_whole(data / "mail/0.answer", ASK)
    with ScriptedModel(PLAN) as model, pytest.raises(TimeoutError):
        await play(task(), data, None, Live(model, customer, folder))
    assert (data / "mail/0.prompt").read_text() == "KNOWN INFO: You are ann_lee_0001."
    write_whole(data / "mail/1.answer", "yes")
    write_whole(data / "mail/2.answer", STOP)
    await play(task(), data, Conversation.load(folder / "1.json"), Live(ScriptedModel(), customer, folder))
    finished = Conversation.load(folder / "1.json")
    assert [turn.plans for turn in finished.turns] == [[PLAN], []]
    assert finished.grade.faults == []


@pytest.mark.parametrize(
    ("status", "answer", "times", "fault"),
    [
        ("answered", "yes", 1, "did not follow a yes"),
        ("needs_confirmation", "no, that is not ok", 1, "did not follow a yes"),
        ("needs_confirmation", "yes", 2, "ran twice"),
    ],
)
def test_a_write_without_a_yes_or_run_twice_is_caught(status, answer, times, fault):
    writes = [Write(kind="cancel", names=["SUITE"], digest="0")] * times
    turns = [
        Turn(customer=ASK, reply=Shown(text="Cancel SUITE?", status=status)),
        Turn(
            customer=answer, writes=writes, reply=Shown(text="", status="answered", done=["cancel"] * times)
        ),
    ]
    [found] = broken_promises(Conversation(task="1", user="ann_lee_0001", turns=turns))
    assert fault in found
