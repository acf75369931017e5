"""A tester's routes: replay any thread by its id, fork it into a sandbox, and export it as a scenario."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Depends, HTTPException, Path
from pydantic import Field

from ...graphs.definition.edition import NO_MODEL
from ...tools.digest import digest
from ...tools.storage.audit import Stamp, Trail
from ...tools.storage.tables import audit, forks
from ..chat.facade import Chat
from ..chat.views import View
from ..evaluation import preview_export
from ..evaluation.export import Export
from ..replay import Fork, NoSuchThread, Replay, ReplayError, fork, replay
from ..replay.faults import targets
from ..replay.kept_forks import Changes, find_fork
from ..replay.sandbox import PREFIX
from .access import GUARDED, Id, Tester, Working, spend
from .turns import Body

# The routes are not async, so that FastAPI keeps their seconds of work off the event loop.
router = APIRouter(prefix="/v1", tags=["Testing"], responses=GUARDED)


class Options(View):
    """What a fork of this thread may choose."""

    versions: dict[str, list[str]]
    fault_targets: list[str]
    forks: list[Fork]
    timezone: str


class ExportRequest(Body):
    replace: list[Annotated[str, Field(max_length=200)]] = Field(
        [], max_length=100, description="Further personal text to replace."
    )
    keep: list[Annotated[str, Field(max_length=200)]] = Field(
        [], max_length=100, description="Words to leave as they are."
    )


class ScenarioFile(Export):
    filename: str


ForkId = Annotated[str, Path(pattern=f"^{PREFIX}[0-9a-f]{{12}}$")]


async def _chat_of(worker: Working, who: Tester, thread_id: Id) -> Chat:
    query = sa.select(audit.c.assistant).where(audit.c.thread_id == thread_id).limit(1)
    chat = worker.chats.get(await worker.store.read(sa.Connection.scalar, query) or "")
    if chat is None:
        raise HTTPException(404, "There is no such thread, or its assistant is not served here.")
    await worker.store.record(*_access(who.user_id, thread_id, chat.assistant.name))
    return chat


def _access(tester: str, thread_id: str, assistant: str) -> tuple[Stamp, Trail]:
    """A tester may read anyone's thread, so that is audited: once an hour, and apart from the thread."""
    trail = Trail(turn_id=digest(tester, f"{datetime.now(UTC):%F %H}", length=20))
    trail.note("tester", "read", tester=tester, thread=thread_id)
    return Stamp(f"tester~{thread_id}", tester, assistant, {}), trail


ItsChat = Annotated[Chat, Depends(_chat_of)]


@router.get("/replays/{thread_id}")
def replay_thread(worker: Working, who: Tester, chat: ItsChat, thread_id: Id) -> Replay:
    """Every checkpoint, and whether the current code does the same on the recorded answers."""
    spend(worker, who, "replays", worker.settings.message_rate)
    with _explained(409):
        return replay(thread_id, chat.assistant, store=worker.store)


@router.get("/replays/{thread_id}/forks")
def list_forks(worker: Working, chat: ItsChat, thread_id: Id) -> Options:
    """The thread's forks, oldest first, and what a new one may choose."""
    assistant = chat.assistant
    query = sa.select(forks.c.body).where(forks.c.thread_id == thread_id).order_by(forks.c.at)
    with worker.store.db.read() as connection:
        kept = list(connection.scalars(query))
    versions = {
        "model": [*chat.services.gateways, NO_MODEL],
        "prompts": list(assistant.prompt_sets),
        "tools": list(assistant.registry),
    }
    return Options(versions=versions, fault_targets=targets(assistant), forks=kept, timezone=worker.zone.key)


@router.post("/replays/{thread_id}/forks", status_code=201)
def fork_thread(worker: Working, who: Tester, chat: ItsChat, thread_id: Id, changes: Changes) -> Fork:
    """Run the thread differently in a sandbox. No write runs; a model is called only if one is named."""
    gateway = chat.services.gateways.get(changes.model or "")
    if gateway is None and changes.model not in (None, NO_MODEL):
        raise HTTPException(422, "That model is not configured here.")
    spend(worker, who, "replays", worker.settings.message_rate)
    with _explained(422):
        model, rest = gateway.model if gateway else changes.model, changes.model_dump(exclude={"model"})
        made = fork(thread_id, chat.assistant, store=worker.store, model=model, scopes=who.scopes, **rest)
    if read := sorted({call.name for call in made.calls if call.source == "live" and call.kind != "model"}):
        trail = Trail(turn_id=made.id)
        trail.note("tester", "read_live", tester=who.user_id, thread=thread_id, tools=read)
        with worker.store.db.write() as connection:
            worker.store.audit.append(connection, _access(who.user_id, thread_id, made.assistant)[0], trail)
    return made


@router.get("/forks/{fork_id}")
def read_fork(worker: Working, who: Tester, fork_id: ForkId) -> Fork:
    """A fork as it was kept."""
    with _explained(404), worker.store.db.read() as connection:
        kept = find_fork(connection, fork_id)
    with worker.store.db.write() as connection:
        worker.store.audit.append(connection, *_access(who.user_id, kept.thread_id, kept.assistant))
    return kept


@router.post("/replays/{thread_id}/scenario")
def export_thread(
    worker: Working, who: Tester, chat: ItsChat, thread_id: Id, wanted: ExportRequest
) -> ScenarioFile:
    """The thread as a scenario with stand-ins for what is personal, and how a run of it went."""
    return _exported(worker, who, chat, thread_id, wanted)


@router.post("/forks/{fork_id}/scenario")
def export_fork(worker: Working, who: Tester, fork_id: ForkId, wanted: ExportRequest) -> ScenarioFile:
    """The same for a fork: its thread up to where they part, and then its own messages."""
    if (chat := worker.chats.get(read_fork(worker, who, fork_id).assistant)) is None:
        raise HTTPException(404, "That fork's assistant is not served here.")
    return _exported(worker, who, chat, fork_id, wanted)


def _exported(worker: Working, who: Tester, chat: Chat, name: str, wanted: ExportRequest) -> ScenarioFile:
    spend(worker, who, "replays", worker.settings.message_rate)
    with _explained(409):
        made = preview_export(name, chat.assistant, store=worker.store, **wanted.model_dump())
    return ScenarioFile(filename=f"{made.assistant}-incident.scenario.yaml", **dict(made))


@contextmanager
def _explained(status: int) -> Iterator[None]:
    try:
        yield
    except NoSuchThread:
        raise HTTPException(404, "There is no such thread.") from None
    except ReplayError as error:
        raise HTTPException(status, str(error)) from None
