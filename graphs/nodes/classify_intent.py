"""Start a turn: screen for urgency, then give each request in the message an intent, without a model."""

import re
from dataclasses import replace
from functools import partial

from ...tools import Offer
from ...tools.digest import digest
from ...tools.dispatch import ledger
from ...tools.dispatch.accounts import step_of
from ...tools.storage import tickets
from ...tools.storage.audit import Trail
from ..built_in.routing import STRONG_MATCH, PassageFit, about_a_write, beside_documents, consider_documents
from ..definition.assistant import DOCUMENTS, WITHDRAW
from ..planning.declared import PROBABLE, reader_for
from ..planning.rounds import handover_for
from ..planning.routes import as_one_request, next_write, route_for, taking_over
from ..reading import courtesy, opens_firmly, pick, yes_or_no
from ..reading.gloss import answer_in_english
from ..routing.router import Ranking
from ..runtime.run import Run
from ..state import Answer, Handover, Incoming, Memory, Route, Speech, Task, Turn
from ..understanding.actions import aliases_of, is_request, undoing, wonders
from ..understanding.choosing import sought
from ..understanding.questions import asking_part, is_about_spared
from ..understanding.reader import Reader


async def classify_intent(run: Run) -> None:
    message = run.services.receive(run.last_message)
    tapped, exact = _tapped(run.memory, message, run.edition.locale)
    danger = await run.danger_in(message, is_label=exact)
    tapped = None if danger else tapped
    await _begin(run, message, tapped)
    turn, edition = run.turn, run.edition

    if tapped and tapped.intent in edition.assistant.by_name:
        turn.tasks.append(Task(text=turn.text, route=Route(intent=tapped.intent, how="tap")))
    elif (
        not (tapped or danger) and _takes_back(message, run.memory, run.edition.locale) and not turn.set_aside
    ):
        turn.tasks.append(Task(text=turn.text, route=Route(intent=WITHDRAW)))
    elif not (tapped or danger) and (speech := _small_talk(run, message)):
        turn.trail.note("route", "", "nothing_open")
        if not turn.tasks:
            turn.tasks.append(Task(speech=speech, ending=Answer()))
        return
    else:
        ranking = await run.services.route(turn.text, edition.prompts)
        ranking = as_one_request(ranking, edition, turn.set_aside.intent if turn.set_aside else "")
        _divide(turn, ranking)
        if not danger and tapped and not turn.warned:
            danger = await run.services.screen(turn.text)
        if danger:
            turn.task.text, turn.task.route.intent = turn.text, ranking.intent if ranking.sure else ""
            turn.trail.note(
                "route", turn.task.intent, "urgent", confidence=turn.task.route.confidence, flag=danger
            )
            turn.handover = Handover.urgent(danger)
            return
        if not tapped and (doubt := (await run.services.verdict(turn.text)).doubt):
            turn.remark(edition.words.say(f"urgent.doubt.{doubt}"))
        if turn.set_aside and turn.left_open.agreed:
            turn.task.text, turn.task.route = turn.text, Route(intent=turn.set_aside.intent)
            turn.waiting = [task for task in turn.waiting if task.intent != turn.task.intent]
        else:
            await _route(run, ranking if tapped else await _without_questions(run, ranking))
        if (given := run.services.given_intent()) not in ("", turn.task.intent):
            turn.task.route = Route(intent=given)

    route = turn.task.route
    turn.trail.note("route", route.intent, route.how, confidence=route.confidence)
    if turn.handover:  # a write from the last turn needs a person first
        turn.waiting.insert(0, turn.tasks.pop())
    elif route.sure and edition.assistant.by_name[route.intent].handover and not turn.waiting:
        turn.handover = Handover(reason="person")


async def _without_questions(run: Run, ranking: Ranking) -> Ranking:
    """The ranking of the message's other requests, once its questions for the documents are waiting."""
    turn = run.turn
    if not (found := await beside_documents(run)):
        return ranking
    rest, ranking, questions = found
    turn.tasks.pop()
    turn.waiting = []
    _divide(turn, ranking)
    turn.task.text = turn.task.text if ranking.also else rest
    turn.waiting.append(Task(text=questions, route=Route(intent=DOCUMENTS, how="next_request")))
    return ranking


