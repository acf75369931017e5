"""The ticket webhook, against a receiver on loopback."""

import hmac
from itertools import count

import pytest

from tests.support.people import Customer, Operator
from tests.support.pharmacy import pharmacy
from tests.support.receiver import HANG, receiver
from tests.support.server import Served, until

EMERGENCY = "I have crushing chest pain and cannot breathe"


@pytest.fixture(autouse=True)
def eager(monkeypatch, unhurried):
    monkeypatch.setattr("handrail.app.server.worker.WEBHOOK_SECONDS", 0.02)
    monkeypatch.setattr("handrail.app.server.webhook.TIMEOUT_SECONDS", 1)


@pytest.mark.parametrize("trouble", [500, HANG])
def test_the_webhook_is_retried_signed_and_told_again_of_an_emergency(user, trouble):
    tries = count()
    with (
        receiver(lambda _: 204 if next(tries) else trouble) as hook,
        Served([pharmacy], ticket_webhook_url=hook.url, ticket_webhook_secret="shared") as service,
    ):
        customer = Customer(service, user)
        customer.ask_for_a_person()
        until(lambda: len(hook.posts) == 2)
        customer.say(EMERGENCY)
        until(lambda: len(hook.posts) == 3)
    first, again, last = hook.posts
    assert [post.body["urgent"] for post in hook.posts] == [False, False, True]
    assert first.key == again.key != last.key
    assert last.headers["Handrail-Signature"] == f"sha256={hmac.digest(b'shared', last.raw, 'sha256').hex()}"
    assert user.encode() not in last.raw and b"chest" not in last.raw


def test_an_urgent_ticket_is_announced_again_until_it_is_claimed_and_once_more_when_passed_on(user, caplog):
    often = {"reminder_minutes": 0.002, "recovery_seconds": 0.02}
    with receiver() as hook, Served([pharmacy], ticket_webhook_url=hook.url, **often) as service:
        ordinary = Customer(service, "other").ask_for_a_person()
        operator = Operator(service, urgent := Customer(service, user).say(EMERGENCY)["ticket_id"])
        until(lambda: any(post.body["reminders"] >= 2 for post in hook.posts))
        reminders = operator.do("claim")["reminders"]
        later = Customer(service, "later").say(EMERGENCY)["ticket_id"]
        until(lambda: any(post.body["id"] == later and post.body["reminders"] >= 2 for post in hook.posts))
        assert operator.read()["reminders"] == reminders
        operator.do("transfer", queue="support")
        until(
            lambda: any((post.body["id"], post.body["queue"]) == (urgent, "support") for post in hook.posts)
        )
    assert [post.body["id"] for post in hook.posts].count(ordinary) == 1
    assert len({post.key for post in hook.posts}) == len(hook.posts)
    assert f"Urgent ticket {urgent} is still unclaimed" in caplog.text
