"""What is shown as current has just been read, and the audit holds what was really sent."""

from datetime import datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

import pytest
from handrail import Private, Record, tool
from handrail.app.audit import verify
from handrail.app.desk.writes import run_approved
from handrail.app.replay import replay
from handrail.graphs import Assistant, Intent
from handrail.graphs.runtime.blocking import wait
from handrail.tools.dispatch.rereading import is_displaced
from handrail.tools.dispatch.seen_records import SeenRecords, Source
from handrail.tools.storage.audit_rows import standing
from handrail.tools.storage.tables import ledger
from pydantic import BaseModel

from tests.support import depot
from tests.support.talk import labels, plan

ASK = "Send me the return label"
READ = {"scopes": ["read"], "effect": "read", "sensitivity": "personal"}
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal", "receipt": "Bought."}


class Box(Record):
    size: str
    price: int


PRICES = {}


@tool(**READ)
def list_boxes() -> list[Box]:
    """List the boxes."""
    return [Box(id=size, size=size, price=price) for size, price in PRICES.items()]


@tool(**READ)
def find_boxes(under: int) -> list[Box]:
    """Find boxes under a price."""
    return [box for box in list_boxes.function() if box.price < under]


@tool(**READ)
def show_box(box: Box) -> Box:
    """Show a box."""
    return box


@tool(**WRITE, confirm="Buy {{ box.size }} for {{ box.price }}?")
def buy(box: Box) -> None:
    """Buy a box."""


@pytest.fixture(autouse=True)
def prices():
    PRICES.clear()
    PRICES.update(small=5, large=9)


@pytest.fixture(
    params=[{"tool": "list_boxes"}, {"tool": "find_boxes", "under": 50}], ids=["listing", "search"]
)
def listed(request, start, model):
    source = globals()[request.param["tool"]]
    talk = start(depot.assistant(source, show_box, buy), model=model)
    model.add(plan(request.param))
    talk(ASK)
    return talk


@pytest.mark.parametrize("selector", ["#1", "small"])
def test_a_remembered_record_is_read_again_before_it_is_shown(listed, model, selector):
    for price, step, shown in (
        (6, "show_box", "small · 6"),
        (7, "show_box", "small · 7"),
        (8, "buy", "for 8?"),
    ):
        PRICES["small"] = price
        model.add(plan({"tool": step, "box": selector}))
        reply = listed(ASK)
        assert shown in reply.text + repr(reply.cards) and len(reply.cards) == 1


def test_a_record_that_changes_before_the_yes_is_asked_about_again(listed, model):
    model.add(plan({"tool": "buy", "box": "small"}))
    assert listed(ASK).text == "Buy small for 5?"
    PRICES["small"] = 6
    again = listed("yes")
    assert again.status == "needs_confirmation" and "Buy small for 6?" in again.text and not again.actions
    assert listed("yes").text == "Bought."
    assert replay(listed.thread_id, listed.chat.assistant, store=listed.chat.store).identical


def test_a_write_does_not_run_on_a_record_that_its_read_no_longer_returns(listed, model):
    model.add(plan({"tool": "buy", "box": "small"}))
    listed(ASK)
    PRICES["small"] = 60
    reply = listed("yes")
    assert "Bought" not in reply.text and ("for 60?" in reply.text or reply.actions[0].reason == "changed")


def test_a_record_that_is_chosen_after_a_question_is_shown_as_it_is_by_then(listed, model):
    model.add(plan({"tool": "show_box", "box": None}))
    assert listed(ASK).status == "needs_input"
    PRICES["small"] = 7
    assert [card["price"] for card in listed("1").cards] == [7]


class Crate(Record):
    size: str
    shelf: Private[int]


