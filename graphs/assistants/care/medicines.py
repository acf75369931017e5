"""Declared plans for prescriptions."""

from ....tools import Selector, Tool, where
from ....tools.domains.care import prescriptions
from ....tools.domains.care.contact import ask_pharmacist
from ....tools.domains.care.prescriptions import Prescription, quote_instructions, resend_prescription
from ....tools.domains.care.words import cue, drug_name, purposes, says
from ... import Proposal, Request, reading
from .cues import Steps, declines, serves

SHORT_ANSWER = 6


def _points_at_one(request: Request) -> bool:
    text = request.text
    dated = says(text, "latest") or reading.dates(text, request.today, past=True)
    return bool(_drugs(text) or purposes(text) or dated or request.read(resend_prescription))


@serves("resend", _points_at_one)
def resend(request: Request) -> Proposal:
    steps = [resend_prescription.step(prescription=chosen) for chosen in _meant(request, resend_prescription)]
    elsewhere = says(request.text, "someone_else") or reading.phones(request.text)
    limit = "notes.own_only" if elsewhere else "notes.both_channels" * says(request.text, "one_channel")
    return Proposal(steps, say=limit or _caveat(request))


@serves("prescriptions", _points_at_one)
def show(request: Request) -> Proposal | Steps:
    if _sends_again(request.text):
        return Proposal(then="resend")
    # A bare name reads like a look-up, but it answers whichever question is open.
    if _points_at_one(request) and len(request.text.split()) <= SHORT_ANSWER and "?" not in request.text:
        for intent, tool in (("resend", resend_prescription), ("instructions", quote_instructions)):
            if request.pending(tool) is not None and not says(request.text, "look"):
                return Proposal(then=intent)
    chosen = [selector.model_copy(update={"all": True}) for selector in _described(request)]
    if says(request.text, "history") and not any(selector.where or selector.words for selector in chosen):
        return [prescriptions.list_prescriptions.step()]
    return Proposal([prescriptions.show_prescriptions.step(prescriptions=chosen)], say=_caveat(request))


@serves("instructions", _points_at_one)
def quote(request: Request) -> Proposal | Steps:
    # A long product name, with its strength and form, makes any request look like one about doses.
    if _sends_again(request.text) and not cue("instructions", "intents").search(request.text):
        return Proposal(then="resend")
    if says(request.text, "advice"):
        return [ask_pharmacist.step()]
    # While "Which medicine?" is open, "it" is still the one that was not found.
    is_open = request.pending(quote_instructions) is not None
    if is_open and says(request.text, "it") and not _points_at_one(request):
        return Proposal(then="ask")
    return [quote_instructions.step(prescription=chosen) for chosen in _meant(request, quote_instructions)]


def _sends_again(text: str) -> bool:
    return says(text, "send_again") and "resend" not in declines(text)


def _meant(request: Request, tool: Tool) -> list[Selector]:
    """A selector for each prescription asked for, by description or by its place in the conversation."""
    described = _described(request)
    if any(selector.where or selector.words for selector in described) or purposes(request.text):
        return described
    pointed = request.read(tool).get("prescription")
    if pointed and (pointed.where or (pointed.all and _wants_all(request.text))):
        return [pointed]
    if not pointed and says(request.text, "it"):
        if len(shown := request.records(Prescription)) == 1:
            return [Selector.of(shown[0].id)]
        if last := next((step for step in request.recent()[:1] if step.get("prescription")), None):
            return [Selector.model_validate(last["prescription"])]
    return described


def _described(request: Request) -> list[Selector]:
    text, today = request.text, request.today
    if typed := cue("record_id").search(text):
        return [Selector.of(typed[0])]
    days, run = reading.dates(text, today, past=True), reading.date_range(text, today)
    # "Send it today" and "I need it for tomorrow" do not say when it was issued.
    days = [day for day in days if day < today or (day == today and says(text, "issued_today"))]
    periods = [where(("issued", "eq", day)) for day in days] or [Selector()]
    if run and run[0] < today:
        periods = [where(("issued", "gte", run[0]), ("issued", "lte", run[1]))]
    elif not days and says(text, "latest"):
        periods = [where(("status", "eq", "active"), ("issued", "max", ""))]
    drugs = _drugs(text)
    shared = {"named": " ".join([text, *purposes(text)]), "all": _wants_all(text)}
    # A drug that the patient names but does not have must be "not found", never replaced by another.
    return [
        period.model_copy(update={**shared, "words": drug}) for period in periods for drug in drugs or [""]
    ]


def _wants_all(text: str) -> bool:
    """A selector cannot leave one out, so "all but that one" becomes a choice."""
    return says(text, "all") and not says(text, "except")


def _drugs(text: str) -> list[str]:
    """The start of each drug's name: enough to tell it from others, and less of it to misspell."""
    text = reading.clean(text)
    found = drug_name().finditer(text)
    names = (m[0].lower() for m in found if not reading.negated(text, reading.Mention(0, *m.span())))
    return list(dict.fromkeys(name[: max(3, len(name) * 2 // 3)] for name in names))


def _caveat(request: Request) -> str:
    return "notes.unread_date" if reading.unread_time(request.text, request.today) else ""
