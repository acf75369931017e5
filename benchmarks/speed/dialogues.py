"""Traffic that we did not write: whole SGD dialogues, from services that the reader was not tuned on."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from ..peers.functions import NOW
from ..peers.server import ModelServer
from ..peers.stage import PEER, open_side
from ..peers.tokens import Json
from ..sgd.__main__ import DEVELOPMENT, TODAY
from ..sgd.dialogues import Dialogue, read, schemas
from ..sgd.services import Desk, declare
from .figures import Figures, combined, compared, settled, tally
from .visit import Visit

TARGETS = {"model_calls": 3, "input_tokens": 3, "latency": 2, "cpu": 1, "stored_bytes": 3}
SIDES = ("handrail", PEER)
WARM_UP = 3


@dataclass(frozen=True)
class Options:
    services: Sequence[str] = ()
    limit: int | None = None
    sides: Sequence[str] = SIDES
    sleep: bool = False
    show: bool = False


def held_out(folder: Path) -> list[str]:
    names = (file.stem.removeprefix("train_") for file in sorted(folder.glob("train_*.jsonl")))
    return [name for name in names if name not in DEVELOPMENT]


def measure(folder: Path, server: ModelServer, home: Path, options: Options) -> Json:
    """The mean for a dialogue. Each one counts for every side, whether or not the side got it right."""
    each = {
        service: measure_service(folder, service, server, home / service, options)
        for service in options.services or held_out(folder)
    }
    every = {kind: [row for rows in each.values() for row in rows[kind]] for kind in options.sides}
    return {
        **_summary(every),
        "targets": TARGETS,
        "services": {name: _summary(r) for name, r in each.items()},
    }


def measure_service(
    folder: Path, service: str, server: ModelServer, home: Path, options: Options
) -> dict[str, list[Figures]]:
    schema, (teaching, dialogues), desks = schemas(folder)[service], read(folder, service), dict[str, Desk]()
    writes = frozenset(intent["name"] for intent in schema["intents"] if intent["is_transactional"])
    assistant, now = declare(schema, teaching, desks), TODAY.replace(tzinfo=NOW.tzinfo)
    with ExitStack() as stack:
        sides = {
            kind: stack.enter_context(closing(open_side(kind, assistant, home / kind, server.url, now)))
            for kind in options.sides
        }

        def play(kind: str, dialogue: Dialogue) -> Figures:
            desks[dialogue.id] = Desk(dialogue)
            visit = Visit(sides[kind], server, assistant, desks[dialogue.id], writes, options.sleep)
            visit.play()
            if options.show:
                print(*visit.turns, f"=== {kind}: {'right' if visit.is_right else 'wrong'}\n", sep="\n")
            return tally(visit.turns) | {
                "right_calls": visit.is_right,
                "corrections": visit.corrections,
                "own_sentences": visit.own_sentences,
                "messages_with_no_model": sum(not turn.calls for turn in visit.turns),
            }

        # These are not counted: they pay for imports, indexes and compiled templates.
        for dialogue in teaching[:WARM_UP]:
            for kind in sides:
                play(kind, dialogue)
        stack.enter_context(settled())
        stored = {kind: side.stored_bytes() for kind, side in sides.items()}
        rows: dict[str, list[Figures]] = {kind: [] for kind in sides}
        for at, dialogue in enumerate(dialogues[: options.limit]):
            for kind in [*sides][:: -1 if at % 2 else 1]:
                rows[kind].append(play(kind, dialogue))
        added = {kind: (side.stored_bytes() - stored[kind]) / len(rows[kind]) for kind, side in sides.items()}
    return {kind: [row | {"stored_bytes": added[kind]} for row in rows[kind]] for kind in sides}


def _summary(rows: dict[str, list[Figures]]) -> Json:
    sides = {kind: combined(each) for kind, each in rows.items()}
    right = {kind: figures["right_calls"] for kind, figures in sides.items()}
    return {**compared(sides), "right_calls": right, "dialogues": max(map(len, rows.values()))}
