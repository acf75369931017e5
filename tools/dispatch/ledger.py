"""The ledger: one row for each confirmed write, committed before the write starts."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from ..definition.outcomes import Result
from ..definition.signature import Context
from ..storage.audit_rows import thread_rows
from ..storage.database import insert_new
from ..storage.tables import audit, ledger

UNSETTLED = ("awaiting", "running", "unknown")
SETTLED = "settled"
"""The reason of a result that staff have found out."""

_BY_KEY = sa.select(ledger).where(ledger.c.key == sa.bindparam("wanted"))
_ATTEMPTS = (
    sa.select(*ledger.c["key", "state", "thread_id", "request", "result"])
    .where(
        ledger.c.fingerprint.in_(sa.bindparam("same", expanding=True)), ledger.c.key != sa.bindparam("own")
    )
    .order_by(ledger.c.at)
)
_OWN = (
    sa.select(ledger)
    .where(ledger.c.thread_id == sa.bindparam("thread"), ledger.c.user_id == sa.bindparam("user"))
    .order_by(ledger.c.at)
)
_FINISH = ledger.update().where(ledger.c.key == sa.bindparam("wanted"), ledger.c.state == sa.bindparam("was"))


def find(connection: sa.Connection, key: str, *, lock: bool = False) -> sa.Row[Any] | None:
    return connection.execute(_BY_KEY.with_for_update() if lock else _BY_KEY, {"wanted": key}).first()


def attempts(connection: sa.Connection, fingerprints: Sequence[str], own_key: str) -> list[Any]:
    """The other attempts at the same write, oldest first."""
    return list(connection.execute(_ATTEMPTS, {"same": list(fingerprints), "own": own_key}))


def claim(
    connection: sa.Connection, ctx: Context, tool: str, fingerprint: str, request: dict[str, Any], state: str
) -> sa.Row[Any] | None:
    """Take `ctx.key`. If it was taken before, return that row instead."""
    row = {
        "key": ctx.key,
        "thread_id": ctx.thread_id,
        "turn_id": ctx.turn_id,
        "user_id": ctx.user_id,
        "tool": tool,
        "fingerprint": fingerprint,
        "state": state,
        "request": request,
        "at": datetime.now(UTC),
    }
    return None if insert_new(connection, ledger, row) else find(connection, ctx.key)


def move(connection: sa.Connection, key: str, was: str, to: Result | str) -> bool:
    """Change a row that is in state `was`. False means that someone else changed it first."""
    change = {"state": to} if isinstance(to, str) else {"state": to.outcome, "result": to.model_dump()}
    return connection.execute(_FINISH, {"wanted": key, "was": was, **change}).rowcount == 1


def unsettled(connection: sa.Connection, thread_id: str) -> list[sa.Row[Any]]:
    query = sa.select(ledger).where(ledger.c.thread_id == thread_id, ledger.c.state.in_(UNSETTLED))
    return list(connection.execute(query.order_by(ledger.c.at)))


def unreported(connection: sa.Connection, thread_id: str, user_id: str) -> list[sa.Row[Any]]:
    """The user's writes in the thread that no reply has followed."""
    writes = connection.execute(_OWN, {"thread": thread_id, "user": user_id}).all()
    said = thread_rows(connection, thread_id, audit.c.at > writes[0].at) if writes else []
    replies = [row.at for row in said if row.kind in ("reply", "aside")]
    return [write for write in writes if not any(at > write.at for at in replies)]


def latest(
    connection: sa.Connection, user_id: str, thread_id: str, tools: Collection[str]
) -> list[sa.Row[Any]]:
    """The writes of the user's last turn that had any, in this thread if possible, and any that wait."""
    own = sa.select(ledger).where(ledger.c.user_id == user_id, ledger.c.tool.in_(tools))
    order = ((ledger.c.thread_id == thread_id).desc(), ledger.c.at.desc())
    if (last := connection.execute(own.order_by(*order).limit(1)).first()) is None:
        return []
    wanted = sa.or_(ledger.c.turn_id == last.turn_id, ledger.c.state == "awaiting")
    return list(connection.execute(own.where(wanted).order_by(ledger.c.at)))
