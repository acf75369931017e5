"""Exporting a thread: the scenario that gives away least and, when run, still does what the thread did."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace as changed
from pathlib import Path
from typing import Any

import yaml
from langchain_core.embeddings import Embeddings
from pydantic import BaseModel, Field

from ...graphs.definition.assistant import Declaration
from ...graphs.runtime.blocking import wait
from ...graphs.runtime.services import opened
from ...tools.storage.store import Store
from ..assistants import BUNDLED
from ..replay.kept_forks import tape_of
from ..replay.sandbox import Sandbox
from ..replay.tape import ReplayError
from .draft import Draft, Edits, Help
from .ordinary import WORD, whole, without_particle
from .playthrough import Run
from .runner import Runner
from .scenario import read_scenarios

HEADING = """\
# Exported from a thread. Each `expect` says what happened: change it to what should happen.
# Clauses that made no difference are left out. In the rest, stand-ins replace every word but everyday ones,
# the assistant's own and those of its public records.
# Dates, times, amounts and enumerated values are as they were. Read it before sharing it.
"""
SPARED = (0, 2, 5)
"""How many unused records a list is tried with. A question needs some to choose from."""


class Rewritten(BaseModel):
    original: str
    exported: str
    given: str = Field(description="`route` or `plan`, if the file supplies that, and so does not test it.")


class Export(BaseModel):
    """A scenario, with what a person needs to judge it. Only `yaml` is fit to share."""

    assistant: str
    yaml: str
    problems: list[str] = Field(description="How a run of the scenario differed from the thread.")
    messages: list[Rewritten]
    replaced: list[str] = Field(description="The words of the messages that are replaced or left out.")
    left_out: list[str] = Field(
        description="Messages that the assistant did not answer, and so are not tested."
    )


def export_scenario(
    thread_id: str, assistant: Declaration | str | None = None, *, store: Store | None = None, **options: Any
) -> str:
    """The thread, or the fork, as a scenario in YAML. It takes the options of `preview_export`."""
    return preview_export(thread_id, assistant, store=store, **options).yaml


def preview_export(
    thread_id: str,
    assistant: Declaration | str | None = None,
    *,
    store: Store | None = None,
    replace: Iterable[str] = (),
    keep: Iterable[str] = (),
    embedder: Embeddings | None = None,
) -> Export:
    """Write the scenario and run it. `replace` lists further text to replace, and `keep` words to leave."""
    with opened(store) as live:
        tape, known = tape_of(live, thread_id, assistant), list(replace)
        if tape.assistant.data and tape.assistant.data.identifiers:
            with live.db.read() as connection:
                known += tape.assistant.data.identifiers(connection, tape.user_id)
    draft = Draft(tape, known, keep)
    with Sandbox(tape, exact=True, embedder=embedder) as sandbox:
        sandbox.player.messages = []
        wait(draft.listen(sandbox.services))
    with Runner(tape.assistant, embedder=embedder) as runner:
        runs: dict[str, Run] = {}

        def run(edits: Edits) -> Run:
            if (text := _written(draft.scenario(edits))) not in runs:
                [scenario] = read_scenarios(text.encode(), Path("export.scenario.yaml"))
                runs[text] = runner.run(scenario)
            return runs[text]

        edits = _least(draft, _tersest(draft, _passing(run), run), run)
        problems, scenario = run(edits).problems, draft.scenario(edits)
    given = (draft.help_for(at, edits) for at in range(len(draft.texts)))
    messages = [
        Rewritten(original=text, exported=message["say"], given=level.name.lower() * (level >= Help.ROUTE))
        for text, message, level in zip(draft.texts, scenario["messages"], given, strict=True)
    ]
    replaced = list(dict.fromkeys(word for message in messages for word in _gone(message)))
    left_out = [exchange.message.content for exchange in tape.exchanges if not exchange.replayable]
    return Export(
        assistant=tape.name,
        yaml=_written(scenario),
        problems=problems,
        messages=messages,
        replaced=replaced,
        left_out=left_out,
    )


def save(export: Export, file: Path, source: str) -> None:
    """Write a new file. `source` is where the assistant is defined, which the file names from its folder."""
    if file.exists():
        raise ReplayError(f"{file} exists. Remove it, or choose another name.")
    text = export.yaml
    if source not in BUNDLED:
        path, _, variable = source.rpartition(":")
        relative = f"{Path(os.path.relpath(path, file.parent)).as_posix()}:{variable}"
        text = _written(yaml.load(text, yaml.CSafeLoader) | {"assistant": relative})
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.write_text(text, encoding="utf-8")


def _passing(run: Callable[[Edits], Run]) -> Edits:
    """Give each message that fails the least help with which it passes."""
    edits = Edits()
    while (at := run(edits).failed_at) is not None:
        alone = [{at: level} for level in Help if level > edits.help.get(at, Help.NONE)]
        # What went another way in an earlier message may show only now.
        together = [dict.fromkeys(range(start, at + 1), Help.PLAN) for start in (max(at - 1, 0), 0)]
        tried = (changed(edits, help=edits.help | more) for more in (*alone, *together))
        better = next((each for each in tried if (end := run(each).failed_at) is None or end > at), None)
        if better is None:
            break
        edits = better
    return edits


def _tersest(draft: Draft, edits: Edits, run: Callable[[Edits], Run]) -> Edits:
    """Leave out each clause that makes no difference. One run tries a clause of every message."""
    spare = {at: draft.spare_clauses(at, edits) for at in range(len(draft.texts))}
    problems = run(edits).problems
    for place in range(max(map(len, spare.values()))):
        tried = {at: parts[place] for at, parts in spare.items() if place < len(parts)}
        while tried:
            terser = changed(edits, help=dict(edits.help), unsaid=dict(edits.unsaid))
            for at, part in tried.items():
                terser.unsaid[at] = part | edits.unsaid.get(at, frozenset())
                for message, level in draft.help_without(at, part).items():
                    terser.help[message] = max(level, terser.help.get(message, Help.NONE))
            ran = run(terser)
            if ran.problems == problems:
                edits = terser
                break
            reached = [at for at in tried if ran.failed_at is None or at <= ran.failed_at]
            del tried[max(reached or tried)]
    return edits


def _least(draft: Draft, edits: Edits, run: Callable[[Edits], Run]) -> Edits:
    """Leave out whatever makes no difference to the run."""

    def harmless(other: Edits) -> bool:
        return run(other).problems == run(edits).problems

    if harmless(bare := changed(edits, flags=False, spare=dict.fromkeys(draft.listings, 0))):
        return bare
    for tool in draft.listings:
        tried = (changed(edits, spare=edits.spare | {tool: spare}) for spare in SPARED)
        edits = next(filter(harmless, tried), edits)
    return next(filter(harmless, [changed(edits, flags=False)]), edits)


def _gone(message: Rewritten) -> list[str]:
    words, left = map(without_particle, WORD.findall(message.original)), message.exported.lower()
    return [word for word in words if not (word.isdecimal() or re.search(whole(word.lower()), left))]


def _written(scenario: dict[str, Any]) -> str:
    options = {"allow_unicode": True, "sort_keys": False, "default_flow_style": None}
    return HEADING + yaml.dump(scenario, Dumper=_Dumper, **options)


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        """Editing one `expect` must not change another."""
        return True
