import asyncio
import json

import pytest
from handrail.app.server.live import Live
from handrail.graphs import ScriptedModel

from tests.support.people import Customer, at_once
from tests.support.pharmacy import pharmacy, sent, trouble
from tests.support.server import Served, events, until
from tests.support.talk import plan


def test_a_thread_is_created_listed_read_and_erased(service, user):
    older, customer = Customer(service, user), Customer(service, user)
    reply = customer.say("Resend my lisinopril")
    assert [thread["id"] for thread in customer.http.get("/v1/threads").json()] == [customer.id, older.id]
    thread = customer.thread()
    assert thread["question_id"] == reply["question_id"]
    assert [message["reply"] for message in thread["messages"]] == [None, reply]

    assert customer.http.delete(customer.path).status_code == 204
    assert customer.http.get(customer.path).status_code == 404
    assert customer.post("yes").status_code == 404
    assert service.worker.store.saver.get_tuple({"configurable": {"thread_id": customer.id}}) is None


def test_cards_are_filled_when_fetched_and_earlier_messages_can_be_paged(service, user):
    customer = Customer(service, user)
    customer.say("Show my prescriptions")
    question, answer = customer.thread()["messages"]
    cards = customer.http.get(f"{customer.path}/messages/{answer['seq']}/cards").json()
    assert [card["leaflet"] for card in cards] == ["Take with water"] * 2
    assert customer.http.get(f"{customer.path}/messages", params={"before": answer["seq"]}).json() == [
        question
    ]
    stranger = Customer(service, "stranger")
    assert stranger.http.get(f"{stranger.path}/messages/{answer['seq']}/cards").status_code == 404


def test_a_resent_request_returns_the_first_result(service, user):
    customer = Customer(service, user)
    customer.say("Resend my lisinopril")
    replies = at_once(lambda _: customer.say("yes", key='"any text"'), range(5))
    assert replies == [replies[0]] * 5
    assert sent(user) == ["Lisinopril"]
    assert customer.post("no", key='"any text"').status_code == 409

    request = {"json": {"assistant": "pharmacy"}, "headers": {"Idempotency-Key": "k"}}
    ids = [service.client(name).post("/v1/threads", **request).json()["id"] for name in (user, user, "other")]
    assert ids[0] == ids[1] != ids[2]


def test_a_tap_on_an_old_question_confirms_nothing(service, user):
    customer = Customer(service, user)
    old = customer.say("Resend my oxycodone")
    customer.say("Resend my lisinopril")
    assert customer.say("Yes", question_id=old["question_id"])["actions"] == []
    assert sent(user) == []


def test_scopes_come_from_the_token(service, user):
    reply = Customer(service, user, scopes=["rx:read"]).say("Resend my lisinopril")
    assert reply["status"] == "refused"


def test_a_stream_gives_progress_and_then_only_the_checked_reply(user):
    model = ScriptedModel(plan({"tool": "list_prescriptions"}, say="I have refunded you"))
    with Served([pharmacy], model=model) as service:
        customer = Customer(service, user, "tester")
        with customer.http.stream(
            "POST", f"{customer.path}/messages/stream", json={"text": "내 처방 목록 보여줘"}
        ) as response:
            *progress, (name, reply) = events(response)
        assert [step["node"] for _, step in progress][:4] == [
            "classify_intent",
            "select_tools",
            "plan",
            "execute",
        ]
        assert progress[0][1]["text"] == "메시지를 읽고 있습니다…"
        assert (name, len(reply["cards"]), reply["versions"]["model"]) == ("reply", 2, "scripted")
        assert "refunded" not in json.dumps([progress, reply])

        trace = customer.http.get(f"{customer.path}/turns/{reply['turn_id']}").json()
        assert trace["path"] == [step["node"] for _, step in progress]
        assert trace["plans"][0]["plan"]["steps"] == [{"tool": "list_prescriptions"}]
        assert (trace["spent"]["model_calls"], trace["budget"]["tool_calls"]) == (1, 16)

        assert customer.say("Show my prescriptions", versions={"model": "none"})["versions"]["model"] is None


def test_a_write_finishes_after_the_tab_closes(service, user):
    customer = Customer(service, user)
    customer.say("Resend my lisinopril")
    trouble(user, "stalled")
    with customer.http.stream("POST", f"{customer.path}/messages/stream", json={"text": "yes"}):
        until(lambda: sent(user))
    trouble(user, "")
    until(lambda: "Lisinopril was sent." in customer.texts("assistant"))


