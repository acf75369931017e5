"""Whether a message is for a built-in intent, rather than for the one that the router gave it."""

from dataclasses import dataclass

from ...tools.documents.ranking import BAR
from ...tools.search import keywords
from ..definition.assistant import DOCUMENTS, STATUS, WITHDRAW
from ..planning.declared import PROBABLE
from ..reading import courtesy
from ..routing.clauses import without_last_joint
from ..routing.router import Ranking
from ..runtime.run import Run
from ..state import Memory, Route
from ..understanding.message import LOGIC
from ..understanding.questions import own_questions
from ..understanding.reader import Reader
from ..understanding.vocabulary import content

STRONG_MATCH = 0.9
"""How well a passage must fit a message to come before a declared intent that has a use for it."""


@dataclass
class PassageFit:
    """How well the best passage fits the task's message. It is searched for only if needed, and once."""

    run: Run
    text: str = ""
    _found: float | None = None

    async def strength(self) -> float:
        if self._found is None:
            self._found = round(await self.run.services.passage_fit(self.text or self.run.turn.task.text), 3)
            # It goes on record, since the documents may have changed by the time of a replay.
            if self._found or self.text:
                self.run.turn.trail.note("guard", "documents", "pass", strength=self._found)
        return self._found


async def about_a_write(run: Run, ranking: Ranking, reader: Reader, fit: PassageFit) -> str:
    """The built-in intent about past writes that fits the message better than any that was declared."""
    last_write, assistant = run.memory.last_write, run.edition.assistant
    if STATUS not in assistant.by_name or (ranking.sure and not (last_write or run.turn.set_aside)):
        return ""
    current = assistant.by_name.get(run.memory.intent)
    talks = current and current.prose and current.tools
    if run.edition.has_model and (run.turn.set_aside or talks or not last_write):
        return ""  # the planner knows what is being talked about, and can name them
    wider = await run.services.classifiers.route(
        assistant, run.edition.prompts, run.turn.task.text, built_in=True
    )
    # Right after a write, these are likely enough to need less proof.
    needed = PROBABLE if wider.intent == WITHDRAW else PROBABLE / 2
    likely = last_write and wider.in_scope and wider.confidence >= needed
    sure = wider.sure or (likely and not _has_own_subject(reader, wider.intent, run.memory))
    # Once a write is done, an intent that can undo it knows better.
    waits = last_write == "awaiting" or run.turn.set_aside
    closes = any(courtesy(word.text) or (word.opens and word.text == "no") for word in reader.message.words)
    if wider.intent == WITHDRAW and closes and not waits:
        return ""  # "no, I need nothing more" only ends the conversation
    yields = wider.intent == WITHDRAW and not waits and (ranking.sure or await fit.strength() >= STRONG_MATCH)
    return wider.intent if wider.intent in (STATUS, WITHDRAW) and sure and not yields else ""


def _has_own_subject(reader: Reader, intent: str, memory: Memory) -> bool:
    """Whether most of the message is neither in the intent's examples nor about the last request."""
    vocabulary = reader.vocabulary
    earlier = [text for _, text in memory.history[-4:]]
    writes = (verb for tool in reader.tools.values() if tool.writes for verb in vocabulary.verbs(tool))
    taught = vocabulary.lines(f"intents.{intent}.examples", f"intents.{intent}.frames")
    said = [word for word in reader.message.leftover(()) if word.text not in LOGIC]
    known = {*content([*taught, *earlier]), *writes, *LOGIC}
    return 2 * len([word for word in reader.message.leftover((), known) if word in said]) > len(said)


async def beside_documents(run: Run) -> tuple[str, Ranking, str] | None:
    """A request for a declared intent, its ranking, and the questions beside it that a passage answers."""
    turn, edition, assistant = run.turn, run.edition, run.edition.assistant
    if edition.has_model or turn.set_aside or not assistant.library:  # a planner can name a second intent
        return None
    rest, asked = turn.text, list[str]()
    for question in own_questions(edition.vocabulary.tagged(turn.text, run.now.date())):
        if question not in rest or not any(map(str.isalnum, rest.replace(question, ""))):
            continue
        ranking = await run.services.route(question, edition.prompts)
        rival = assistant.by_name[ranking.intent]
        lead = ranking.confidence * bool(ranking.in_scope and (rival.tools or rival.handover))
        needed = min(BAR + lead, STRONG_MATCH)
        if not (rival.tools and ranking.sure) and await PassageFit(run, question).strength() >= needed:
            rest, asked = rest.replace(question, ""), [*asked, question]
    if not asked:
        return None
    rest = without_last_joint(rest)
    ranking = await run.services.route(rest, edition.prompts)
    is_request = ranking.sure and assistant.by_name[ranking.intent].tools
    return (rest, ranking, " ".join(asked)) if is_request else None


async def consider_documents(run: Run, ranking: Ranking, fit: PassageFit, *, wonders: bool) -> None:
    """Put the documents among the intents to try, if a passage fits the message better than its rival.

    A message that `wonders` about a write, as "what does it cost to cancel?" does, is no request for it.
    """
    task, assistant, has_model = run.turn.task, run.edition.assistant, run.edition.has_model
    rival = assistant.by_name[task.route.intent]
    if not assistant.library or (ranking.sure and rival.tools and has_model):  # the planner can pass it on
        return
    strength = await fit.strength()
    lead = ranking.confidence * bool(ranking.in_scope and (rival.tools or rival.handover))
    if strength < (BAR if wonders else min(BAR + lead, STRONG_MATCH)):
        return
    if rival.tools and ranking.sure:
        taught = keywords(" ".join(assistant.examples(rival.name, run.edition.prompts)))
        # It may say nothing that a request for the intent does not.
        if not wonders and set(keywords(task.text)) <= set(taught):
            return
        # A declared plan that is only a guess takes nothing but what is definitely its own.
        task.route = Route(
            intent=rival.name, how="guess", likely=[rival.name], confidence=0, guesses=[DOCUMENTS]
        )
    elif rival.tools and not has_model and strength < STRONG_MATCH:
        task.route.guesses.insert(0, DOCUMENTS)
    else:
        task.route = Route(intent=DOCUMENTS, likely=[ranking.intent] * ranking.in_scope)
