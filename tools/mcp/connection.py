"""One lasting connection to an MCP server, opened on demand and usable from any thread or event loop."""

import asyncio
import atexit
import logging
import threading
import time
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from ..definition.outcomes import Failed
from ..errors import SetupError
from ..mounting.addresses import check_address

if TYPE_CHECKING:
    from mcp.types import CallToolResult

    from .session import Listing, Session

T = TypeVar("T")

LISTING_SECONDS = 30
"""How long a listing is taken to be current."""

log = logging.getLogger("handrail")
_starting = threading.Lock()


class Unreachable(SetupError):
    """The server could not be reached or listed. The message holds no credential, nor its words."""


class Connection:
    def __init__(
        self,
        name: str,
        *,
        url: str | None = None,
        headers: Mapping[str, str] | None = None,
        command: Sequence[str] | None = None,
        env: Mapping[str, str] | None = None,
    ) -> None:
        if bool(url) == bool(command) or isinstance(command, str):
            raise SetupError(f"MCP server {name!r} needs either a URL, or a command as a list of words.")
        if url:
            check_address(url, f"MCP server {name!r}", has_secret=bool(headers))
        self.name = name
        self._target = (url, dict(headers or {}), list(command or ()), dict(env or {}))
        # These are only touched on the background loop.
        self._session: Session | None = None
        self._refresh: asyncio.Task[tuple[Session, Listing]] | None = None
        self._current_until = 0.0

    def listing(self) -> "Future[Listing]":
        """The server's tools as they are now. The future raises Unreachable."""

        async def listed() -> "Listing":
            return (await self._ready(fresh=True))[1]

        return _submit(listed())

    async def reach(self, seconds: float, *, fresh: bool = False) -> "tuple[Session, Listing]":
        """A live session and its tools. Raises Failed, since no call has been sent."""
        try:
            # Giving up before the tool's own timeout keeps an unsent write from ending as unknown.
            async with asyncio.timeout(seconds * 0.6):
                return await asyncio.wrap_future(_submit(self._ready(fresh=fresh)))
        except (Unreachable, TimeoutError):
            raise Failed("unavailable") from None

    async def call(
        self, session: "Session", tool: str, arguments: dict[str, Any], meta: dict[str, Any]
    ) -> "CallToolResult":
        """Send one call, once."""

        from mcp.types import CONNECTION_CLOSED

        async def send() -> "CallToolResult":
            try:
                return await session.call(tool, arguments, meta)
            except BaseException as error:
                self._current_until = 0  # the next call first finds out whether the server is still there
                if getattr(error, "code", None) == CONNECTION_CLOSED:
                    raise ConnectionError from error
                raise

        return await asyncio.wrap_future(_submit(send()))

    def close(self) -> None:
        """End the session, and a server that was started for it. A later call connects again."""
        if self._session or self._refresh:
            with suppress(TimeoutError):
                _submit(self._close()).result(10)

    async def _ready(self, *, fresh: bool) -> "tuple[Session, Listing]":
        task = self._refresh
        if task is None or (task.done() and (fresh or time.monotonic() >= self._current_until)):
            self._current_until = 0
            task = self._refresh = asyncio.create_task(self._list())
            task.add_done_callback(_log_failure)
        # A slow start goes on after one caller has given up, so that the next one finds it done.
        return await asyncio.shield(task)

    async def _list(self) -> "tuple[Session, Listing]":
        from .session import Session, explain

        while True:
            reused = self._session is not None
            session = self._session = self._session or Session(*self._target)
            if not reused:
                atexit.register(self.close)
            try:
                listing = await session.list()
            except Exception as error:
                await self._drop()
                if not reused:
                    problem = session.refusal or explain(error)
                    raise Unreachable(f"MCP server {self.name!r} {problem}.") from None
            else:
                self._current_until = time.monotonic() + LISTING_SECONDS
                return session, listing

    async def _drop(self) -> None:
        session, self._session = self._session, None
        atexit.unregister(self.close)
        if session:
            await session.close()

    async def _close(self) -> None:
        task, self._refresh = self._refresh, None
        if task:
            task.cancel()
        await self._drop()


def _log_failure(task: "asyncio.Task[Any]") -> None:
    if not task.cancelled() and (error := task.exception()):
        log.warning("%s", error)


def _submit(work: Coroutine[Any, Any, T]) -> "Future[T]":
    with _starting:
        return asyncio.run_coroutine_threadsafe(work, _loop())


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """The SDK ties a session to the loop that opened it, and a caller's loop may not last."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="handrail-mcp", daemon=True).start()
    return loop
