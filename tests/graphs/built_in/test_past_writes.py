"""Any assistant can say whether a request went through, and withdraw one that waits."""

import pytest
from handrail.app.desk import Conflict, Desk
from handrail.graphs.runtime.blocking import wait

from tests.support.talk import Talk, outcomes

KETTLE = "Send me the return label for the kettle"
STATUS, WITHDRAW = "Has that gone through?", "Actually please don't send it"


def test_a_done_write_is_reported_from_the_ledger_without_running_again(plain, world):
    plain(KETTLE), plain("yes")
    assert plain(STATUS).text.endswith("Label sent for blue kettle.")
    assert len(world.effects) == 1


def test_an_unknown_outcome_stays_unknown(plain, world):
    world.faults["send_label"] = [RuntimeError()]
    plain(KETTLE)
    told = plain("yes").text.splitlines()[0]
    assert told in plain(STATUS).text


def test_before_the_yes_nothing_has_gone_through_and_the_question_stands(plain):
    plain(KETTLE)
    assert plain(STATUS).text == "Not yet. It is waiting for your answer.\nSend the label for blue kettle?"


def test_another_users_writes_are_never_reported(plain):
    plain(KETTLE), plain("yes")
    assert Talk(plain.chat, "ben")("Did it go through?").text == "I have not carried out any request for you."


@pytest.mark.parametrize("words", [WITHDRAW, "never mind"])
def test_a_withdrawn_write_can_no_longer_be_approved(plain, world, words):
    world.held = True
    plain(KETTLE), plain("yes")
    assert "Send the label for blue kettle?" in plain(words).text
    assert outcomes(plain("yes")) == [("withdraw_past_write", "ok")]
    desk, ticket = Desk([plain.chat]), plain.tickets()[0].id
    wait(desk.claim(ticket, "op"))
    with pytest.raises(Conflict):
        wait(desk.approve(ticket, "op", wait(desk.read(ticket, "op")).writes[0].key))
    wait(desk.release(ticket, "op"))
    assert "You withdrew this" in plain(STATUS).text and world.effects == []


def test_a_write_that_has_run_cannot_be_taken_back_and_the_customer_is_told_so(plain, world):
    plain(KETTLE), plain("yes")
    reply = plain("I take that back")
    assert "Label sent for blue kettle." in reply.text and reply.question_id is None


@pytest.mark.parametrize(
    "words", ["How annoying. No, that is everything.", "Is the courier any good? What does a van cost?"]
)
def test_a_message_with_a_subject_of_its_own_is_not_about_the_last_write(plain, world, words):
    world.held = True
    plain(KETTLE), plain("yes")
    assert "blue kettle" not in plain(words).text
