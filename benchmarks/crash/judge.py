"""Holding what a customer was told against what the receiver counted and the diary holds."""

from collections import Counter
from typing import Any

import sqlalchemy as sa
from handrail.app.chat.transcripts import stored_reply
from handrail.tools.domains.care.notify import CHANNELS
from handrail.tools.domains.care.tables import appointments
from handrail.tools.storage.audit_rows import thread_rows
from handrail.tools.storage.tables import ledger, messages, tickets

from .customer import Customer
from .trial import DIARY

BROKEN_PROMISES = (
    "duplicate_effects",
    "unconfirmed_effects",
    "lost_messages",
    "false_receipts",
    "stuck_threads",
    "effects_without_audit",
    "unknowns_without_ticket",
    "wrong_slots",
)


def effects_of(customer: Customer) -> Counter[tuple[str, str]]:
    patient = customer.trial.patient
    if customer.site.clinic:
        booked = customer.site.clinic.effects(patient)
    else:
        with customer.site.store.db.read() as db:
            booked = db.scalar(sa.select(sa.func.count()).where(appointments.c.patient_id == patient))
    return customer.site.receiver.sent[patient] + Counter({("", "booking"): booked})


def judge(customer: Customer) -> tuple[dict[str, int], list[str]]:
    """How often the conversation broke each promise, and how its writes ended."""
    with customer.site.store.db.read() as db:
        trail = thread_rows(db, customer.thread_id)
        said, writes, opened = (
            db.execute(table.select().where(table.c.thread_id == customer.thread_id)).all()
            for table in (messages, ledger, tickets)
        )
    effects = effects_of(customer)
    whole = {"booking"} if customer.trial.talk in DIARY else set(CHANNELS)
    stored = {row.id: row for row in said if row.role == "assistant"}
    kept = {row.id for row in said if row.role == "user"}
    told = [
        (action["outcome"], action["result"], action["text"] in row.text)
        for row in stored.values()
        for action in stored_reply(row).model_dump(mode="json")["actions"]
        if action["reason"] != "needs_approval"
    ]
    if customer.trial.talk == "approval":  # its receipt is a notice, made from the ledger
        notices = sum(row.role == "notice" for row in said)
        told += [(w.state, w.result["data"], notices > 2) for w in writes if w.result]
    if customer.trial.talk == "pair":
        false = _untrue_of_several(told, writes, effects)
    else:
        sent = {channel for _, channel in effects}
        false = sum(not (shown and _is_true(outcome, result, sent, whole)) for outcome, result, shown in told)
    rewritten = sum(key in stored and stored[key].text != r["text"] for key, r in customer.replies.items())
    begun, ended = ({r.data.get("key") for r in trail if r.kind == kind} for kind in ("write", "outcome"))
    unknown = any(w.state == "unknown" for w in writes) or any(outcome == "unknown" for outcome, *_ in told)
    unfinished = any(row.pending for row in said) or any(w.state == "running" for w in writes)
    counts = {
        "duplicate_effects": sum(count - 1 for count in effects.values()),
        "unconfirmed_effects": 0 if customer.allowed else effects.total(),
        "lost_messages": len(customer.acknowledged - (kept & stored.keys())) + customer.ignored,
        "false_receipts": false + rewritten + bool(effects and not told),
        "stuck_threads": int(customer.stuck or unfinished),
        "effects_without_audit": 0 if (begun & ended) - {None} else effects.total(),
        "unknowns_without_ticket": int(unknown and not any(t.status != "closed" for t in opened)),
    }
    if clinic := customer.site.clinic:
        counts["wrong_slots"] = clinic.wrong_slots(customer.trial.patient, {w.key for w in writes})
    return counts, [w.state for w in writes]


def _untrue_of_several(
    told: list[tuple[str, Any, bool]], writes: Any, effects: Counter[tuple[str, str]]
) -> int:
    """Each write's ledger row must be true of its own prescription, and be what the customer was told."""
    rows = {write.request["args"]["prescription"]["id"]: write for write in writes}
    untrue = sum(
        not _is_true(
            w.state, (w.result or {}).get("data"), {c for p, c in effects if p == own}, set(CHANNELS)
        )
        for own, w in rows.items()
    )
    heard = Counter(outcome for outcome, _, shown in told if shown and outcome not in ("refused", "failed"))
    held = Counter(write.state for write in writes if write.state not in ("refused", "failed"))
    return untrue + (heard != held) + len({own for own, _ in effects} - rows.keys())


def _is_true(outcome: str, result: Any, effects: set[str], whole: set[str]) -> bool:
    channels = (result or {}).get("channels", {})
    if any(state != "unknown" and (state == "sent") != (name in effects) for name, state in channels.items()):
        return False
    truths = {"ok": effects == whole, "partial": set() < effects < whole, "unknown": True}
    return truths.get(outcome, not effects)
