"""An AG-UI 1.0 endpoint. Of what the client sends, only its new messages and its answer are used."""

import asyncio
from collections.abc import AsyncIterable, AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Any, NamedTuple

from ag_ui import core as ag
from fastapi import APIRouter, Depends, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field, ValidationError

from ...graphs import MessageRejected, Reply
from ...graphs.definition.wording import Wording
from ...graphs.runtime.intake import cleaned, unanswered
from ...tools.definition.records import leaves
from ...tools.digest import digest
from ..chat import transcripts
from ..chat.transcripts import Row
from .access import GUARDED, ID_PATTERN, Customer, Id, Working, as_id, chat_named
from .errors import explain
from .turns import Accepted, WantedVersions, is_urgent, unless_urgent, within_limits

MAX_NEW_MESSAGES = 20

router = APIRouter(prefix="/v1/ag-ui", tags=["AG-UI"], responses=GUARDED)


class RunInput(ag.RunAgentInput):
    thread_id: str = Field(pattern=ID_PATTERN)
    run_id: str = Field(pattern=ID_PATTERN)


class _Forwarded(BaseModel):
    versions: WantedVersions = WantedVersions()


class _Said(NamedTuple):
    text: str
    question_id: str | None
    key: str


@dataclass(frozen=True)
class _Work:
    messages: list[Accepted]
    after_emergency: Callable[[], Awaitable[list[Accepted]]] | None = None
    """Accepts the run's other messages, once the guidance has gone out."""

    async def each(self) -> AsyncIterator[Accepted]:
        for message in self.messages:
            yield message
        for message in await self.after_emergency() if self.after_emergency else ():
            yield message


async def _accept(worker: Working, who: Customer, assistant: Id, body: RunInput) -> _Work:
    """A client must answer an open interrupt even if the user typed something else. Both count."""
    chat, thread_id = chat_named(worker, assistant), body.thread_id
    latest: list[ag.UserMessage] = unanswered(body.messages)[-MAX_NEW_MESSAGES - 1 :]
    typed = _bound(latest)
    given = "\n".join(
        text for entry in body.resume or () for text in leaves(entry.payload) if isinstance(text, str)
    )
    answer = _Said(given, None, as_id(body.run_id))  # what a payload holds belongs to this run
    urgent = [each for each in (*reversed(typed), answer) if await is_urgent(chat, each.text)]

    async def accepted(said: Sequence[_Said]) -> list[Accepted]:
        try:
            versions = _Forwarded.model_validate(body.forwarded_props or {}).versions
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None
        # A message that was refused stays in the client's history, and must not stop the next one.
        # Its reply says why it was not taken.
        callers = [
            await within_limits(worker, who, chat, each.text, versions)
            for each in said
            if each is said[-1] or _fits(each.text)
        ]
        return [Accepted(chat, callers[0], thread_id, *each) for each in said]

    async def own_thread() -> Row | None:
        if await worker.store.read(transcripts.find_thread, thread_id) is None:
            return None
        return await worker.store.read(transcripts.own_thread, thread_id, who.user_id, assistant)

    async def wanted(answer_key: str = "") -> list[_Said]:
        """The new messages. A run that has none is being sent again, and gets the same replies."""
        keys = [answer_key, *(each.key for each in typed)]
        stored = await worker.store.read(transcripts.stored_ids, thread_id, keys)
        # Those that were stored after a resume's answer came with it, the first time that this run was sent.
        earlier = list(takewhile(lambda key: key != answer_key, stored))
        new = [each for each in typed if each.key not in earlier]
        if len(new) > MAX_NEW_MESSAGES:
            raise HTTPException(422, f"A run may hold at most {MAX_NEW_MESSAGES} new messages.")
        said = new if body.resume else [each for each in typed if not new or each in (*new, typed[-1])]
        if said and said[-1] is typed[-1] and said[-1] not in urgent and _has_attachment(latest[-1]):
            raise HTTPException(422, "The assistants read text only. Send the message without attachments.")
        return said

    async def ordinary() -> list[_Said]:
        thread = await own_thread()
        if not body.resume:
            if not body.messages or body.messages[-1].role != "user":
                raise HTTPException(
                    422, "The last of messages must be the user's, unless resume answers an interrupt."
                )
            return await wanted()
        if thread is None or len(body.resume) > 1:
            raise HTTPException(
                422, "resume must answer the one interrupt that this thread's last run ended with."
            )
        question_id = as_id(body.resume[0].interrupt_id)
        text = _answer(body.resume[0], chat.services.words(thread.language))
        key = digest(body.run_id, question_id)
        return [_Said(text, question_id, key), *_besides(text, await wanted(key))]

    if not urgent:
        return _Work(await accepted(await ordinary()))
    # An emergency waits for nothing else in the run. It sets any question aside, and says so.
    first = urgent[0]._replace(question_id=None)

    async def emergency() -> list[Accepted]:
        await own_thread()
        return await accepted([first])

    async def others() -> list[Accepted]:
        await own_thread()
        said = [each for each in await wanted() if each.key != first.key]
        said += [answer] if answer in urgent[1:] else []
        said = _besides(first.text, said) if body.resume else said
        return await accepted([each._replace(question_id="") for each in said]) if said else []

    guided = await unless_urgent(emergency(), chat, who, thread_id, first.text, first.key)
    return _Work(guided, others if any(each.key != first.key for each in typed) else None)


