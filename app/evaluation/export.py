"""Turning a thread into a scenario that needs none of the thread's data."""

import os
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from ...graphs.definition.assistant import Declaration
from ...graphs.reading import unmask
from ...graphs.runtime.services import opened
from ...tools import Tool
from ...tools.storage.store import Store
from ..assistants import BUNDLED, locate
from ..replay.recordings import Recording, by_id, recordings
from ..replay.tape import Exchange, ReplayError, Tape, read_tape
from .grading import Happened
from .pseudonyms import Pseudonyms
from .runner import Runner
from .scenario import load_scenarios

USER = "user-1"
SLOW_SECONDS = 0.5
HEADING = """\
# Exported from a thread. Each `expect` says what happened: change it to what should happen.
# Read it before sharing it. Ids, names, contact details and private fields are replaced, but not
# other details in the messages, nor fields that the model may see, such as medications and dates.
"""


class Exported(BaseModel):
    messages: int
    replaced: int
    problems: list[str]
    """How a run of the new scenario differed from the thread."""

    def advice(self, file: Path) -> str:
        command = f"handrail eval scenarios {file}"
        lines = [
            f"Wrote {file}: {self.messages} message(s), {self.replaced} personal value(s) replaced.",
            "Read it before sharing it: add --replace TEXT for anything personal that is left.",
            "It does not pass as it stands:" if self.problems else f"It passes: {command}",
        ]
        return "\n".join([*lines, *(f"  {problem}" for problem in self.problems)])


def export_scenario(
    thread_id: str,
    assistant: Declaration | str | None = None,
    *,
    store: Store | None = None,
    replace: Iterable[str] = (),
) -> str:
    """The thread as a scenario in YAML. `replace` lists further personal text to replace."""
    with opened(store) as live:
        return _written(_scenario(read_tape(live, thread_id, assistant), live, replace)[0])


def export_file(
    thread_id: str, file: Path, assistant: str | None, *, store: Store, replace: Iterable[str]
) -> Exported:
    """Write the scenario to a new file, and run it to see whether it still tells the thread's story."""
    if file.exists():
        raise ReplayError(f"{file} exists. Remove it, or choose another name.")
    tape = read_tape(store, thread_id, assistant)
    scenario, replaced = _scenario(tape, store, replace)
    if (source := assistant or locate(tape.name, store.db.home)) not in BUNDLED:
        path, _, variable = source.rpartition(":")
        scenario["assistant"] = f"{Path(os.path.relpath(path, file.parent)).as_posix()}:{variable}"
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_text(_written(scenario), encoding="utf-8")
    with Runner() as runner:
        problems = runner.run(load_scenarios(file.absolute())[0]).problems
    return Exported(messages=len(scenario["messages"]), replaced=replaced, problems=problems)


def _written(scenario: dict[str, Any]) -> str:
    return HEADING + yaml.safe_dump(scenario, allow_unicode=True, sort_keys=False, default_flow_style=None)


def _scenario(tape: Tape, store: Store, replace: Iterable[str]) -> tuple[dict[str, Any], int]:
    assistant, kept = tape.assistant, [exchange for exchange in tape.exchanges if exchange.replayable]
    if not kept:
        raise ReplayError(f"Thread {tape.thread_id} has no message that the assistant answered.")
    first = previous = kept[0]
    texts = [unmask(exchange.message.content, exchange.message.emails) for exchange in kept]
    recorded = [recordings(exchange.events, tape.snapshots) for exchange in kept]

    names = Pseudonyms(texts)
    names.value(first.user_id, USER)
    known = list(replace)
    if assistant.data and assistant.data.identifiers:
        with store.db.read() as connection:
            known += assistant.data.identifiers(connection, first.user_id)
    for text in known:
        names.name(text)
    for exchange, answers in zip(kept, recorded, strict=True):
        _collect(names, answers, assistant.registry.get(exchange.chosen["tools"], {}))
    names.close()
    said = [names.text(text) for text in texts]  # first, since this pairs addresses with their placeholders

    messages, catalogues = [], {}
    for exchange, text, answers in zip(kept, said, recorded, strict=True):
        waited = datetime.fromisoformat(exchange.now) - datetime.fromisoformat(previous.now)
        message = {
            "say": text,
            "wait": round(max(waited.total_seconds(), 0) / 60, 4),
            "stale": exchange.stale,
            "versions": exchange.chosen if exchange is first or exchange.chosen != previous.chosen else {},
            "expect": _expect(exchange, names),
        }
        shown = [_recording(one, names) for one in _needed(answers, catalogues)]
        messages.append({key: value for key, value in message.items() if value} | {"recorded": shown})
        previous = exchange
    scenario = {"assistant": tape.name, "user": USER, "scopes": first.scopes, "clock": first.now}
    return {**scenario, "settings": first.settings, "messages": messages}, len(names)


