"""A request's body: its limit, and what can still be read of one that is refused."""

import asyncio
import json
import re
from contextlib import suppress
from typing import Any

from pydantic_core import from_json
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

SCOPE_KEY = "handrail.upload"
HEAD, TAIL = 4 * 1024 * 1024, 256 * 1024
"""The bytes that are kept from each end of a refused body."""
MOST_READ = 64 * 1024 * 1024
IDLE_SECONDS = 2
MOST_VALUES = 500_000
"""Parsed, a body of tiny values takes many times its size."""
MOST_OBJECTS = 50

_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+')
_MESSAGE = re.compile(r'\{\s*"(?:id|role|content)"\s*:')


class Upload:
    """Counts a body as the application receives it, and keeps its two ends."""

    def __init__(self, receive: Receive, limit: int, declared: int) -> None:
        self._receive, self._limit, self._declared = receive, limit, declared
        self._size, self._has_more = 0, True
        self._head, self._tail = bytearray(), bytearray()

    def check(self) -> None:
        if max(self._size, self._declared) > self._limit:
            # Starlette's own limit answers in plain text, which would be a second error format.
            raise HTTPException(413, f"A request's body may hold at most {self._limit:,} bytes.")

    async def receive(self) -> Message:
        self.check()
        message = await self._next()
        self.check()
        return message

    async def salvage(self) -> tuple[Any, str]:
        """As much of the body as is JSON, and as text any end of it that this leaves out."""
        with suppress(TimeoutError):
            while self._has_more and self._size < (MOST_READ if self._declared <= MOST_READ else HEAD):
                async with asyncio.timeout(IDLE_SECONDS):
                    await self._next()
        is_whole = self._size <= HEAD + TAIL
        kept = self._head + self._tail if is_whole else self._head
        text = kept.decode(json.detect_encoding(kept), "replace")
        end = text[-TAIL:] if is_whole else self._tail.decode(errors="replace")
        if sum(map(text.count, ",[{")) > MOST_VALUES:
            text, is_whole = text[:TAIL], False
        with suppress(ValueError, RecursionError):
            if is_whole:
                return json.loads(text, strict=False), ""
        with suppress(ValueError):
            return from_json(text, allow_partial="trailing-strings"), end
        return None, end

    async def _next(self) -> Message:
        message = await self._receive()
        chunk, room = message.get("body", b""), HEAD - len(self._head)
        self._size, self._has_more = self._size + len(chunk), message.get("more_body", False)
        self._head += chunk[:room]
        self._tail += chunk[room:][-TAIL:]
        del self._tail[:-TAIL]
        return message


def messages_in(fragment: str) -> list[dict[str, Any]]:
    """The last whole objects with a `role` in a piece of JSON."""
    found, decoder = [], json.JSONDecoder(strict=False)
    for start in list(_MESSAGE.finditer(fragment))[-MOST_OBJECTS:]:
        with suppress(ValueError, RecursionError):
            found.append(decoder.raw_decode(fragment, start.start())[0])
    return [each for each in found if "role" in each]


def unescaped(fragment: str) -> str:
    """A piece of JSON as text to screen."""
    return _ESCAPES.sub(lambda escapes: json.loads(f'"{escapes[0]}"'), fragment)
