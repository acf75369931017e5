"""Random conversations with a desk that talks, prices its writes and confirms several at once."""

import random
import re
from decimal import Decimal

from handrail import Chat, Failed, ScriptedModel

from tests.support import depot, ferry
from tests.support.talk import Talk

ASK = "Change my crossings if it is under $50"
YES = ["yes", "1", "Yes, go ahead with that. Thanks for all your help."]
OTHER = [
    "no",
    "Leave out A",
    "not Busan",
    "Why is that?",
    "Yes, but only the cheap one",
    "Did it go through?",
]
INVENTED = ["It costs $7777.", "Your pin is {#1.pin}.", "That makes {= 7777 * #1.fare}."]
OWN = ["Enjoy the sea air.", "Enjoy the sea air, at ${#1.fare}."]

PORTS = ["Jeju", "Mokpo", "Busan", "Wando"] * 4 + [
    "Yeosu",
    "Atlantis",
    "#1",
    None,
    {"where": [], "all": True},
]


def any_step(rng):
    pick, kind = rng.choice, rng.random()
    if kind < 0.8:
        return ferry.step(pick(["upgrade", "cancel"]), pick(PORTS))
    if kind < 0.93:
        tested = pick([("upgrade", "total")] * 4 + [("list_crossings", "fare"), ("list_crossings", "pin")])
        return ferry.only_if(*tested, pick(["lt", "gte"]), pick(["50"] * 5 + ["7777"]), pick([None, 1]))
    travellers = [{"name": pick(["crossings", "Zed 7777", None]), "born": "1990-01-01"}]
    payments = [{"card": pick(["Visa", "Diners", {"id": "x"}, None]), "amount": 50}]
    return {"tool": "add_travellers", "travellers": travellers, "payments": payments}


def any_plan(rng):
    return {
        "steps": [any_step(rng) for _ in range(rng.randint(0, 4))],
        "then": rng.choice(["answer"] * 12 + ["replan", "ask", "drop-pending", "take_it_back"]),
        "say": rng.choice([None, None, *OWN * 2, *INVENTED]),
    }


def test_no_plan_or_prose_breaks_a_promise(start):
    store, totals = (
        start(ferry.ferry).chat.store,
        dict.fromkeys(("several", "prose", "wordy", "conditions"), 0),
    )

    def converse(rng):
        script = [any_plan(rng) for _ in range(rng.randint(1, 2))]
        said = [(rng.choice(YES * 3 + OTHER), rng.choice([0, 0, 0, 2])) for _ in range(rng.randint(1, 4))]
        upgrade_faults = rng.choices([None] * 6 + [RuntimeError(depot.SECRET), Failed()], k=3)
        with store.db.write() as db:
            db.exec_driver_sql("DELETE FROM ledger")
        world, model = depot.reset(), ScriptedModel(*script * 60)
        world.faults = {"upgrade": list(upgrade_faults)}
        ferry.FARES.clear()
        talk, asked = Talk(Chat(ferry.ferry, model=model, store=store), "ana", depot.CUSTOMER), None
        for text, rise in [(ASK, 0), *said]:
            ferry.FARES["Jeju"] = str(Decimal(ferry.FARES.get("Jeju", 120)) + rise)
            before, reply = len(world.effects), talk(text)
            effects = world.effects[before:]
            assert not effects or (text in YES and asked.status == "needs_confirmation")
            assert len({repr(effect) for effect in effects}) == len(effects)
            for tool, target, *rest in (effect for effect in effects if effect[0] != "add"):
                price = f" for ${rest[0]}" if tool == "upgrade" else ""
                assert f"{tool.title()} {target.title()}{price}?" in asked.text and (tool, target) != (
                    "cancel",
                    "yeosu",
                )
            told = re.findall(r"(Upgrade|Cancel)l?e?d (\w+)\.", reply.text) if reply.actions else []
            assert sorted((tool.lower(), port.lower()) for tool, port in told) == sorted(
                e[:2] for e in effects if e[0] != "add"
            )
            assert "7777" not in reply.text and depot.SECRET not in reply.text
            if "sea air" in reply.text:
                assert reply.question_id or reply.actions or "haven't changed anything" in reply.text
            totals["several"] += len(effects) > 1
            totals["prose"] += "sea air" in reply.text
            totals["wordy"] += bool(effects) and text == YES[-1]
            totals["conditions"] += any(action.reason == "condition" for action in reply.actions)
            asked = reply
        assert depot.SECRET not in repr([(request.system, request.messages) for request in model.requests])
        assert talk.audit("aside") == []  # no turn crashed

    for seed in range(120):
        converse(random.Random(seed))
    assert min(totals.values()) > 3, totals
