import pytest
from handrail.tools.domains.care.notify import Webhook, send

from tests.support.care import receiver


@pytest.mark.parametrize(
    ("answer", "result"),
    [(204, "sent"), (302, "failed"), (400, "failed"), (500, "failed")]
    + [(answer, "unknown") for answer in (502, 504, "drop", "stall")],
)
async def test_each_channel_is_posted_once_and_has_its_own_result(answer, result):
    with receiver(push=[answer]) as (url, got):
        webhook = Webhook(url, timeout=0.6 if answer == "stall" else 5)
        assert await send(webhook, "k", "p1", "m1") == {"sms": "sent", "push": result}
    assert sorted((post["channel"], post["patient_id"], post["key"]) for post in got) == [
        ("push", "p1", "k-push"),
        ("sms", "p1", "k-sms"),
    ]


async def test_a_refused_connection_is_a_failure():
    with receiver() as (url, _):
        pass
    assert await send(Webhook(url), "k", "p1", "m1") == {"sms": "failed", "push": "failed"}
