"""Why a provider gave no answer, in our own words: its errors can quote prompts or keys."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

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
    "no_time": "no time was left to ask the provider",
    "held_back": "the provider asked for a longer wait than there is time for",
    "circuit_open": "the circuit is open after repeated outages",
    "scripted": "a scripted outage",
}
PASSING = ("rate_limit", "server_error", "connection", "unreadable")
"""The causes that a second attempt may not meet."""
UNSENT = ("aws_setup", "no_time")
STATUSES = {401: "credentials", 402: "credit", 403: "credentials", 404: "not_found", 429: "rate_limit"}


@dataclass(eq=False)
class Outage(Exception):
    """`cause` is one of `PROBLEMS`, and labels the metrics. `detail` is a status or an error's type."""

    cause: str
    detail: str = ""
    retry_after: float | None = None

    def __str__(self) -> str:
        return PROBLEMS.get(self.cause, self.cause) + (f" ({self.detail})" if self.detail else "")


@contextmanager
def counted(breaker: Breaker) -> Iterator[None]:
    """Make a call if the breaker allows one, and tell it how the call went."""
    if not breaker.allow():
        raise Outage("circuit_open")
    try:
        yield
    except Outage as outage:
        # One customer's oversized request must not take the provider away from everyone.
        if outage.cause != "rejected":
            breaker.failure()
        raise
    breaker.success()


def http_outage(status: int, headers: Mapping[str, str]) -> Outage:
    failed = status in (408, 409, 424) or status >= 500
    cause = STATUSES.get(status, "server_error" if failed else "rejected")
    return Outage(cause, f"HTTP {status}", _retry_after(headers) if cause in PASSING else None)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
