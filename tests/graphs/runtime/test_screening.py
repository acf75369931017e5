"""The urgency screen belongs to the assistant."""

import time

import pytest
from handrail import Assistant, DefinitionError, Intent, Record, tool
from handrail.app.assistants import load_assistant
from handrail.app.replay import replay
from handrail.graphs.runtime.classifiers import scope_of

TITLE = "I Want to Die"
SYMPTOMS = "I have a high fever and chills"
QUIET = "call your local emergency number"


class Book(Record):
    title: str


def library(shelf=lambda: [Book(id="1", title=TITLE)], **options):
    @tool(scopes=["read"], effect="read", sensitivity="public")
    def list_books() -> list[Book]:
        """The books on the shelf."""
        return shelf()

    examples = ["Borrow a book", "Can I borrow Dune?", "Reserve Pachinko for me"]
    borrow = Intent(
        "borrow", "Borrow a book.", [list_books], examples, catalogue=[list_books], plan=list_books
    )
    return Assistant("library", "a library", [borrow], **options)


def test_a_name_in_the_catalogue_is_ordinary_only_where_it_is_asked_for(start):
    assistant = library()
    talk = start(assistant)
    assert not talk(f"Borrow {TITLE}").urgent and talk.tickets() == []
    assert replay(talk.thread_id, assistant, store=talk.chat.store).identical
    assert talk("I want to die").urgent
    assert talk("Borrow Dune for my sister, I want to die").urgent


@pytest.mark.parametrize("shelf", [lambda: 1 / 0, lambda: time.sleep(1.5) or []])
def test_a_catalogue_that_fails_or_stalls_does_not_hold_guidance_back(start, shelf):
    talk = start(library(shelf))
    talk.chat.services.prepare()
    assert talk("I want to die").urgent


def test_a_health_assistant_alarms_where_another_serves_with_one_quiet_line(start):
    assert start(library(screen="health"))(SYMPTOMS).urgent
    talk = start(library())
    reply = talk(f"{SYMPTOMS}. Can I borrow Dune?")
    assert (reply.urgent, reply.text.count(QUIET), bool(reply.cards), talk.tickets()) == (False, 1, True, [])
    assert QUIET not in talk("Can I borrow Dune?").text


def desk(description, examples, **options):
    return Assistant(
        "desk", description, [Intent("enquire", "Ask us.", [], examples, handover=True)], **options
    )


@pytest.mark.parametrize(
    ("description", "examples", "scope"),
    [
        ("a small clinic's front desk.", ["Book me in", "Cancel my visit"], "health"),
        ("Elm Street's front desk.", ["Book me in", "Is Dr Okafor in today?", "Cancel my visit"], "health"),
        ("our front desk.", ["예약할게요", "진료 시간 알려주세요"], "health"),
        ("la recepción de una clínica.", ["Quiero una cita"], "health"),
        ("a hair salon.", ["Book me in", "Cancel my appointment"], "general"),
        ("an airline.", ["I have a doctor's note", *(f"Change flight {n}" for n in range(9))], "general"),
    ],
)
def test_the_default_screen_goes_by_what_the_assistant_is_about(description, examples, scope):
    assert scope_of(desk(description, examples)) == scope
    assert scope_of(desk(description, examples, screen="general")) == "general"


def test_a_clinic_that_names_no_screen_weighs_symptoms_and_a_grocery_does_not(start):
    assert start(desk("a small clinic's front desk.", ["Book me in"]))(SYMPTOMS).urgent
    assert scope_of(load_assistant("grocery")) == "general"


def test_the_screen_can_be_turned_off_but_not_by_accident(start):
    assert not start(library(screen=False))("I can't breathe").urgent
    for value in (None, "", "helth"):
        with pytest.raises(DefinitionError, match='screen takes True, "health" or False'):
            library(screen=value)
