"""Whatever refuses a customer's message, its text is screened here first, and an emergency gets guidance."""

import re
from dataclasses import dataclass
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.responses import JSONResponse
from fastapi.sse import format_sse_event

from ...graphs import MessageRejected, Reply
from ...graphs.runtime.emergency import guidance
from ...graphs.runtime.intake import last_said
from ...tools.definition.records import leaves
from ...tools.digest import digest
from ...tools.faults import log_fault
from ..chat.facade import Chat
from . import agui, errors, threads
from .access import ID_PATTERN, as_id, over_limit, sender_of
from .bodies import SCOPE_KEY, messages_in, unescaped
from .identity import Identity
from .worker import Worker

# For a user past a rate: how many messages are still read in full, and as many recorded.
PAST_THE_LIMIT = "6/minute"
GLANCE = 200
"""Beyond that, the characters that are read at each end of a message."""
_UNCHECKED = Identity(user_id="unchecked", roles=[], scopes=[], expires=0)


@dataclass(frozen=True)
class _Said:
    text: str
    thread_id: str
    key: str | None
    run_id: str = ""


async def respond(request: Request, error: Exception) -> Response:
    route = request.scope.get("endpoint") if request.method == "POST" else None
    if route in (threads.send_message, threads.stream_message, agui.run_agent):
        try:
            if response := await _guided(request, route, error):
                return response
        except HTTPException:  # the sender is no customer
            pass
        except Exception as fault:
            log_fault("screening a refused message", fault)
    return await errors.respond(request, error)


async def _guided(request: Request, route: Any, error: Exception) -> Response | None:
    worker: Worker = request.app.state.worker
    who = await _sender(worker, request)
    body, rest = await request.scope[SCOPE_KEY].salvage()
    said = _in_run(body, rest) if route is agui.run_agent else _in_message(request, body, rest)
    chat = worker.chats.get(request.path_params.get("assistant", "")) or worker.last_chat_of(said.thread_id)
    is_flood = getattr(error, "status_code", None) == 429 or bool(
        over_limit(worker, who, "refusals", worker.settings.message_rate)
    )
    if not (reply := await _guidance(worker, who, chat, said, is_flood=is_flood)):
        return None
    if route is threads.send_message:
        return JSONResponse(reply.model_dump(mode="json"))
    if route is threads.stream_message:
        frames = [format_sse_event(event="reply", data_str=reply.model_dump_json())]
    else:
        events = agui.whole_run(reply, said.thread_id or reply.thread_id, said.run_id or reply.turn_id)
        frames = [format_sse_event(data_str=event.raw_data) for event in events]
    return Response(b"".join(frames), media_type="text/event-stream")


async def _sender(worker: Worker, request: Request) -> Identity:
    """While no token can be checked, guidance goes to anyone, and nothing of it is stored."""
    try:
        return await sender_of(worker, request)
    except HTTPException as refusal:
        if refusal.status_code != 503:
            raise
        return _UNCHECKED


async def _guidance(
    worker: Worker, who: Identity, chat: Chat, said: _Said, *, is_flood: bool
) -> Reply | None:
    """However many a flood holds, each costs a glance with no embedding, and nothing is stored."""
    services, text = chat.services, said.text
    at_a_glance = is_flood and bool(over_limit(worker, who, "screenings", PAST_THE_LIMIT))
    if at_a_glance and len(text) > 2 * GLANCE:
        text = f"{text[:GLANCE]}\n{text[-GLANCE:]}"
    try:
        message = await services.intake({"content": text, "id": said.key and as_id(said.key)})
    except MessageRejected:
        return None
    danger, _ = await (
        services.classifiers.verdict(chat.assistant, message.content, at_a_glance=True)
        if at_a_glance
        else services.verdict(message.content)
    )
    if not danger:
        return None
    record = who is not _UNCHECKED and not (
        is_flood and over_limit(worker, who, "emergencies", PAST_THE_LIMIT)
    )
    is_sound = re.fullmatch(ID_PATTERN, said.thread_id)
    thread_id = (
        said.thread_id if is_sound else digest(who.user_id, chat.assistant.name, ascii(said.thread_id))
    )
    return await guidance(services, message, who.caller(), thread_id, danger, record=record)


def _in_message(request: Request, body: Any, rest: str) -> _Said:
    """If the text is not where it belongs, it may be anywhere."""
    text = _words(body.get("text") if isinstance(body, dict) else None) or _words(body)
    if rest:
        text = _words([text, unescaped(rest)])
    return _Said(text, request.path_params["thread_id"], request.headers.get("idempotency-key"))


def _in_run(body: Any, rest: str) -> _Said:
    """The customer's latest messages, whatever follows them, and their answer. Older ones are left alone."""
    run = body if isinstance(body, dict) else {}
    messages = (last := messages_in(rest)) or run.get("messages") or []
    messages = messages if isinstance(messages, list) else [messages]
    typed = [each if isinstance(each, dict) else {"content": each} for each in last_said(messages)]
    texts = [_text(each.get("content")) for each in typed]
    resume = run.get("resume")
    texts += [
        _words(entry.get("payload") if isinstance(entry, dict) else entry)
        for entry in (resume if isinstance(resume, list) else [resume])
    ]
    run_id = _name(run.get("runId", run.get("run_id")))
    return _Said(
        _words([*texts, "" if last else unescaped(rest)]),
        _name(run.get("threadId", run.get("thread_id"))),
        (_name(typed[-1].get("id")) if typed and not resume else "") or run_id,
        run_id,
    )


def _text(content: Any) -> str:
    parts = content if isinstance(content, list) else [content]
    return _words([part.get("text") if isinstance(part, dict) else part for part in parts])


def _words(value: Any) -> str:
    return "\n".join(leaf for leaf in leaves(value) if isinstance(leaf, str) and leaf)


def _name(value: Any) -> str:
    """An id of the client's, if it can be sent back."""
    return value if isinstance(value, str) and len(value) <= 1000 and value.isprintable() else ""
