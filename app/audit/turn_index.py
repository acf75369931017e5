"""Keeping the index of turns in step with the audit trail, from which all of it can be worked out again.

A turn's facets are what it can be found by. Turns with the same facets share a profile, and there are few
profiles, so any mix of filters comes down to one pass over narrow rows.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import sqlalchemy as sa

from ...graphs.definition.edition import version_names
from ...tools.digest import digest
from ...tools.storage.audit_rows import AXES, BARE_BLOCKS, AuditRow, rows_in, standing
from ...tools.storage.database import insert
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, turn_facets, turns, turns_head
from .figures import Gist, figure, topics

BATCH = 5_000
"""Audit rows, at the least, that one step takes in."""
OUTSIDE = "outside"
"""The source of a reply from outside the graph."""

Facets = frozenset[tuple[str, str]]

_OPENING = ("message", "aside", "emergency")


def behind(store: Store) -> int:
    """How many audit rows the index has not yet taken in."""
    with store.db.read() as connection:
        newest = connection.scalar(sa.select(sa.func.max(audit.c.id))) or 0
        return newest - (connection.scalar(sa.select(turns_head.c.last_id)) or 0)


def catch_up(store: Store) -> None:
    """Take in all that has been audited so far."""
    for _ in range(0, behind(store), BATCH):
        advance(store)


def advance(store: Store) -> None:
    """Index afresh each thread that has a row in the next batch. Turns wait only while that is stored."""
    with store.db.read() as connection:
        start = connection.execute(sa.select(turns_head.c.last_id)).scalar_one()
        batch = sa.select(audit.c.id, audit.c.thread_id).where(audit.c.id > start).order_by(audit.c.id)
        if not (blocks := connection.execute(batch.limit(BATCH)).all()):
            return
        news = blocks[: bisect_left(blocks, start + BATCH, key=lambda block: block.id) + 1]
        names = {block.thread_id for block in news}
        whole = BARE_BLOCKS.where(audit.c.thread_id.in_(names)).order_by(audit.c.thread_id, audit.c.id)
        events = list(rows_in(connection.execute(whole)))
    known = cache(lambda gist: {pair for pair in _facets(gist) if pair[1]})
    rows, profiles = [], dict[Facets, int]()
    for _, thread in groupby(events, lambda event: event.thread_id):
        for turn in _turns(standing(list(thread))):
            facets, first = frozenset().union(*(known(Gist.of(event)) for event in turn)), turn[0]
            profiles[facets] = profile = profiles.get(facets) or int(digest(sorted(facets), length=15), 16)
            own = {"id": first.id, "thread_id": first.thread_id, "user_ref": first.user_ref}
            rows.append({**own, "profile": profile, "began": first.at, "ended": turn[-1].at})
    described = [{"name": n, "value": v, "profile": p} for facets, p in profiles.items() for n, v in facets]
    with store.db.write() as connection:
        moved = turns_head.update().where(turns_head.c.last_id == start).values(last_id=news[-1].id)
        if not connection.execute(moved).rowcount:  # another worker got there first
            return
        connection.execute(turns.delete().where(turns.c.thread_id.in_(names)))
        if rows:
            connection.execute(insert(connection, turn_facets).on_conflict_do_nothing(), described)
            connection.execute(turns.insert(), rows)


def _turns(events: Sequence[AuditRow]) -> list[list[AuditRow]]:
    """One thread's turns. An erased one has no message left to begin with, and an operator's act has none."""
    found: dict[str, list[AuditRow]] = {}
    asked: dict[str, list[AuditRow]] = {}
    for event in events:
        if event.turn_id in found or (event.kind in _OPENING and not event.erased):
            found.setdefault(event.turn_id, []).append(event)
            if event.kind == "write":
                asked[event.name] = found[event.turn_id]
        elif (tool := event.data.get("tool") if event.kind == "guard" else event.name) in asked:
            asked[tool].append(event)  # an approved write runs later, and counts with the turn that asked
    return list(found.values())


def _facets(event: Gist) -> Iterator[tuple[str, str]]:
    kind, name, verdict = event.kind, event.name, event.verdict
    yield "assistant", event.assistant
    labels = {axis: getattr(event, axis) for axis in AXES}
    for axis, version in (*labels.items(), *version_names(labels).items()):
        yield from ((axis, version), ("version", version))
    for topic, *pair in topics(event):
        yield from (("figure", figure(topic)), ("figure", figure(topic, *pair)))
        if topic == "plans":
            yield "source", pair[0]
    if kind in ("route", "reply", "plan"):
        yield "intent", name
    if kind in ("outcome", "reply"):
        yield "outcome", verdict
    if kind in ("outcome", "write"):
        yield "tool", name
    if kind == "guard":
        yield from (("tool", event.about), ("guard", name * (verdict != "pass")))
    if kind in ("aside", "emergency"):
        yield "source", OUTSIDE
    if kind == "ticket" or (kind, name) == ("aside", "fault"):
        yield "outcome", "escalated"
    if verdict == "urgent" or (kind, verdict) == ("write", "awaiting"):
        yield "outcome", verdict
