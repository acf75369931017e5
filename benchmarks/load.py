"""Many open conversations against `handrail serve` on PostgreSQL, with a model that takes 500 ms.

Each conversation is a different user, who keeps a live stream open throughout. In the paced phase each asks
for a list, spread evenly in time. In the burst, all ask for a resend at the same moment and then confirm it.
Every reply is checked, and so is that each resend happened exactly once.

The burst is played in several rounds, each with new users, and the median round counts.

`--against FOLDER` also serves another checkout, from its own `.venv`, to the same clients and model. The two
take turns, so that a slow minute on the machine falls on both.
"""

import argparse
import asyncio
import json
import math
import os
import socket
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Awaitable, Iterable
from contextlib import AsyncExitStack, ExitStack, nullcontext
from itertools import pairwise, product
from operator import itemgetter
from pathlib import Path
from typing import Any

import httpx2
import numpy as np
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from tests.support import pharmacy
from tests.support.postgres import Postgres
from tests.support.server import Spawned

MODEL_SECONDS = 0.5
LIST = {"tool": "list_prescriptions"}


async def complete(request: Request) -> JSONResponse:
    resend = "Resend" in json.dumps((await request.json())["messages"][-1])
    steps = [LIST, {"tool": "resend", "prescription": "Lisinopril"}] if resend else [LIST]
    await asyncio.sleep(MODEL_SECONDS)
    message = {"role": "assistant", "content": json.dumps({"steps": steps, "then": "answer"})}
    return JSONResponse(
        {
            "id": "load",
            "object": "chat.completion",
            "created": 0,
            "model": "gpt-6-luna",
            "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 500, "completion_tokens": 30, "total_tokens": 530},
        }
    )


class Conversation:
    def __init__(self, service: Spawned, user: str, errors: Counter[str]) -> None:
        self.user, self.errors, self.path, self.heard, self.model_calls = user, errors, "", 0, 0
        headers = {"Authorization": f"Bearer {service.token(user)}"}
        self.http = httpx2.AsyncClient(
            base_url=service.url, headers=headers, timeout=120, verify=False, trust_env=False
        )

    async def open(self, stack: AsyncExitStack) -> None:
        await stack.enter_async_context(self.http)
        created = await self.http.post("/v1/threads", json={"assistant": "pharmacy"})
        self.path = f"/v1/threads/{created.raise_for_status().json()['id']}"
        stream = await stack.enter_async_context(self.http.stream("GET", f"{self.path}/events"))
        stack.callback(asyncio.create_task(self._listen(stream.raise_for_status())).cancel)

    async def _listen(self, stream: httpx2.Response) -> None:
        async for line in stream.aiter_lines():
            self.heard += line == "event: message"

    async def say(self, text: str, status: str, most_calls: int, wait: float = 0) -> float:
        """The seconds until the reply. One that fell back to running without the model is an error."""
        await asyncio.sleep(wait)
        started = time.perf_counter()
        try:
            response = await self.http.post(f"{self.path}/messages", json={"text": text})
            reply = response.raise_for_status().json()
            got = (
                reply["status"],
                reply["usage"]["model_calls"],
                "without a language model" in reply["text"],
            )
            self.model_calls += got[1]
            if got != (status, min(got[1], most_calls), False):
                self.errors[f"{text}: {got}"] += 1
        except httpx2.HTTPError as error:
            self.errors[type(error).__name__] += 1
        return time.perf_counter() - started

    async def resend(self) -> list[float]:
        return [
            await self.say("Resend my lisinopril", "needs_confirmation", 1),
            await self.say("yes", "answered", 0),
        ]


def processor_seconds(pid: int) -> float:
    """What a process and its children have used so far."""
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK") + sum(
        map(processor_seconds, map(int, children))
    )


async def phase(
    service: Spawned, everyone: list[Conversation], turns: Iterable[Awaitable[Any]]
) -> dict[str, float]:
    def counters() -> np.ndarray:
        calls = sum(conversation.model_calls for conversation in everyone)
        return np.array([time.perf_counter(), processor_seconds(service.process.pid), calls])

    before, seconds = counters(), await asyncio.gather(*turns)
    elapsed, processor, calls = (counters() - before) / np.size(seconds)
    p50, p99 = np.percentile(seconds, [50, 99])
    return {
        "turns_a_second": round(float(1 / elapsed), 1),
        "p50_seconds": round(p50, 2),
        "p99_seconds": round(p99, 2),
        "cpu_ms_a_turn": round(1000 * processor, 1),
        "model_calls_a_turn": round(calls, 2),
    }


async def measure(service: Spawned, count: int, pace: float) -> dict[str, Any]:
    errors: Counter[str] = Counter()
    everyone = [Conversation(service, f"user-{uuid.uuid4().hex}", errors) for _ in range(count)]
    async with AsyncExitStack() as stack:
        await asyncio.gather(*(conversation.open(stack) for conversation in everyone))
        turns = (c.say("Show my prescriptions", "answered", 1, n / pace) for n, c in enumerate(everyone))
        paced = await phase(service, everyone, turns)
        burst = await phase(service, everyone, (conversation.resend() for conversation in everyone))
        for _ in range(100):
            if all(conversation.heard == 6 for conversation in everyone):
                break
            await asyncio.sleep(0.1)
    errors["a stream missed a message"] = sum(conversation.heard != 6 for conversation in everyone)
    errors["not sent exactly once"] = sum(pharmacy.sent(c.user) != ["Lisinopril"] for c in everyone)
    return {"errors": errors, "paced": paced, "burst": burst}


