import asyncio
from dataclasses import replace

import pytest
from handrail import Chat, Contact
from handrail.app.desk import Desk

from tests.support.pharmacy import pharmacy
from tests.support.talk import Talk

PEOPLE = {
    "p1": Contact(
        name="José Núñez", phone="+82 10-3456-7890", email="jose@example.com", details={"card": "A-77"}
    ),
    "p2": Contact(name="김민지", phone="010-2222-0101"),
}


class Blocking:
    """A Desk whose methods can be called without an event loop."""

    def __init__(self, chat):
        self.chat, self.desk, self.store = chat, Desk([chat]), chat.store

    def __getattr__(self, name):
        return lambda *args, **options: asyncio.run(getattr(self.desk, name)(*args, **options))

    def customer(self, user):
        return Talk(self.chat, user, self.chat.assistant.scopes)

    def check_in(self, operator, name):
        asyncio.run(self.desk.staff.check_in(operator, name))


@pytest.fixture
def open_desk(tmp_path, monkeypatch, unhurried):
    monkeypatch.setenv("PHARMACY_FOLDER", str(tmp_path))
    chats = []

    def open_desk(assistant=None, *, contact=lambda user_id: PEOPLE.get(user_id), **options):
        chats.append(Chat(assistant or replace(pharmacy, contact=contact, queues=["nurse"]), **options))
        return Blocking(chats[-1])

    yield open_desk
    for chat in chats:
        chat.close()


@pytest.fixture
def desk(open_desk):
    return open_desk()
