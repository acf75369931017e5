"""Why a provider gave no answer, in our own words: its errors can quote prompts or keys."""

import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from email.utils import parsedate_to_datetime
from typing import Any

from ...tools.breaker import Breaker

PROBLEMS = {
    "credentials": "the provider refused the credentials: check them and their access",
    "credit": "the account is out of credit or quota",
    "not_found": "the provider has nothing by that name: check it, the address and whether it has retired",
    "rejected": "the provider rejected the request: check the model's name, its context length "
    "and that it supports structured output",
    "rate_limit": "the provider is limiting requests",
    "server_error": "the provider failed",
    "connection": "the connection to the provider failed: check its address and the network",
    "unreadable": "the endpoint did not answer in the provider's format: check its address",
    "timeout": "the provider did not answer in time",
    "aws_setup": "the AWS set-up is wrong: check the credentials, region, profile and endpoint",
    "setup": "its client could not be built: check the provider's settings",
    "no_time": "no time was left to ask the provider",
    "held_back": "the provider asked for a longer wait than there is time for",
    "circuit_open": "the circuit is open after repeated outages",
    "filtered": "the provider's content filter blocked a request or its answer",
    "scripted": "a scripted outage",
}
PASSING = ("rate_limit", "server_error", "connection", "unreadable")
"""The causes that a second attempt may not meet."""
UNSENT = ("aws_setup", "setup", "no_time")
STATUSES = {401: "credentials", 402: "credit", 403: "credentials", 404: "not_found", 429: "rate_limit"}
# What providers report under a status that means something else.
WORDS = {
    "credit": r"insufficient_quota|ServiceQuotaExceededException|credit balance is too low",
    "credentials": r"API_KEY_INVALID",
}
# By name, since httpx, httpx2, botocore and LangChain each have their own. The first that fits decides.
ERROR_CLASSES = {
    "timeout": {"TimeoutError", "TimeoutException", "ReadTimeoutError", "ModelTimeoutError"},
    "connection": {
        "ConnectionError",
        "TransportError",
        "HTTPClientError",
        "ResponseParserError",
        "ModelConnectionError",
    },
    "credentials": {"ModelAuthenticationError", "ModelPermissionDeniedError"},
    "not_found": {"ModelNotFoundError"},
    "rate_limit": {"ModelRateLimitError"},
    "server_error": {"ModelAPIError"},
    "rejected": {"ModelInvalidRequestError", "ContextOverflowError"},
    "aws_setup": {"BotoCoreError"},
}
SECRET_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")


@dataclass(eq=False)
class Outage(Exception):
    """`cause` is one of `PROBLEMS`, and labels the metrics. `detail` is a status or an error's type."""

    cause: str
    detail: str = ""
    retry_after: float | None = None
    reason: str = field(default="", repr=False)
    """The provider's own words. They are shown only for a request that holds nothing of a customer's."""
    excused: bool = False
    """It says nothing about the provider's health."""

    def __str__(self) -> str:
        return PROBLEMS.get(self.cause, self.cause) + (f" ({self.detail})" if self.detail else "")

    def explained(self) -> str:
        """With the provider's reason, on one line and without any secret from the environment."""
        reason = self.reason
        for name, value in os.environ.items():
            if SECRET_VARIABLE.search(name) and len(secret := value.strip()) >= 8:
                reason = reason.replace(secret, f"<{name}>")
        reason = "".join(filter(str.isprintable, " ".join(reason.split())))
        return f'{self}. The reason given is "{reason:.500}"' if reason else str(self)


@contextmanager
def counted(breaker: Breaker) -> Iterator[None]:
    """Make a call if the breaker allows one, and tell it how the call went."""
    if not breaker.allow():
        raise Outage("circuit_open")
    try:
        yield
    except Outage as outage:
        # One customer's oversized request must not take the provider away from everyone.
        if outage.cause != "rejected" and not outage.excused:
            breaker.failure()
        raise
    breaker.success()


@contextmanager
def outages(otherwise: str = "unreadable") -> Iterator[None]:
    """Turn an SDK's failures into `Outage`."""
    try:
        yield
    except Outage:
        raise
    except Exception as error:
        raise outage_of(error, otherwise) from None


def causes(error: BaseException | None) -> Iterator[BaseException]:
    """An error, and those that it was raised from."""
    while error is not None:
        yield error
        error = error.__cause__


def outage_of(error: Exception, otherwise: str = "unreadable") -> Outage:
    """Any SDK's error. Integrations raise built-in ones when a 200 holds something other than an answer."""
    chain = list(causes(error))
    classes = {kind.__name__ for one in chain for kind in type(one).__mro__}
    for status, headers in map(_response, chain):
        if isinstance(status, int) and status >= 400:
            text = " ".join(f"{one} {getattr(one, 'body', '')}" for one in chain)
            outage = _http_outage(status, headers, text)
            break
    else:
        cause = next((cause for cause, names in ERROR_CLASSES.items() if names & classes), otherwise)
        outage = Outage(cause, "" if cause in ("timeout", "connection") else type(error).__name__)
    return replace(outage, reason=_reason(chain))


def _response(error: BaseException) -> tuple[Any, Mapping[str, str]]:
    """The status and headers. botocore keeps a dict, and Ollama only a status."""
    response = getattr(error, "response", None)
    if isinstance(response, dict):
        meta = response.get("ResponseMetadata", {})
        return meta.get("HTTPStatusCode", 500), meta.get("HTTPHeaders", {})
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    return status, getattr(response, "headers", {})


def _reason(chain: list[BaseException]) -> str:
    """OpenAI's and Anthropic's errors keep the body, and Google's calls it the details."""
    for error in chain:
        body = getattr(error, "body", None) or getattr(error, "details", None)
        body = body.get("error", body) if isinstance(body, dict) else None
        if isinstance(body, dict) and isinstance(body.get("message"), str):
            return body["message"]
    return str(chain[-1]) or str(chain[0])


def _http_outage(status: int, headers: Mapping[str, str], text: str) -> Outage:
    failed = status in (408, 409, 424) or status >= 500
    usual = STATUSES.get(status, "server_error" if failed else "rejected")
    cause = next((cause for cause, words in WORDS.items() if re.search(words, text)), usual)
    if delay := re.search(r"retryDelay\W+([\d.]+)s", text):  # Gemini's Retry-After
        headers = {"retry-after": delay[1]}
    return Outage(cause, f"HTTP {status}", _retry_after(headers) if cause in PASSING else None)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
