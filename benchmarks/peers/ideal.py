"""An ideal model: it follows a turn's script, and names no record that its request does not show."""

import json
import re
import uuid
from collections.abc import Callable, Iterator
from typing import Any

import jsonschema

from tests.support.providers import in_entries, intents_in, may_talk, on_the_wire, words_of

from .keeping import at_shortest
from .tokens import Json, compact, is_instruction, text_of

# What these return does not change, so a peer that has the result in its history does not call them again.
LASTING = {"list_prescriptions"}


class Ideal:
    """The model for one turn. `benchmarks/data/conversations.yaml` describes the script."""

    def __init__(self, turn: Json) -> None:
        self.turn = turn
        self.plans = list(turn.get("plans", ()))
        self.calls = list(turn.get("calls", [plan["steps"] for plan in self.plans if "steps" in plan]))

    def reply(self, request: Json) -> tuple[str, Json]:
        """Why the call was needed, and the assistant's message."""
        return self._plan(request) if "response_format" in request else self._act(request)

    def _plan(self, request: Json) -> tuple[str, Json]:
        schema = request["response_format"]["json_schema"]["schema"]
        words, wanted = words_of(schema), next(iter(self.plans), {})
        tools, steps = words[: words.index("drop-pending")], wanted.get("steps", ())
        fits = all(step["tool"] in tools for step in steps) and (may_talk(schema) or "say" not in wanted)
        can = fits and (steps or "say" in wanted)
        if not self.plans and may_talk(schema) and "say" in (last := self.turn["plans"][-1]):
            # A prose check turned down sound words, so Handrail pays for a second, shorter try.
            sentences, told = re.split(r"(?<=\.) ", last["say"]), text_of(request["messages"][-1])
            kept = [each for each in sentences if each[:60] not in told]
            purpose, plan = (
                "repair",
                {**last, "say": " ".join(kept if kept and kept != sentences else sentences[:-1])},
            )
        elif self.turn["intent"] in intents_in(words) and not can:
            purpose, plan = "reroute", {"then": self.turn["intent"]}
        else:
            purpose = "plan" if len(self.plans) == len(self.turn["plans"]) else "replan"
            plan = self.plans[0] if self.turn.get("loops") else self.plans.pop(0)
        plan = _resolved({"then": "answer", **plan}, lambda kind, words: _row(request, kind, words))
        if not self.turn.get("unchecked"):
            steps, peers = (
                [in_entries(_in_rows(step, request)) for step in plan.get("steps", ())],
                self.turn.get("calls", ()),
            )
            plan = on_the_wire(plan | {"steps": at_shortest(steps, request, peers)}, words)
            jsonschema.Draft202012Validator(schema).validate(plan)
        return purpose, {"content": compact(plan)}

    def _act(self, request: Json) -> tuple[str, Json]:
        called = {c["function"]["name"] for m in request["messages"] for c in m.get("tool_calls") or ()}
        listed = re.findall(r"^(\w+)\(\) ->$", "\n".join(map(text_of, request["messages"][:2])), re.M)
        while self.calls:
            steps = self.calls[0] if self.turn.get("loops") else self.calls.pop(0)
            # A result that is at hand is asked for only to be shown, which is shorter than wording it.
            at_hand = {*listed, *LASTING & called} if self.calls or not listed else set()
            if self.turn.get("loops") or any(step["tool"] not in at_hand for step in steps):
                steps = steps + self._chained(request)
                return "tools", {"content": None, "tool_calls": [self._call(request, s) for s in steps]}
        return "answer", {"content": self.turn["answer"]}

    def _chained(self, request: Json) -> list[Json]:
        """The write that takes this search's result, if Handrail's plan foresees it and the peer can."""
        is_allowed = "with found as its id" in text_of(request["messages"][0])
        if not (is_allowed and len(self.calls) == len(self.plans) == 1):
            return []
        [write] = self.calls.pop()
        return [{name: "found" if str(value).startswith("@") else value for name, value in write.items()}]

    def _call(self, request: Json, step: Json) -> Json:
        arguments = _resolved(step, lambda kind, words: _result(request, words) or _row(request, kind, words))
        name = arguments.pop("tool")
        schemas = {each["function"]["name"]: each["function"]["parameters"] for each in request["tools"]}
        if self.calls and "more" in schemas.get(name, {}).get("properties", ()):
            arguments["more"] = True
        if not self.turn.get("unchecked"):
            jsonschema.Draft202012Validator(schemas[name]).validate(arguments)
        function = {"name": name, "arguments": compact(arguments)}
        return {"id": f"call_{uuid.uuid4().hex[:24]}", "type": "function", "function": function}


def _in_rows(step: Json, request: Json) -> Json:
    """Each object whose fields the prompt lists in that order, as the row of values that it asks for."""
    shapes = re.findall(r"\{([^{}]*)\}", text_of(request["messages"][0]))
    orders = [[re.split(r"\W", field)[0] for field in shape.split(", ")] for shape in shapes]

    def written(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(written, value)]
        return "|".join(map(str, value.values())) if isinstance(value, dict) and [*value] in orders else value

    return {name: written(value) for name, value in step.items()}


def _resolved(value: Any, find: Callable[[str, str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _resolved(item, find) for key, item in value.items()}
    if isinstance(value, list):
        return [_resolved(item, find) for item in value]
    if isinstance(value, str) and value.startswith("@"):
        return find(*value[1:].split(":", 1))
    return value


def _row(request: Json, kind: str, words: str) -> str:
    """The first cell of the row that holds `words`, in a prompt's table of this kind of record."""
    heading = ""
    for line in (line for message in request["messages"] for line in text_of(message).splitlines()):
        if row := re.fullmatch(r"(\S+) \[(.*)\]", line):
            if re.fullmatch(r"[a-z_, ]*(=.* if left out)?", row[2]):
                heading = row[1]
            elif heading == kind and words in row[2]:
                return row[1]
    raise LookupError(f"the request shows no {kind} with {words!r}")


def _result(request: Json, words: str) -> str | None:
    """The id of the newest tool result that holds `words`, unless the catalogue has them."""
    if any(is_instruction(message) and f'"{words}' in text_of(message) for message in request["messages"]):
        return None
    texts = (text_of(message) for message in reversed(request["messages"]) if message["role"] == "tool")
    results = (json.loads(text) for text in texts if text.startswith(("[", "{")))
    return next((r["id"] for result in results for r in _records(result) if words in compact(r)), None)


def _records(result: Any) -> Iterator[Json]:
    return (
        r for r in (result if isinstance(result, list) else [result]) if isinstance(r, dict) and "id" in r
    )
