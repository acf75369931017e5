"""A plan as a model writes it: words from a fixed list, each followed by its entries if it has any.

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
_PART_OF_SAY = re.compile(r"\s*(about|choice|text)\s*=\s*(.*)", re.S)

Written = list[str | list[str]]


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
        for role, word in ((KEEP, KEEP), (SAY, SAY), *(("then", name) for name in endings)):
            name = word
            while word in found:
                word += "_"
            found[word] = role, name
        return found

    def word(self, name: str, role: str = "then") -> str:
        return next((word for word, meant in self._meanings.items() if meant == (role, name)), name)

    @property
    def words(self) -> list[str]:
        """Those that the schema lists. A plan that simply ends needs none."""
        return [
            *self.tools,
            *[ONLY_IF] * self.conditions,
            *[self.word(KEEP, KEEP)] * bool(self.tools),
            *[self.word(SAY, SAY)] * self.prose,
            *(self.word(name) for name in self.endings if name != "answer"),
        ]

    def write(self, plan: Mapping[str, Any]) -> dict[str, Any]:
        """The short form of a full plan. One that has none, such as a script's, stays as it is."""
        steps, then = plan.get("steps", []), plan.get("then")
        if not isinstance(steps, list) or not isinstance(then, str) or not all(map(has_entries, steps)):
            return dict(plan)
        about = plan.get("about")
        said = [
            *filter(None, [plan.get(SAY)]),
            *(f"about={ref}" for ref in (about or ["none"] * (about is not None))),
            *(f"choice={label}" for label in plan.get("choices") or ()),
        ]
        written = in_short(steps)
        written += [self.word(SAY, SAY), said] if plan.get(SAY) or plan.get("choices") else []
        return {PLAN: written + [self.word(then)] * (then != "answer")}

    def read(self, data: dict[str, Any], guess: Sequence[StepDict] = ()) -> dict[str, Any]:
        """The plan in full, with the `guess` where it is kept. Anything else is left for the checks."""
        items = data.get(PLAN)
        if len(data) > 1 or not isinstance(items, list):
            return data
        if not all(isinstance(item, str) or _is_entries(item) for item in items):
            return data
        steps, said, endings = list[StepDict](), list[str](), list[str]()
        for word, entries in self._paired(items):
            role, name = self._meanings.get(word, ("tool", word))
            if role == "tool":
                steps.append({"tool": name, WITH: entries})
            elif role == KEEP:
                steps += _amended(guess, entries)
            else:
                endings += [name] * (role != SAY and name != "answer")
                said += entries if role == SAY or (self.prose and name in ("answer", "ask")) else []
        then = next((name for name in (*_GRAVEST_FIRST, *endings) if name in endings), "answer")
        return {"steps": steps, **_prose(said), "then": then}

    def _paired(self, items: Written) -> list[tuple[str, list[str]]]:
        """Each word with its entries. A weak model may put the word inside the list, or an entry outside."""
        found: list[tuple[str, list[str]]] = []
        for item in items:
            parts = [item] if isinstance(item, str) else [*item]
            is_word = isinstance(item, str) and "=" not in item
            if parts and (is_word or not found or (found[-1][1] and parts[0] in self.tools)):
                found.append((parts.pop(0), []))
            if parts:
                found[-1][1].extend(parts)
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


def _amended(guess: Sequence[StepDict], changes: Sequence[str]) -> list[StepDict]:
    """A change replaces what the guess has under its name, and else goes to the last step."""
    steps, guessed = list[StepDict](), {name_of(entry) for step in guess for entry in step[WITH]}
    changed = {*map(name_of, changes)}
    for step in guess:
        own = {*map(name_of, step[WITH]), *(changed - guessed if step is guess[-1] else ())}
        kept = [entry for entry in step[WITH] if name_of(entry) not in changed]
        steps.append({"tool": step["tool"], WITH: [*kept, *(e for e in changes if name_of(e) in own)]})
    return steps


def _prose(entries: Sequence[str]) -> dict[str, Any]:
    parts: dict[str, list[str]] = {}
    for entry in entries:
        name, text = found.groups() if (found := _PART_OF_SAY.fullmatch(entry)) else ("text", entry)
        parts.setdefault(name, []).append(text)
    refs = (ref for text in parts.get("about", ()) for ref in re.findall(r"[^\s,\[\]]+", text))
    prose = {
        "text": {SAY: " ".join(parts.get("text", ()))},
        "about": {"about": [ref for ref in refs if ref != "none"]},
        "choice": {"choices": parts.get("choice")},
    }
    return {key: value for name in parts for key, value in prose[name].items()}
