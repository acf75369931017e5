"""Data written by each earlier version opens whole, and its paused threads resume.

`python -m tests.upgrades.test_upgrades NAME` stores this version's data as a new fixture.
"""

import json
import sys
import tarfile
import tempfile
from datetime import datetime
from pathlib import Path

import pytest
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.audit import Filters, find, verify
from handrail.app.chat import transcripts
from handrail.graphs import Caller, Settings
from handrail.graphs.runtime.blocking import wait
from handrail.graphs.runtime.services import Services

from tests.support.talk import outcomes

HERE = Path(__file__).parent
KEY = "a key that only signs the upgrade fixtures"
THEN = datetime.fromisoformat("2027-01-04T10:00+09:00")
PAUSED = {
    "care": (["Please resend yesterday's prescription"], "resend_prescription"),
    "consult": (
        ["홍대에서 턱 보톡스 10만 원 이하 메뉴 보여줘", "첫 번째 걸로 금요일에 예약해줘"],
        "request_booking",
    ),
    "grocery": (["된장찌개 3인분 장 봐줘", "주문해줘"], "checkout"),
}


class Then(Services):
    def now(self):
        return THEN


def opened(name, home):
    return Chat(Then(load_assistant(name), Settings(home=home, secret_key=KEY)))


def transcript(chat, thread_id):
    rows = wait(chat.store.read(transcripts.read, thread_id))
    return [transcripts.stored_reply(row).text if row.reply else row.text for row in rows]


@pytest.mark.parametrize("fixture", sorted(HERE.glob("*.tar.xz")), ids=lambda path: path.name)
@pytest.mark.parametrize("name", PAUSED)
def test_a_thread_paused_by_an_earlier_version_resumes(fixture, name, home):
    with tarfile.open(fixture) as archive:
        archive.extractall(home, filter="data")
    chat = opened(name, home)
    assert transcript(chat, name) == json.loads((home / "transcripts.json").read_text())[name]
    caller = Caller("demo", chat.assistant.scopes)
    reply = chat.send("yes", caller, thread_id=name)
    if reply.status == "needs_confirmation":  # the tool has changed since, so the old yes is not enough
        assert reply.actions == []
        reply = chat.send("yes", caller, thread_id=name)
    assert outcomes(reply) == [(PAUSED[name][1], "ok")]
    assert verify(chat.store).ok
    chat.store.close()


@pytest.mark.parametrize("fixture", sorted(HERE.glob("*.tar.xz")), ids=lambda path: path.name)
def test_an_earlier_versions_threads_are_found(fixture, home):
    with tarfile.open(fixture) as archive:
        archive.extractall(home, filter="data")
    with opened("care", home) as chat:
        waiting = find(chat.store, Filters(user="demo", outcome="needs_confirmation")).conversations
        assert {each.thread_id: each.said for each in waiting} == {
            n: said[-1] for n, (said, _) in PAUSED.items()
        }
        chat.store.close()


def store_fixture(label):
    with tempfile.TemporaryDirectory() as folder, tarfile.open(HERE / f"{label}.tar.xz", "x:xz") as archive:
        home, written = Path(folder), {}
        for name, (messages, _) in PAUSED.items():
            chat = opened(name, home)
            replies = [
                chat.send(text, Caller("demo", chat.assistant.scopes), thread_id=name) for text in messages
            ]
            assert replies[-1].status == "needs_confirmation", replies[-1].text
            written[name] = transcript(chat, name)
            chat.store.close()
        (home / "transcripts.json").write_text(json.dumps(written))
        for file in (*home.glob("*.sqlite*"), home / "transcripts.json"):
            archive.add(file, file.name)


if __name__ == "__main__":
    store_fixture(sys.argv[1])
