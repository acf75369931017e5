"""What a route asks for in its signature: the worker, who is calling, and their own thread."""

import math
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends, Header, HTTPException, Path, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from ...graphs import ThreadNotFound
from ...tools.digest import digest
from ..chat import transcripts
from ..chat.facade import ID, Chat
from ..chat.transcripts import Row
from .errors import documented
from .identity import Identity, Role, unauthenticated
from .worker import Worker

ID_PATTERN = r"^[A-Za-z0-9_.:@+=-]{1,128}$"
MAX_NUMBER = 2**31 - 1
GUARDED = documented(400, 401, 403, 404, 409, 413, 422, 429, 503)

Id = Annotated[str, Path(pattern=ID_PATTERN)]
Number = Annotated[int, Path(ge=1, le=MAX_NUMBER)]
_CUSTOMERS: tuple[Role, ...] = ("customer", "tester")
_bearer = HTTPBearer(bearerFormat="JWT", auto_error=False)
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]


async def _worker(request: Request) -> Worker:
    return request.app.state.worker


Working = Annotated[Worker, Depends(_worker)]


async def _verified(worker: Working, bearer: Bearer) -> Identity:
    if bearer is None:
        raise unauthenticated("Send a token in the header Authorization: Bearer TOKEN.")
    return await worker.verifier.verify(bearer.credentials)


async def identify(worker: Working, bearer: Bearer) -> Identity:
    who = await _verified(worker, bearer)
    spend(worker, who, "requests", worker.settings.request_rate)
    return who


Anyone = Annotated[Identity, Depends(identify)]


def needs(*roles: Role) -> Callable[[Identity], Awaitable[Identity]]:
    async def check(who: Anyone) -> Identity:
        if set(roles).isdisjoint(who.roles):
            raise HTTPException(403, f"This needs the role {' or '.join(roles)}.")
        return who

    return check


Customer = Annotated[Identity, Depends(needs(*_CUSTOMERS))]
Operator = Annotated[Identity, Depends(needs("operator"))]
Tester = Annotated[Identity, Depends(needs("tester"))]


async def sender_of(worker: Worker, request: Request) -> Identity:
    """The customer who sent a request, whatever their rate."""
    return await needs(*_CUSTOMERS)(await _verified(worker, await _bearer(request)))


async def own_thread(worker: Working, who: Customer, thread_id: Id) -> Row:
    thread = await worker.store.read(transcripts.own_thread, thread_id, who.user_id)
    if thread.assistant not in worker.chats:
        raise ThreadNotFound
    worker.note_assistant(thread.id, thread.assistant)
    return thread


OwnThread = Annotated[Row, Depends(own_thread)]


async def _message_id(
    idempotency_key: Annotated[
        str | None,
        Header(min_length=1, max_length=255, description="Sending it again returns the first result."),
    ] = None,
) -> str | None:
    return idempotency_key and as_id(idempotency_key)


IdempotencyKey = Annotated[str | None, Depends(_message_id)]


def as_id(key: str) -> str:
    return key if ID.fullmatch(key) else digest(ascii(key))


def chat_named(worker: Worker, name: str) -> Chat:
    if name not in worker.chats:
        raise HTTPException(404, f"There is no such assistant. Choose from: {', '.join(worker.chats)}.")
    return worker.chats[name]


def spend(worker: Worker, who: Identity, what: str, rate: str) -> None:
    if refusal := over_limit(worker, who, what, rate):
        raise refusal


def over_limit(worker: Worker, who: Identity, what: str, rate: str) -> HTTPException | None:
    """Count one use, or else return the refusal."""
    if wait := worker.rate_limit(what, rate).spend(who.user_id):
        return HTTPException(429, f"The limit on {what} is {rate}.", {"Retry-After": str(math.ceil(wait))})
    return None
