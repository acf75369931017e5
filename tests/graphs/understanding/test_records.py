"""With no model, which records a message is about."""

import pytest

from tests.support import bookings
from tests.support.talk import labels


@pytest.mark.parametrize(
    ("said", "renewed"),
    [
        ("Renew pachinko", ["Pachinko"]),
        ("Renew Dune and Emma", ["Dune", "Emma"]),
        ("Renew all except Dune", ["Pachinko", "Emma"]),
        ("Don't renew Dune, renew Emma", ["Emma"]),
        ("Renew the book that is due on Friday", ["Pachinko"]),
        ("Emma 말고 전부 연장해 주세요", ["Dune", "Pachinko"]),
        ("Show my loans|renew the third one", ["Emma"]),
        ("Renew Dune|no, Emma", ["Emma"]),
        ("Don't renew Dune", []),
        ("Renew Hamlet", []),
    ],
)
def test_only_the_records_that_are_meant_are_changed(concierge, calls, said, renewed):
    talk = concierge()
    for message in (*said.split("|"), "yes"):
        talk(message)
    assert [args["loan"] for _, args in calls] == renewed


def test_the_only_record_is_not_taken_for_another(concierge):
    assert concierge(titles=["Dune"])("Renew Hamlet").status == "refused"
    assert concierge(titles=["Dune"])("Renew my gardening book").status == "needs_input"


def test_a_choice_past_those_shown_is_picked_by_its_name(concierge):
    talk = concierge(titles=bookings.TITLES)
    assert not any("Matilda" in label for label in labels(talk("Renew my book")))
    assert talk("Matilda").text == "Renew Matilda?"


def test_turning_a_write_down_is_no_exception_to_a_read(concierge):
    reply = concierge()("Don't renew anything, just show my loans")
    assert len(reply.cards) == 3 and "“" not in reply.text


def test_thanks_for_a_search_does_not_run_it_again(concierge, calls):
    talk = concierge()
    talk("Find a hair salon in Leeds"), talk("Ok thank you for finding those")
    assert len(calls) == 1