@pytest.mark.parametrize("approved", [False, True])
@pytest.mark.parametrize(
    ("later", "sent"), [(2, [2]), (13, []), ("gone", []), ("down", []), ("resized", [])], ids=str
)
def test_a_write_and_its_rules_get_the_record_as_it_is_when_it_runs(
    start, model, world, later, sent, approved
):
    state = [1]

    @tool(**READ)
    def list_crates() -> list[Crate]:
        """List the crates."""
        [now] = state
        if now == "down":
            raise ConnectionError
        crate = Crate(id="c", size="huge" if now == "resized" else "big", shelf=now if now in (2, 13) else 1)
        return [] if now == "gone" else [crate]

    @tool(**WRITE, confirm="Fetch {{ crate.size }}?")
    def fetch(crate: Crate) -> None:
        """Fetch a crate."""
        world.effects.append(crate.shelf)

    fetch.rule("crate")(lambda record: record.shelf != 13)
    fetch.approval(lambda: approved)
    talk = start(depot.assistant(list_crates, fetch), model=model)
    model.add(plan({"tool": "fetch", "crate": None}))
    assert talk(ASK).text == "Fetch big?"
    if approved:
        talk("yes")
    state[0] = later
    if approved:
        with talk.chat.store.db.read() as db:
            row = db.execute(ledger.select()).one()
        wait(run_approved(talk.chat, row))
    else:
        talk("yes")
    assert world.effects == sent


def test_choices_are_made_from_a_fresh_read(listed, model):
    PRICES["large"] = 12
    model.add(plan({"tool": "buy", "box": None}))
    assert labels(listed(ASK)) == ["small · 5", "large · 12"]


def test_a_record_that_a_listing_has_lost_is_gone_and_one_that_a_search_has_is_remembered(listed, model):
    del PRICES["small"]
    model.add(plan({"tool": "show_box", "box": "#1"}))
    searched = "find_boxes" in listed.chat.assistant.by_name["labels"].tools[0].name
    assert listed(ASK).text.startswith(
        "These details are from" if searched else "I could not find a matching"
    )


def test_a_number_that_is_not_finite_does_not_hide_its_listing(start, model):
    class Reading(Record):
        value: float

    @tool(**READ)
    def list_readings() -> list[Reading]:
        """List readings."""
        return [Reading(id="a", value=float("nan")), Reading(id="b", value=2)]

    model.add(plan({"tool": "list_readings"}))
    assert len(start(depot.assistant(list_readings), model=model)(ASK).cards) == 2


def test_a_catalogue_is_not_shown_past_its_check(start, model):
    @tool(**READ | {"sensitivity": "public"})
    def catalogue() -> list[Box]:
        """List the boxes."""
        return list_boxes.function()

    catalogue.check(lambda: False)
    assert start(depot.assistant(show_box, catalogue=[catalogue]), model=model)(ASK).cards == []
    assert model.requests == []


def test_a_choice_that_is_made_days_later_is_read_again(listed, model, monkeypatch):
    model.add(plan({"tool": "buy", "box": None}))
    listed(ASK)
    PRICES["small"], later = 6, listed.chat.services.now() + timedelta(days=2)
    monkeypatch.setattr(listed.chat.services, "now", lambda: later)
    assert listed("1").text == "Buy small for 6?"


def test_a_record_that_the_intent_cannot_read_again_is_called_remembered(start, model):
    intents = [
        Intent("look", "See boxes.", [list_boxes], ["Show the boxes", "List the boxes"]),
        Intent("buy", "Buy a box.", [buy], ["I will buy that", "Purchase it"]),
    ]
    talk = start(Assistant("depot", "a depot", intents), model=model)
    model.add(plan({"tool": "list_boxes"}), plan({"tool": "buy", "box": "#1"}))
    talk("Show the boxes")
    assert talk("I will buy that").text.startswith("These details are from earlier")


@pytest.mark.parametrize("failing", range(1, 11))
def test_after_any_lost_checkpoint_the_audit_holds_what_was_sent_and_replays(
    start, model, monkeypatch, failing
):
    assistant = depot.assistant(list_boxes, buy)
    talk, puts = start(assistant, model=type(model)(*[plan({"tool": "buy", "box": "small"})] * 2)), []
    put = talk.chat.store.saver.put

    def flaky(*args):
        puts.append(1)
        if len(puts) == failing:
            PRICES["small"] = 7
            raise OSError
        return put(*args)

    monkeypatch.setattr(talk.chat.store.saver, "put", flaky)
    sent = [talk(ASK).text, talk("yes").text]
    if sent[1].endswith("Buy small for 7?"):  # the price changed after the question
        sent.append(talk("yes").text)
    assert len(puts) > failing and sent[-1] == "Bought."
    assert [row.private["text"] for row in standing(talk.audit()) if row.kind == "reply"] == sent
    assert verify(talk.chat.store).ok and replay(talk.thread_id, assistant, store=talk.chat.store).identical


