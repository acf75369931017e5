"""Declared plans for prescriptions."""

from ....tools import Selector, Tool, where
from ....tools.care.contact import ask_pharmacist
from ....tools.care.prescriptions import (
    Prescription,
    list_prescriptions,
    quote_instructions,
    resend_prescription,
    show_prescriptions,
)
from ... import Proposal, Request, reading
from .cues import Steps, cue, says, serves, vocabulary

# Enough of a drug's name to tell it from others, and short enough to survive most misspellings.
LATIN_STEM, KOREAN_STEM = 4, 3


def _points_at_one(request: Request) -> bool:
    text = request.text
    return bool(
        _drugs(text)
        or _purposes(text)
        or says(text, "latest")
        or reading.dates(text, request.today, past=True)
        or request.read(resend_prescription)
    )


@serves("resend", _points_at_one)
def resend(request: Request) -> Proposal:
    steps = [resend_prescription.step(prescription=chosen) for chosen in _meant(request, resend_prescription)]
    return Proposal(steps, say=_caveat(request))


@serves("prescriptions", _points_at_one)
def show(request: Request) -> Proposal | Steps:
    chosen = [selector.model_copy(update={"all": True}) for selector in _described(request)]
    if says(request.text, "history") and not any(selector.where or selector.words for selector in chosen):
        return [list_prescriptions.step()]
    return Proposal([show_prescriptions.step(prescriptions=chosen)], say=_caveat(request))


@serves("instructions", _points_at_one)
def quote(request: Request) -> Steps:
    if says(request.text, "advice"):
        return [ask_pharmacist.step()]
    return [quote_instructions.step(prescription=chosen) for chosen in _meant(request, quote_instructions)]


def _meant(request: Request, tool: Tool) -> list[Selector]:
    """A selector for each prescription asked for, by description or by its place in the conversation."""
    described = _described(request)
    if any(selector.where or selector.words for selector in described) or _purposes(request.text):
        return described
    if (pointed := request.read(tool).get("prescription")) and (pointed.where or pointed.all):
        return [pointed]
    if not pointed and says(request.text, "it"):
        if len(shown := request.records(Prescription)) == 1:
            return [Selector.of(shown[0].id)]
        if last := next((step for step in request.recent()[:1] if step.get("prescription")), None):
            return [Selector.model_validate(last["prescription"])]
    return described


def _described(request: Request) -> list[Selector]:
    text, today = request.text, request.today
    days, run = reading.dates(text, today, past=True), reading.date_range(text, today)
    # "Send it today" and "I need it for tomorrow" do not say when it was issued.
    days = [day for day in days if day < today or (day == today and says(text, "issued_today"))]
    periods = [where(("issued", "eq", day)) for day in days] or [Selector()]
    if run and run[0] < today:
        periods = [where(("issued", "gte", run[0]), ("issued", "lte", run[1]))]
    elif not days and says(text, "latest"):
        periods = [where(("status", "eq", "active"), ("issued", "max", ""))]
    drugs = _drugs(text)
    shared = {"named": " ".join([text, *_purposes(text)]), "all": says(text, "all") or (len(days) > 1)}
    # A drug that the patient names but does not have must be "not found", never replaced by another.
    return [
        period.model_copy(update={**shared, "words": drug}) for period in periods for drug in drugs or [""]
    ]


def _drugs(text: str) -> list[str]:
    text = reading.clean(text)
    wanted = (
        m[0] for m in cue("drug").finditer(text) if not reading.negated(text, reading.Mention(0, *m.span()))
    )
    return list(
        dict.fromkeys(name.lower()[: LATIN_STEM if name.isascii() else KOREAN_STEM] for name in wanted)
    )


def _purposes(text: str) -> list[str]:
    """What a record would call the conditions that the patient names in everyday words."""
    return [name for name in vocabulary()["purposes"] if cue(name, "purposes").search(text)]


def _caveat(request: Request) -> str:
    return "notes.unread_date" if reading.unread_time(request.text, request.today) else ""