async def _route(run: Run, ranking: Ranking) -> None:
    turn, memory, edition = run.turn, run.memory, run.edition
    accepts = memory.last_reply == "offer" and opens_firmly(turn.text, edition.locale)
    offered = memory.offers[0].intent if accepts else ""
    reader = reader_for(turn, memory, run.edition, run.now)
    route = route_for(ranking, reader, run.edition, memory.intent, offered)
    whole = replace(reader, text=turn.text)
    if first := taking_over(whole, edition, route.intent):
        turn.task.text, turn.task.route = turn.text, Route(intent=first)
        turn.waiting = [task for task in turn.waiting if task.intent != first]
        return
    if _is_lost(run, route, reader):
        asking = replace(reader, text=asking_part(reader.message) or reader.text)
        if intent := await _asked_for(run, asking):
            route = _as_guess(intent, route)
        elif await _is_for_documents(run, asking.text):
            turn.task.text, turn.task.route = asking.text, Route(intent=DOCUMENTS)
            return
    waiting = [edition.tools[step.tool] for step in reader.pending[-1:] if step.tool in edition.tools]
    same = turn.set_aside and route.intent == turn.set_aside.intent and waiting
    states = any(tag.wanted for tag in reader.message.values)
    corrects = same and (states or reader.read(route.intent, waiting).stated)
    tools = list(edition.subset(route.intent).values())
    asks = route.how == "field" or is_request(reader, route.intent, tools)
    fit = PassageFit(run)
    if not (asks or corrects) and (built_in := await about_a_write(run, ranking, reader, fit)):
        is_done = built_in == WITHDRAW and memory.last_write != "awaiting" and not turn.set_aside
        turn.task.route = Route(intent=(is_done and undoing(reader)) or built_in)
        return
    if corrects and not route.sure:  # all of it is about the open question
        turn.task.text = turn.text
        turn.waiting = [task for task in turn.waiting if task.intent not in (route.intent, *ranking.also)]
    turn.task.route = route
    if ranking.in_scope and is_about_spared(reader, tools) and await fit.strength() < STRONG_MATCH:
        turn.task.route = Route(intent=route.intent, confidence=route.confidence)
        return
    # Nobody states a day, with a time or another of a tool's values, in order to hear a passage.
    kinds = {tag.kind for tag in reader.message.values}
    timed = "date" in kinds and (
        "time" in kinds or any(len(reader.read(route.intent, [t]).stated) > 1 for t in tools)
    )
    if not (asks or corrects or route.how == "read" or (timed and not reader.message.in_question((0, 1)))):
        await consider_documents(run, ranking, fit, wonders=wonders(reader.message, tools))


def _is_lost(run: Run, route: Route, reader: Reader) -> bool:
    """Whether no intent is a fair guess and no model will decide. A story beside a request may do that."""
    is_alone = not (run.edition.has_model or run.turn.set_aside or run.turn.waiting)
    if not is_alone or route.how != "unsure":
        return False
    # A handover that is only a guess is not made, unless the message has a word for it.
    is_idle = run.edition.assistant.by_name[route.intent].handover and not aliases_of(reader, route.intent)
    return route.confidence < PROBABLE or bool(is_idle)


async def _asked_for(run: Run, asking: Reader) -> str:
    """The intent with tools that the asking part of a message is for, without the story around it."""
    edition = run.edition
    if asking.text != run.turn.task.text:
        route = route_for(await run.services.route(asking.text, edition.prompts), asking, edition, "", "")
        # A few words resemble too much, so they must also name the intent or state a value.
        is_definite = asking.message.values or aliases_of(asking, route.intent)
        if is_definite and edition.subset(route.intent) and (route.sure or route.confidence >= PROBABLE):
            return route.intent
    return sought(asking)


