"""Declared plans for appointments."""

from datetime import date, datetime, time, timedelta
from typing import Any

from ....tools import Selector, Tool, where
from ....tools.domains.care.appointments import (
    NewTime,
    Slot,
    book_appointment,
    cancel_appointment,
    find_new_times,
    find_slots,
    list_appointments,
    move_appointment,
)
from ....tools.domains.care.staff import department
from ....tools.domains.care.words import cue, says, vocabulary
from ... import Proposal, Request, reading
from .cues import Steps, asked_for, serves

Wish = dict[str, Any]
DAY_START, DAY_END = time(0), time(23, 59)
PARTS = {
    "morning": (DAY_START, time(11, 59)),
    "afternoon": (time(12), time(17, 59)),
    "evening": (time(17), DAY_END),
}
NUDGES = ("later", "earlier", "other_times")
OPEN_ENDED = timedelta(days=30)


def _states_a_wish(request: Request) -> bool:
    wish, unread = _wish(request.text, request.today)
    return bool(wish or unread or any(says(request.text, name) for name in ("soonest", *NUDGES)))


@serves("appointments")
def show(request: Request) -> Steps:
    return [list_appointments.step()]


@serves("book", _states_a_wish)
def book(request: Request) -> Proposal:
    # A bare day or time reads like a booking, but it answers whichever question is open.
    if not says(request.text, "new_booking") and _states_a_wish(request):
        for intent, tool in (("move", move_appointment), ("cancel", cancel_appointment)):
            if request.pending(tool) is not None:
                return Proposal(then=intent)
    wish, unread = _wish(request.text, request.today)
    wish = _earlier_wish(request, "book", find_slots, book_appointment) | wish
    return _noting(request, [find_slots.step(**wish), book_appointment.step()], unread)


@serves("move", _states_a_wish)
def move(request: Request) -> Proposal:
    # While a booking waits, "make it Thursday" corrects that booking. No other appointment was named.
    if request.pending(book_appointment) is not None and not says(request.text, "appointment"):
        return Proposal(then="book")
    which, target = _split_move(request.text, request.today)
    if request.pending(find_new_times) is not None and not says(request.text, "onto"):
        which, target = request.text, ""  # The open question is which appointment.
    wish, unread = _wish(target, request.today)
    earlier = _earlier_wish(request, "move", find_new_times, move_appointment)
    if not (wish or _wish(which, request.today)[0] or (earlier and _nudge(request.text))):
        unread = unread or says(request.text, "shift")
    unread = unread or (not wish and says(request.text, "by_amount"))
    if not earlier or _wish(which, request.today)[0]:
        earlier["appointment"] = _appointments(request, which)[0].model_copy(update={"all": False})
    return _noting(request, [find_new_times.step(**earlier | wish), move_appointment.step()], unread)


@serves("cancel", lambda request: _states_a_wish(request) or request.read(cancel_appointment))
def cancel(request: Request) -> Proposal:
    wish, unread = _wish(request.text, request.today)
    # "Not that doctor but this one" sounds like a cancellation, yet it names where to go.
    elsewhere = wish and asked_for(request.text) == "book" and says(request.text, "rather")
    if elsewhere and request.pending(cancel_appointment) is None:
        return Proposal(then="book")
    pointed = None if wish else request.read(cancel_appointment).get("appointment")
    chosen = [pointed] if pointed else _appointments(request, request.text)
    steps = [cancel_appointment.step(appointment=one) for one in chosen]
    if says(request.text, "for_another"):
        return _noting(request, steps, unread)
    return Proposal(steps, say="notes.unread_date" * unread)


def _noting(request: Request, steps: Steps, unread: bool) -> Proposal:
    """The steps, with a word on each part of the request that they do not serve."""
    noted = {name: says(request.text, name) for name in ("for_another", "doctor_trait")}
    noted |= {"unread": unread, "unwell": bool(cue("symptoms", "intents").search(request.text))}
    return Proposal(steps, say="notes.visit", values=noted)


def _wish(text: str, today: date) -> tuple[Wish, bool]:
    """The search that the text states, and whether it states a day or time that could not be read."""
    plainer = vocabulary()["plainer"]
    for name in ("pronoun_one", "any_but"):
        text = cue(name).sub(plainer[name], text)
    text = plainer["hour"] + text if text.isdecimal() else text
    limits = [name for name in ("after", "before") if says(text, name)]
    bare = text
    if len(limits) == 1:
        bare = cue(limits[0]).sub(lambda word: plainer["hour"] if word[0].isascii() else " ", text)
    days, clocks = reading.dates(bare, today), reading.times(bare)
    run, part = reading.date_range(bare, today), reading.day_part(bare)
    unread = reading.unread_time(bare, today)
    wish: Wish = {}
    if run or days:
        first, last = run or (min(days), max(days))
        wish |= {"day": first, "last_day": last if last != first else None}
    if clocks:
        wish |= {"time": min(clocks), "last_time": max(clocks) if clocks[1:] else None}
    elif part:
        wish |= dict(zip(("time", "last_time"), PARTS[part], strict=True))
    if limits == ["after"] and clocks:
        wish["last_time"] = DAY_END
    elif limits == ["before"] and clocks:
        last_start = datetime.combine(today, max(clocks)) - timedelta(minutes=1)
        wish |= {"time": DAY_START, "last_time": last_start.time()}
    elif limits == ["after"] and days:
        wish |= {"day": max(days) + timedelta(days=1), "last_day": max(days) + OPEN_ENDED}
    elif limits == ["before"] and days:
        wish |= {"day": today, "last_day": max(today, max(days) - timedelta(days=1))}
    if doctor := " ".join(filter(None, (_doctor(text), department(text)))):
        wish |= {"doctor": doctor, "not_doctor": None}
    if unwanted := _doctor(text, wanted=False):
        wish |= {"doctor": doctor or None, "not_doctor": unwanted}
    return wish, unread


