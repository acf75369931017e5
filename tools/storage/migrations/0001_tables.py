"""Threads, transcripts, the ledger, tickets and the audit trail."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Json = sa.JSON()
Instant = sa.DateTime(timezone=True)


def required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "threads",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("user_id", sa.Text, nullable=False, index=True),
        *required(sa.Text, "assistant", "title"),
        sa.Column("language", sa.Text),
        sa.Column("question_id", sa.Text),
        sa.Column("interrupt_id", sa.Text),
        *required(Instant, "created_at", "updated_at"),
    )

    op.create_table(
        "messages",
        sa.Column("seq", Serial, primary_key=True),
        sa.Column("thread_id", sa.Text, sa.ForeignKey("threads.id", ondelete="CASCADE"), nullable=False),
        *required(sa.Text, "id", "role", "text"),
        sa.Column("at", Instant, nullable=False),
        sa.Column("reply", Json),
        sa.Column("pending", Json),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.UniqueConstraint("thread_id", "id", "role", name="uq_messages_id"),
        sqlite_autoincrement=True,
    )
    unanswered = sa.text("pending IS NOT NULL")
    op.create_index(
        "ix_messages_pending", "messages", ["thread_id"], sqlite_where=unanswered, postgresql_where=unanswered
    )

    op.create_table(
        "ledger",
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("thread_id", sa.Text, nullable=False, index=True),
        *required(sa.Text, "turn_id", "user_id", "tool"),
        sa.Column("fingerprint", sa.Text, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("request", Json),
        sa.Column("result", Json),
        sa.Column("at", Instant, nullable=False),
    )

    op.create_table(
        "tickets",
        sa.Column("id", Serial, primary_key=True),
        *required(sa.Text, "thread_id", "user_id", "assistant"),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("urgent", sa.Boolean, nullable=False),
        *required(sa.Text, "queue", "reason"),
        sa.Column("notes", Json, nullable=False),
        sa.Column("operator", sa.Text),
        sa.Column("announced", sa.Boolean, nullable=False),
        *required(Instant, "created_at", "updated_at"),
        sqlite_autoincrement=True,
    )
    live = sa.text("status != 'closed'")
    op.create_index(
        "ix_tickets_live", "tickets", ["thread_id"], unique=True, sqlite_where=live, postgresql_where=live
    )

    op.create_table(
        "audit",
        sa.Column("id", Serial, primary_key=True, autoincrement=False),
        sa.Column("at", Instant, nullable=False),
        *required(sa.Text, "thread_id", "turn_id"),
        sa.Column("seq", sa.Integer, nullable=False),
        *required(sa.Text, "user_ref", "assistant", "model", "prompts", "tools", "kind", "name", "verdict"),
        sa.Column("data", Json, nullable=False),
        sa.Column("private", Json),
        *required(sa.Text, "seal", "mac"),
        sa.Index("ix_audit_turn", "thread_id", "turn_id"),
    )

    op.create_table(
        "audit_head",
        sa.Column("key_ref", sa.Text, primary_key=True),
        sa.Column("last_id", sa.BigInteger, nullable=False),
        *required(sa.Text, "last_mac", "mac"),
    )

    op.create_table(
        "forks",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column(
            "thread_id", sa.Text, sa.ForeignKey("threads.id", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("at", Instant, nullable=False),
        sa.Column("body", Json, nullable=False),
    )
    op.create_table(
        "snapshots", sa.Column("digest", sa.Text, primary_key=True), sa.Column("data", Json, nullable=False)
    )
