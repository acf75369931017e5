"""The runtime's own tables. `migrations/` creates them; a test keeps the two in step."""

import sqlalchemy as sa

from .database import Instant

metadata = sa.MetaData()
Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Json = sa.JSON(none_as_null=True)

threads = sa.Table(
    "threads",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Text, nullable=False, index=True),
    sa.Column("assistant", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("language", sa.Text),
    sa.Column("question_id", sa.Text),
    sa.Column("interrupt_id", sa.Text),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("updated_at", Instant, nullable=False),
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
    sa.Column("reply", Json),
    sa.Column("pending", Json),  # all that is needed to answer a user's message, until it is answered
    sa.Column("attempts", sa.Integer, nullable=False),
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
    sa.Column("turn_id", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("tool", sa.Text, nullable=False),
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
    sa.Column("thread_id", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("assistant", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False, index=True),  # open, claimed or closed
    sa.Column("urgent", sa.Boolean, nullable=False),
    sa.Column("queue", sa.Text, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("notes", Json, nullable=False),
    sa.Column("operator", sa.Text),
    sa.Column("announced", sa.Boolean, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("updated_at", Instant, nullable=False),
    sa.Index("ix_tickets_thread", "thread_id", "status"),
    sqlite_autoincrement=True,
)
_live = tickets.c.status != "closed"
sa.Index(
    "ix_tickets_live",
    *tickets.c["thread_id", "queue"],
    unique=True,
    sqlite_where=_live,
    postgresql_where=_live,
)

audit = sa.Table(
    "audit",
    metadata,
    sa.Column("id", Serial, primary_key=True, autoincrement=False),
    sa.Column("at", Instant, nullable=False),
    sa.Column("thread_id", sa.Text, nullable=False),
    sa.Column("turn_id", sa.Text, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("user_ref", sa.Text, nullable=False),
    sa.Column("assistant", sa.Text, nullable=False),
    sa.Column("model", sa.Text, nullable=False),
    sa.Column("prompts", sa.Text, nullable=False),
    sa.Column("tools", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("verdict", sa.Text, nullable=False),
    sa.Column("data", Json, nullable=False),
    sa.Column("private", Json),
    sa.Column("seal", sa.Text, nullable=False),
    sa.Column("mac", sa.Text, nullable=False),
    sa.Index("ix_audit_turn", "thread_id", "turn_id"),
)

audit_head = sa.Table(
    "audit_head",
    metadata,
    sa.Column("key_ref", sa.Text, primary_key=True),
    sa.Column("last_id", sa.BigInteger, nullable=False),
    sa.Column("last_mac", sa.Text, nullable=False),
    sa.Column("mac", sa.Text, nullable=False),
)

forks = sa.Table(
    "forks",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    # A fork quotes its thread, so it goes when the thread does.
    sa.Column(
        "thread_id", sa.Text, sa.ForeignKey("threads.id", ondelete="CASCADE"), nullable=False, index=True
    ),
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
