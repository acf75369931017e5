"""A plan as a model writes it: words from a fixed list and any prose, each followed by its entries.

Checks, scripts and the audit trail have it in full instead, with `steps`, `then` and any prose apart.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..definition.assistant import ENDINGS
from ..definition.plans import DROP, StepDict
from .conditions import ONLY_IF

PLAN, WITH, KEEP, SAY = "plan", "with", "keep", "say"
_GRAVEST_FIRST = ("urgent", "handover")

Written = list[str | list[str] | dict[str, str]]


@dataclass(frozen=True)
class Notation:
    tools: tuple[str, ...]
    endings: tuple[str, ...] = ENDINGS
    """What may follow the steps, which includes other intents."""
    prose: bool = False
    conditions: bool = False

    @cached_property
    def _meanings(self) -> dict[str, tuple[str, str]]:
        """Each word's role and name. One whose name is taken, by a tool say, gains an underscore."""
        found = {name: ("tool", name) for name in (*self.tools, ONLY_IF)}
        endings = dict.fromkeys((*ENDINGS, DROP, *self.endings))
        for role, word in ((KEEP, KEEP), *(("then", name) for name in endings)):
            name = word
            while word in found:
                word += "_"
            found[word] = role, name
        return found

    def word(self, name: str, role: str = "then") -> str:
        return next((word for word, meant in self._meanings.items() if meant == (role, name)), name)

    @property
    def words(self) -> list[str]:
        """Those that the schema lists. No plan needs "answer", but a weak model may want a last word."""
        return [
            *self.tools,
            *[ONLY_IF] * self.conditions,
            *[self.word(KEEP, KEEP)] * bool(self.tools),
            *(self.word(name) for name in self.endings),
        ]

    def write(self, plan: Mapping[str, Any]) -> dict[str, Any]:
        """The short form of a full plan. One that has none, such as a script's, stays as it is."""
        steps, then = plan.get("steps", []), plan.get("then")
        if not isinstance(steps, list) or not isinstance(then, str) or not all(map(has_entries, steps)):
            return dict(plan)
        about = plan.get("about")
        said = [
            *(f"about={ref}" for ref in (about or ["none"] * (about is not None))),
            *(f"choice={label}" for label in plan.get("choices") or ()),
        ]
        written = in_short(steps)
        if plan.get(SAY) or plan.get("choices"):
            written += [{SAY: plan.get(SAY) or ""}, *[said] * bool(said)]
        return {PLAN: written + [self.word(then)] * (then != "answer")}

    def read(self, data: dict[str, Any], guess: Sequence[StepDict] = ()) -> dict[str, Any]:
        """The plan in full, with the `guess` where it is kept. Anything else is left for the checks."""
        items = data.get(PLAN)
        if len(data) > 1 or not isinstance(items, list):
            return data
        if not all(isinstance(item, str) or _is_entries(item) or _is_speech(item) for item in items):
            return data
        steps, texts, cards_and_taps, endings = list[StepDict](), list[str](), list[str](), list[str]()
        for head, entries in self._paired(items):
            if isinstance(head, dict):
                texts.append(head[SAY])
                cards_and_taps += entries
                continue
            role, name = self._meanings.get(head, ("tool", head))
            if role == "tool":
                steps.append({"tool": name, WITH: entries})
            elif role == KEEP:
                steps += _amended(guess, entries)
            elif name != "answer":
                endings.append(name)
        then = next((name for name in (*_GRAVEST_FIRST, *endings) if name in endings), "answer")
        prose = {SAY: " ".join(texts), **_shown_with(cards_and_taps)} if texts else {}
        return {"steps": steps, **prose, "then": then}

    def _paired(self, items: Written) -> list[tuple[str | dict[str, str], list[str]]]:
        """Each word with its entries. A weak model may put the word inside the list, or an entry outside."""
        found: list[tuple[str | dict[str, str], list[str]]] = []
        for item in items:
            if isinstance(item, dict) or (isinstance(item, str) and "=" not in item):
                found.append((item, []))
                continue
            entries = [item] if isinstance(item, str) else [*item]
            if entries and (not found or (found[-1][1] and entries[0] in self.tools)):
                found.append((entries.pop(0), []))
            if entries:
                found[-1][1].extend(entries)
        return found


def in_short(steps: Iterable[StepDict]) -> Written:
    return [part for step in steps for part in (step["tool"], [*step[WITH]]) if part != []]


def has_entries(step: Any) -> bool:
    """Whether a step is as a model writes it, rather than one with arguments."""
    return isinstance(step, Mapping) and step.keys() == {"tool", WITH} and _is_entries(step[WITH])


def name_of(entry: str) -> str:
    """The parameter that an entry is for."""
    return re.split(r"[^\w-]", entry.strip(), maxsplit=1)[0]


def _is_entries(item: Any) -> bool:
    return isinstance(item, list) and all(isinstance(entry, str) for entry in item)


def _is_speech(item: Any) -> bool:
    return isinstance(item, dict) and item.keys() == {SAY} and isinstance(item[SAY], str)


def _amended(guess: Sequence[StepDict], changes: Sequence[str]) -> list[StepDict]:
    """A change replaces what the guess has under its name, and else goes to the last step."""
    steps, guessed = list[StepDict](), {name_of(entry) for step in guess for entry in step[WITH]}
    changed = {*map(name_of, changes)}
    for step in guess:
        own = {*map(name_of, step[WITH]), *(changed - guessed if step is guess[-1] else ())}
        kept = [entry for entry in step[WITH] if name_of(entry) not in changed]
        steps.append({"tool": step["tool"], WITH: [*kept, *(e for e in changes if name_of(e) in own)]})
    return steps


def _shown_with(entries: Sequence[str]) -> dict[str, list[str]]:
    """The records that prose is about, and the answers to tap."""
    found: dict[str, list[str]] = {}
    for entry in entries:
        name, value = name_of(entry), entry.partition("=")[2].strip()
        if name == "about":
            refs = re.findall(r"[^\s,\[\]]+", value)
            found.setdefault("about", []).extend(ref for ref in refs if ref != "none")
        elif name == "choice":
            found.setdefault("choices", []).append(value)
    return found
