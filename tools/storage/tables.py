"""The runtime's own tables. `migrations/` creates them; a test keeps the two in step."""

from typing import Any

import sqlalchemy as sa

from .database import Instant
from .packing import Packed, PackedOrLost

metadata = sa.MetaData()
Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Json = sa.JSON(none_as_null=True)


def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


threads = sa.Table(
    "threads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Text, nullable=False, index=True),
    *required(sa.Text, "assistant", "title"),
    sa.Column("language", sa.Text),
    sa.Column("question_id", sa.Text),
    *required(Instant, "created_at", "updated_at"),
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("seq", Serial, primary_key=True),
    sa.Column("thread_id", sa.Text, sa.ForeignKey("threads.id", ondelete="CASCADE"), nullable=False),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),  # user, assistant, operator or notice
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", Instant, nullable=False),
    sa.Column("reply", PackedOrLost),
    sa.Column("pending", Json),  # all that is needed to answer a user's message, until it is answered
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("emails", Json),  # the addresses behind its placeholders, if it was written for staff to read
    sa.UniqueConstraint("thread_id", "id", "role", name="uq_messages_id"),
    sqlite_autoincrement=True,
)
_unanswered = messages.c.pending.is_not(None)
sa.Index("ix_messages_pending", messages.c.thread_id, sqlite_where=_unanswered, postgresql_where=_unanswered)

ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("thread_id", sa.Text, nullable=False, index=True),
    *required(sa.Text, "turn_id", "user_id", "tool"),
    sa.Column("fingerprint", sa.Text, nullable=False, index=True),
    sa.Column("state", sa.Text, nullable=False),  # awaiting, running, or an outcome
    sa.Column("request", Json),
    sa.Column("result", Json),
    sa.Column("at", Instant, nullable=False),
)

tickets = sa.Table(
    "tickets",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    *required(sa.Text, "thread_id", "user_id", "assistant"),
    sa.Column("status", sa.Text, nullable=False, index=True),  # open, claimed or closed
    sa.Column("urgent", sa.Boolean, nullable=False),
    *required(sa.Text, "queue", "reason"),
    sa.Column("notes", Json, nullable=False),
    sa.Column("operator", sa.Text),  # who holds it, or whom an open ticket was passed to
    sa.Column("announced", sa.Boolean, nullable=False),
    *required(Instant, "created_at", "updated_at"),
    sa.Column("customer", sa.Text),  # their name, as the assistant last gave it
    sa.Column("keywords", sa.Text),  # their details, to search by; null until the assistant has been asked
    sa.Column("answered_at", Instant),  # when staff last wrote or decided something
    sa.Column("alerted_at", Instant),  # when it last became due to be announced
    sa.Column("reminders", sa.Integer, nullable=False, server_default="0"),
    sa.Index("ix_tickets_thread", "thread_id", "status"),
    sa.Index("ix_tickets_user", "user_id"),
    sqlite_autoincrement=True,
)
_live, _in_queue = tickets.c.status != "closed", tickets.c["thread_id", "queue"]
sa.Index("ix_tickets_live", *_in_queue, unique=True, sqlite_where=_live, postgresql_where=_live)
_unnamed = tickets.c.keywords.is_(None)
sa.Index("ix_tickets_unnamed", tickets.c.id, sqlite_where=_unnamed, postgresql_where=_unnamed)

ticket_history = sa.Table(
    "ticket_history",
    metadata,
    sa.Column("id", Serial, primary_key=True),
    sa.Column("ticket_id", sa.ForeignKey("tickets.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("at", Instant, nullable=False),
    *required(sa.Text, "operator", "action"),
    sa.Column("data", Json, nullable=False),  # names and keys only: it outlives erasure
    sa.Column("text", sa.Text),  # an internal note, or what a decision was about
    sqlite_autoincrement=True,
)

operators = sa.Table(
    "operators",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("seen_at", Instant, nullable=False),
)

# Each row here is a block of the trail's rows, which `audit_rows` reads.
audit = sa.Table(
    "audit",
    metadata,
    sa.Column("id", Serial, primary_key=True, autoincrement=False),
    sa.Column("at", Instant, nullable=False),
    *required(sa.Text, "thread_id", "turn_id"),
    sa.Column("seq", sa.Integer, nullable=False),
    *required(sa.Text, "user_ref", "assistant", "model", "prompts", "tools", "mac"),
    sa.Column("events", Packed, nullable=False),
    sa.Column("texts", Packed),
    sa.Index("ix_audit_turn", "thread_id", "turn_id"),
)

audit_head = sa.Table(
    "audit_head",
    metadata,
    sa.Column("key_ref", sa.Text, primary_key=True),
    sa.Column("last_id", sa.BigInteger, nullable=False),
    *required(sa.Text, "last_mac", "mac"),
)

# An index over the audit trail, to find conversations by. A turn's id is that of its first audit row.
turns = sa.Table(
    "turns",
    metadata,
    sa.Column("id", Serial, primary_key=True, autoincrement=False),
    sa.Column("profile", sa.BigInteger, nullable=False),  # a digest of all of its facets
    *required(Instant, "began", "ended"),
    *required(sa.Text, "thread_id", "user_ref"),
    sa.Index("ix_turns_thread", "thread_id", "id"),
    sa.Index("ix_turns_user", "user_ref"),
)

turn_facets = sa.Table(
    "turn_facets",
    metadata,
    *(sa.Column(name, sa.Text, primary_key=True) for name in ("name", "value")),
    sa.Column("profile", sa.BigInteger, primary_key=True, index=True),
)

turns_head = sa.Table("turns_head", metadata, sa.Column("last_id", sa.BigInteger, nullable=False))

checkpoint_log = sa.Table(
    "checkpoint_log",
    metadata,
    *(sa.Column(name, sa.Text, primary_key=True) for name in ("thread_id", "namespace")),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)

forks = sa.Table(
    "forks",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    # A fork quotes its thread, so it goes when the thread does.
    sa.Column("thread_id", sa.ForeignKey("threads.id", ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("at", Instant, nullable=False),
    sa.Column("body", Json, nullable=False),
)

snapshots = sa.Table(
    "snapshots",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("data", Json, nullable=False),
)

personal = sa.Table(
    "personal",
    metadata,
    sa.Column("assistant", sa.Text, primary_key=True),
    sa.Column("tables", Json, nullable=False),  # what its Data declares as personal
)
