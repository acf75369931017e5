"""An AG-UI 1.0 endpoint. Of what the client sends, only its newest message or its answer is used."""

from collections.abc import AsyncIterable, Iterator
from contextlib import aclosing
from typing import Annotated, Any

from ag_ui import core as ag
from fastapi import APIRouter, Depends, HTTPException
from fastapi.exceptions import RequestValidationError
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field, ValidationError

from ...graphs import Reply
from ...graphs.definition.wording import Wording
from ...tools.digest import digest
from ..chat import transcripts
from ..chat.outside_graph import words_for
from .access import GUARDED, ID_PATTERN, Customer, Id, Working, as_id, chat_named
from .errors import explain
from .turns import Accepted, WantedVersions, admit

PREFIX = "/v1/ag-ui"

router = APIRouter(prefix=PREFIX, tags=["AG-UI"], responses=GUARDED)


class RunInput(ag.RunAgentInput):
    thread_id: str = Field(pattern=ID_PATTERN)
    run_id: str = Field(pattern=ID_PATTERN)


class _Forwarded(BaseModel):
    versions: WantedVersions = WantedVersions()


async def _accept(worker: Working, who: Customer, assistant: Id, body: RunInput) -> Accepted:
    chat = chat_named(worker, assistant)
    thread = await worker.store.read(transcripts.find_thread, body.thread_id)
    if thread is not None:
        await worker.store.read(transcripts.own_thread, thread.id, who.user_id, assistant)
    if body.resume:
        if thread is None or len(body.resume) > 1:
            raise HTTPException(
                422, "resume must answer the one interrupt that this thread's last run ended with."
            )
        text, question_id = (
            _answer(body.resume[0], words_for(chat.services, thread)),
            as_id(body.resume[0].interrupt_id),
        )
        message_id = digest(body.run_id, question_id)
    elif body.messages and isinstance(last := body.messages[-1], ag.UserMessage):
        text, question_id, message_id = _text(last), None, as_id(last.id)
    else:
        raise HTTPException(
            422, "The last of messages must be the user's, unless resume answers an interrupt."
        )
    try:
        versions = _Forwarded.model_validate(body.forwarded_props or {}).versions
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    return Accepted(
        chat, admit(worker, who, chat, text, versions), body.thread_id, text, question_id, message_id
    )


@router.post("/{assistant}", response_class=EventSourceResponse)
async def run_agent(
    body: RunInput, message: Annotated[Accepted, Depends(_accept)]
) -> AsyncIterable[ServerSentEvent]:
    """One run: a step for each node, the checked text, an activity for each card, and the Reply as result.

    A question ends the run with an interrupt. Answer it in `resume` with a string or a boolean.
    """
    yield _sent(
        ag.RunStartedEvent(thread_id=body.thread_id, run_id=body.run_id, protocol_version=ag.PROTOCOL_VERSION)
    )
    node = None
    try:
        async with aclosing(message.progress()) as steps:
            async for step in steps:
                if node:
                    yield _sent(ag.StepFinishedEvent(step_name=node))
                if isinstance(step, Reply):
                    for event in _ending(step, body):
                        yield _sent(event)
                else:
                    yield _sent(ag.StepStartedEvent(step_name=(node := step)))
    except Exception as error:
        problem = explain(error)
        yield _sent(ag.RunErrorEvent(message=problem.message, code=problem.code))


def _ending(reply: Reply, run: RunInput) -> Iterator[ag.BaseEvent]:
    name = digest(run.run_id, reply.turn_id)
    if reply.text:
        yield ag.TextMessageStartEvent(message_id=name, role="assistant")
        yield ag.TextMessageContentEvent(message_id=name, delta=reply.text)
        yield ag.TextMessageEndEvent(message_id=name)
    for number, card in enumerate(reply.cards):
        yield ag.ActivitySnapshotEvent(
            message_id=f"{name}-{number}", activity_type=card["type"], content=card
        )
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
    yield ag.RunFinishedEvent(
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


def _text(message: ag.UserMessage) -> str:
    if isinstance(message.content, str):
        return message.content
    texts = [part.text for part in message.content if isinstance(part, ag.TextPart)]
    if len(texts) < len(message.content):
        raise HTTPException(422, "The assistants read text only. Send the message without attachments.")
    return "\n".join(texts)


def _sent(event: ag.BaseEvent) -> ServerSentEvent:
    return ServerSentEvent(raw_data=event.model_dump_json(by_alias=True))
