"""How a turn went, for testers: its path, plans, guards and budget, read from the audit trail."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, HTTPException
from pydantic import Field

from ...graphs.budget import Usage
from ...tools.storage.audit_rows import standing, thread_rows
from ...tools.storage.tables import audit
from ..chat.views import View
from ..replay.describe import reason
from ..replay.tape import Taped
from .access import GUARDED, Id, OwnThread, Tester, Working

router = APIRouter(prefix="/v1/threads", tags=["Testing"], responses=GUARDED)


class Plan(View):
    source: str = Field(description="What the plan's event names, such as `tap`, or the model's name.")
    plan: dict[str, Any] | None


class Event(View):
    kind: str
    name: str
    verdict: str
    data: dict[str, Any]
    reason: str = Field(description="Why a guard fired, or a call or a reply did not succeed.")


class Trace(View):
    turn_id: str
    path: list[str] = Field(description="The nodes in the order they ran.")
    plans: list[Plan]
    spent: Usage
    rounds: int
    budget: dict[str, float]
    events: list[Event]


@router.get("/{thread_id}/turns/{turn_id}")
async def read_trace(worker: Working, _: Tester, thread: OwnThread, turn_id: Id) -> Trace:
    """One of your own turns, across all of its replies so far."""
    own = audit.c.user_ref == worker.store.audit.user_ref(thread.user_id)
    rows = standing(await worker.store.read(thread_rows, thread.id, audit.c.turn_id == turn_id, own))
    if not rows:
        raise HTTPException(404, "This thread has no such turn.")
    replies = [row for row in rows if row.kind == "reply"]
    last = replies[-1].data if replies else {}
    path = last.get("path", [])
    if replies and replies[-1].verdict in ("needs_input", "needs_confirmation") and path[-1:] == ["execute"]:
        path = [*path, "ask_user"]  # a question is recorded just before the graph pauses on it
    return Trace(
        turn_id=turn_id,
        path=path,
        plans=[
            Plan(source=row.verdict, plan=row.private)
            if row.kind == "plan"
            else Plan(source=row.name, plan=(row.private or {}).get("data"))
            for row in rows
            if row.kind in ("plan", "model")
        ],
        spent=sum((Usage(**row.data["usage"]) for row in replies), Usage()),
        rounds=last.get("rounds", 0),
        budget=asdict(worker.chats[thread.assistant].services.edition({}, None).budget),
        events=[Event(**row._asdict(), reason=reason(Taped.model_validate(row))) for row in rows],
    )
