"""Finding conversations: those that have a turn of which every filter holds."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, get_args

import sqlalchemy as sa
from pydantic import AwareDatetime, BaseModel, Field

from ...tools.definition.outcomes import Outcome
from ...tools.storage.audit_rows import BLOCKS, DAMAGED, HAS_TEXT, rows_in
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, threads, tickets, turn_facets, turns
from .figures import figure
from .turn_index import catch_up

MAX_PAGE = 200
SHOWN = ("intent", "outcome", "guard", "source", "tool")
SAID = 200


class Filters(BaseModel, extra="forbid"):
    """What one of a conversation's turns must be like."""

    user: str | None = Field(None, description="The customer's id.")
    thread: str | None = None
    ticket: int | None = Field(None, ge=1, lt=2**31, description="The number of a ticket of the thread.")
    since: AwareDatetime | None = None
    until: AwareDatetime | None = Field(None, description="Not included.")
    assistant: str | None = None
    intent: str | None = None
    outcome: str | None = Field(
        None, description="A reply's status, a call's outcome (that of `tool`), `awaiting` or `urgent`."
    )
    guard: str | None = Field(None, description="A guard that fired.")
    tool: str | None = None
    source: str | None = Field(None, description="What made the plan, such as `model`, `declared` or `tap`.")
    version: str | None = Field(
        None, description="A model, prompt set or tool set, with or without its hash."
    )
    model: str | None = None
    prompts: str | None = None
    tools: str | None = None
    figure: str | None = Field(None, description="One of the report's, such as `guards/ids/refused`.")


class Conversation(BaseModel):
    """A thread, by the latest of its turns that fits."""

    thread_id: str
    turn_id: str
    user_id: str
    assistant: str
    at: datetime
    said: str = Field(description="The start of the message that began the turn.")
    facets: dict[str, list[str]] = Field(description="`call` lists each tool with its outcome, as `book/ok`.")


class Found(BaseModel):
    conversations: list[Conversation] = Field(description="Latest first.")
    before: int | None = Field(description="Gives the next page, if there is one.")


def find(store: Store, filters: Filters, *, limit: int = 20, before: int | None = None) -> Found:
    """The conversations that have a turn of which every filter holds, latest first."""
    if not 1 <= limit <= MAX_PAGE:
        raise ValueError(f"A page holds from 1 to {MAX_PAGE} conversations.")
    catch_up(store)
    with store.db.read() as connection:
        profiles, later = _profiles(connection, filters), turns.alias("later")

        def fits(table: sa.FromClause) -> sa.ColumnElement[bool]:
            user_ref = None if filters.user is None else store.audit.user_ref(filters.user)
            equal = {"user_ref": user_ref, "thread_id": filters.thread}
            conditions = [table.c[name] == value for name, value in equal.items() if value is not None]
            if filters.ticket:
                its = sa.select(tickets.c.thread_id).filter_by(id=filters.ticket)
                conditions.append(table.c.thread_id == its.scalar_subquery())
            if profiles is not None:
                conditions.append(table.c.profile.in_(sa.bindparam(None, profiles, literal_execute=True)))
            conditions += [table.c.ended >= filters.since] if filters.since else []
            conditions += [table.c.began < filters.until] if filters.until else []
            return sa.and_(sa.true(), *conditions)

        # As a scalar subquery, this is asked only of the few rows that are reached before the page is full.
        latest = sa.select(sa.func.max(later.c.id + 0)).where(
            later.c.thread_id == turns.c.thread_id, fits(later)
        )
        query = sa.select(turns).where(fits(turns), turns.c.id == latest.scalar_subquery())
        query = query.where(turns.c.id < before) if before else query
        rows = connection.execute(query.order_by(turns.c.id.desc()).limit(limit + 1)).all()
        shown = _described(connection, rows[:limit])
    return Found(conversations=shown, before=rows[limit - 1].id if len(rows) > limit else None)


def known_values(store: Store) -> dict[str, list[str]]:
    """What each filter has been seen to hold."""
    catch_up(store)
    query = sa.select(*turn_facets.c["name", "value"]).where(turn_facets.c.name != "figure").distinct()
    values = defaultdict(list)
    with store.db.read() as connection:
        for name, value in sorted(connection.execute(query)):
            values[name].append(value)
    return dict(values)


def _profiles(connection: sa.Connection, filters: Filters) -> list[int] | None:
    """Those that have every facet asked for, or None if none is."""
    wanted = filters.model_dump(exclude={"user", "thread", "ticket", "since", "until"}, exclude_none=True)
    facets = list(wanted.items())
    if filters.tool and filters.outcome in get_args(Outcome):
        facets.append(("figure", figure("outcomes", filters.tool, str(filters.outcome))))
    each = [sa.select(turn_facets.c.profile).filter_by(name=name, value=value) for name, value in facets]
    return list(connection.scalars(sa.intersect(*each))) if each else None


def _described(connection: sa.Connection, rows: Sequence[sa.Row[Any]]) -> list[Conversation]:
    facets = defaultdict(lambda: defaultdict(list))
    query = sa.select(turn_facets).where(turn_facets.c.profile.in_({row.profile for row in rows}))
    for name, value, profile in sorted(connection.execute(query)):
        if name in SHOWN:
            facets[profile][name].append(value)
        elif name == "figure" and value.startswith("outcomes/"):
            facets[profile]["call"].append(value.removeprefix("outcomes/"))
    profiles, holder = {row.id: row.profile for row in rows}, audit.alias()
    holding = sa.select(sa.func.min(holder.c.id)).where(holder.c.id >= turns.c.id).scalar_subquery()
    opening = BLOCKS.where(audit.c.id.in_(sa.select(holding).where(turns.c.id.in_(profiles))), HAS_TEXT)
    events = rows_in(connection.execute(opening.order_by(audit.c.id.desc())))
    named = sa.select(*threads.c["id", "user_id"]).where(threads.c.id.in_([row.thread_id for row in rows]))
    owners = {thread.id: thread.user_id for thread in connection.execute(named)}
    return [
        Conversation(
            thread_id=event.thread_id,
            turn_id=event.turn_id,
            user_id=event.private.get("user_id") or owners.get(event.thread_id, ""),
            assistant=event.assistant,
            at=event.at,
            said=(event.private.get("text") or event.private["message"]["content"])[:SAID],
            facets=dict(facets[profiles[event.id]]),
        )
        for event in events
        if event.id in profiles and event.kind != DAMAGED
    ]
