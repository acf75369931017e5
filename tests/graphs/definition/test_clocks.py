"""A caller's zone and locale: in what they say and see, at the desk, in a token and in a replay."""

import time as clock
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import jwt
import pytest
from handrail import Assistant, Caller, Chat, Context, Intent, Money, Record, ScriptedModel, tool
from handrail.app.assistants import load_assistant
from handrail.app.desk import Desk
from handrail.app.replay import replay
from handrail.app.server import identity
from handrail.app.server.settings import ServerSettings
from handrail.graphs.definition.place import Place
from handrail.graphs.runtime.blocking import wait
from handrail.graphs.runtime.emergency import guidance
from handrail.tools import Phone

from tests.support.talk import plan

NOW = datetime(2027, 1, 2, 2, 30, tzinfo=UTC)
MADRID = ZoneInfo("Europe/Madrid")
ANA = Caller("ana", ["calls"], timezone="America/New_York", locale="en-US")
OWN = {"scopes": ["calls"], "sensitivity": "personal"}
done = []


class Call(Record):
    starts: datetime
    fee: Money


@tool(**OWN, effect="read")
def list_calls() -> list[Call]:
    """The customer's calls."""
    return [Call(id=f"c{day}", starts=datetime(2027, 1, day, 3, tzinfo=UTC), fee=12.5) for day in (4, 5)]


@tool(**OWN, effect="write", confirm="Cancel {{ call }}?", receipt="Cancelled.")
def cancel_call(call: Call) -> None:
    """Cancel a call."""
    done.append(call.id)


@tool(**OWN, effect="write", confirm="Book {{ when }}?", receipt="Booked for {{ when }}.")
def book_call(ctx: Context, when: datetime) -> None:
    """Book a call."""
    done.append((when.replace(tzinfo=ctx.now.tzinfo), ctx.timezone, ctx.locale))


@book_call.approval
def on_sundays(when: datetime) -> bool:
    return when.weekday() == 6


@tool(**OWN, effect="write", confirm="Top up {{ phone }} with {{ amount }}?", receipt="Topped up.")
def top_up(phone: Phone, amount: Money) -> None:
    """Top up a phone."""


INTENTS = [
    Intent("book", "Book.", tools=[book_call], examples=["Book a call", "I want to book a call"]),
    Intent("cancel", "Cancel.", tools=[list_calls, cancel_call], examples=["Cancel my call", "Cancel it"]),
    Intent("top_up", "Top up.", tools=[top_up], examples=["Top up my phone", "I want to top up"]),
]
ANYWHERE = Assistant("calls", "a phone company", INTENTS, currency="EUR")
IN_SPAIN = Assistant(
    "calls",
    "a phone company",
    INTENTS,
    timezone=MADRID.key,
    currency="EUR",
    region="ES",
    emergency={"medical": "061", "police": "091"},
)


@pytest.fixture(autouse=True)
def nothing_done():
    done.clear()


@pytest.mark.parametrize(
    ("assistant", "caller", "shown", "zone"),
    [
        (IN_SPAIN, ANA, "Sat, Jan 2, 2027 3:00 PM (UTC+01:00; 9:00 AM your time)", MADRID),
        (IN_SPAIN, Caller("ana", ["calls"], timezone="Europe/Paris"), "Sun 3 Jan 2027 3:00 PM", MADRID),
        (ANYWHERE, ANA, "Sat, Jan 2, 2027 3:00 PM", ZoneInfo(ANA.timezone)),
        (ANYWHERE, Caller("ana", ["calls"]), "Sun 3 Jan 2027 3:00 PM (UTC)", UTC),
    ],
)
def test_a_stated_time_is_confirmed_on_the_clock_that_the_tool_gets_it_on(assistant, caller, shown, zone):
    with Chat(assistant, clock=lambda: NOW) as chat:
        talk = chat.conversation(caller)
        assert talk.send("Book a call tomorrow at 3").text.startswith(f"Book {shown}?")
        if "Sat" in shown:
            talk.send("yes")
            assert done == [(datetime(2027, 1, 2, 15, tzinfo=zone), ANA.timezone, "en-US")]
            assert replay(talk.thread_id, assistant).identical


def test_a_time_in_a_zone_of_its_own_is_asked_for_in_plain_words():
    with Chat(IN_SPAIN, clock=lambda: NOW) as chat:
        assert "Which day, and at what time?" in chat.send("Book a call tomorrow at 3pm EST", ANA).text


