"""What an ideal model makes of one message of a data set's dialogue: one meaning, in each side's form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from handrail.tools import Tool

from ..peers.stage import read_script
from ..peers.tokens import Json
from ..sgd.customer import Heard
from ..sgd.dialogues import Dialogue

WORDS = read_script(Path(__file__).with_name("words.yaml"))
REPAIRS = 2


@dataclass(frozen=True)
class Meaning:
    script: Json
    """For the model server. `benchmarks/data/conversations.yaml` describes it."""
    worded: Heard = field(default_factory=Heard)
    """What the customer is asked if the peer's model writes the script's `answer`."""


def request(tool: Tool, args: Json) -> Meaning:
    """Handrail's model plans what is known and its code asks for the rest. The peer's model asks."""
    step = {"tool": tool.name, **args}
    if name := missing(tool, args):
        question = WORDS["asks"].format(name=spoken(name))
        return Meaning(_script(tool.name, {"steps": [step]}, [], question), Heard(asks_for=name))
    return Meaning(_script(tool.name, {"steps": [step]}, [[step]], WORDS["found"]))


def agreement(tool: Tool, args: Json) -> Meaning:
    return Meaning(request(tool, args).script | {"calls": [[{"tool": "confirm"}]]})


def refusal() -> Meaning:
    return Meaning(_script("", {"then": "drop-pending"}, [], WORDS["dropped"]))


def remark(answer: str, *, offers: bool = False) -> Meaning:
    return Meaning(_script("", {}, [], answer), Heard(offers=offers))


def from_results(search: Meaning | None, answer: str) -> Meaning:
    """The peer's model answers from its history. Handrail's may not talk, so it shows the cards again."""
    return (
        replace(search, script=search.script | {"calls": [], "answer": answer}) if search else remark(answer)
    )


def arguments(
    tool: Tool, said: Mapping[str, str], rows: Sequence[Mapping[str, str]], dialogue: Dialogue
) -> Json:
    """What the customer has said, and for a write whatever all the results that fit have in common."""
    known = {name: said[name] for name in tool.params if said.get(name, "dontcare") != "dontcare"}
    fitting = [row for row in rows if all(row.get(name, value) == value for name, value in known.items())]
    for name in tool.params if tool.writes else ():
        if len(values := {row.get(name) for row in fitting}) == 1 and (value := values.pop()):
            known.setdefault(name, value)
    return {name: _typed(tool.params[name].base, value, dialogue) for name, value in known.items()}


def missing(tool: Tool, args: Json) -> str:
    return next((name for name, param in tool.params.items() if param.required and name not in args), "")


def spoken(name: str) -> str:
    return name.replace("_", " ")


def _typed(kind: Any, value: str, dialogue: Dialogue) -> Any:
    if kind is str:
        return dialogue.spellings.get(value, [value])[0]
    return value == "True" if kind is bool else int(value) if kind is int else value


def _script(intent: str, plan: Json, calls: list[list[Json]], answer: str) -> Json:
    return {"intent": intent, "plans": [plan] * (1 + REPAIRS), "calls": calls, "answer": answer}
