"""A model's replies, kept at the wire by a proxy on loopback."""

import hashlib
import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import httpx2
from pydantic import BaseModel

from ..airline.kept import write_whole
from ..peers.tokens import Json, compact

PATIENCE_SECONDS = 3600


class Call(BaseModel):
    conversation: str
    place: str
    """The call's number in its conversation, and a digest of what the customer had said by then."""
    request: str
    """A digest of the whole request."""
    seconds: float
    status: int = 200
    message: Json
    finish_reason: str = "stop"
    input_tokens: int = 0
    output_tokens: int = 0

    def body(self) -> Json:
        if self.status != 200:
            return {"error": self.message}
        usage = {"prompt_tokens": self.input_tokens, "completion_tokens": self.output_tokens}
        return {
            "id": f"chatcmpl-{self.place}",
            "object": "chat.completion",
            "created": 0,
            "model": "recorded",
            "choices": [{"index": 0, "message": self.message, "finish_reason": self.finish_reason}],
            "usage": usage | {"total_tokens": self.input_tokens + self.output_tokens},
        }


@dataclass
class Recording:
    """One conversation's part of a side's file. With `upstream`, a reply that it lacks is fetched and kept.

    A reply answers the very request that it was recorded for. With `by_place` it also answers a request that
    has drifted, such as by a change to a tool's signature, if the customer's words are still the same.
    """

    file: Path
    conversation: str
    upstream: str | None = None
    by_place: bool = False
    calls: list[Call] = field(default_factory=list)
    drifted: int = 0
    unrecorded: list[str] = field(default_factory=list)
    """For each request that got no reply, why not."""
    waited: float = 0

    def answer(self, request: Json) -> Call | None:
        typed = [message["content"] for message in request["messages"] if message["role"] == "user"]
        keys = {
            "conversation": self.conversation,
            "place": f"{len(self.calls) + 1}-{_digest(typed)}",
            "request": _digest(request),
        }
        kept = self._read()
        fitting = [call for call in kept if call.request == keys["request"]]
        if self.by_place:
            fitting = [c for c in kept if (c.conversation, c.place) == (self.conversation, keys["place"])]
        if fitting:
            call = fitting[0].model_copy(update=keys | {"request": fitting[0].request})
            self.drifted += call.request != keys["request"]
        elif call := self._fetch(request, keys):
            self._write([*self._read(), call])
        else:
            return None
        self.calls.append(call)
        return call

    def keep_only_used(self) -> None:
        """Forget this conversation's other replies, which answered prompts that are no longer sent."""
        self._write([call for call in self._read() if call.conversation != self.conversation] + self.calls)

    def _fetch(self, request: Json, keys: Json) -> Call | None:
        if self.upstream is None:
            self.unrecorded.append(f"call {len(self.calls) + 1} has no recorded reply")
            return None
        started, url = time.perf_counter(), f"{self.upstream.rstrip('/')}/chat/completions"
        try:
            response = httpx2.post(url, json=request, timeout=PATIENCE_SECONDS, trust_env=False)
            # llama.cpp answers 500 when it cannot parse what the model wrote, which is the model's doing.
            if response.status_code != 500:
                response.raise_for_status()
            body = response.json()
        except (httpx2.HTTPError, ValueError) as error:
            self.unrecorded.append(f"{url} did not answer: {error}")
            return None
        self.waited += (seconds := round(time.perf_counter() - started, 2))
        if response.is_error:
            return Call(**keys, seconds=seconds, status=response.status_code, message=body["error"])
        return Call(
            **keys,
            seconds=seconds,
            message=body["choices"][0]["message"],
            finish_reason=body["choices"][0]["finish_reason"],
            input_tokens=body["usage"]["prompt_tokens"],
            output_tokens=body["usage"]["completion_tokens"],
        )

    def _read(self) -> list[Call]:
        lines = self.file.read_bytes().splitlines() if self.file.exists() else []
        return [Call.model_validate_json(line) for line in lines]

    def _write(self, calls: list[Call]) -> None:
        ordered = sorted(calls, key=lambda call: call.conversation)
        write_whole(
            self.file, "".join(call.model_dump_json(exclude_defaults=True) + "\n" for call in ordered)
        )


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


class Proxy(ThreadingHTTPServer):
    """Answers chat completions requests from whichever recording it was last given."""

    recording: Recording

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/v1"


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        assert isinstance(self.server, Proxy)
        call = self.server.recording.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        data = compact(call.body() if call else {"error": {"message": "No reply is recorded."}}).encode()
        self.send_response(call.status if call else 400)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def proxy() -> Iterator[Proxy]:
    with Proxy(("127.0.0.1", 0), _Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
