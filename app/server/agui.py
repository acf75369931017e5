"""An AG-UI 1.0 endpoint. Of what the client sends, only its newest message or its answer is used."""

from collections.abc import AsyncIterable, Iterator
from contextlib import aclosing
from itertools import takewhile
from typing import Annotated, Any

from ag_ui import core as ag
from fastapi import APIRouter, Depends, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field, ValidationError

from ...graphs import Reply
from ...graphs.definition.wording import Wording
from ...tools.definition.records import leaves
from ...tools.digest import digest
from ..chat import transcripts
from ..chat.transcripts import Row
from .access import GUARDED, ID_PATTERN, Id, Sender, Working, as_id, chat_named
from .errors import explain
from .turns import Accepted, WantedVersions, is_urgent, only_guidance, unless_urgent, within_limits

router = APIRouter(prefix="/v1/ag-ui", tags=["AG-UI"], responses=GUARDED)


class RunInput(ag.RunAgentInput):
    thread_id: str = Field(pattern=ID_PATTERN)
    run_id: str = Field(pattern=ID_PATTERN)


class _Forwarded(BaseModel):
    versions: WantedVersions = WantedVersions()


async def _accept(worker: Working, sender: Sender, assistant: Id, body: RunInput) -> list[Accepted]:
    """A client must answer an open interrupt even if the user typed something else. Both count."""
    (who, refusal), chat, thread_id = sender, chat_named(worker, assistant), body.thread_id
    trailing = list(takewhile(lambda message: message.role == "user", reversed(body.messages[-10:])))
    # Each text with the id of its message, newest first. What a payload holds belongs to this run.
    typed = [("\n".join(_texts(m)), as_id(m.id)) for m in trailing if isinstance(m, ag.UserMessage)]
    given = "\n".join(
        text for entry in body.resume or () for text in leaves(entry.payload) if isinstance(text, str)
    )
    if refusal:
        said = "\n".join(filter(None, [*(text for text, _ in reversed(typed)), given]))
        key = typed[0][1] if typed else as_id(body.run_id)
        return await only_guidance(worker, who, chat, thread_id, said, key, refusal)
    urgent = [each for each in (*typed, (given, as_id(body.run_id))) if await is_urgent(chat, each[0])]

    async def checks() -> list[Accepted]:
        thread = await worker.store.read(transcripts.find_thread, thread_id)
        if thread is not None:
            await worker.store.read(transcripts.own_thread, thread_id, who.user_id, assistant)
        # An emergency waits for nothing else in the run. It sets any question aside, and says so.
        new = [(text, None, key) for text, key in urgent if not await is_stored(key)]
        said = new[:1] or await ordinary(thread)
        try:
            versions = _Forwarded.model_validate(body.forwarded_props or {}).versions
        except ValidationError as error:
            raise RequestValidationError(error.errors()) from None
        return [
            Accepted(chat, await within_limits(worker, who, chat, s[0], versions), thread_id, *s)
            for s in said
        ]

    async def ordinary(thread: Row | None) -> list[tuple[str, str | None, str]]:
        said: list[tuple[str, str | None, str]] = []
        if body.resume:
            if thread is None or len(body.resume) > 1:
                raise HTTPException(
                    422, "resume must answer the one interrupt that this thread's last run ended with."
                )
            question_id = as_id(body.resume[0].interrupt_id)
            answer = _answer(body.resume[0], chat.services.words(thread.language))
            said.append((answer, question_id, digest(body.run_id, question_id)))
            if (
                not typed
                or typed[0][0].strip().casefold() == answer.casefold()
                or await is_stored(typed[0][1])
            ):
                return said
        if not typed:
            raise HTTPException(
                422, "The last of messages must be the user's, unless resume answers an interrupt."
            )
        if isinstance(parts := trailing[0].content, list) and not all(
            isinstance(p, ag.TextPart) for p in parts
        ):
            raise HTTPException(422, "The assistants read text only. Send the message without attachments.")
        return [*said, (typed[0][0], "" if said else None, typed[0][1])]

    async def is_stored(key: str) -> bool:
        return await worker.store.read(transcripts.find_message, thread_id, key, "user") is not None

    return await (unless_urgent(checks(), chat, who, thread_id, *urgent[0]) if urgent else checks())


@router.post("/{assistant}", response_class=EventSourceResponse)
async def run_agent(
    body: RunInput, messages: Annotated[list[Accepted], Depends(_accept)]
) -> AsyncIterable[ServerSentEvent]:
    """One run: a step for each node, the checked text, an activity for each card, and the Reply as result.

    A question ends the run with an interrupt. Answer it in `resume` with a string or a boolean.
    """
    yield _sent(
        ag.RunStartedEvent(thread_id=body.thread_id, run_id=body.run_id, protocol_version=ag.PROTOCOL_VERSION)
    )
    try:
        for number, message in enumerate(messages):
            node = None
            async with aclosing(message.progress()) as steps:
                async for step in steps:
                    if node:
                        yield _sent(ag.StepFinishedEvent(step_name=node))
                    if not isinstance(step, Reply):
                        yield _sent(ag.StepStartedEvent(step_name=(node := step)))
                        continue
                    for event in _shown(step, digest(body.run_id, step.turn_id, number)):
                        yield _sent(event)
                    if message is messages[-1]:
                        yield _sent(_finished(step, body))
    except Exception as error:
        problem = explain(error)
        yield _sent(ag.RunErrorEvent(message=problem.message, code=problem.code))


def _shown(reply: Reply, name: str) -> Iterator[ag.BaseEvent]:
    if reply.text:
        yield ag.TextMessageStartEvent(message_id=name, role="assistant")
        yield ag.TextMessageContentEvent(message_id=name, delta=reply.text)
        yield ag.TextMessageEndEvent(message_id=name)
    for number, card in enumerate(reply.cards):
        yield ag.ActivitySnapshotEvent(
            message_id=f"{name}-{number}", activity_type=card["type"], content=card
        )


def _finished(reply: Reply, run: RunInput) -> ag.BaseEvent:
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
        thread_id=run.thread_id, run_id=run.run_id, outcome=outcome, result=reply.model_dump(mode="json")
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
