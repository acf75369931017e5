"""Answers from `Assistant(documents=...)`. A model words them. With none, a passage is quoted."""

from ...tools import Context, tool
from ...tools.documents import Library, Passage
from ..definition.assistant import DOCUMENTS, Intent
from ..definition.plans import Proposal
from ..definition.request import Request
from ..understanding.questions import own_questions


def intent(library: Library) -> Intent:
    @tool(scopes=[], effect="read", sensitivity="personal", timeout=15)
    def read_documents(ctx: Context) -> list[Passage]:
        """Fetch the passages of our documents that are nearest to the customer's question."""
        return library.nearest(ctx.said, 4)

    @tool(scopes=[], effect="read", sensitivity="personal", timeout=15)
    def quote_documents(ctx: Context, question: str = "") -> list[Passage]:
        """Quote the one passage that best answers the question, which may be put in other words."""
        return library.search(question or ctx.said, 1)

    def quote(request: Request) -> Proposal | None:
        if len(questions := own_questions(request.message)) > 1:
            return Proposal([quote_documents.step(question=each) for each in questions])
        return Proposal([quote_documents.step()])

    return Intent(DOCUMENTS, tools=[read_documents, quote_documents], plan=quote, prose=True)
