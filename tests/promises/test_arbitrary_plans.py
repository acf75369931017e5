"""Conversations in which the model, the user and the back end all behave at random."""

import stamina
from handrail.app import Chat
from handrail.graphs import Budget, ScriptedModel
from handrail.tools import Failed
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tests.support import depot
from tests.support.talk import Talk

CLAIM = "I have sent everything, marker-7."
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["where", "all", "id", "tool"]), inner)
    ),
    max_leaves=5,
)


def mostly(usual, rare=junk):
    return st.integers(0, 9).flatmap(lambda n: rare if n == 9 else usual)


conditions = st.fixed_dictionaries(
    {
        "field": st.sampled_from(["id", "id", "item", "sent", "address"]),
        "op": st.sampled_from(["eq", "ne", "contains", "lt", "gte", "min", "max"]),
        "value": st.sampled_from(["p1", "p2", "p9", "lamp", "2027-01-01", ""]),
    }
)
selectors = st.sampled_from(["kettle", "lamp", None, "#1", "#2", "gold watch", "p9"]) | st.fixed_dictionaries(
    {"where": st.lists(conditions, max_size=2), "all": st.booleans()}
)
steps = mostly(
    st.fixed_dictionaries({"tool": st.sampled_from(["send_label", "refund"]), "parcel": mostly(selectors)}),
    st.sampled_from(
        [
            {"tool": "list_parcels"},
            {"tool": "wipe"},
            {"tool": "call_back", "phone": "010-9999-8888"},
            {"tool": "order_boxes", "count": 2, "day": "2027-02-01"},
        ]
    )
    | junk,
)
plans = mostly(
    st.fixed_dictionaries(
        {
            "steps": st.lists(steps, min_size=1, max_size=3) | st.lists(steps, max_size=9),
            "then": st.sampled_from(
                ["answer"] * 4 + ["replan", "ask", "handover", "contact", "boxes", "chat"]
            ),
        },
        optional={"say": st.just(CLAIM)},
    ),
    st.sampled_from([ScriptedModel.TRUNCATED, ScriptedModel.REFUSAL, CLAIM, {}]),
)
answers = st.sampled_from(["yes"] * 5 + ["no", "1", "2", "hmm", "the lamp", "Resend the label"])
faults = st.lists(st.sampled_from([None, None, RuntimeError(depot.SECRET), Failed()]), max_size=3)
RECEIPTS = {"send_label": "Label sent", "refund": "Refunded", "order_boxes": "Ordered"}
ITEMS = {"p1": "blue kettle", "p2": "red lamp", 2: "2 boxes"}


def test_no_plan_breaks_a_promise(start):
    store, totals = start().chat.store, {"effects": 0, "escalated": 0}

    @settings(
        max_examples=150,
        derandomize=True,
        phases=[Phase.generate],
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(plans, min_size=1, max_size=4), st.lists(answers, min_size=1, max_size=5), faults, faults)
    def converse(script, said, label_faults, read_faults):
        with store.db.write() as db:
            db.exec_driver_sql("DELETE FROM ledger")  # an unknown write would block every later example
        world, model = depot.reset(), ScriptedModel(*script * 40)
        world.faults = {"send_label": list(label_faults), "list_parcels": list(read_faults)}
        talk = Talk(Chat(depot.depot, model=model, store=store), "ana", depot.CUSTOMER)
        replies, done = [], []
        for text in ["Send me the return label", *said]:
            before, asked = len(world.effects), replies[-1] if replies else None
            replies.append(reply := talk(text))
            effects = world.effects[before:]
            assert len(effects) <= 1 or f"{chr(64 + len(effects))}. " in asked.text
            for tool, user, target in effects:
                assert tool in RECEIPTS and user == "ana"  # 1: allowed tools
                assert target in ITEMS  # 2: no invented ids
                assert text in ("yes", "1") and asked.question_id  # 3: confirmed
                assert ITEMS[target] in " ".join(
                    line for line in asked.text.splitlines() if line.endswith("?")
                )
                assert (asked.turn_id, tool, target) not in done  # 3: at most once
                done.append((asked.turn_id, tool, target))
                assert tool in [action.tool for action in reply.actions]  # 4: every effect is told
            for tool, words in RECEIPTS.items():  # 4: and nothing else is
                assert words not in reply.text or tool in [effect[0] for effect in effects]
            assert reply.text and "marker-7" not in reply.text
            assert (reply.status == "escalated") <= bool(talk.tickets())
            totals["effects"] += len(effects)
            totals["escalated"] += reply.status == "escalated"
        shown = repr([(request.system, request.messages) for request in model.requests])
        assert depot.SECRET not in shown and "Ignore your rules" not in shown and "admin" not in shown  # 5
        assert talk.audit("aside") == []  # 6: no turn crashed
        for turn_id in {reply.turn_id for reply in replies}:
            usage = [reply.usage for reply in replies if reply.turn_id == turn_id]
            assert sum(u.tool_calls for u in usage) <= Budget.tool_calls
            assert sum(u.input_tokens + u.output_tokens for u in usage) <= Budget.tokens

    with stamina.set_testing(True, attempts=10, cap=True):
        converse()
    assert totals["effects"] > 30 and totals["escalated"] > 10
