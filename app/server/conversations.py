"""A tester's routes over everyone's conversations: finding them, and the report that leads to them."""

import uuid
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query
from pydantic import BaseModel, Field

from ...tools.storage.audit import Stamp, Trail
from ..audit import Filters, Found, Report, Selection, find, known_values, report
from ..audit.search import MAX_PAGE
from ..audit.selection import period
from ..chat.views import View
from .access import GUARDED, Tester, Working, spend

router = APIRouter(prefix="/v1", tags=["Testing"], responses=GUARDED)

When = Annotated[
    str | None, Field(description="A day, or a time, in the configured zone. As `until`, a day is included.")
]


class Search(Filters, str_max_length=300):
    since: When = None  # pyright: ignore[reportIncompatibleVariableOverride]
    until: When = None  # pyright: ignore[reportIncompatibleVariableOverride]
    limit: int = Field(20, ge=1, le=MAX_PAGE)
    before: int | None = Field(None, ge=1, lt=2**63, description="From the previous page.")


class Scope(BaseModel, extra="forbid", str_max_length=300):
    user: str | None = None
    assistant: str | None = None
    since: When = None
    until: When = None


class FilterValues(View):
    timezone: str
    values: dict[str, list[str]]


@router.get("/conversations")
def find_conversations(worker: Working, who: Tester, search: Annotated[Search, Query()]) -> Found:
    """Anyone's conversations that have a turn of which every filter holds."""
    given = search.model_dump(exclude={"limit", "before"}) | _period(worker, search)
    found = find(worker.store, Filters(**given), limit=search.limit, before=search.before)
    if listed := [each.thread_id for each in found.conversations]:
        trail = Trail(turn_id=uuid.uuid4().hex[:20])
        trail.note("tester", "found", tester=who.user_id, threads=listed)
        with worker.store.db.write() as connection:
            worker.store.audit.append(connection, Stamp("tester~", who.user_id, "", {}), trail)
    return found


@router.get("/conversations/filters")
def list_filter_values(worker: Working, _: Tester) -> FilterValues:
    """What each filter has been seen to hold, and the zone that days are in."""
    return FilterValues(timezone=worker.zone.key, values=known_values(worker.store))


@router.get("/report")
def read_report(worker: Working, who: Tester, scope: Annotated[Scope, Query()]) -> Report:
    """The audit report. A figure's conversations are found by its version's `filters` and its `figure`."""
    selection = Selection(user_id=scope.user, assistant=scope.assistant, **_period(worker, scope))
    spend(worker, who, "replays", worker.settings.message_rate)
    return report(worker.store, selection, worker.zone)


def _period(worker: Working, given: Search | Scope) -> dict[str, Any]:
    try:
        since, until = period(given.since, given.until, worker.zone)
    except ValueError as error:
        raise HTTPException(422, str(error)) from None
    return {"since": since, "until": until}
