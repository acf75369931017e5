"""What a thread keeps of a step's arguments and result, and which records the next step may choose from."""

from collections.abc import Sequence
from functools import partial

from ...tools import Record, Selector, Tool
from ...tools.definition.params import with_value
from ...tools.definition.records import clashing, records_in
from ...tools.dispatch.binding import Pool
from ...tools.dispatch.premises import filters_of
from ...tools.dispatch.results import as_told
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..reading import named
from ..state import Memory, Turn
from ..understanding.pointing import Pointed, Pointing
from .declared import label_in_any_language


def pool_for(turn: Turn, seen: SeenRecords, catalogue: Sequence[Record], edition: Edition) -> Pool:
    """A selector looks first at this round's results. A read after a write starts its kind afresh."""
    listed: dict[str, list[int]] = {}
    since_write: dict[str, list[int]] = {}
    kinds = {entry.n: entry.kind for entry in seen.entries}
    for done in turn.task.this_round:
        tool = edition.tools.get(done.tool)
        if tool is None or done.result is None or done.purpose == "refresh":
            continue
        if tool.writes:
            since_write = {}
            continue
        for kind in tool.yields:
            found = [*since_write.get(kind, ()), *(n for n in done.found if kinds.get(n) == kind)]
            listed[kind] = since_write[kind] = list(dict.fromkeys(found))
    spare = edition.budget.tool_calls - turn.spent.tool_calls - len(turn.task.pending)
    named, meant = partial(_named, edition), partial(_meant, turn, edition)
    return Pool(seen, listed, catalogue, named, spare, meant, edition.words.as_shown)


def keep_arguments(memory: Memory, step: Step, edition: Edition) -> None:
    """Keep what a follow-up may build on, with each chosen record pinned by its id."""
    if step.purpose == "refresh" or (tool := edition.tools.get(step.tool)) is None:
        return
    step.filters = filters_of(tool, step)
    for path, param, bound in tool.slots(step.bound) if step.bound else ():
        if param.record and param.mark != "latest" and bound:
            ids = [Selector.of(item["id"]).model_dump(exclude_defaults=True) for item in param.each(bound)]
            step.args = with_value(step.args, path, ids if param.many else ids[0])
    memory.last = {
        **{name: last for name, last in memory.last.items() if name != step.tool},
        step.tool: step.args,
    }
    if step.bound is not None:
        kept = edition.assistant.remembers
        memory.notes |= {name: step.args[name] for name in kept if step.args.get(name) not in (None, [])}


def keep_records(turn: Turn, memory: Memory, step: Step, tool: Tool, edition: Edition) -> None:
    result, seen = step.result, memory.seen
    assert result
    took_effect = result.outcome in ("ok", "partial")
    read = took_effect and not tool.writes
    listed = {kind for name in turn.task.catalogue for kind in edition.tools[name].yields}
    given = [r for r in records_in(tool.parse(step.bound or {})) if r.kind not in listed] if read else []
    if step.purpose == "answer" and seen.remembered(given) and not tool.takes_latest:
        turn.remark(edition.words.say("notes.remembered"))
    if tool.writes and (result.attempts or result.reason == "needs_approval"):
        memory.last_write = "awaiting" if result.reason == "needs_approval" else "tried"
    if tool.writes and result.attempts and result.outcome not in ("refused", "failed"):
        seen.spend(records_in(tool.parse(step.bound or {})))
    if tool.yields and (result.data is not None or took_effect):
        records = list(records_in(tool.result(result.data)))
        if tool.writes and (unclear := clashing(records)):
            records = [record for record in records if (record.kind, record.id) not in unclear]
        if step.purpose == "refresh":  # the customer has seen no others
            records = [record for record in records if seen.handle(record.kind, record.id)]
        source = step.source if read else None
        listing, private = read and step.purpose != "refresh", edition.assistant.private_kinds
        found = seen.add(records, source, listing=listing, given=given, private=private, written=tool.writes)
        step.finish(as_told(result), found)


def _named(edition: Edition, text: str, records: Sequence[Record]) -> list[Record]:
    return [records[index] for index in named(text, [label_in_any_language(edition, r) for r in records])]


def _meant(turn: Turn, edition: Edition, words: str, records: Sequence[Record]) -> list[Record]:
    vocabulary, today = edition.vocabulary, turn.today
    message, known = vocabulary.tagged(words, today), vocabulary.known(turn.task.intent)
    pointed = (
        Pointing(message, vocabulary, lambda _: "", today, known, as_shown=edition.words.as_shown).at(
            type(records[0]), records
        )
        if records
        else Pointed()
    )
    if pointed.groups:
        return [record for group in pointed.groups for record in group]
    # Words that say nothing of which, such as "my prescription", leave the choice open.
    nouns = message.find(vocabulary.nouns(type(records[0]))) if records else []
    return [] if message.values or message.leftover(nouns) else list(records)