async def in_turns(services: dict[str, Spawned], options: argparse.Namespace) -> dict[str, dict[str, Any]]:
    """Each service's figures. Only the first round waits for the pace."""
    played: dict[str, list[dict[str, Any]]] = {name: [] for name in services}
    for number in range(options.rounds):
        for name in list(services)[:: -1 if number % 2 else 1]:
            pace = math.inf if number else options.pace
            played[name].append(await measure(services[name], options.conversations, pace))
    return {
        name: {
            "conversations": options.conversations,
            "errors": dict(sum((each["errors"] for each in rounds), Counter())),
            "paced": rounds[0]["paced"],
            "burst": sorted((each["burst"] for each in rounds), key=itemgetter("turns_a_second"))[
                len(rounds) // 2
            ],
            "burst_rounds": [each["burst"]["turns_a_second"] for each in rounds],
        }
        for name, rounds in played.items()
    }


def checkouts(other: Path | None) -> dict[str, tuple[Path, Path]]:
    """Each one's Python, and its own declaration of the pharmacy."""
    found = {"this": (Path(sys.executable), Path(pharmacy.__file__))}
    if other:
        python, files = other.absolute() / ".venv/bin/python", [*other.absolute().glob("tests/*/pharmacy.py")]
        if not (python.exists() and files):
            raise SystemExit(f"{other} must be a checkout of Handrail, installed in its own .venv.")
        found["other"] = python, files[0]
    return found


async def run(options: argparse.Namespace) -> list[dict[str, Any]]:
    listener, results = socket.create_server(("127.0.0.1", 0), backlog=1024), []
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    app = Starlette(routes=[Route("/v1/chat/completions", complete, methods=["POST"])])
    model = uvicorn.Server(uvicorn.Config(app, log_level="error", timeout_keep_alive=120))
    serving = asyncio.create_task(model.serve([listener]))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = stack.enter_context(nullcontext() if options.sqlite else Postgres(durable=True))
        for name in [name for name in os.environ if name.startswith(("HANDRAIL_", "OPENAI_", "OTEL_"))]:
            del os.environ[name]
        os.environ.update(
            PHARMACY_FOLDER=str(folder),
            HANDRAIL_MODEL="openai:gpt-6-luna",
            OPENAI_API_KEY="unused",
            OPENAI_BASE_URL=f"http://127.0.0.1:{listener.getsockname()[1]}/v1",
            LANGSMITH_TRACING="false",
            HANDRAIL_LOCAL_FIRST=str(not options.always_ask),
        )
        for workers in options.workers:
            with ExitStack() as running:
                services = {}
                for name, (python, file) in checkouts(options.against).items():
                    os.environ["HANDRAIL_HOME"] = str(folder / f"{name}-{workers}")
                    os.environ["HANDRAIL_DATABASE_URL"] = database.new_database() if database else ""
                    args = (f"{file}:pharmacy", "--workers", str(workers))
                    service = Spawned(*args, scopes=pharmacy.pharmacy.scopes, python=str(python))
                    services[name] = running.enter_context(service).ready(workers)
                for name, result in (await in_turns(services, options)).items():
                    results.append({"checkout": name, "workers": workers, **result})
    model.should_exit = True
    await serving
    return results


def show(results: list[dict[str, Any]]) -> None:
    print("| Checkout | Workers | Phase | Turns/s | p50 (s) | p99 (s) | CPU ms | Model calls | Errors |")
    print("|---" * 9 + "|")
    for result, name in product(results, ("paced", "burst")):
        cells = (result["checkout"], result["workers"], name, *result[name].values(), result["errors"] or 0)
        print("| " + " | ".join(map(str, cells)) + " |")
    for ours, theirs in pairwise(results):
        if theirs["checkout"] == "other":
            ratio = ours["burst"]["turns_a_second"] / theirs["burst"]["turns_a_second"]
            print(f"\nBurst with {ours['workers']} worker(s), this ÷ other: {ratio:.2f}")
            print(f"Turns a second by round: {ours['burst_rounds']} against {theirs['burst_rounds']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=200)
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--rounds", type=int, default=3, help="times that the burst is played")
    parser.add_argument("--pace", type=float, default=10, help="messages a second in the paced phase")
    parser.add_argument("--sqlite", action="store_true", help="use SQLite instead of PostgreSQL")
    parser.add_argument("--against", type=Path, metavar="FOLDER", help="another checkout, to measure too")
    parser.add_argument("--always-ask", action="store_true", help="ask the model for every plan")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    results = asyncio.run(run(options))
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        show(results)
    raise SystemExit(any(result["errors"] for result in results))


if __name__ == "__main__":
    main()
