"""Holding a plan that no model wrote against the whole message, and telling the customer what it misses."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic_core import to_jsonable_python

from ..definition.plans import Proposal
from ..definition.request import Request
from ..definition.wording import Wording
from ..reading import covered
from ..state import Turn
from ..understanding.following import changing_nothing, idle, quoted
from ..understanding.unread import unread_in

MAX_QUOTED = 3
MAX_LETTERS = 80


def accounted(
    proposal: Proposal, request: Request, words: Wording, plan: Callable[[str], Proposal | None] | None = None
) -> Proposal:
    """The proposal with the clauses that it has not followed. It is `whole` only if there are none.

    A declared `plan` is a pure function, so asking it again without a word shows whether that word counted.
    """
    if proposal.read is None or proposal.preliminary:
        return proposal

    def effect(each: Proposal | None) -> object:
        said = each and each.say and words.say(each.say, values=each.values)
        return each and to_jsonable_python([each.steps, each.then, said, each.notes])

    def matters(text: str) -> bool:
        try:
            return plan is not None and (not text.strip() or effect(plan(text)) != effect(proposal))
        except Exception:  # the customer never wrote this text, so a fault in reading it is not theirs
            return True

    message = request.message
    # These words are no reason for a remark, but a model may still make something of them.
    harmless = changing_nothing(message, goes_on=request.follow_up) if proposal.steps else []
    left = idle(message, proposal.read, request.familiar_words, request.cues if plan else (), matters)
    whole = proposal.whole and not left
    left = [word for word in left if not covered(word.span, harmless)]
    strays = {word.span for word in left}
    used = [word.span for word in message.words if word.span not in strays]
    unread = proposal.unread or (unread_in(message, used, request.everyday_words) if left else ())
    left += [word for span in request.displaces(proposal.steps) for word in message.within(span)]
    unsure = quoted(message, left, unread) or proposal.unsure
    return replace(proposal, unread=unread, unsure=unsure, whole=whole and not left)


def note_unread(turn: Turn, words: Wording, unread: Sequence[str], unsure: Sequence[str] | None) -> None:
    if unread:
        turn.remark(words.say("notes.unread", values={"phrases": _quoted(unread)}), "unread")
    if unsure or (unsure is not None and not unread):
        name = "notes.unsure" if unsure else "notes.doubt"
        turn.remark(words.say(name, values={"phrases": _quoted(unsure)}), "unread")


def _quoted(phrases: Sequence[str]) -> list[str]:
    cut = [phrase if len(phrase) <= MAX_LETTERS else f"{phrase[:MAX_LETTERS]}…" for phrase in phrases]
    return [*cut[: MAX_QUOTED - 1], f"{cut[MAX_QUOTED - 1]}…"] if len(cut) > MAX_QUOTED else cut
