"""The one error format. No error repeats what the client sent."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from ...graphs import MessageRejected, ThreadNotFound, UnknownVersion
from ...tools.faults import log_fault
from ..chat.facade import DATABASE_AWAY
from ..chat.transcripts import MessageIdReused
from ..desk import Conflict, ContactUnavailable, NotOnDesk

MAX_BODY_BYTES = 64 * 1024
MEANINGS = {
    400: ("bad_request", "The request could not be read."),
    401: ("unauthenticated", "The bearer token is missing, expired or not valid."),
    403: ("forbidden", "The token lacks the role that this route needs."),
    404: ("not_found", "There is no such thing, or it is someone else's."),
    409: ("conflict", "The present state does not allow this."),
    413: ("too_large", "The body or the message is past its limit."),
    422: ("invalid", "A field or parameter is wrong."),
    429: ("rate_limited", "Too many requests. Wait for as long as Retry-After says."),
    500: ("internal", "Something went wrong on our side. Resend with the same Idempotency-Key."),
    503: ("unavailable", "The database is out of reach. Resend shortly with the same Idempotency-Key."),
}
STATUSES = {ThreadNotFound: 404, NotOnDesk: 404, Conflict: 409, MessageIdReused: 409, ContactUnavailable: 503}
EXPECTED = (HTTPException, RequestValidationError, MessageRejected, UnknownVersion, *STATUSES)


class Problem(BaseModel):
    status: int
    code: str = Field(examples=["not_found"])
    message: str = Field(description="What was wrong and what to do, for a developer.")


class Error(BaseModel):
    error: Problem


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """OpenAPI entries for errors. They are JSON even on a route that streams."""
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    return {status: {"description": MEANINGS[status][1], "content": content} for status in statuses}


def explain(error: Exception) -> Problem:
    if isinstance(error, HTTPException):
        return _problem(error.status_code, error.detail)
    if isinstance(error, RequestValidationError):
        return _problem(422, " ".join(_mistake(found) for found in error.errors()[:5]))
    if isinstance(error, MessageRejected):
        return _problem(413 if error.reason == "too_long" else 422, str(error))
    if isinstance(error, UnknownVersion):
        return _problem(422, "That version is not on offer. GET /v1/assistants lists those that are.")
    if status := STATUSES.get(type(error)):
        return _problem(status, str(error))
    log_fault("a request", error)
    status = 503 if type(error).__name__ in DATABASE_AWAY else 500
    return _problem(status, MEANINGS[status][1])


async def respond(_: Any, error: Exception) -> JSONResponse:
    body = error.body if isinstance(error, RequestValidationError) else None
    if isinstance(body, str) and len(body) > MAX_BODY_BYTES:
        error = HTTPException(413, f"A body that is not JSON may hold at most {MAX_BODY_BYTES:,} bytes.")
    problem = explain(error)
    return JSONResponse(Error(error=problem).model_dump(), problem.status, getattr(error, "headers", None))


def _problem(status: int, message: str) -> Problem:
    code = MEANINGS[status][0] if status in MEANINGS else HTTPStatus(status).name.lower()
    return Problem(status=status, code=code, message=message)


def _mistake(found: Mapping[str, Any]) -> str:
    if isinstance(found.get("input"), bytes):
        return "body: Send JSON, with the header Content-Type: application/json."
    place = ".".join(
        part if re.fullmatch(r"[A-Za-z_-]{1,30}|\d{1,3}", part) else "?" for part in map(str, found["loc"])
    )
    # This is the one message of Pydantic's that quotes its input.
    return f"{place}: {'Unknown kind' if found['type'] == 'union_tag_invalid' else found['msg']}."
