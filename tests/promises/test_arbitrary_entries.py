"""Plans in the language that a model writes, `{"tool": …, "with": ["name=value"]}`, made at random."""

import json
import os
import random
from datetime import UTC, datetime

import pytest
from handrail import Assistant, Budget, Chat, ScriptedModel

from tests.support import depot, ferry
from tests.support.talk import Talk

CONVERSATIONS = int(os.environ.get("ARBITRARY_CONVERSATIONS", "80"))
DESK = Assistant(
    "harbour",
    "a harbour office",
    [
        *ferry.ferry.intents,
        *(intent for intent in depot.depot.intents if intent.name in ("labels", "boxes", "contact")),
    ],
)
SURE, UNSURE = "Upgrade my crossing", "About Jeju and the kettle, 2 of them by Friday, if it is under $50"
GOOD = {
    "upgrade": ["crossing=Jeju", "crossing=Mokpo", "crossing=#2", "crossing.fare=min"],
    "cancel": ["crossing=Wando", "crossing.fare<50", "crossing.day=2031-03-05"],
    "add_travellers": [
        "travellers.0.name=Jeju|travellers.0.born=1990-01-01|payments.0.card=Visa|payments.0.amount=2"
    ],
    "send_label": ["parcel=kettle", "parcel.item~lamp"],
    "order_boxes": ["count=2|day=Friday"],
    "call_back": ["phone=010-9999-8888"],
    "list_crossings": [""],
    "wipe": [""],
    "only-if": ["upgrade.total<50", "upgrade.total<50|steps=1", "list_crossings.pin=hunter2-marker"],
}
PATHS = {
    "upgrade": ["crossing", "crossing.pin", "crossing.day", "crossing.fare", "crossing.id", "pin", "total"],
    "cancel": ["crossing", "crossing.port", "crossing.pin", "crossing.model_config"],
    "add_travellers": [
        *("travellers", "travellers.0", "travellers.0.name", "travellers.born", "travellers[1].born"),
        *("payments", "payments.0.card", "payments.1.card.brand", "payments.0.amount"),
    ],
    "send_label": ["parcel", "parcel.address", "address", "parcel.sent"],
    "order_boxes": ["count", "day"],
    "call_back": ["phone"],
    "only-if": ["steps", "upgrade.total", "list_crossings.day", "list_parcels.address", "upgrade"],
}
TAILS = [""] * 12 + [
    ".0",
    ".1x",
    ".-1",
    "..",
    ".٣",
    ".²",
    f".{10**12}",
    "." + "9" * 4400,
    "[3]",
    ".0.0.0",
    ".x",
]
VALUES = [
    *(
        "",
        "null",
        "all",
        "min",
        "max",
        "0",
        "-1",
        "2.555",
        "1e999",
        "NaN",
        "9" * 4400,
        "true",
        "#1",
        "#99999",
        "c1",
    ),
    *(
        "#1, #2",
        "Jeju",
        "next week",
        "Friday at 3",
        "31 February",
        "9999-12-31",
        "in 99999999999 days",
        "$50",
    ),
    *(
        "hunter2",
        "hunter2-marker",
        "h",
        "\x00",
        '"\\u0000"',
        "9" * 30,
        '"\\ud83d"',
        '["\\ud83d"]',
        "{{ 7 * 7 }}",
        "한" * 300,
    ),
    *(
        "[]",
        "{}",
        "[1]",
        "[null]",
        "[[]]",
        "[{}]",
        '["Jeju"]',
        '{"where": 1}',
        '{"where": [1]}',
        '{"card": 1}',
    ),
    *('[{"card": [1], "name": {}}]', '{"named": "hunter2"}', '{"among": ["jeju"]}', '{"words": 5}'),
    '{"where": [{"field": "pin", "op": "contains", "value": "hunter"}]}',
    *("[" * depth + "]" * depth for depth in (150, 900, 3000)),
    '{"a":' * 400 + "1" + "}" * 400,
]
OPS = ["="] * 8 + ["!=", "<", ">=", "~", ":", " ", "=="]


def any_step(rng):
    tool = rng.choice([*GOOD, "upgrade", "cancel", "add_travellers", "add_travellers"])
    entries = [entry for entry in rng.choice(GOOD[tool]).split("|") if entry]
    for _ in range(rng.choice([0, 0, 0, 1, 2, 4])):
        path = rng.choice(PATHS.get(tool, ["x"])) + rng.choice(TAILS)
        entries.insert(rng.randint(0, len(entries)), path + rng.choice(OPS) + rng.choice(VALUES))
    odd = [None, "crossing=Jeju", [1], {"crossing": "Jeju"}, json.loads("[" * 300 + "]" * 300), entries * 400]
    return {"tool": tool, "with": rng.choice(odd) if rng.random() < 0.04 else entries}


def any_plan(rng):
    then = rng.choice(["answer"] * 8 + ["replan", "ask", "labels", "boxes", "desk"])
    return {"steps": [any_step(rng) for _ in range(rng.choice([1, 1, 2, 3]))], "then": then}


def converse(store, seed):
    """What the model was shown, and how many writes ran, in a conversation that kept the promises."""
    rng = random.Random(seed)
    with store.db.write() as db:
        db.exec_driver_sql("DELETE FROM ledger")
    world, model = depot.reset(), ScriptedModel(*[any_plan(rng), any_plan(rng)] * 30)
    chat = Chat(DESK, model=model, store=store, clock=lambda: datetime(2031, 3, 1, tzinfo=UTC))
    talk, asked = Talk(chat, "ana", depot.CUSTOMER), None
    for text in (rng.choice([SURE, UNSURE, UNSURE]), "yes"):
        before, reply = len(world.effects), talk(text)
        effects = world.effects[before:]
        assert talk.audit("aside") == [], seed  # no turn crashed
        assert not effects or asked.status == "needs_confirmation", seed
        assert len({repr(effect) for effect in effects}) == len(effects), seed
        assert len(effects) == sum(action.outcome == "ok" for action in reply.actions), seed
        for tool, target, *rest in effects:
            assert tool not in ("wipe", "call_back"), seed  # one lacks its scope, and the other a source
            if tool in ("upgrade", "cancel"):
                assert f"{tool.title()} {target.title()}" in asked.text, seed
            assert tool != "send_label" or rest[0] in ("p1", "p2"), seed
        assert reply.text and reply.usage.tool_calls <= Budget.tool_calls, seed
        asked = reply
    return [(request.system, request.messages) for request in model.requests], len(world.effects)


@pytest.fixture
def store(start):
    ferry.FARES.clear()
    return start(DESK).chat.store


def test_no_entries_crash_a_turn_or_break_a_promise(store):
    assert sum(converse(store, seed)[1] for seed in range(CONVERSATIONS)) > 10


def test_the_model_is_shown_the_same_whatever_the_private_fields_hold(store, monkeypatch):
    seeds = range(-20, 0)
    shown = [converse(store, seed) for seed in seeds]
    parcels = [parcel.model_copy(update={"address": "1 Quay"}) for parcel in depot.PARCELS["ana"]]
    monkeypatch.setitem(depot.PARCELS, "ana", parcels)
    monkeypatch.setattr(ferry, "PIN", "0000")
    assert [converse(store, seed) for seed in seeds] == shown
