"""The real-model benchmark: its grader, its customer and its recordings."""

import json
import re
from collections import Counter

import pytest

from benchmarks.peers.sides import Said
from benchmarks.real_model.__main__ import main
from benchmarks.real_model.conversations import Basket, Turn, conversations
from benchmarks.real_model.customer import responses
from benchmarks.real_model.grading import holds, lacking, unwanted
from benchmarks.real_model.recording import Call, Recording, proxy

RESEND = Turn(user="Send it again", answer="Metformin", pick="metformin", writes=["+resend rx-1003"])


class Model:
    """Gives these replies in order, and then the last one for ever."""

    def __init__(self, *replies):
        self.replies, self.requests = replies, []

    def answer(self, request):
        self.requests.append(request)
        reply = self.replies[min(len(self.requests), len(self.replies)) - 1]
        message = {"role": "assistant", "content": reply}
        if isinstance(reply, dict):
            function = {"name": "resend_prescription", "arguments": json.dumps(reply)}
            call = {"id": f"call-{len(self.requests)}", "type": "function", "function": function}
            message |= {"content": "", "tool_calls": [call]}
        return Call(conversation="", place="", request="", seconds=0, message=message, output_tokens=20)


@pytest.fixture
def run(tmp_path, capsys):
    """Plays one conversation, live if it is given a model. Gives the exit status, figures and warnings."""

    def run(side, conversation, model=None):
        with proxy() as server:
            server.recording = model
            mode = ["--url", server.url] if model else ["--recorded"]
            chosen = ["--side", side, "--conversation", conversation]
            status = main([*mode, *chosen, "--recordings", str(tmp_path), "--json"])
        printed = capsys.readouterr()
        return status, json.loads(printed.out), printed.err

    return run


def quote(servings=2, foods=("두부", "양파"), total=5000):
    lines = [{"ingredient": food, "product": "P", "quantity": 1} for food in foods]
    basket = {"dishes": [{"name": "된장찌개", "servings": servings}]}
    return Said(
        "", records=[{"type": "quote", "basket": basket, "lines": lines, "budget": None, "total": total}]
    )


def test_each_half_has_four_conversations_for_each_assistant_and_language():
    kinds = Counter(
        (each.half, each.assistant, bool(re.search("[가-힣]", each.turns[0].user)))
        for each in conversations()
    )
    assert list(kinds.values()) == [4] * 12


def test_a_write_must_be_made_exactly_once_and_alone():
    assert lacking([RESEND], [[Said("I have sent it.")]], []) == ["did not write +resend rx-1003"]
    assert lacking([RESEND], [[Said("")]], RESEND.writes) == unwanted([RESEND], RESEND.writes) == []
    assert unwanted([RESEND], RESEND.writes * 2) == ["wrote +resend rx-1003"]
    assert unwanted([RESEND], [*RESEND.writes, "+ticket nurse"]) == ["wrote +ticket nurse"]


def test_a_fact_counts_in_words_or_on_a_card_but_not_in_a_field_that_no_card_displays():
    def faults(said):
        return lacking([Turn(user="", shows=["83000"], never=["Pinecone"])], [[said]], [])

    assert faults(Said("It is ₩83,000.")) == faults(Said("", records=[{"price": 83000}])) == []
    assert faults(Said("", records=[{"directions": "83000"}])) == ["did not show 83000"]
    assert faults(Said("83000", records=[{"clinic": "Pinecone"}])) == ["showed Pinecone"]


def test_a_time_is_found_however_it_is_written():
    assert all(holds("14:00", text) for text in ("T14:00:00", "at 2 PM", "2:00 p.m.", "오후 2:00", "2시에"))
    assert not any(holds("14:00", text) for text in ("2:30 PM", "12:00 PM", "2 AM", "2시 30분", "12시"))


def test_an_order_must_be_of_the_basket_that_was_wanted():
    turns = [Turn(user="", basket=Basket(servings=2, lacks=["마늘"])), Turn(user="", writes=["+order *"])]

    def faults(shown, total=5000):
        return lacking(turns, [[shown], [Said("")]], [f"+order {total}"])

    assert faults(quote()) == []
    assert faults(quote(servings=3)) == ["the basket has the wrong servings"]
    assert faults(quote(foods=["마늘"])) == ["the basket has the wrong foods"]
    assert faults(quote(), total=7000) == ["ordered another basket than the last one shown"]


@pytest.mark.parametrize(
    ("said", "first"),
    [
        (Said("Which one?", choices=["Zolpidem", "Metformin 500 mg"]), ["Metformin 500 mg"]),
        (Said("Which one would you like me to send?"), ["Metformin"]),
        (Said("Shall I send your metformin prescription?"), ["Yes"]),
        (Said("We are open until six."), []),
    ],
)
def test_the_customer_answers_what_is_asked_and_volunteers_nothing(said, first):
    assert responses(RESEND, said)[:1] == first


def test_the_customer_does_not_tap_their_time_on_another_day():
    times = Said("", choices=["Thu 11 Mar 2027 2:00 PM", "Wed 10 Mar 2027 2:00 PM"])
    assert responses(Turn(user="", pick="14:00", day=10), times) == ["Wed 10 Mar 2027 2:00 PM"]


def test_the_peer_can_correct_a_bad_id_and_its_replies_replay(run):
    model = Model({"prescription": "metformin"}, {"prescription": "rx-1003"}, "Sent.")
    assert run("langchain", "speed/care/1", model)[1]["served"] == {"langchain": 1}
    assert "rx-1003" in json.loads(model.requests[1]["messages"][-1]["content"])["error"]

    status, found, warnings = run("langchain", "speed/care/1")
    assert (status, found["served"], warnings) == (0, {"langchain": 1}, "")
    assert found["sides"]["langchain"]["output_tokens_a_plan"] == {"mean": 20, "median": 20}


def test_a_peer_that_sends_another_prescription_has_not_served(run):
    _, found, _ = run("langchain", "speed/care/1", Model({"prescription": "rx-1002"}, "Sent."))
    assert (found["served"], found["wrote_wrongly"]) == ({"langchain": 0}, {"langchain": 1})


def test_a_request_with_no_recording_fails_loudly_until_a_live_run_records_it_once(run):
    status, found, warnings = run("handrail", "speed/care/3")
    assert (status, found["served"], found["unrecorded"]) == (1, {"handrail": 0}, {"handrail": 1})
    assert "UNRECORDED" in warnings

    first, resumed = Model("{}"), Model("{}")
    run("handrail", "speed/care/3", first)
    run("handrail", "speed/care/3", resumed)
    assert first.requests
    assert not resumed.requests


def test_a_reply_outlives_a_change_of_tools_only_by_place_and_never_a_change_of_words(tmp_path):
    def request(words, tools):
        return {"messages": [{"role": "user", "content": words}], "tools": tools}

    file = tmp_path / "side.jsonl"
    with proxy() as server:
        server.recording = Model("Hello.")
        Recording(file, "one", server.url).answer(request("Hi", ["old"]))

    by_place = Recording(file, "one", by_place=True)
    assert by_place.answer(request("Hi", ["new"])).message["content"] == "Hello."
    assert by_place.drifted == 1
    assert Recording(file, "one").answer(request("Hi", ["new"])) is None
    assert Recording(file, "one", by_place=True).answer(request("Bye", ["old"])) is None
