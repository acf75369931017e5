"""Threads, transcripts, the ledger, tickets and the audit trail."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")
Json = sa.JSON()
Instant = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "threads",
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

    op.create_table(
        "messages",
        sa.Column("seq", Serial, primary_key=True),
        sa.Column("thread_id", sa.Text, sa.ForeignKey("threads.id", ondelete="CASCADE"), nullable=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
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
        sa.Column("turn_id", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("tool", sa.Text, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False, index=True),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("request", Json),
        sa.Column("result", Json),
        sa.Column("at", Instant, nullable=False),
    )

    op.create_table(
        "tickets",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("thread_id", sa.Text, nullable=False),
        sa.Column("user_id", sa.Text, nullable=False),
        sa.Column("assistant", sa.Text, nullable=False),
        sa.Column("status", sa.Text, nullable=False, index=True),
        sa.Column("urgent", sa.Boolean, nullable=False),
        sa.Column("queue", sa.Text, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("notes", Json, nullable=False),
        sa.Column("operator", sa.Text),
        sa.Column("announced", sa.Boolean, nullable=False),
        sa.Column("created_at", Instant, nullable=False),
        sa.Column("updated_at", Instant, nullable=False),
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

    op.create_table(
        "audit_head",
        sa.Column("key_ref", sa.Text, primary_key=True),
        sa.Column("last_id", sa.BigInteger, nullable=False),
        sa.Column("last_mac", sa.Text, nullable=False),
        sa.Column("mac", sa.Text, nullable=False),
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
        "snapshots",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("data", Json, nullable=False),
    )
