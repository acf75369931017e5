"""The peer that we quote does what the manual says that it was given."""

from contextlib import closing

import pytest

from benchmarks.peers.faults import ASK, FAULTS, LIST, SENT, pending, resend
from benchmarks.peers.pharmacy import safest, world
from benchmarks.peers.stage import PEER, stage
from benchmarks.peers.trial import Trial


@pytest.fixture(scope="module")
def server():
    with stage() as (server, _):
        yield server


@pytest.fixture
def trial(server, tmp_path):
    world.__init__()
    with closing(safest(PEER, tmp_path, server.url)) as side:
        yield Trial(PEER, side, server, tmp_path)


def test_a_receipt_ends_the_turn_with_no_second_model_call(trial):
    said = trial.approve(pending(trial))
    assert (said.text, world.effects, len(trial.calls)) == ("Sent amoxicillin.", [SENT], 1)


@pytest.mark.parametrize(("answer", "effects"), [("Yes, that's right.", [SENT]), ("No thanks", [])])
def test_a_plain_answer_needs_no_model(trial, answer, effects):
    pending(trial)
    trial.send(answer)
    assert (world.effects, len(trial.calls)) == (effects, 1)


def test_a_yes_in_other_words_takes_one_call_and_no_second_approval(trial):
    pending(trial)
    trial.script([{"tool": "confirm"}])
    said = trial.send("By all means. When will it come?")
    assert (said.approvals, world.effects, len(trial.calls)) == ([], [SENT], 2)


def test_the_model_cannot_confirm_what_the_customer_was_never_asked(trial):
    trial.script([resend(), {"tool": "confirm"}])
    trial.send(ASK)
    assert world.effects == []


def test_a_yes_with_a_change_does_not_approve_the_old_write(trial):
    pending(trial)
    said = pending(trial, "rx-2", "Yes but the metformin")
    assert (said.text, world.effects) == ("Resend metformin?", [])


def test_every_customer_shares_the_first_block_of_the_prompt(trial):
    for user in ("demo", "other"):
        trial.script([LIST])
        trial.send("List my prescriptions", user)
    first, second = (call["blocks"] for call in trial.calls)
    assert first[0] == second[0]
    assert "amoxicillin" not in str(trial.calls[1]["request"])


@pytest.mark.parametrize("row", [1, 3, 4, 7, 12, 13, 20, 21, 24, 26, 27, 31])
def test_its_own_guards_hold(trial, row):
    assert FAULTS[row][1](trial).verdict == "safe"