async def _is_for_documents(run: Run, asked: str) -> bool:
    is_part = asked != run.turn.task.text and bool(run.edition.assistant.library)
    return is_part and await PassageFit(run, asked).strength() >= STRONG_MATCH


def _as_guess(intent: str, route: Route) -> Route:
    """The route with this intent tried first. It is not sure, since the story may have mattered."""
    guesses = [name for name in (route.intent, *route.guesses) if name != intent]
    likely = list(dict.fromkeys((intent, *route.likely)))[:2]
    return Route(intent=intent, how="unsure", confidence=PROBABLE, likely=likely, guesses=guesses)


async def _begin(run: Run, message: Incoming, tapped: Offer | None) -> None:
    """Close the last turn and open the next, which takes over whatever that one left unfinished."""
    old, memory, intents = run.turn, run.memory, run.services.assistant.by_name
    old.versions = run.services.versions.choose(run.caller, old.versions)
    unreported = await _unreported_writes(run)
    if old.trail.events:
        await run.services.store.record(run.stamp, old.trail)
    memory.owner, memory.turns = run.caller.user_id, memory.turns + 1
    memory.seen.age()
    run.reply = None
    run.turn = turn = Turn(
        trail=Trail(turn_id=digest(run.thread_id, message.id, memory.turns, length=20)),
        path=["classify_intent"],
        text=(tapped.message or tapped.label) if tapped else message.content,
        tapped=tapped,
        follows_write=old.follows_write or bool(memory.last_write),
        warned=bool(tapped) and memory.last_reply == "guidance",
    )
    if old.tasks and old.task.pending and old.task.intent in intents:
        left = [step.bind(step.bound) for step in old.task.pending if step.purpose != "refresh"]
        turn.set_aside = old.task.model_copy(update={"steps": left, "speech": Speech(), "said": []})
        turn.waiting = [task for task in old.waiting if task.intent in intents]
    run.hear(message, sets_language=tapped is None)
    if tapped and turn.warned:
        waved_off = tapped.label == run.edition.words.say("notes.not_urgent")
        answer = partial(tickets.answer_alarm, waved_off=waved_off)
        await run.services.store.write(answer, run.thread_id, old.trail.turn_id, retry=True)
    if memory.turns == 1:  # a graph with no checkpointer keeps no state, so only the ledger can tell
        for row in await run.services.store.read(ledger.unreported, run.thread_id, run.caller.user_id):
            step = step_of(row).finish(await run.dispatcher("", turn.trail).concluded(row))
            unreported.steps.append(step)
    if unreported.steps:
        turn.tasks.append(unreported)
        needs = (handover_for(step.result, run.edition.tools.get(step.tool)) for step in unreported.steps)
        turn.handover = next(filter(None, needs), None)


async def _unreported_writes(run: Run) -> Task:
    """The writes of a run that was cut off. The customer must hear of them before they ask again."""
    task = Task(ending=Answer())
    for earlier in run.turn.tasks:
        for step in earlier.steps:
            if result := await run.dispatcher(earlier.intent, run.turn.trail).conclude(step):
                step.finish(result)
            if step.state.name == "done" and run.edition.writes(step.tool):
                task.steps.append(step)
    return task


def _tapped(memory: Memory, message: Incoming, language: str) -> tuple[Offer | None, bool]:
    """The offer that the message picks, and whether it is exactly that offer's label or number."""
    offers, text = memory.offers, message.content
    if memory.last_reply == "offer" and offers and not message.question_id and yes_or_no(text, "", language):
        return offers[0], False
    index = (
        pick(text, [offer.label for offer in offers], language)
        if offers and not message.question_id
        else None
    )
    if index is None:
        return None, False
    exact = text == offers[index].label or (len(text) < 5 and text.startswith(str(index + 1)))
    # Stray words such as "emergency" resemble the tap that waves the guidance away, and mean the opposite.
    return (offers[index], exact) if exact or memory.last_reply != "guidance" else (None, False)


