"""Running one turn for a request, whichever protocol it came by."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ...graphs import Caller, MessageRejected, Reply
from ...graphs.runtime.emergency import guidance_first
from ..chat.facade import Chat
from .access import spend
from .identity import Identity
from .worker import Worker


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class WantedVersions(Body):
    """Each is one of those that GET /v1/assistants lists. Leave it out for the user's usual one."""

    model: str | None = Field(default=None, max_length=200)
    prompts: str | None = Field(default=None, max_length=200)
    tools: str | None = Field(default=None, max_length=200)


@dataclass(frozen=True)
class Accepted:
    """A message that has passed every check that can be answered with an HTTP status."""

    chat: Chat
    caller: Caller
    thread_id: str
    text: str
    question_id: str | None
    message_id: str | None
    language: str | None = None
    guidance: Reply | None = None
    """The reply, if this is an emergency that could not get past those checks."""

    async def reply(self, on_progress: Callable[[str], None] | None = None) -> Reply:
        return self.guidance or await self.chat.asend(
            self.text,
            self.caller,
            thread_id=self.thread_id,
            question_id=self.question_id,
            message_id=self.message_id,
            on_progress=on_progress,
        )

    async def progress(self) -> AsyncGenerator[str | Reply]:
        """Each node's name as it starts, then the checked reply."""
        nodes: asyncio.Queue[str | None] = asyncio.Queue()
        turn = asyncio.create_task(self.reply(nodes.put_nowait))
        turn.add_done_callback(lambda _: nodes.put_nowait(None))
        try:
            while node := await nodes.get():
                yield node
            yield await turn
        finally:
            turn.cancel()  # only the waiting: Chat finishes and records the turn


async def within_limits(
    worker: Worker, who: Identity, chat: Chat, text: str, versions: WantedVersions
) -> Caller:
    """Refuse at once a message that is too frequent, too long or for a version that is not on offer."""
    spend(worker, who, "messages", worker.settings.message_rate)
    await chat.services.intake(text)
    caller = who.caller(**versions.model_dump(exclude_none=True))
    chat.services.versions.choose(caller)
    return caller


async def is_urgent(chat: Chat, text: str) -> bool:
    try:
        return bool(await chat.services.screen((await chat.services.intake(text)).content))
    except MessageRejected:
        return False


async def unless_urgent(
    checks: Coroutine[Any, Any, list[Accepted]],
    chat: Chat,
    who: Identity,
    thread_id: str,
    text: str,
    key: str | None,
) -> list[Accepted]:
    """What `checks` accept. Whatever stops or stalls them, an emergency gets its guidance."""
    if not await is_urgent(chat, text):
        return await checks
    message = await chat.services.intake({"content": text, "id": key})
    made = await guidance_first(chat.services, message, who.caller(), thread_id, checks)
    return (
        [Accepted(chat, Caller(), thread_id, text, None, key, guidance=made)]
        if isinstance(made, Reply)
        else made
    )
