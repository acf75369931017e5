"""Emergency guidance waits for nothing: no database, lock, queue or limit can hold it back."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

from ...tools.digest import digest
from ...tools.faults import log_fault
from ...tools.storage.audit import Trail
from ..reply import Reply
from ..replying.render import render
from ..state import Caller, Handover, Incoming, Task, Turn
from .alarms import Alarm
from .entry import UnknownPlace
from .services import Services

T = TypeVar("T")

PATIENCE = 2
"""Seconds that the ordinary way gets. It is the better one, since its reply can name the ticket."""
COLD_PATIENCE = 10


async def guidance_first(
    services: Services, message: Incoming, caller: Caller, thread_id: str, ordinary: Coroutine[Any, Any, T]
) -> T | Reply:
    """What the ordinary way returns; or, if this is an emergency and that way fails or is slow, guidance."""
    if not (danger := await services.screen(message.content)):
        return await ordinary
    work = services.in_background(ordinary)
    await asyncio.wait([work], timeout=PATIENCE if services.started else COLD_PATIENCE)
    if message.id in services.tapped or (work.done() and not work.exception()):
        return await work
    if work.done() and (error := work.exception()):
        log_fault(f"an emergency in thread {thread_id}", error)
    return await guidance(services, message, caller, thread_id, danger)


async def guidance_or_raise(
    services: Services, error: Exception, said: Iterable[Any], context: Any, thread_id: str
) -> Reply:
    """For a call too faulty to be served. An emergency in it gets its guidance all the same."""
    if not (found := await emergency_in(services, said)):
        raise error
    message, danger = found
    if isinstance(error, UnknownPlace):
        log_fault(f"an emergency in thread {thread_id}", error)
        return await guidance(services, message, error.caller, thread_id, danger)
    log_fault("an emergency that could not be recorded", error)
    caller = context if isinstance(context, Caller) else Caller()
    return await guidance(services, message, caller, thread_id, danger, record=False)


async def emergency_in(services: Services, said: Iterable[Any]) -> tuple[Incoming, str] | None:
    """The first of these messages that describes an emergency, and its kind."""
    for raw in said:
        try:
            message = await services.intake(raw)
        except ValueError:
            continue
        if danger := await services.screen(message.content):
            return message, danger
    return None


async def guidance(
    services: Services, message: Incoming, caller: Caller, thread_id: str, danger: str, *, record: bool = True
) -> Reply:
    """The reply to an emergency, from outside the graph. Its record and ticket follow."""
    trail = Trail(turn_id=digest("emergency", caller.user_id, thread_id, message.id, length=20))
    turn = Turn(trail=trail, tasks=[Task()], handover=Handover.urgent(danger))
    edition = services.edition({}, services.language_of(message.content), caller.place)
    reply = render(turn, edition, thread_id)
    if not record:  # so it promises no ticket
        return reply.model_copy(update={"text": edition.words.say(f"urgent.{danger}")})
    await services.alarms.keep(Alarm(user_id=caller.user_id, message=message, reply=reply))
    return reply
