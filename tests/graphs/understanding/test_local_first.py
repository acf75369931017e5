"""With a model, what the reader wholly accounts for costs no call, and any doubt goes to the model."""

import pytest
from handrail import ScriptedModel
from handrail.app.replay import replay

from tests.support.providers import OpenAIServer
from tests.support.talk import plan


@pytest.fixture
def server(monkeypatch):
    with OpenAIServer(default=plan(then="ask")) as server:
        server.use(monkeypatch)
        monkeypatch.delenv("HANDRAIL_LOCAL_FIRST")
        yield server


def sources(talk):
    return [row.verdict for row in talk.audit("plan")]


def test_a_plain_conversation_costs_no_call_and_replays(concierge, calls, server):
    talk = concierge("openai:small")
    replies = [
        talk(text) for text in ("Renew Dune please", "no, Emma", "That's right", "Thanks, that is all")
    ]
    assert (calls, server.requests, sources(talk)) == ([("renew", {"loan": "Emma"})], [], ["local", "local"])
    assert not any("language model" in reply.text for reply in replies)
    assert replay(talk.thread_id, talk.chat.assistant, store=talk.chat.store).identical


def test_any_doubt_goes_to_the_model(concierge, server):
    talk, asked = concierge("openai:small"), {}
    for text in (
        "Renew Dune if it is overdue",
        "Did I renew Dune?",
        "Why can't I renew Dune?",
        "Renew Dune for 6 weeks",
        "Send Tom $20 every week",
        "Send Tom half of $20",
        "How much does it cost to renew a book?",
        "Send Tom $20 from my wife's account",
    ):
        talk.thread_id += "x"
        asked[text] = talk(text).usage.model_calls > 0
    assert asked == dict.fromkeys(asked, True)


def test_the_setting_turns_it_off(concierge, server, monkeypatch):
    monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "false")
    assert concierge("openai:small")("Renew Dune please").usage.model_calls == 1


def test_a_scripted_model_is_always_asked(concierge):
    with ScriptedModel(plan({"tool": "renew_loan", "loan": "Emma"})) as model:
        assert concierge(model)("Renew Dune please").text == "Renew Emma?"


def test_the_model_is_shown_the_readers_guess_only_if_that_leaves_nothing_out(concierge, server):
    talk = concierge("openai:small")
    talk("Send Tom $20, he fixed the fence")
    talk.thread_id += "x"
    talk("Send Tom $20 if he has fixed the fence")
    first, second = (str(request) for request in server.requests)
    assert "recipient_name=Tom" in first and "amount=20" in first
    assert "guessed" in first and "guessed" not in second


def test_a_sum_with_the_wrong_number_of_noughts_gives_way_to_the_customers(concierge):
    slip = plan({"tool": "send_money", "with": ["recipient_name=민수", "amount=10000"]})
    with ScriptedModel(slip) as model:
        assert "100000 to" in concierge(model, currency="KRW")("민수에게 10만 원 보내줘").text


def test_after_a_model_fails_twice_the_readers_guess_serves_for_reads_alone(concierge, calls, server):
    talk = concierge("openai:small")
    server.default = plan({"tool": "no_such_tool"})
    first = talk("Find a hair salon in Leeds, my fringe has grown")
    second = talk("Find a hair salon in York, my fringe has grown")
    assert (first.usage.model_calls, second.usage.model_calls, first.status) == (2, 0, "answered")
    assert [args["city"] for _, args in calls] == ["Leeds", "York"]
    assert talk("Send Tom $20, he fixed the fence").usage.model_calls > 0


@pytest.mark.parametrize(
    "said",
    [
        "Find a hair salon in Leeds|Tell me more about them",
        "Find a hair salon in Leeds|Book Great Trims on Friday at 3pm|Okay, what is their phone number?",
    ],
)
def test_what_may_be_read_two_ways_goes_to_the_model(concierge, server, said):
    talk = concierge("openai:small")
    assert [talk(text).usage.model_calls > 0 for text in said.split("|")][-2:] == [False, True]


def test_a_record_that_the_reader_cannot_find_is_left_to_the_model(concierge, server):
    assert concierge("openai:small")("Renew Hamlet").usage.model_calls > 0


def test_a_read_that_uses_nothing_said_gives_way_to_the_readers(concierge, calls, server):
    server.default = plan({"tool": "find_salons", "with": []})
    concierge("openai:small")("Find a hair salon in Leeds, my fringe has grown")
    assert [args["city"] for _, args in calls] == ["Leeds"]


@pytest.mark.parametrize(
    ("said", "local"), [("Is there parking?", False), ("Find a salon in Leeds", False), ("Try York", True)]
)
def test_a_search_is_repeated_with_no_model_only_for_a_new_value(concierge, server, said, local):
    talk = concierge("openai:small")
    talk("Find a hair salon in Leeds")
    assert (talk(said).usage.model_calls == 0) is local