def test_a_live_stream_resumes_after_a_message_and_ends_with_its_thread(service, user):
    customer = Customer(service, user)
    customer.say("Show my prescriptions")
    first, second = customer.thread()["messages"]
    with customer.http.stream(
        "GET", f"{customer.path}/events", headers={"Last-Event-ID": str(first["seq"])}
    ) as response:
        stream = events(response)
        assert next(stream) == ("message", second)
        customer.http.delete(customer.path)
        assert [name for name, _ in stream] == ["thread", "deleted"]


async def test_streams_that_wake_together_each_get_their_own_news(service, user):
    ours, theirs = Customer(service, user), Customer(service, f"{user}-other")
    for customer in (ours, theirs):
        customer.say("Show my prescriptions")
    [first, second], others = ([m["seq"] for m in c.thread()["messages"]] for c in (ours, theirs))
    live = Live(service.worker.store)
    places = [(ours.id, 0), (ours.id, first), (ours.id, second), (theirs.id, 0), ("gone", 0)]
    news = await asyncio.gather(*(live.news(*place) for place in places))
    seqs = [each and [row.seq for row in each[1]] for each in news]
    assert seqs == [[first, second], [second], [], others, None]


def test_a_live_stream_ends_when_its_token_expires(service, user):
    customer = Customer(service, user)
    with service.client(user, seconds=1).stream("GET", f"{customer.path}/events") as response:
        assert response.status_code == 200
        assert {name for name, _ in events(response)} <= {"thread"}


@pytest.mark.parametrize("route", ["messages", "messages/stream"])
@pytest.mark.parametrize(
    ("body", "status"),
    [
        ('{"text": " "}', 422),
        (json.dumps({"text": "SECRET " * 600}), 413),
        ("SECRET" * 20_000, 413),
        ('{"text": ["SECRET"]}', 422),
        ('{"text": "SECRET', 422),
        ('{"text": "hi", "user_id": "SECRET", "my SECRET": 1}', 422),
        ('{"text": "hi", "versions": {"model": "SECRET"}}', 422),
        ("[" * 50_000, 400),
    ],
    ids=["empty", "long", "huge", "type", "json", "extra", "version", "deep"],
)
def test_a_bad_message_is_refused_without_being_stored_or_repeated(service, user, route, body, status):
    customer = Customer(service, user)
    response = customer.http.post(
        f"{customer.path}/{route}", content=body, headers={"Content-Type": "application/json"}
    )
    assert response.status_code == response.json()["error"]["status"] == status
    assert "SECRET" not in response.text
    assert customer.thread()["messages"] == []


def test_a_body_without_its_content_type_is_told_what_to_send(service):
    response = service.client().post("/v1/threads", content='{"assistant": "pharmacy"}')
    assert "Content-Type: application/json" in response.json()["error"]["message"]


def test_a_body_that_states_no_length_is_cut_off_too(service):
    response = service.client().post("/v1/threads", content=iter([b" " * 40_000] * 2))
    assert response.json()["error"]["code"] == "too_large"


def test_odd_characters_are_cleaned_on_either_database(each_database, user):
    with Served([pharmacy]) as service:
        customer = Customer(service, user)
        body = json.dumps({"text": "Show my\x00 prescriptions\ud800"})
        customer.http.post(
            f"{customer.path}/messages", content=body, headers={"Content-Type": "application/json"}
        ).raise_for_status()
        assert customer.texts("user")[0].startswith("Show my prescriptions")
        assert customer.http.get("/v1/threads/a%00b").status_code == 422


def test_each_user_has_a_rate_of_their_own():
    with Served([pharmacy], message_rate="2/minute", request_rate="6/minute") as service:
        eager = Customer(service, "eager")
        responses = [eager.post("Show my prescriptions") for _ in range(3)]
        assert [response.status_code for response in responses] == [200, 200, 429]
        assert 1 <= int(responses[-1].headers["Retry-After"]) <= 60
        assert [eager.http.get(eager.path).status_code for _ in range(3)] == [200, 200, 429]
        assert Customer(service, "other").post("Show my prescriptions").status_code == 200


def test_a_yes_from_a_screen_with_no_question_confirms_none(service, user):
    customer = Customer(service, user)
    customer.say("Resend my lisinopril")
    assert customer.say("yes", question_id="")["actions"] == [] and sent(customer.user) == []