def test_a_time_on_the_businesses_clock_says_so_to_a_caller_on_another():
    words = IN_SPAIN.words("en", zone=MADRID, place=ANA.place)
    assert words.show(time(9)) == "9:00 AM (Europe/Madrid)"
    assert words.show(NOW) == "Sat, Jan 2, 2027 3:30 AM (UTC+01:00; Fri, Jan 1, 2027 9:30 PM your time)"
    assert IN_SPAIN.words("en", zone=MADRID, place=Place("Europe/Paris")).show(time(9)) == "9:00 AM"
    assert IN_SPAIN.words("en", zone=MADRID).show(NOW) == "Sat 2 Jan 2027 3:30 AM"


@pytest.mark.parametrize("entry", [None, "call.starts=2027-01-04", "call=Monday"])
def test_a_record_is_picked_by_the_day_that_the_caller_sees(entry):
    model = entry and ScriptedModel(plan({"tool": "cancel_call", "with": [entry]}))
    with Chat(ANYWHERE, clock=lambda: NOW, model=model) as chat:
        talk = chat.conversation(ANA)
        assert "Cancel Mon, Jan 4, 2027 10:00 PM · €12.50?" in talk.send("Cancel my call on Monday").text
        talk.send("yes")
    assert done == ["c5"]


def test_a_write_that_staff_approve_runs_and_is_told_as_the_caller_confirmed_it():
    with Chat(IN_SPAIN, clock=lambda: NOW) as chat:
        talk, desk = chat.conversation(ANA), Desk([chat])
        talk.send("Book a call on Sunday at 3")
        ticket = talk.send("yes").ticket_id
        wait(desk.claim(ticket, "lee"))
        wait(desk.approve(ticket, "lee", wait(desk.read(ticket, "lee")).writes[0].key))
        told = wait(desk.read(ticket, "lee")).model_dump_json()
    assert done == [(datetime.combine(date(2027, 1, 3), time(15), MADRID), ANA.timezone, "en-US")]
    assert "Booked for Sun, Jan 3, 2027 3:00 PM (UTC+01:00; 9:00 AM your time)." in told


def test_guidance_from_outside_the_graph_is_for_the_callers_language_and_country():
    def guided(caller, text):
        message = chat.services.receive(text)
        return wait(guidance(chat.services, message, caller, "t", "medical", record=False)).text

    with Chat(IN_SPAIN) as chat:
        assert "Call 061 in Spain (or your local" in guided(ANA, "I can't breathe")
        assert "Call 061 (or" in guided(Caller("ana", timezone=MADRID.key, locale="en-US"), "I can't breathe")
        assert guided(Caller("ana", locale="ko-KR"), "!!!").startswith(
            "응급 상황일 수 있습니다. 지금 바로 스페인 061"
        )


@pytest.mark.parametrize("language", ["en", "ko"])
def test_care_gives_only_the_numbers_that_it_declares(language):
    care = load_assistant("care")
    texts = [forms.get(language, "") for forms in care.prompt_sets["v1"].values()]
    assert [text for text in texts if any(number in text for number in ("119", "109", "988"))] == []
    assert "119" in care.words(language).say("notes.menu")


def test_a_customer_from_elsewhere_is_told_how_to_give_a_number_and_a_sum():
    with Chat(IN_SPAIN) as chat:
        talk = chat.conversation(ANA)
        assert "country code" in talk.send("Top up my phone").text
        talk.send("+1 415 555 2671")
        assert "in EUR" in talk.send("50 dollars").text
        assert "country code" not in chat.send("Top up my phone", Caller("eva", ["calls"])).text


@pytest.mark.parametrize(
    ("claims", "place"),
    [
        ({"zoneinfo": "Asia/Tokyo", "locale": "ja_JP"}, Place("Asia/Tokyo", "ja-JP")),
        ({"zoneinfo": "../etc", "locale": 7}, Place()),
    ],
)
def test_a_token_brings_its_zone_and_locale(claims, place):
    settings = ServerSettings.load()
    usual = {"iss": "handrail", "aud": "handrail", "sub": "ana", "exp": clock.time() + 60}
    token = jwt.encode(usual | claims, identity._own_key(settings))
    assert wait(identity.Verifier(settings).verify(token)).caller().place == place
    ours = identity.issue(settings, "ana", ["customer"], [], timedelta(minutes=1), **vars(place))
    assert wait(identity.Verifier(settings).verify(ours)).caller().place == place
