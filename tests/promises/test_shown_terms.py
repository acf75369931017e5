"""What a write is given is what its customer was shown, wherever they are and whoever lets it run."""

import asyncio
import re
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

import pytest
from handrail import Assistant, Caller, Intent, Toolkit, Use, tool
from handrail.app.desk import Desk
from handrail.tools.storage.tables import tickets
from langsmith.utils import get_env_var, tracing_is_enabled

from tests.support.talk import plan

WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal"}
ASK = "Book a call"


def calls(book):
    return Assistant("calls", "a desk", [Intent("book", "Calls.", [book], [ASK])], timezone="Asia/Seoul")


@pytest.mark.parametrize("place", [{"timezone": "America/New_York"}, {"locale": "en-US"}])
def test_an_approved_write_runs_and_is_reported_as_its_customer_saw_it(start, model, place, monkeypatch):
    booked, moment = [], datetime(2031, 3, 4, 20, tzinfo=UTC)

    @tool(**WRITE, confirm="Book {{ at }}?", receipt="Booked {{ at }}.")
    def book(at: datetime) -> None:
        """Book a call."""
        booked.append((at, tracing_is_enabled()))

    book.approval(lambda: True)
    model.add(plan({"tool": "book", "at": moment.isoformat()}))
    talk = start(calls(book), model=model)
    talk.caller = Caller("ana", ["send"], **place)
    shown, ticket, desk = talk(ASK).text, talk("yes").ticket_id, Desk([talk.chat])

    async def approve():
        await desk.claim(ticket, "op")
        await desk.approve(ticket, "op", (await desk.read(ticket, "op")).writes[0].key)
        await desk.close(ticket, "op")
        return await desk.read(ticket, "op")

    with monkeypatch.context() as traced:  # as it may be for some other program
        traced.setenv("LANGSMITH_TRACING", "true")
        traced.setenv("LANGSMITH_ENDPOINT", "http://127.0.0.1:9")
        get_env_var.cache_clear()
        try:
            case = asyncio.run(approve())
        finally:
            get_env_var.cache_clear()
    assert booked == [(moment, False)]
    receipt = f"Booked {shown.removeprefix('Book ').removesuffix('?')}."
    assert receipt in case.messages[-2].text and receipt in talk("Did it go through?").text


def test_a_mounted_tool_gets_the_moment_whose_zone_the_confirmation_named(start, model):
    booked = []

    def book(at: datetime) -> None:
        """Book a call."""
        booked.append(at)

    model.add(plan({"tool": "book", "at": "2031-03-04T15:00"}))
    talk = start(calls(Toolkit("diary", [book]).mount({"book": Use(**WRITE)})["book"]), model=model)
    talk.caller = Caller("ana", ["send"], timezone="America/New_York")
    assert re.search(r"3:00 PM \(.+\)$", talk(ASK).text)
    talk("yes")
    assert booked == [datetime(2031, 3, 4, 15, tzinfo=ZoneInfo("Asia/Seoul"))]


@pytest.mark.parametrize(
    ("closing", "listed"),
    [
        ("Do you accept the $50 no-show fee?", True),
        ("Waive your refund?", True),
        ("Shall I go ahead?", False),
    ],
)
def test_a_list_of_writes_leaves_out_only_a_closing_question_that_says_nothing(start, model, closing, listed):
    @tool(**WRITE, confirm="A call of {{ minutes }} minutes. " + closing, receipt="Booked.")
    def book(minutes: int) -> None:
        """Book a call."""

    model.add(plan({"tool": "book", "minutes": 20}, {"tool": "book", "minutes": 30}))
    assert start(calls(book), model=model)(ASK).text.count(closing) == 2 * listed


@pytest.mark.parametrize(("hour", "exists"), [("02:30", False), ("03:30", True)])
@pytest.mark.parametrize("apart", [False, True], ids=["a moment", "a day and a time"])
def test_a_time_that_the_clocks_skip_is_not_written(start, model, hour, exists, apart):
    def moment(at: datetime) -> None:
        """Book a call."""

    def parts(day: date, at: time) -> None:
        """Book a call."""

    book = tool(**WRITE, confirm="{{ at }}" + "{{ day }}" * apart, receipt="Booked.")(
        parts if apart else moment
    )
    given = {"day": "2031-03-09", "at": hour} if apart else {"at": f"2031-03-09T{hour}"}
    model.add(plan({"tool": book.name, **given}))
    intents = [Intent("book", "Calls.", [book], [ASK])]
    reply = start(Assistant("calls", "a desk", intents, timezone="America/New_York"), model=model)(ASK)
    assert (reply.status == "needs_confirmation", "clocks go forward" in reply.text) == (exists, not exists)


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ({}, "Book?"),
        ({"video": True, "taped": False}, "Book, by video?"),
        ({"taped": False}, "Book? (taped: no)"),
        ({"minutes": 0}, "Book? (minutes: 0)"),
    ],
)
def test_a_no_or_a_nought_that_a_branch_hides_is_shown(start, model, given, shown):
    confirm = "Book{% if video %}, by video{{ ', taped' if taped }}{% endif %}{{ minutes if minutes }}?"

    @tool(**WRITE, confirm=confirm, receipt="Booked.")
    def book(video: bool = False, taped: bool = True, minutes: int | None = None) -> None:
        """Book a call."""

    model.add(plan({"tool": "book", **given}))
    assert start(calls(book), model=model)(ASK).text.lower() == shown.lower()


@pytest.mark.parametrize("second", ["sales", "billing", None])
def test_a_write_that_opens_a_ticket_does_not_stop_the_next_that_was_agreed(start, model, second):
    done = []

    @tool(**WRITE, confirm="A call?", receipt="We will call.", queue="sales")
    def call() -> None:
        """Book a call."""
        done.append("call")

    @tool(**WRITE, confirm="A letter?", receipt="We will write.", queue=second)
    def letter() -> None:
        """Send a letter."""
        done.append("letter")

    model.add(plan({"tool": "call"}, {"tool": "letter"}))
    talk = start(Assistant("calls", "a desk", [Intent("book", "Calls.", [call, letter], [ASK])]), model=model)
    talk(ASK)
    reply = talk("yes")
    assert (done, reply.status) == (["call", "letter"], "escalated")
    assert reply.text.startswith("We will call.\nWe will write.\n")
    opened = asyncio.run(talk.chat.store.rows(tickets.select()))
    assert sorted(row.queue for row in opened) == sorted({"sales", second or "sales"})
    assert any("We will write." in note["to_do"] for row in opened for note in row.notes) == bool(second)
