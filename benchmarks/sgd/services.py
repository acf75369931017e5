"""Each service as an assistant, declared from its schema as the manual teaches, with no plan code."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from handrail import Assistant, Context, Intent, Record, tool
from handrail.tools import Money, Tool
from pydantic import Field, create_model
from pydantic.alias_generators import to_snake

from .dialogues import Dialogue

EXAMPLES = 25
ALIASES = yaml.safe_load(Path(__file__).with_name("aliases.yaml").read_text("utf-8"))
KINDS = ALIASES.pop("examples")


@dataclass
class Desk:
    """What the service knows of one dialogue, and what it has been asked to do in it."""

    dialogue: Dialogue
    shown: dict[str, Any] = field(default_factory=dict)
    """The arguments of the write that was last put up for confirmation."""
    calls: list[tuple[str, dict[str, Any]]] = field(default_factory=list)

    def results(self, method: str, args: Mapping[str, Any]) -> list[dict[str, str]]:
        """Those of the dialogue's own call that agrees most with this one."""
        self.calls.append((method, dict(args)))
        own = [call for call in self.dialogue.calls if call[1] == method]

        def agreement(call: Any) -> int:
            return sum(self.dialogue.is_same(value, call[2].get(name)) for name, value in args.items())

        return max(own, key=agreement)[3] if own else []


def declare(schema: dict[str, Any], teaching: list[Dialogue], desks: Mapping[str, Desk]) -> Assistant:
    """`desks` has an entry for each user."""
    slots = {slot["name"]: slot for slot in schema["slots"]}
    turns = [turn for dialogue in teaching for turn in dialogue.turns if "INFORM_INTENT" in turn.acts]
    intents = [
        Intent(
            to_snake(intent["name"]),
            intent["description"],
            tools=[_tool(intent, slots, desks)],
            examples=[intent["description"], *(t.text for t in turns if t.intent == intent["name"])][
                :EXAMPLES
            ],
        )
        for intent in schema["intents"]
    ]
    name = schema["service_name"]
    return Assistant(name.lower(), schema["description"], intents, aliases=ALIASES.get(name, {}))


def _type(slot: dict[str, Any]) -> Any:
    name, values = slot["name"], slot["possible_values"] if slot["is_categorical"] else []
    if values == ["True", "False"]:
        return bool
    if name.startswith("number_of") or (values and values[0].isdigit()):
        return int
    by_name = {"date": date, "time": time, "amount": Money, "rating": float}
    return Literal[tuple(values)] if values else by_name.get(name.rpartition("_")[2], str)


def _tool(intent: dict[str, Any], slots: Mapping[str, dict[str, Any]], desks: Mapping[str, Desk]) -> Tool:
    method, writes = intent["name"], intent["is_transactional"]
    fields: Any = {name: (_type(slots[name]) | None, None) for name in intent["result_slots"]}
    result = create_model(f"{method}Result", __base__=Record, **fields)
    keyword = inspect.Parameter.KEYWORD_ONLY
    params = [inspect.Parameter("ctx", keyword, annotation=Context)]
    for name in (*intent["required_slots"], *intent["optional_slots"]):
        kind, default = _type(slots[name]), intent["optional_slots"].get(name, inspect.Parameter.empty)
        if default == "dontcare":
            kind, default = kind | None, None
        elif kind is int and isinstance(default, str):
            default = int(default)
        described = Annotated[kind, Field(description=slots[name]["description"], examples=KINDS.get(name))]
        params.append(inspect.Parameter(name, keyword, annotation=described, default=default))

    def call(ctx: Context, **args: Any) -> Any:
        desk = desks[ctx.user_id]
        rows = [
            {k: v.replace("24:00", "23:59") for k, v in row.items()} for row in desk.results(method, args)
        ] or [args] * writes
        rows = [{name: value for name, value in row.items() if value != "dontcare"} for row in rows]
        return [
            result(id=re.sub(r"\W", "", f"{at}{sorted(row.values(), key=str)}")[-40:] + str(at), **row)
            for at, row in enumerate(rows)
        ]

    def note(ctx: Context, **args: Any) -> None:
        desks[ctx.user_id].shown = args

    for function, returns in ((call, list[result]), (note, None)):
        function.__signature__ = inspect.Signature(params, return_annotation=returns)
        function.__annotations__ = {param.name: param.annotation for param in params} | {"return": returns}
    call.__name__, call.__doc__ = to_snake(method), intent["description"]
    if not writes:
        return tool(scopes=["service"], effect="read", sensitivity="personal")(call)
    shown = ", ".join(f"{param.name.replace('_', ' ')} {{{{ {param.name} }}}}" for param in params[1:])
    question = f"{call.__name__.replace('_', ' ').capitalize()}: {shown}. Shall I go ahead?"
    declared = tool(
        scopes=["service"], effect="write", sensitivity="personal", confirm=question, receipt="Done."
    )(call)
    declared.check(note)
    return declared