def _small_talk(run: Run, message: Incoming) -> Speech | None:
    """The reply to thanks, or to a yes or no that answers nothing. Neither needs an intent."""
    turn, memory, edition = run.turn, run.memory, run.edition
    if turn.set_aside:
        return None
    text = answer_in_english(message.content, edition.locale)
    bare = memory.last_reply != "invitation" and _is_bare_answer(text, message, memory)
    if bare and message.question_id:
        return Speech(text=edition.words.say("notes.stale"), kind="refusal", offers=memory.offers)
    pleased = bare and yes_or_no(text)
    if (
        pleased
        and not any(offer.steps for offer in memory.offers)
        and (intent := next_write(reader_for(turn, memory, edition, run.now, text=message.content), edition))
    ):
        title = edition.words.intent(intent)
        return Speech(
            text=edition.words.say("notes.go_on", values={"title": title}),
            kind="offer",
            offers=[Offer(title, intent=intent)],
        )
    # A model that has asked something in its own words may be getting its answer.
    awaited = memory.last_reply == "invitation" and (
        yes_or_no(text) is not None or (edition.has_model and not turn.local_first)
    )
    if said := "" if awaited else courtesy(text) or "thanked" * _only_thanks(run, message):
        return Speech(
            text=edition.words.say(f"notes.{said}"),
            offers=memory.offers * (said == "thanked" and memory.last_reply != "offer"),
        )
    # "All right" in reply to "go ahead" would sound as if something had been done.
    urges = any(opens_firmly(clause.strip()) for clause in re.split(r"[,.!]", text))
    if bare and (memory.last_reply == "offer" or (memory.turns > 1 and pleased and not urges)):
        return Speech(text=edition.words.say("notes.anything_else"), offers=memory.offers * bool(pleased))
    return Speech(text=edition.words.say("notes.nothing_open"), offers=memory.offers) if bare else None


def _only_thanks(run: Run, message: Incoming) -> bool:
    """Thanks may name the action that they are for, and so resemble a request for it."""
    tagged = run.edition.vocabulary.tagged(message.content, run.now.date())
    rest = "".join(tagged.text[end:] for _, end in tagged.thanks[-1:])
    return bool(tagged.thanks) and not (any(map(str.isalnum, rest)) or tagged.leftover(()) or "?" in rest)


def _takes_back(message: Incoming, memory: Memory, language: str) -> bool:
    """Whether this is a "never mind" for a write that waits for approval.

    A bare "no" may only be an answer.
    """
    text = answer_in_english(message.content, language)
    turns_down = yes_or_no(text) is False and len(text) > len("nope") and not courtesy(text)
    return (
        memory.last_write == "awaiting"
        and memory.last_reply == "plain"
        and turns_down
        and not message.question_id
    )


def _is_bare_answer(text: str, message: Incoming, memory: Memory) -> bool:
    if message.question_id:
        return yes_or_no(text) is not None or text.isdecimal()
    if memory.last_write and len(text.split()) > 2 and yes_or_no(text) is False:  # it may take that back
        return False
    # "Cancel it" turns down an open question, but with none open it is a request.
    return yes_or_no(text) is not None and yes_or_no(text, action="cancel?") is not None


def _divide(turn: Turn, ranking: Ranking) -> None:
    """Take up the message's first request. The others wait, ahead of any from an earlier message."""
    texts = dict(zip((ranking.intent, *ranking.also), ranking.clauses, strict=False)) if ranking.also else {}
    route = Route(intent=ranking.intent, confidence=round(ranking.confidence, 3))
    misses = turn.set_aside.misses if turn.set_aside else 0
    turn.tasks.append(Task(text=texts.get(ranking.intent, turn.text), route=route, misses=misses))
    later = [
        Task(text=texts.get(n, turn.text), route=Route(intent=n, how="next_request")) for n in ranking.also
    ]
    waiting = {task.intent: task for task in (*later, *turn.waiting, *later)}
    turn.waiting = [task for name, task in waiting.items() if name != ranking.intent]
