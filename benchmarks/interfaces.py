"""What users wait for, through the command line, HTTP and Python, at the usual size and ten times that."""

import argparse
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.graphs import Caller

from tests.support.server import Spawned

HANDRAIL = str(Path(sys.executable).with_name("handrail"))
REQUESTS = {
    "care": "Could you resend the amoxicillin prescription?",
    "consult": "강남에서 입술 필러 30만 원 이하로 찾아줘",
    "grocery": "Bulgogi for five, under 60,000 won",
}
# Ten times a usual message, as someone who explains first would write it.
CHATTER = (
    "Sorry, long week. The bus was late again on the way back from my sister's place, and then the phone "
    "ran flat, so I never got round to this. My neighbour said that the chat is quicker than ringing, and "
    "she is usually right about these things. I have the app on the tablet too but the password is "
    "written down somewhere in the kitchen drawer, under the takeaway leaflets and last year's calendar. "
    "Anyway. "
)
REPEATS = 30

Send = Callable[[str], object]
Figures = dict[str, float]


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*args: str, said: str = "") -> str:
    return subprocess.run([HANDRAIL, *args], input=said, text=True, capture_output=True, check=True).stdout


def per_message(send: Send, request: str, tag: str) -> Figures:
    """Median milliseconds. Each text differs, so that none is answered from a cache."""

    def one(lead: str) -> float:
        texts = (f"{lead}{request} ({tag}{'.' * n})" for n in range(REPEATS))
        return round(median(timed(lambda text=text: send(text)) for text in texts) * 1000, 1)

    return {"usual": one(""), "ten_times": one(CHATTER)}


def through_terminal(name: str) -> tuple[float, Figures]:
    """Seconds from launch to the first reply, and then the time for each message."""
    started, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen(
        [HANDRAIL, "chat", name, "--json"], stdin=pipe, stdout=pipe, text=True, bufsize=1
    ) as chat:

        def send(text: str) -> object:
            chat.stdin.write(f"/new\n{text}\n")
            return json.loads(chat.stdout.readline())

        send(REQUESTS[name])
        return round(time.perf_counter() - started, 2), per_message(send, REQUESTS[name], "a")


def through_python(name: str) -> Figures:
    with Chat(load_assistant(name)) as chat:
        caller = Caller("demo", chat.assistant.scopes)
        return per_message(lambda text: chat.send(text, caller), REQUESTS[name], "b")


def through_http() -> tuple[dict[str, Figures], int]:
    """Each assistant's times, thread creation included, and the worker's resident megabytes afterwards."""
    scopes = [scope for name in REQUESTS for scope in load_assistant(name).scopes]
    with Spawned(
        scopes=scopes, env={f"HANDRAIL_{kind}_RATE": "9999/minute" for kind in ("MESSAGE", "REQUEST")}
    ) as service:
        client = service.ready().client()

        def send(name: str, text: str) -> object:
            thread = client.post("/v1/threads", json={"assistant": name}).raise_for_status().json()
            return client.post(f"/v1/threads/{thread['id']}/messages", json={"text": text}).raise_for_status()

        figures = {
            n: per_message(lambda text, n=n: send(n, text), request, "c") for n, request in REQUESTS.items()
        }
        send("consult", "Show me reviews of lip filler")
        status = Path(f"/proc/{service.process.pid}/status").read_text()
        return figures, int(re.search(r"VmRSS:\s+(\d+)", status)[1]) // 1024


def multiplied(file: Path) -> None:
    """Ten copies of each row, under new ids."""
    with file.open(encoding="utf-8-sig", newline="") as stream:
        header, *rows = csv.reader(stream)
    with file.open("w", encoding="utf-8-sig", newline="") as stream:
        copies = ([f"{row[0]}x{n}", *row[1:]] for n in range(10) for row in rows)
        csv.writer(stream).writerows([header, *copies])


def commands(folder: Path, fhir: Path | None) -> Iterator[tuple[str, float]]:
    """Seconds for each whole command, its start-up included."""
    yield "--help", median(timed(lambda: command("--help")) for _ in range(5))
    yield "doctor", timed(lambda: command("doctor"))
    for turns in (20, 200):
        thread = f"thread-{turns}"
        command("chat", "--json", "--thread", thread, said="When is my appointment?\n" * turns)
        yield f"replay, {turns} turns", timed(lambda thread=thread: command("replay", thread))
    for action in ("export", "report", "verify"):
        yield f"audit {action}", timed(lambda action=action: command("audit", action))
    yield "erase --user", timed(lambda: command("erase", "--user", "demo"))
    for name, largest in (("consult", "reviews.csv"), ("grocery", "products.csv")):
        data = folder / name
        yield f"export {name}", timed(lambda name=name, data=data: command("export", name, str(data)))
        yield f"import {name}", timed(lambda name=name, data=data: command("import", name, str(data)))
        multiplied(data / largest)
        yield (
            f"import {name}, ten times",
            timed(lambda name=name, data=data: command("import", name, str(data))),
        )
    if fhir:
        yield "import care", timed(lambda: command("import", "care", str(fhir)))


def measure(fhir: Path | None) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as folder:
        for name in [name for name in os.environ if name.startswith("HANDRAIL_")]:
            del os.environ[name]
        os.environ["HANDRAIL_HOME"] = str(Path(folder) / "home")
        for name, request in REQUESTS.items():  # the first start sets up the database
            command("chat", name, "--json", said=request)
        terminal = {name: through_terminal(name) for name in REQUESTS}
        python = {name: through_python(name) for name in REQUESTS}
        http, megabytes = through_http()
        return {
            "start_to_first_reply_seconds": {name: first for name, (first, _) in terminal.items()},
            "message_ms": {
                name: {"cli": terminal[name][1], "python": python[name], "http": http[name]}
                for name in REQUESTS
            },
            "worker_megabytes": megabytes,
            "command_seconds": {name: round(seconds, 2) for name, seconds in commands(Path(folder), fhir)},
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fhir", type=Path, nargs="?", help="a FHIR export, to time its import too")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    print(json.dumps(measure(options.fhir), indent=None if options.json else 2))
