"""A library's help desk. Try it with: handrail chat examples/library.py:library"""

from datetime import date, timedelta

from handrail import Assistant, Context, Intent, Record, Refused, tool


class Loan(Record):
    title: str
    due: date


SOON = date.today() + timedelta(days=3)  # noqa: DTZ011
LOANS = {"demo": {"1": Loan(id="1", title="Dune", due=SOON), "2": Loan(id="2", title="Pachinko", due=SOON)}}


@tool(scopes=["loans:read"], effect="read", sensitivity="personal")
def list_loans(ctx: Context) -> list[Loan]:
    """List the books that the member has on loan."""
    return list(LOANS.get(ctx.user_id, {}).values())


@tool(
    scopes=["loans:write"],
    effect="write",
    sensitivity="personal",
    confirm="Renew {{ loan.title }} for two weeks?",
    receipt="{{ result.title }} is now due on {{ result.due }}.",
)
def renew_loan(ctx: Context, loan: Loan) -> Loan:
    """Keep a book for two more weeks."""
    LOANS[ctx.user_id][loan.id] = renewed = loan.model_copy(update={"due": loan.due + timedelta(weeks=2)})
    return renewed


@renew_loan.check
def not_renewed_yet(ctx: Context, loan: Loan) -> None:
    if LOANS[ctx.user_id][loan.id].due > ctx.now.date() + timedelta(weeks=1):
        raise Refused("A book can only be renewed in the week before it is due.")


LOOK = ["What do I have on loan?", "When are my books due?", "Show my loans", "빌린 책 보여줘"]
RENEW = ["Renew my book", "Can I keep it longer?", "Extend my loan", "대출 연장해 주세요"]
library = Assistant(
    name="library",
    description="a public library's help desk",
    intents=[
        Intent("loans", "See loans and their due dates.", tools=[list_loans], examples=LOOK),
        Intent("renew", "Renew a loan.", tools=[list_loans, renew_loan], examples=RENEW),
    ],
)
