"""Times `handrail replay` on a long thread of the care assistant, as a whole new process."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice

from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.graphs import Caller, ScriptedModel

RUNS = 3
# Each turn: its messages, and the plan that the scripted model gives for it.
TURNS = [
    (
        ["Resend my metformin prescription", "yes"],
        {"tool": "resend_prescription", "prescription": "metformin"},
    ),
    (["내 예약 보여줘"], {"tool": "list_appointments"}),
    (["How do I take the amoxicillin?"], {"tool": "quote_instructions", "prescription": "amoxicillin"}),
    (["예약 취소해 주세요", "아니요"], {"tool": "cancel_appointment", "appointment": None}),
    (["What medicines am I taking?"], {"tool": "list_prescriptions"}),
]


def record(turns: int) -> dict[str, int]:
    model, turn_ids, calls = ScriptedModel(), set(), 0
    with Chat(load_assistant("care"), model=model) as chat:
        caller = Caller("demo", chat.assistant.scopes)
        for number, ((request, *answers), step) in enumerate(islice(cycle(TURNS), turns)):
            # Each request is distinct, as in a real thread, so that no embedding comes from a cache.
            messages = [request + "." * (number // len(TURNS)), *answers]
            model.add({"steps": [step], "then": "answer"})
            for text in messages:
                reply = chat.send(text, caller, thread_id="long")
                turn_ids.add(reply.turn_id)
                calls += reply.usage.tool_calls
    model.assert_finished()
    return {"turns": len(turn_ids), "model_calls": len(model.requests), "tool_calls": calls}


def timed(*options: str) -> tuple[float, str]:
    """The median seconds of the command, which must find the replay identical, and what it prints."""
    command = [sys.executable, "-c", "from handrail.app.cli import main; main()", "replay", "long", *options]
    times, printed = [], ""
    for _ in range(RUNS):
        started = time.perf_counter()
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        times.append(time.perf_counter() - started)
    return round(statistics.median(times), 2), printed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("HANDRAIL_") and name != "HANDRAIL_EMBEDDER"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as os.environ["HANDRAIL_HOME"]:
        figures: dict[str, float] = {**record(options.turns)}
        figures["json_seconds"], printed = timed("--json")
        figures["text_seconds"], _ = timed()
    used = os.times()
    figures["cpu_seconds"] = round((used.children_user + used.children_system) / (2 * RUNS), 2)
    timeline = json.loads(printed)["timeline"]
    figures |= {"messages": len(timeline), "checkpoints": sum(len(e["checkpoints"]) for e in timeline)}
    print(json.dumps(figures) if options.json else "\n".join(f"{k}: {v}" for k, v in figures.items()))


if __name__ == "__main__":
    main()
