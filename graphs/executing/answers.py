"""Taking a typed answer into the steps that wait for it."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from ...tools import Tool
from ...tools.definition.params import Param, with_value
from ...tools.dispatch.steps import Step
from ..planning.accounting import note_unread
from ..planning.check import Checker, OutOfRange, PlanRejected
from ..replying.receipts import receipt
from ..runtime.run import Run
from ..state import Incoming
from ..understanding.actions import FAINT, pull
from ..understanding.reader import Reader, Reading

SHORT_ANSWER_WORDS = 4
MAX_ANSWERS = 12


async def read_answer(run: Run, reader: Reader, step: Step, fixed: Any, *, is_label: bool) -> Reading | None:
    """What the message gives the waiting steps, or None if it is for the router and the planner."""
    turn, task, edition, asked = run.turn, run.turn.task, run.edition, reader.asked
    if fixed is not None:
        return Reading({asked: fixed}, [], [], [], [], whole=True)
    tool = edition.tools[step.tool]
    slot, tools = edition.vocabulary.slot(tool, asked), _together(run, step)
    reading = reader.read(task.intent, tools, step.args)
    if "moment" in slot.kinds and asked in reading.unclear:  # its other half may have come earlier
        both = replace(reader, text=f"{[task.text, *turn.answers][-1]}. {reader.text}").read(
            task.intent, [tool], step.args
        )
        reading = both if asked in both.stated else reading
    own_plan = callable(edition.assistant.by_name[task.intent].plan)
    answered = asked in reading.stated and asked not in reading.unclear
    if own_plan and answered and reading.stated[asked] is None:
        return None  # the plan knows what "I don't mind" comes to
    if own_plan and answered and _lacks_scale(reader, slot.param, reading.stated[asked]):
        return None  # the plan may know what the number counts in
    if slot.param.record:
        picked = reading.stated.get(asked) or {}
        if not answered or reading.further or slot.param.many or picked.get("among") == [] or reading.unread:
            return None
        if picked.get("among") and reader.search and reader.search.params and reader.message.values:
            return None  # the choices may be a sample, so the search is asked for that day
    if not (answered or (not own_plan and (reading.stated or reading.unclear))):
        return None
    sentence = reading.stated.get(asked) == reader.message.typed and slot.sort in ("", "sentence")
    if edition.has_model and not is_label:
        # Its own plan may make something of words that its examples only make familiar.
        if own_plan and not sentence and reader.message.leftover(reading.used):
            return None
        short = len(reader.text.split()) <= SHORT_ANSWER_WORDS
        # Where the model talks, a longer answer is likely to go on with the conversation.
        trusted = turn.local_first and not edition.assistant.by_name[task.intent].prose
        if not ((reading.whole and (trusted or short)) or (sentence and not reader.text.endswith("?"))):
            return None
    return None if not is_label and await _asks_for_another(run, reader, reading, sentence) else reading


def apply_answer(run: Run, asked: Step, reading: Reading, said: str, message: Incoming) -> None:
    turn, edition = run.turn, run.edition
    run.memory.emails |= message.emails
    turn.answers = [*turn.answers, said][-MAX_ANSWERS:]
    turn.task.misses = 0 if reading.stated and not reading.unclear else turn.task.misses + 1
    checker = Checker(turn, run.memory, edition, run.ctx.scopes, ())
    tools = {tool.name: tool for tool in _together(run, asked)}
    for step in (
        step for step in turn.task.pending if step is asked or step.tool in tools.keys() - {asked.tool}
    ):
        tool = tools[step.tool]
        held = {path: value for path, _, value in tool.slots(step.args)}
        carried = {path: value for path, value in reading.carried.items() if held.get(path) is None}
        try:
            for path, given in (carried | reading.stated).items():
                if param := tool.param_at(path):
                    sealed = given == said and message.number
                    value = (
                        given
                        if given is None or param.record
                        else sealed or checker.value(tool, param, given)
                    )
                    step.args, step.said = (
                        with_value(step.args, path, value),
                        "" if param.record else step.said,
                    )
                    step.unclear = [each for each in step.unclear if each != path]
        except OutOfRange as limit:
            turn.remark(receipt(edition.words, tool, limit.steps[0]))
        except PlanRejected:
            turn.remark(edition.words.say("notes.not_understood"))
        step.unclear += [path for path in reading.unclear if tool.param_at(path)]
    note_unread(turn, edition.words, reading.unread, reading.unsure or None)


def _lacks_scale(reader: Reader, param: Param, value: Any) -> bool:
    """Whether it is a sum with no currency that the parameter cannot take as it stands."""
    if param.mark != "money" or any(tag.kind == "amount" for tag in reader.message.values):
        return False
    try:
        param.parse(value)
    except ValidationError:
        return True
    return False


def _together(run: Run, step: Step) -> list[Tool]:
    """The step's tool, with the write that it searches for, whose values an answer may give as well."""
    tools = run.edition.tools
    tool, others = (
        tools[step.tool],
        [tools[s.tool] for s in run.turn.task.pending if s is not step and s.tool in tools],
    )
    feeds = len(others) == 1 and not tool.writes and not others[0].selects.keys().isdisjoint(tool.yields)
    return [tool, *others] if feeds else [tool]


async def _asks_for_another(run: Run, reader: Reader, reading: Reading, sentence: bool) -> bool:
    """Whether a message that holds the value is a request for another intent all the same."""
    intent, named = (
        run.turn.task.intent,
        any(isinstance(value, str) and value in reader.text for value in reading.stated.values()),
    )
    used = (
        ()
        if named
        and len(reader.message.leftover(reading.used)) == 0
        and not any(w.capital for w in reader.message.words[1:])
        else reading.used
    )
    others = [each.name for each in run.edition.assistant.intents if each.name != intent]
    if (not sentence and (len(reading.stated) > 1 and reader.asked in reading.stated)) or (
        not sentence and all(pull(reader, other, [intent], used) < FAINT for other in others)
    ):
        return False
    ranking = await run.services.route(reader.text, run.edition.prompts)
    if not ranking.sure or ranking.intent == intent:
        return False
    return sentence or pull(reader, ranking.intent, [intent], used) >= max(
        FAINT, pull(reader, intent, [ranking.intent], used)
    )
