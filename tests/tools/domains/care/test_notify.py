import pytest
from handrail.tools.domains.care.notify import Webhook, send

from tests.support.receiver import DROP, HANG, by_channel, receiver


@pytest.mark.parametrize(
    ("answer", "result"),
    [(204, "sent"), (308, "failed"), (400, "failed"), (429, "failed"), (501, "failed")]
    + [(answer, "unknown") for answer in (302, 409, 500, 502, 503, 504, DROP, HANG)],
)
async def test_each_channel_is_posted_once_and_has_its_own_result(answer, result):
    with by_channel(push=[answer]) as gateway:
        webhook = Webhook(gateway.url, timeout=0.6 if answer == HANG else 5)
        assert await send(webhook, "k", "p1", "m1") == {"sms": "sent", "push": result}
    assert sorted((post.body["channel"], post.body["patient_id"], post.key) for post in gateway.posts) == [
        ("push", "p1", "k-push"),
        ("sms", "p1", "k-sms"),
    ]


async def test_a_refused_connection_is_a_failure():
    with receiver() as gateway:
        pass
    assert await send(Webhook(gateway.url), "k", "p1", "m1") == {"sms": "failed", "push": "failed"}