class Lab(Record):
    test: str
    result: str
    note: Private[str] = ""


POSITIVE = {"where": [{"field": "result", "op": "eq", "value": "positive"}], "all": False}


@pytest.mark.parametrize(
    "steps",
    [
        [{"tool": "show_lab", "lab": POSITIVE}],
        [{"tool": "show_lab", "lab": "positive"}],
        [{"tool": "share", "lab": POSITIVE}],
        [{"tool": "find_labs", "outcome": "positive"}],
        [{"tool": "find_labs", "outcome": "positive"}, {"tool": "list_boxes"}],
        [{"tool": "find_labs", "outcome": "positive"}, {"tool": "share", "lab": None}],
    ],
)
@pytest.mark.parametrize("then", ["answer", "replan"])
def test_a_model_learns_nothing_from_probing_private_records(start, model, steps, then):
    def prompts(result):
        labs = [Lab(id="1", test="HIV", result=result), Lab(id="2", test="TB", result="negative")]

        @tool(**READ | {"sensitivity": "private"})
        def list_labs() -> list[Lab]:
            """List lab results."""
            return labs

        @tool(**READ | {"sensitivity": "private"})
        def find_labs(outcome: str) -> list[Lab]:
            """Find lab results."""
            return [lab for lab in labs if lab.result == outcome]

        @tool(**READ)
        def show_lab(lab: Lab) -> Lab:
            """Show a result."""
            return lab

        @tool(**WRITE, confirm="Share {{ lab }}?")
        def share(lab: Lab) -> None:
            """Share a result."""

        scripted = type(model)(plan(*steps, then=then), *[plan({"tool": "list_labs"})] * 3)
        talk = start(depot.assistant(list_labs, find_labs, show_lab, share, list_boxes), model=scripted)
        talk(ASK), talk(ASK)
        return [request.messages[0][1].partition("\n")[2] for request in scripted.requests]

    positive, negative = prompts("positive"), prompts("negative")
    assert "HIV" not in repr(positive)
    if then == "answer" or len(steps) == 1:
        assert positive == negative


def test_a_record_that_another_intent_found_is_read_again_after_the_yes(start, model):
    intents = [
        Intent("look", "Find boxes.", [find_boxes], ["Find me some cheap boxes", "Which boxes are there?"]),
        Intent("buy", "Buy a box.", [buy], ["Buy that box", "I want to buy it"]),
    ]
    talk = start(Assistant("depot", "a depot", intents), model=model)
    model.add(plan({"tool": "find_boxes", "under": 50}), plan({"tool": "buy", "box": "#1"}))
    talk("Find me some cheap boxes")
    assert talk("Buy that box").text.endswith("Buy small for 5?")
    PRICES["small"] = 8
    assert talk("yes").text.endswith("Buy small for 8?")


class Order(Record):
    status: str
    day: Private[int] = 1


@pytest.fixture
def shop(start, model, world):
    """`shop(returns)` has one paid order, which only a search finds, and writes that need it paid."""
    held = {"status": "paid"}

    def opened(returns=lambda order: None):
        @tool(**READ)
        def find(status: Literal["paid", "refunded"], day: int = 1) -> list[Order]:
            """Find orders."""
            return [Order(id="1", status=status, day=day)] * (status == held["status"])

        @tool(**WRITE, confirm="Place one?")
        def place() -> Order:
            """Place an order."""
            return Order(id="1", status="paid")

        @tool(**WRITE | {"receipt": "Refunded{{ '.' if result else '!' }}"}, confirm="Refund {{ order.id }}?")
        def refund(order: Order) -> Order | None:
            """Refund an order."""
            world.effects.append(("refund", order.day))
            held["status"] = "refunded"
            return returns(order)

        @tool(**WRITE, confirm="Replace {{ order.id }}?")
        def replace(order: Order) -> None:
            """Replace an order."""
            world.effects.append(("replace", order.status))

        refund.rule("order")(lambda record: record.status == "paid")
        return start(depot.assistant(find, place, refund, replace), model=model), held

    return opened


FIND, REFUND = {"tool": "find", "status": "paid"}, {"tool": "refund", "order": "#1"}


