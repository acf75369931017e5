"""A turn as a model may later read it: the user's words and the gist of each step, never the reply."""

import json
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from ...tools.definition.records import (
    beside_records,
    leaves,
    records_in,
    visible,
    visible_fields,
    visible_result,
)
from ...tools.definition.stored import restored
from ...tools.dispatch.binding import selectors
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import Step
from ..definition.assistant import DOCUMENTS
from ..definition.edition import Edition
from ..replying.receipts import receipt, step_values
from ..state import Ask, Memory, Question, Speech, Turn

HISTORY_LINES = 8
HISTORY_CHARACTERS = 600
UNPLANNED_CHARACTERS = 1_000
RESULT_CHARACTERS = 2_000


def remember(turn: Turn, memory: Memory, edition: Edition) -> None:
    """Add the turn, as a model may read it, to the history."""
    ended = (
        step
        for step in turn.steps
        if (step.purpose == "answer" or (step.purpose == "feed" and step.args))
        and (step.result or is_private(step, edition))
    )
    parts = [gist(step, memory.seen, edition, fresh=False) for step in ended]
    if said := [text for task in turn.tasks for text in task.said]:
        parts += said
    elif turn.handover:
        parts.append("gave emergency guidance" if turn.danger else "handed over")
    elif isinstance(turn.task.ending, Ask):
        parts.append("asked for more")
    lines = [("Customer", heard(turn, memory.seen, edition)), ("System", "; ".join(parts))]
    scale = edition.budget.scale
    kept = [(who, text[: scale * HISTORY_CHARACTERS]) for who, text in lines if text]
    memory.history = [*memory.history, *kept][-scale * HISTORY_LINES :]
    if turn.text and not turn.tapped and (turn.handover or turn.task.intent == DOCUMENTS):
        memory.unplanned = [*memory.unplanned, (memory.turns, turn.text[:UNPLANNED_CHARACTERS])]
        memory.unplanned = memory.unplanned[-HISTORY_LINES:]


def said_by_model(speech: Speech) -> list[str]:
    if speech.kind != "prose" or not speech.text:
        return []
    return [
        f"said {speech.written!r}",
        *([f"offered {[o.message for o in speech.offers]}"] * bool(speech.offers)),
    ]


def asked(question: Question, steps: Sequence[Step], seen: SeenRecords, edition: Edition) -> str:
    """An open question as the model may read it. The words of a confirmation may show private fields."""
    words, tools = edition.words_in("en"), [edition.tools.get(steps[at].tool) for at in question.steps]
    if question.terms:
        pairs = zip(tools, question.terms, strict=True)
        terms = [
            visible(restored(t.terms, each.preview)) for t, each in pairs if t and t.terms and each.preview
        ]
        return words.say("planner.asked.confirmation", values={"terms": compact(terms) if terms else ""})
    param = tools[0] and tools[0].param_at(question.param)
    kind = param.record.kind if param and param.record else ""
    refs = [_ref(kind, {"id": each}, seen, edition) for each in question.values] if kind else question.labels
    return words.say(
        "planner.asked.value",
        values={"param": question.param, "text": compact(question.text), "choices": refs},
    )


def heard(turn: Turn, seen: SeenRecords, edition: Edition) -> str:
    """What the user has said in this turn. A tap is worded for the screen, so it may show private fields."""
    text = edition.words.say("planner.tapped") if turn.tapped and turn.tapped.steps else turn.text
    is_label = turn.tapped and not turn.tapped.message
    return " / ".join((without_private(text, seen, edition) if is_label else text, *turn.answers))


def without_private(text: str, seen: SeenRecords, edition: Edition, known: str = "") -> str:
    """A value in `known`, which the model has already, stays: a gap there would show that it is private."""
    known = known.casefold()
    for entry, record in seen.load(edition.assistant.records):
        shown = () if entry.kind in edition.assistant.private_kinds else {*leaves(visible(record))}
        stored = (value for value in leaves(entry.data) if value not in shown and value != record.id)
        hidden = {form for value in stored for form in _spellings(value)}
        readable = (*visible_fields(type(record)), "id")
        # A flag is left out, since a gap for each plain "no" would give it away.
        unread = (value for name, value in record if name not in readable and not isinstance(value, bool))
        hidden |= {str(edition.words.show(value)) for value in unread}
        for value in sorted(filter(str.strip, hidden), key=len, reverse=True):
            if value.casefold() in text.casefold() and not re.search(_whole(value.casefold()), known):
                # Without its case, a blood type of A would be every article.
                text = re.sub(_whole(value), "…", text, flags=re.I if len(value) > 2 else 0)
    return text


def _spellings(value: Any) -> set[str]:
    """As an f-string would write it."""
    if isinstance(value, bool) or not re.fullmatch(r"-?\d{1,15}(\.\d+)?", str(value)):
        return {str(value)}
    return {str(value), *(format(Decimal(str(value)), form) for form in (",", ".2f", ",.2f"))}


def _whole(value: str) -> str:
    """A short one is not found inside a longer word or figure, as 5 is in 5.99 and s in it's."""
    joints = ("(?<![A-Za-z0-9][.,:/'’])", "(?![.,:/'’][A-Za-z0-9])") if len(value) <= 2 else ("", "")
    return rf"(?<![A-Za-z0-9]){re.escape(value).join(joints)}(?![A-Za-z0-9])"