def _bound(messages: Sequence[ag.UserMessage]) -> list[_Said]:
    """Only the first can answer a question. One that it leads to was not shown when the rest were typed."""
    said: list[_Said] = []
    for message in messages:
        follows = any(_fits(each.text) for each in said)
        said.append(_Said("\n".join(_texts(message)), "" if follows else None, as_id(message.id)))
    return said


def _besides(answer: str, said: Sequence[_Said]) -> list[_Said]:
    """A client may send an answer as a message too."""
    same = answer.strip().casefold()
    return [each._replace(question_id="") for each in said if each.text.strip().casefold() != same]


def _fits(text: str) -> bool:
    try:
        return bool(cleaned(text))
    except MessageRejected:
        return False


def _has_attachment(message: ag.UserMessage) -> bool:
    return isinstance(parts := message.content, list) and not all(isinstance(p, ag.TextPart) for p in parts)


@router.post("/{assistant}", response_class=EventSourceResponse)
async def run_agent(
    body: RunInput, work: Annotated[_Work, Depends(_accept)]
) -> AsyncIterable[ServerSentEvent]:
    """One run: a step for each node, the checked text, an activity for each card, and the Reply as result.

    A question ends the run with an interrupt. Answer it in `resume` with a string or a boolean.
    """
    events: asyncio.Queue[ag.BaseEvent | None] = asyncio.Queue()
    # The run goes on if the client goes away, so that its later messages are stored and answered too.
    run = work.messages[0].chat.services.in_background(_run(body, work, events.put_nowait))
    run.add_done_callback(lambda _: events.put_nowait(None))
    while event := await events.get():
        yield _sent(event)


async def _run(body: RunInput, work: _Work, emit: Callable[[ag.BaseEvent], None]) -> None:
    emit(_started(body.thread_id, body.run_id))
    replies: list[Reply] = []
    try:
        async for message in work.each():
            node = None
            async with aclosing(message.progress()) as steps:
                async for step in steps:
                    if node:
                        emit(ag.StepFinishedEvent(step_name=node))
                    if not isinstance(step, Reply):
                        emit(ag.StepStartedEvent(step_name=(node := step)))
                        continue
                    for event in _shown(step, digest(body.run_id, step.turn_id, len(replies))):
                        emit(event)
                    replies.append(step)
        result = replies[0] if replies[0].urgent and not replies[-1].question_id else replies[-1]
        emit(_finished(result, body.thread_id, body.run_id))
    except Exception as error:
        problem = explain(error)
        emit(ag.RunErrorEvent(message=problem.message, code=problem.code))


def whole_run(reply: Reply, thread_id: str, run_id: str) -> list[ServerSentEvent]:
    """The events of a run whose reply is ready."""
    shown = _shown(reply, digest(run_id, reply.turn_id, 0))
    return [*map(_sent, (_started(thread_id, run_id), *shown, _finished(reply, thread_id, run_id)))]


def _started(thread_id: str, run_id: str) -> ag.BaseEvent:
    return ag.RunStartedEvent(thread_id=thread_id, run_id=run_id, protocol_version=ag.PROTOCOL_VERSION)


def _shown(reply: Reply, name: str) -> Iterator[ag.BaseEvent]:
    if reply.text:
        yield ag.TextMessageStartEvent(message_id=name, role="assistant")
        yield ag.TextMessageContentEvent(message_id=name, delta=reply.text)
        yield ag.TextMessageEndEvent(message_id=name)
    for number, card in enumerate(reply.cards):
        yield ag.ActivitySnapshotEvent(
            message_id=f"{name}-{number}", activity_type=card["type"], content=card
        )


def _finished(reply: Reply, thread_id: str, run_id: str) -> ag.BaseEvent:
    outcome: Any = ag.RunFinishedSuccessOutcome()
    if reply.question_id:
        confirming = reply.status == "needs_confirmation"
        interrupt = ag.Interrupt(
            id=reply.question_id,
            reason="confirmation" if confirming else "input_required",
            message=reply.text,
            response_schema={"type": ["boolean", "string"] if confirming else "string"},
            metadata={"choices": [choice.label for choice in reply.choices]},
        )
        outcome = ag.RunFinishedInterruptOutcome(interrupts=[interrupt])
    return ag.RunFinishedEvent(
        thread_id=thread_id, run_id=run_id, outcome=outcome, result=reply.model_dump(mode="json")
    )


def _answer(entry: ag.ResumeEntry, words: Wording) -> str:
    given = False if entry.status == "cancelled" else entry.payload
    if isinstance(given, dict) and given.keys() == {"approved"}:
        given = given["approved"]
    if isinstance(given, bool):
        return words.say("questions.yes" if given else "questions.no")
    if isinstance(given, str):
        return given
    raise HTTPException(422, 'resume.0.payload must be a string, a boolean or {"approved": boolean}.')


def _texts(message: ag.UserMessage) -> list[str]:
    parts = message.content
    return (
        [parts] if isinstance(parts, str) else [part.text for part in parts if isinstance(part, ag.TextPart)]
    )


def _sent(event: ag.BaseEvent) -> ServerSentEvent:
    return ServerSentEvent(raw_data=event.model_dump_json(by_alias=True))
