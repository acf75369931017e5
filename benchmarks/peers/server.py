"""A chat completions server on loopback. It has a process of its own, so its work is charged to no side."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, ClassVar

import httpx2

from .ideal import Ideal
from .tokens import Json, blocks, compact, count, message_tokens, request_tokens

MODEL = "gpt-5.4-mini"
FIRST_TOKEN_SECONDS, TOKEN_SECONDS = 0.4, 0.015


@dataclass(frozen=True)
class ModelServer:
    url: str
    client: httpx2.Client

    def script(self, turn: Json) -> None:
        """Set what the model does next.

        Beside a turn's script: `raw` lists replies to give first (`message`, `finish_reason`, or `status`),
        `loops` repeats the first round for ever, `unchecked` lets the model break the request's schema,
        `no_usage` leaves out the token counts, and `sleep` waits as long as a real model would.
        """
        self.client.post(f"{self.url}/script", json=turn).raise_for_status()

    def calls(self) -> list[Json]:
        """The calls since this was last asked. Raises if the script could not answer one."""
        calls = self.client.post(f"{self.url}/calls", json={}).json()
        if problems := [call["problem"] for call in calls if "problem" in call]:
            raise RuntimeError(f"The scripted model could not answer: {problems[0]}")
        return calls


@contextmanager
def model_server() -> Iterator[ModelServer]:
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    with (
        subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
        httpx2.Client(trust_env=False, timeout=60) as client,
    ):
        assert process.stdout
        yield ModelServer(f"http://127.0.0.1:{int(process.stdout.readline())}/v1", client)


def model_seconds(output_tokens: int) -> float:
    return FIRST_TOKEN_SECONDS + TOKEN_SECONDS * output_tokens


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    model = Ideal({})
    calls: ClassVar[list[Json]] = []

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, reply = 200, {}
        if self.path.endswith("/script"):
            _Handler.model = Ideal(body)
        elif self.path.endswith("/calls"):
            reply, _Handler.calls = _Handler.calls, []
        else:
            status, reply = self._complete(body)
        data = compact(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def _complete(self, request: Json) -> tuple[int, Json]:
        started, turn = time.perf_counter(), self.model.turn
        call: Json = {"request": request, "input": request_tokens(request), "purpose": "raw"}
        call["blocks"] = blocks(request)
        self.calls.append(call)
        raw = turn["raw"].pop(0) if turn.get("raw") else {}
        if "status" in raw:
            return raw["status"], {"error": {"message": "The server is unavailable."}}
        if (message := raw.get("message")) is None:
            try:
                call["purpose"], message = self.model.reply(request)
            except Exception as error:
                call["problem"] = f"{error!r:.400}"  # not the request, which may hold held-out words
                return 400, {"error": {"message": call["problem"]}}
        read, written = sum(call["input"].values()), message_tokens(message)
        call |= {"reply": message, "output": written, "server_seconds": time.perf_counter() - started}
        if turn.get("sleep"):
            time.sleep(model_seconds(written))
        reason = raw.get("finish_reason", "tool_calls" if message.get("tool_calls") else "stop")
        usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
        return 200, {
            "id": f"chatcmpl-{time.time_ns()}",
            "object": "chat.completion",
            "created": int(time.time()),
            "model": MODEL,
            "choices": [{"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}],
            **({} if turn.get("no_usage") else {"usage": usage}),
        }

    def log_message(self, format: str, *args: Any) -> None:
        pass


if __name__ == "__main__":
    count("loads the vocabulary")
    server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_port, flush=True)
    sys.stdin.read()  # ends when the benchmark does