def _collect(names: Pseudonyms, answers: Sequence[Recording], tools: dict[str, Tool]) -> None:
    for recording in answers:
        tool = tools.get(recording.name)
        if recording.kind == "catalogue":
            names.public(recording.answer)
        if recording.kind not in ("call", "check"):
            continue
        if tool is None:
            raise ReplayError(f"{recording.name} is gone, so nothing says which of its fields are personal.")
        ending = recording.answer.get("stop", recording.answer)
        if tool.sensitivity == "public":
            names.public(ending.get("data"))
            continue
        try:
            revised = recording.answer.get("revised", {})
            values = [tool.params[name].parse(value) for name, value in revised.items() if value is not None]
            if ending.get("data") is not None:
                values.append(tool.adapter.validate_python(ending["data"]))
        except (ValueError, KeyError):
            raise ReplayError(
                f"What {tool.name} returned no longer fits it, so nothing says which fields are personal."
            ) from None
        plain = {n: v for n, v in recording.args.items() if n in tool.params and not tool.params[n].record}
        names.result(values, hidden=tool.sensitivity == "private")
        names.result([plain, ending.get("values", {})])


def _needed(answers: Sequence[Recording], catalogues: dict[str, Any]) -> list[Recording]:
    """Without tickets, repeats of a catalogue, or reservations unless the budget refused one."""
    kinds = [recording.kind for recording in answers]
    dropped = {"ticket", "reserve"} if kinds.count("reserve") == kinds.count("model") else {"ticket"}
    needed = []
    for recording in answers:
        if recording.kind == "catalogue":
            if catalogues.get(recording.name) == recording.answer:
                continue
            catalogues[recording.name] = recording.answer
        if recording.kind not in dropped:
            needed.append(recording)
    return needed


def _recording(recording: Recording, names: Pseudonyms) -> dict[str, Any]:
    answer = recording.answer
    if recording.kind in ("call", "check"):
        answer = {key: value for key, value in answer.items() if key != "seconds" or value >= SLOW_SECONDS}
    args = {} if recording.kind == "model" else by_id(recording.args)
    update = {"args": names.data(args), "answer": names.data(answer)}
    return recording.model_copy(update=update).model_dump(exclude_defaults=True)


def _expect(exchange: Exchange, names: Pseudonyms) -> dict[str, Any]:
    reply, happened = exchange.reply or {}, Happened(events=exchange.events)
    writes = {repr((call["tool"], call["args"])): call for call in happened.calls(writes=True)}.values()
    expect = {
        "status": reply["status"],
        "intent": reply["intent"],
        "urgent": reply["urgent"],
        "ticket": next(iter(happened.queues), None),
        "writes": [
            {"tool": call["tool"], "args": names.data(by_id(call["args"])), "outcome": call["outcome"]}
            for call in writes
        ],
        "actions": [
            {key: action[key] for key in ("tool", "outcome", "reason")}
            for action in reply["actions"]
            if action["outcome"] == "refused"
        ],
        "cards": [{"type": card["type"], "id": names.data(card["id"])} for card in reply["cards"]],
    }
    return {key: value for key, value in expect.items() if value}