def _blanked(value: Any) -> Any:
    """A template's values with nothing in their private fields, so that no part of one can be printed."""
    if isinstance(value, BaseModel):
        own = visible_fields(type(value))
        return value.model_copy(
            update={n: _blanked(v) if n in own or next(records_in(v), None) else "…" for n, v in value}
        )
    if isinstance(value, dict):
        return {name: _blanked(item) for name, item in value.items()}
    return [_blanked(item) for item in value] if isinstance(value, list) else value


def is_private(step: Step, edition: Edition) -> bool:
    """Whether even the way that the step ended could tell a model what private records hold."""
    tool = edition.tools.get(step.tool)
    return tool is not None and (
        tool.sensitivity == "private" or not edition.assistant.private_kinds.isdisjoint(tool.selects)
    )


def gist(step: Step, seen: SeenRecords, edition: Edition, *, fresh: bool = True) -> str:
    """A step as the model may read it: handles for records, its outcome, and while `fresh`, what it read."""
    tool, args, known = edition.tools.get(step.tool), [], []
    if is_private(step, edition):
        return f"{step.tool} -> {edition.words_in('en').say('planner.private')}"
    bound = {path: value for path, _, value in tool.slots(step.bound)} if tool and step.bound else {}
    for name, param, given in tool.slots(step.args) if tool else ():
        if name in step.private:
            args.append(f"{name}=…")
        elif param.record is None:
            args += [f"{name}={compact(given)}"] * (given is not None)
            known += map(str, leaves(given))
        elif param.mark != "latest" and (param.required or given):
            chosen = [{"id": selector.record_id} for selector in selectors(param, given)]
            chosen = param.each(bound[name]) if bound.get(name) else chosen
            args.append(f"{name}={','.join(_ref(param.record.kind, data, seen, edition) for data in chosen)}")
    text = f"{step.tool}({', '.join(args)})"
    if step.result is None:
        return text + "".join(f" only-if {c.of} {c.field} {c.op} {c.value}" for c in step.only_if)
    if step.result.outcome == "ok" and tool and not tool.writes:
        # What a mounted tool returns is a third party's text, unless it is declared as records.
        is_read = fresh and not tool.origin
        result = step_values(tool, step)["result"] if is_read else None
        if tool.yields:
            beside = beside_records(result)
            rest = beside and _only(visible_result(result, tool.returns), beside)
            return _with_handles(text, step, seen, edition) + (f" {_cut(compact(rest))}" if rest else "")
        if is_read:
            read = visible_result(result, tool.returns)
            return f"{text} -> {'ok' if read is None else _cut(compact(read))}"
    if step.result.reason in ("declined", "not_found", "skipped", "needs_approval"):
        return f"{text} -> {step.result.reason}"
    if step.result.outcome != "refused" or tool is None:
        return f"{text} -> {step.result.outcome}"
    told = receipt(edition.words_in("en"), tool, step, _blanked)
    why = without_private(told, seen, edition, "\n".join(known))
    return f"{text} -> refused, and they were told {compact(why[:400])}"


def _with_handles(call: str, step: Step, seen: SeenRecords, edition: Edition) -> str:
    entries = {entry.n: entry for entry in seen.entries}
    found = [entries[n] for n in step.found if n in entries]
    refs = [_ref(entry.kind, entry.data, seen, edition) for entry in found if is_usable(entry.kind, edition)]
    if refs and call.endswith(f"={','.join(refs)})"):
        return call  # it showed just what it was given
    if len(refs) > 2 and refs == [f"#{found[0].n + at}" for at in range(len(refs))]:
        return f"{call} -> {refs[0]}-{found[-1].n}"
    return f"{call} -> {' '.join(refs[:20]) or f'{len(step.found)} found'}{' …' * (len(refs) > 20)}"


def _only(shown: Any, wanted: Any) -> Any:
    """As much of what a model may see as has a place in `wanted`."""
    if not (isinstance(shown, dict) and isinstance(wanted, dict)):
        return shown
    return {str(name): _only(shown[str(name)], item) for name, item in wanted.items() if str(name) in shown}


def is_usable(kind: str, edition: Edition) -> bool:
    """False for a kind that is private, or that the model can neither read nor pass to any tool."""
    selected = any(kind in tool.selects for tool in edition.tools.values())
    readable = selected or bool(visible_fields(edition.assistant.records[kind]))
    return readable and kind not in edition.assistant.private_kinds


def compact(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _cut(text: str) -> str:
    """Never inside an address or a number, which masking would then no longer know."""
    if len(text) <= RESULT_CHARACTERS:
        return text
    return re.sub(r"([A-Za-z0-9.+@_-]|(?<=\d) ){0,120}$", "…", text[:RESULT_CHARACTERS], count=1)


def _ref(kind: str, data: Mapping[str, Any], seen: SeenRecords, edition: Edition) -> str:
    """A record's handle. One from a catalogue goes by its name, since its row is already in the prompt."""
    if any(kind in tool.yields for intent in edition.assistant.intents for tool in intent.catalogue):
        names = (data.get(name) for name in (*visible_fields(edition.assistant.records[kind]), "id"))
        return next((compact(name) for name in names if isinstance(name, str)), "?")
    handle = seen.handle(kind, data["id"] or "")
    return f"#{handle}" if handle else "?"
