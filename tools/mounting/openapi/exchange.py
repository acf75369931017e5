"""Sending one request to a service, and what each way that it can end means for the call."""

import logging
import ssl
import time
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx2

from ...definition.outcomes import ERROR_REPLY, Failed, Refused, ToolError, Unknown
from ..results import MAX_REPLY_BYTES, error_reply, parsed
from ..use import Use

MAX_REDIRECTS = 3
UNSENT = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError)

log = logging.getLogger("handrail")
_sending = ContextVar("sending", default=False)
# The client logs each address at INFO, and ours may hold a key or a customer's words.
logging.getLogger("httpx2").addFilter(lambda _: not _sending.get())


def is_same_origin(url: httpx2.URL, other: httpx2.URL) -> bool:
    return (url.scheme, url.host, url.port) == (other.scheme, other.host, other.port)


@dataclass(frozen=True)
class Answer:
    response: httpx2.Response
    text: str
    data: Any


@dataclass
class Exchange:
    """The requests of one call, with its own connection and no cookies from any other user's.

    A connection that was kept for later could be closed just as a write went out, and leave it in doubt.
    """

    about: str
    use: Use
    headers: dict[str, str]
    query: dict[str, str]
    """Credentials, which go with every request."""

    def __post_init__(self) -> None:
        # Giving up on connecting before the tool's own timeout keeps an unsent write from ending as unknown.
        timeout = httpx2.Timeout(None, connect=self.use.timeout * 0.6)
        self.client = httpx2.AsyncClient(verify=_trust(), timeout=timeout)
        self._started = time.monotonic()

    @property
    def is_late(self) -> bool:
        """Whether another request might run into the tool's timeout, and lose what has been read."""
        return time.monotonic() - self._started > self.use.timeout * 0.6

    async def send(self, request: httpx2.Request, url: httpx2.URL, redirects: int = MAX_REDIRECTS) -> Answer:
        """Send `request` to `url`. A redirect on the same host is followed, if nothing has been done yet."""
        headers = httpx2.Headers({"Accept": "application/json"})
        headers.update({k: v for k, v in request.headers.items() if k not in ("host", "content-length")})
        headers.update(self.headers)
        url = url.copy_merge_params(self.query) if self.query else url
        answer = await self._once(
            self.client.build_request(request.method, url, headers=headers, content=request.content)
        )
        repeatable = answer.response.status_code in (307, 308) or request.method in ("GET", "HEAD")
        if (
            redirects
            and repeatable
            and (moved := answer.response.next_request)
            and is_same_origin(moved.url, url)
        ):
            return await self.send(request, moved.url, redirects - 1)
        return answer

    def failure(self, answer: Answer, looked_for: str) -> ToolError:
        """Only its status is read or logged, since an error's body may hold anything."""
        status, use = answer.response.status_code, self.use
        if status in use.refusals:
            return Refused(use.refusals[status])
        if status in (404, 410) and looked_for:
            return Refused("not_found", kind=looked_for)
        hint = " A redirect is followed only on the same host, and only if nothing was done." * (
            status // 100 == 3
        )
        hint = " Check its token, and what the token may do." if status in (401, 403) else hint
        log.warning("%s answered HTTP %s.%s", self.about, status, hint)
        if status == 429:
            return Refused("unavailable")  # a refusal is not tried again
        if 400 <= status < 500 or status in (307, 308):
            return Failed(ERROR_REPLY)
        if status == 500:
            return error_reply(use)
        # A gateway's error, or a write that redirects, says nothing of what the service behind it did.
        return Unknown() if use.writes else Failed("unavailable" if status > 500 else ERROR_REPLY)

    async def _once(self, request: httpx2.Request) -> Answer:
        token = _sending.set(True)
        try:
            response = await self.client.send(request, stream=True)
        except UNSENT as error:
            log.warning("%s could not be reached (%s).", self.about, type(error).__name__)
            raise Failed("unavailable") from None
        finally:
            _sending.reset(token)
        content = bytearray()
        try:
            if response.is_success:
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MAX_REPLY_BYTES:
                        raise ValueError("the result is too large")
        finally:
            await response.aclose()
        text = content.decode(response.encoding or "utf-8", "replace").removeprefix("\ufeff")
        return Answer(response, text, parsed(text) if text.strip() else None)


@cache
def _trust() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
