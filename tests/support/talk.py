"""Holding a conversation in a test."""

import re
import uuid

import sqlalchemy as sa
from handrail.app import Chat
from handrail.graphs import Caller
from handrail.tools.storage.audit_rows import BLOCKS, rows_in
from handrail.tools.storage.tables import audit, tickets
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph


class Talk:
    """One user's thread: `talk("hello")` returns the Reply."""

    def __init__(self, chat: Chat, user="demo", scopes=None):
        self.chat = chat
        self.caller = Caller(user, chat.assistant.scopes if scopes is None else scopes)
        self.thread_id = uuid.uuid4().hex

    def __call__(self, text, **options):
        return self.chat.send(text, self.caller, thread_id=self.thread_id, **options)

    def audit(self, kind=None):
        return audit_rows(self.chat.store, self.thread_id, kind)

    def guards(self):
        """The guards that stopped something."""
        return [row.name for row in self.audit("guard") if row.verdict != "pass"]

    def tickets(self):
        return self._rows(tickets)

    def checkpoints(self):
        """Everything that the checkpointer holds for the thread, decoded, as text."""
        return repr(list(self.chat.store.saver.list({"configurable": {"thread_id": self.thread_id}})))

    def _rows(self, table):
        with self.chat.store.db.read() as db:
            query = sa.select(table).where(table.c.thread_id == self.thread_id).order_by(table.c.id)
            return db.execute(query).all()


def audit_rows(store, thread_id=None, kind=None):
    query = BLOCKS if thread_id is None else BLOCKS.where(audit.c.thread_id == thread_id)
    with store.db.read() as db:
        return [row for row in rows_in(db.execute(query.order_by(audit.c.id))) if kind in (None, row.kind)]


def as_subgraph(assistant):
    parent = StateGraph(MessagesState, Caller).add_node("inner", assistant.compile(None))
    return parent.add_edge(START, "inner").compile(InMemorySaver())


def plan(*steps, then="answer", **more):
    return {"steps": list(steps), "then": then, **more}


def labels(reply):
    return [choice.label for choice in reply.choices]


def outcomes(reply):
    return [(action.tool, action.outcome) for action in reply.actions]


def without_ids(text):
    """Random ids, digests and times hold any four digits now and then, so a search for a leak skips them."""
    times = r"datetime\([^)]*\)|\d{4}-\d\d-\d\dT[\d:.+]+|\d\.\d+(e-\d+)?"
    ids = r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b(?=\d*[a-f])[0-9a-f]{4,}\b|\b\d{20,}\b"
    return re.sub(f"{times}|{ids}", "", text)
