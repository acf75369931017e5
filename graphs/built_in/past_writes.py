"""Whether a request went through, and taking it back: from the ledger, for any assistant that writes."""

from datetime import datetime

import sqlalchemy as sa

from ...tools import Context, Private, Record, Refused, tool
from ...tools.definition.outcomes import Result
from ...tools.dispatch import ledger
from ...tools.dispatch.accounts import step_of
from ...tools.storage import tickets
from ..definition.assistant import STATUS, WITHDRAW, Declaration, Intent
from ..definition.edition import Edition, version_names
from ..definition.place import Place
from ..definition.plans import DROP, Proposal
from ..definition.request import Request
from ..replying.decisions import settlement
from ..replying.receipts import receipt, subject


class PastWrite(Record):
    card = False

    id: Private[str]
    tool: str
    waits: bool
    at: datetime
    question: Private[str]
    receipt: Private[str]

    @property
    def current(self) -> bool:
        return self.waits


def intents(assistant: Declaration) -> list[Intent]:
    writes = {tool.name for intent in assistant.intents for tool in intent.tools if tool.writes}

    def described(row: sa.Row, ctx: Context) -> PastWrite:
        assert ctx.now.tzinfo
        versions, place = version_names(row.request["versions"]), Place(ctx.timezone, ctx.locale)
        edition = Edition(assistant, versions, ctx.language, ctx.now.tzinfo, place=place)
        words, step = edition.words, step_of(row)
        if step.result and (row.state == "running" or (step.result.reason == "declined")):
            step.finish(
                Result(outcome="refused", reason="under_way" if row.state == "running" else "not_approved")
            )
        if step.result and step.result.reason == ledger.SETTLED:
            said = settlement(words, edition.tools.get(row.tool), step)
        else:
            said = receipt(words, edition.tools.get(row.tool), step)
        question = row.request.get("question") or words.title(row.tool)
        if row.state not in ("ok", "awaiting") and (
            about := step.result and subject(words, edition.tools.get(row.tool), step)
        ):
            said += f" ({about})" * (about not in said)
        at = row.at.astimezone(ctx.now.tzinfo).replace(second=0, microsecond=0)
        return PastWrite(
            id=row.key, tool=row.tool, waits=row.state == "awaiting", at=at, question=question, receipt=said
        )

    @tool(scopes=[], effect="read", sensitivity="personal")
    def list_past_writes(ctx: Context, db: sa.Connection) -> list[PastWrite]:
        """Say how the customer's latest confirmed requests ended."""
        return [described(row, ctx) for row in ledger.latest(db, ctx.user_id, ctx.thread_id, writes)]

    @tool(scopes=[], effect="idempotent_write", sensitivity="personal")
    def withdraw_past_write(ctx: Context, db: sa.Connection, past: PastWrite) -> None:
        """Withdraw a request that still waits for the staff's approval."""
        row = ledger.find(db, past.id, lock=True)
        if row is None or not ledger.move(
            db, past.id, "awaiting", Result(outcome="refused", reason="withdrawn")
        ):
            raise Refused("changed")
        note = tickets.Note(turn_id=row.turn_id, reason="withdrawn", not_done=[past.question])
        if ticket := tickets.deciding_ticket(db, row.key):
            tickets.add_note(db, ticket, note)

    @withdraw_past_write.check
    def still_waits(ctx: Context, db: sa.Connection, past: PastWrite) -> None:
        if (row := ledger.find(db, past.id)) and row.state != "awaiting":
            raise Refused("too_late", receipt=described(row, ctx).receipt)

    def status(request: Request) -> Proposal | None:
        if not request.sure:
            return None
        return Proposal(say="built_in.not_yet") if request.interrupts else Proposal([list_past_writes.step()])

    def withdraw(request: Request) -> Proposal | None:
        if not request.sure:
            return None
        if request.interrupts:
            return Proposal(then=DROP, read=request.declining)
        return Proposal([request.step(withdraw_past_write)], read=request.declining)

    return [
        Intent(STATUS, tools=[list_past_writes], plan=status),
        Intent(WITHDRAW, tools=[list_past_writes, withdraw_past_write], plan=withdraw),
    ] * bool(writes)