@pytest.mark.parametrize(("first", "by_staff"), [(FIND, True), (FIND, False), ({"tool": "place"}, False)])
def test_a_record_that_cannot_be_read_again_is_not_written_on_twice(shop, model, world, first, by_staff):
    talk, held = shop()
    model.add(plan(first), *[plan(REFUND)] * (2 if by_staff else 3))
    if talk(ASK).question_id:
        talk("yes")
    if by_staff:
        held["status"] = "refunded"
    else:
        talk(ASK), talk("yes")
    assert [talk(ASK).actions[-1].reason for _ in range(2)] == ["changed"] * 2
    assert world.effects == [("refund", 1)] * (not by_staff)


@pytest.mark.parametrize(
    ("returns", "second"),
    [
        (lambda order: None, []),
        (lambda order: order, []),
        (lambda order: Order(id="1", status="refunded"), [("replace", "refunded")]),
    ],
)
def test_a_second_write_under_one_yes_gets_a_current_record_or_none(shop, model, world, returns, second):
    talk, _ = shop(returns)
    model.add(plan(FIND, {"tool": "refund", "order": None}, {"tool": "replace", "order": None}))
    talk(ASK), talk("yes")
    assert world.effects == [("refund", 1), *second]


def test_what_another_search_has_put_under_an_id_is_not_the_record_that_was_confirmed():
    seen, (first, second) = SeenRecords(), (Order(id="1", status="paid", day=day) for day in (1, 2))
    for order in (first, second):
        seen.add([order], Source(tool="find", args={"day": order.day}))
    assert is_displaced([first], seen) and not is_displaced([second], seen)


def test_a_record_that_a_read_picked_from_another_is_picked_from_that_one_as_it_is(start, model):
    @tool(**READ)
    def crates_of(box: Box) -> list[Crate]:
        """List a box's crates."""
        return [Crate(id="c", size=str(box.price), shelf=1)]

    @tool(**WRITE, confirm="Fetch {{ crate.size }}?")
    def fetch(crate: Crate) -> None:
        """Fetch a crate."""

    talk = start(depot.assistant(list_boxes, crates_of, fetch), model=model)
    model.add(plan({"tool": "crates_of", "box": "small"}, {"tool": "fetch", "crate": None}))
    talk(ASK)
    PRICES["small"] = 6
    assert talk("yes").text.endswith("Fetch 6?")


@pytest.mark.parametrize(("price", "fails"), [(5, False), (6, True)])
def test_different_records_with_one_id_fail_their_read(start, model, caplog, price, fails):
    @tool(**READ)
    def twins() -> list[Box]:
        """List the boxes."""
        return [Box(id="1", size="small", price=each) for each in (5, price)]

    model.add(plan({"tool": "twins"}))
    reply = start(depot.assistant(twins, buy), model=model)(ASK)
    assert (not reply.cards, "unique within its kind" in caplog.text) == (fails, fails)


class Lesson(Record, extra="forbid"):
    starts: tuple[datetime, ...]


class Move(BaseModel):
    lesson: Lesson


def test_a_tool_gets_the_zone_that_its_read_returned(start, model, world):
    three = datetime(2027, 3, 10, 15, tzinfo=ZoneInfo("America/New_York"))

    @tool(**READ)
    def list_lessons() -> list[Lesson]:
        """List lessons."""
        return [Lesson(id="1", starts=(three,))]

    @tool(**WRITE, confirm="Postpone {{ lesson }} and {{ move }}?")
    def postpone(lesson: Lesson, move: Move) -> None:
        """Postpone by a week."""
        world.effects += [(each.starts[0] + timedelta(weeks=1)).isoformat() for each in (lesson, move.lesson)]

    talk = start(depot.assistant(list_lessons, postpone), model=model)
    model.add(
        plan({"tool": "list_lessons"}), plan({"tool": "postpone", "lesson": None, "move": {"lesson": None}})
    )
    assert "_zones" not in repr([talk(ASK), talk(ASK)])
    talk("yes")
    assert world.effects == ["2027-03-17T15:00:00-04:00"] * 2
    assert Lesson.model_validate({"id": "1", "starts": [three.isoformat()]}).starts == (three,)


@pytest.mark.parametrize("again", ["small", "#1"])
def test_a_repeated_write_is_said_to_be_left_out(listed, model, again):
    model.add(plan({"tool": "buy", "box": "small"}, {"tool": "buy", "box": again}))
    assert listed(ASK).text.count("counted that once") == 1
    assert listed("yes").text == "Bought."