def _doctor(text: str, *, wanted: bool = True) -> str:
    """The first doctor asked for or, if not `wanted`, ruled out."""
    text = reading.clean(text)
    for found in cue("doctor").finditer(text):
        name = next(filter(None, found.groups()), "")
        refused = reading.negated(text, reading.Mention(name, *found.span()))
        if refused != wanted and not (cue("not_a_name").fullmatch(name) or department(name)):
            return name
    return ""


def _earlier_wish(request: Request, intent: str, search: Tool, write: Tool) -> Wish:
    """What a correction builds on: the last search, narrowed to the slot that was about to be confirmed."""
    pending = request.pending(write)
    if pending is None and not (request.follow_up and not request.sure and asked_for(request.text) != intent):
        return {}
    wish = dict(request.pending(search) or request.last(search) or {})
    picked = {Selector.model_validate(value).record_id for value in (pending or {}).values()}
    offered = (*request.records(Slot), *request.records(NewTime))
    if slot := next((slot for slot in offered if slot.id in picked), None):
        wish |= {"day": slot.starts.date(), "last_day": None, "doctor": slot.doctor}
    shown = [slot] if slot else request.records(Slot) if search is find_slots else request.records(NewTime)
    if shown and (nudge := _nudge(request.text)):
        return wish | _beyond([each.starts for each in shown], nudge, request.today)
    if says(request.text, "soonest"):
        return {name: wish[name] for name in wish if name in ("appointment", "doctor", "not_doctor")}
    return wish


def _nudge(text: str) -> str | None:
    return next((name for name in NUDGES if says(text, name)), None)


def _beyond(shown: list[datetime], nudge: str, today: date) -> Wish:
    """A search past the times shown: within their day if they share one, or else on other days."""
    first, last, minute = min(shown), max(shown), timedelta(minutes=1)
    if first.date() == last.date() and nudge != "other_times":
        later, earlier = ((last + minute).time(), DAY_END), (DAY_START, (first - minute).time())
        start, end = later if nudge == "later" else earlier
        return {"day": first.date(), "last_day": None, "time": start, "last_time": end}
    if nudge == "earlier":
        return {"day": today, "last_day": max(today, first.date() - timedelta(days=1))}
    return {"day": last.date() + timedelta(days=1), "last_day": last.date() + OPEN_ENDED}


def _split_move(text: str, today: date) -> tuple[str, str]:
    """The words that say which appointment, and those that say where it should go."""
    nouns = list(cue("appointment").finditer(text))
    after_noun = nouns[-1].end() if nouns else 0
    pivots = list(cue("pivot").finditer(text, after_noun))
    for pivot in reversed(pivots):
        if any(_wish(text[pivot.end() :], today)):
            return cue("unable").sub(" ", text[: pivot.start()]), text[pivot.end() :]
    if not nouns:
        return ("", text) if not says(text, "unable") else (cue("unable").sub(" ", text), "")
    before, after = text[:after_noun], text[after_noun:]
    # Korean describes a thing before naming it, so a day that follows the noun is the new one.
    if (says(after, "onto") or not nouns[-1][0].isascii()) and any(_wish(after, today)):
        return before, after
    return ("", text) if says(before, "onto") else (text, "")


def _appointments(request: Request, text: str) -> list[Selector]:
    """A selector for each appointment that the text describes."""
    wish, _ = _wish(text, request.today)
    days = reading.dates(text, request.today)
    runs = [(day, day) for day in days] if days[1:] and not reading.date_range(text, request.today) else []
    selectors = []
    for first, last in runs or [(wish.get("day"), wish.get("last_day"))]:
        clocks = [at and f"{at:%H:%M}" for at in (wish.get("time"), wish.get("last_time"))]
        conditions: list[Any] = []
        for low, high in ((first, last), clocks):
            conditions += [("starts", "gte", low), ("starts", "lte", high or low)] if low else []
        if not wish and says(text, "next_one"):
            conditions.append(("starts", "min", ""))
        selector = where(*conditions, all=says(text, "all") and not says(text, "except"))
        selectors.append(selector.model_copy(update={"named": text, "words": _doctor(text)}))
    return selectors
