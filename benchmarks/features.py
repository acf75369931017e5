"""What each feature costs through Python, HTTP and the command line, at the usual size and ten times that.

A figure is the processor time of Handrail's process for one conversation with no model, in milliseconds.
"""

import argparse
import json
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from handrail import Caller, Chat

from tests.support.loopback import Loopback
from tests.support.server import Spawned

from . import sized
from .interfaces import HANDRAIL
from .load import processor_seconds
from .peers.stage import scratch

Say = Callable[[str], str]
"""Sends a message, and gives its reply's status."""
Interface = tuple[int, Callable[[], Say]]
"""Handrail's process, and how to start a conversation with it."""


@contextmanager
def python(name: str) -> Iterator[Interface]:
    def start() -> Say:
        talk = chat.conversation(Caller("demo", ["desk"]))
        return lambda text: talk.send(text).status

    with Chat(sized.declare(name)) as chat:
        yield os.getpid(), start


@contextmanager
def http(name: str) -> Iterator[Interface]:
    def start() -> Say:
        path = f"/v1/threads/{client.post('/v1/threads', json={'assistant': name}).json()['id']}/messages"
        return lambda text: client.post(path, json={"text": text}).raise_for_status().json()["status"]

    rates = {f"HANDRAIL_{kind}_RATE": "9999/minute" for kind in ("MESSAGE", "REQUEST")}
    with Spawned(sized.location(name), scopes=["desk"], env=rates) as service:
        client = service.ready().client()
        yield service.process.pid, start


@contextmanager
def cli(name: str) -> Iterator[Interface]:
    def say(text: str) -> str:
        print(text, file=chat.stdin, flush=True)
        return json.loads(next(chat.stdout or iter(())))["status"]

    def start() -> Say:
        print("/new", file=chat.stdin)
        return say

    command, pipe = [HANDRAIL, "chat", sized.location(name), "--json"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as chat:
        yield chat.pid, start


INTERFACES = {each.__name__: each for each in (python, http, cli)}


def milliseconds(interface: Interface, messages: list[tuple[str, str]], repeats: int) -> int:
    """The first conversation is not counted. Each opens in its own way, so that no cache has seen it."""
    (pid, start), before = interface, 0.0
    for repeat in range(1 + repeats):
        before, say = processor_seconds(pid) if repeat == 1 else before, start()
        for at, (text, wanted) in enumerate(messages):
            if (status := say(text + "!" * repeat * (at == 0))) != wanted:
                raise RuntimeError(f"{text!r} was {status}, and should have been {wanted}.")
    return round(1000 * (processor_seconds(pid) - before) / repeats)


def measure(interfaces: list[str], repeats: int) -> dict[str, dict[str, dict[str, int]]]:
    figures: dict[str, dict[str, dict[str, int]]] = {}
    as_json = {"Content-Type": "application/json"}
    shop = Loopback(lambda request: (200, sized.orders(request.target), as_json), keep_alive=True)
    with scratch() as root, shop:
        sized.write_files(root)
        os.environ.update(SIZED_FOLDER=str(root), SIZED_URL=shop.url, HANDRAIL_HOME=str(root / "home"))
        os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
        for kind in interfaces:
            for name, scale in sized.SCALES.items():
                with INTERFACES[kind](name) as interface:
                    for feature, messages in sized.conversations(scale).items():
                        row = figures.setdefault(feature, {}).setdefault(kind, {})
                        row[name] = milliseconds(interface, messages, repeats)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--repeats", type=int, default=10)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    print(json.dumps(measure(options.interfaces, options.repeats), indent=None if options.json else 2))
