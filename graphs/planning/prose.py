"""A model's prose: filled in and checked before any of it is kept or shown."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from ...tools import Offer, Record
from ...tools.documents import Passage
from ...tools.faults import log_fault
from ..definition.assistant import DOCUMENTS
from ..definition.plans import Draft, ProseCheck
from ..reading import language
from ..speech.claims import MOST_SLACK, SLACK, has_tense
from ..speech.facts import unsupported
from ..speech.headlines import is_headline
from ..speech.names import unknown_names
from ..speech.spelled import sentences
from ..state import Speech
from .check import Checker, PlanRejected
from .history import without_private
from .record_table import sources_in
from .references import REFERENCE, References

MAX_CHARACTERS = 1_500


@dataclass(frozen=True)
class Prose:
    """What the model wrote, and all that it was shown when it did."""

    say: str
    choices: Sequence[str]
    about: Sequence[str] | None
    shown: Sequence[str]
    today: date
    last_try: bool


async def checked_speech(
    prose: Prose, checker: Checker, guardrail: Callable[[str], Awaitable[str | None]]
) -> Speech:
    """Raises PlanRejected, naming the layer that caught it."""
    trail, references = checker.turn.trail, References(checker.by_ref, checker.edition.words)
    try:
        texts, plain = zip(*map(references.fill, (prose.say, *prose.choices)), strict=True)
        about = None if prose.about is None else [references.record(ref.strip()) for ref in prose.about]
    except ValueError as error:
        trail.note("guard", "prose.reference", "refused", {"problem": str(error)})
        raise PlanRejected("prose", f"say and about: {error}") from None
    passages = _passages(checker)
    if passages and about == []:  # nothing that it says would rest on them
        return Speech(text=checker.edition.words.say(f"intents.{DOCUMENTS}.ask"), about=[])
    if passages and about is None:  # an answer from the documents always cites one
        about = list[Record](passages[:1])
    cited = [f"{each.heading}\n{each.text}" for each in about or () if isinstance(each, Passage)]
    # A figure in an answer from the documents must be theirs, and not just the customer's own guess.
    shown = cited if passages else [source for text in prose.shown for source in sources_in(text)]
    written = [
        *(REFERENCE.sub("…", text) for text in (prose.say, *prose.choices)),
        "; ".join(references.operands),
    ]

    def own_words(_: Draft) -> str | None:
        figures = [figure for text in written for figure in unsupported(text, shown, prose.today)]
        if strays := [*figures, *unknown_names(written[0], prose.shown)]:
            return (
                f"{', '.join(strays[:5])} is in nothing that you were shown; use {{#3.field}} or {{= a sum}}"
            )
        return None

    own_words.__name__ = "fact"
    # An assistant's own check may embed, or load a classifier.
    await asyncio.to_thread(
        _run_checks, dict(zip(texts, plain, strict=True)), checker, own_words, prose.last_try
    )
    if verdict := await guardrail("\n".join(plain)):
        trail.note("guard", "prose.guardrail", verdict)
        if verdict != "pass":  # prose that could not be checked is not shown either
            raise PlanRejected("prose", "say and choices: a content filter blocked this wording")
    trail.note("guard", "prose", "pass")
    text = texts[0]
    if text and checker.memory.seen.remembered(
        record for record in references.records if record not in checker.catalogue
    ):
        text += f"\n{checker.edition.words.say('notes.remembered')}"
    return Speech(
        text=text,
        kind="prose",
        written=plain[0],
        about=None
        if about is None
        else [(record.kind, record.model_dump(mode="json", by_alias=True)) for record in about],
        offers=[Offer(label, message=said) for label, said in zip(texts[1:], plain[1:], strict=True)],
    )


def _passages(checker: Checker) -> list[Passage]:
    """Those that the task's steps have returned so far."""
    tools = checker.edition.tools
    steps = (s for s in checker.turn.task.steps if s.tool in tools and Passage.kind in tools[s.tool].yields)
    found = (checker.by_ref(f"#{n}") for step in steps for n in step.found[:20])
    return [record for record in found if isinstance(record, Passage)]


def _claims(text: str, checker: Checker, *, is_tap: bool, last_try: bool) -> list[str]:
    """Where the intent can write, code says what was done beside the text."""
    assert checker.claims
    if checker.edition.can_write(checker.turn.task.intent):
        if is_tap and is_headline(text):
            slack = SLACK * last_try
        elif is_tap and not has_tense(text):  # "Cancel it" is the customer's request
            return []
        else:
            slack = MOST_SLACK if is_tap or last_try else SLACK
    else:
        slack = SLACK * is_tap
    return [each[:120] for each in sentences(text) if checker.claims(each, slack)][:4]


def _run_checks(texts: Mapping[str, str], checker: Checker, fact: ProseCheck, last_try: bool) -> None:
    """Each text comes with its form for the model. The first is prose, and the rest are taps."""
    sources, assistant = checker.sources, checker.edition.assistant
    records = [*checker.catalogue, *(record for _, record in sources.seen.load(assistant.records))]

    def length(draft: Draft) -> str | None:
        return f"keep it under {MAX_CHARACTERS} characters" if len(draft.text) > MAX_CHARACTERS else None

    def action_claim(draft: Draft) -> str | None:
        is_tap = draft.text != next(iter(texts))
        claims = _claims(texts[draft.text], checker, is_tap=is_tap, last_try=last_try)
        return f"these read as if something was or will be done, so reword them: {claims}" if claims else None

    def contact(draft: Draft) -> str | None:
        invented = not all(sources.is_known(found) for found in sources.contacts(draft.text))
        return "give no phone number, email or link that the records do not hold" if invented else None

    def wrong_language(draft: Draft) -> str | None:
        is_prose = draft.text == next(iter(texts))
        mixed_up = draft.language == language(checker.turn.text) == "ko" and language(draft.text) == "en"
        return "write it in Korean, as they did" if is_prose and mixed_up else None

    own = assistant.by_name[checker.turn.task.intent].prose
    problems = list[str]()
    for check in (
        length,
        action_claim,
        contact,
        *(own if isinstance(own, Sequence) else ()),
        fact,
        wrong_language,
    ):
        for text in filter(None, texts):
            if problem := _problem(check, Draft(text, checker.edition.language, records, sources.said)):
                name = getattr(check, "__name__", "own")
                if not problems:
                    checker.turn.trail.note("guard", f"prose.{name}", "refused", {"problem": problem})
                problems.append(problem)
                break
    if problems:  # all of them, since there is one repair
        told = without_private("; ".join(problems), sources.seen, checker.edition, "\n".join(texts.values()))
        raise PlanRejected("prose", f"say and choices: {told}")


def _problem(check: ProseCheck, draft: Draft) -> str | None:
    """As with a tool's hooks, a check may be async, and only a clear pass is one."""
    try:
        answer = check(draft)
        answer = asyncio.run(answer) if asyncio.iscoroutine(answer) else answer
    except Exception as error:
        log_fault("a check on prose", error)
        answer = False
    return None if answer in (None, "") else answer if isinstance(answer, str) else "word it differently"
