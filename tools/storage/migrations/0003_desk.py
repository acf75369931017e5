"""What the desk keeps: each ticket's history, its customer's name, who is waiting, and who the staff are."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Instant = sa.DateTime(timezone=True)
Serial = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("messages", sa.Column("emails", sa.JSON))
    op.add_column("tickets", sa.Column("customer", sa.Text))
    op.add_column("tickets", sa.Column("keywords", sa.Text))
    op.add_column("tickets", sa.Column("answered_at", Instant))
    op.add_column("tickets", sa.Column("alerted_at", Instant))
    op.add_column("tickets", sa.Column("reminders", sa.Integer, nullable=False, server_default="0"))
    op.create_index("ix_tickets_user", "tickets", ["user_id"])
    unnamed = sa.text("keywords IS NULL")
    op.create_index("ix_tickets_unnamed", "tickets", ["id"], sqlite_where=unnamed, postgresql_where=unnamed)

    op.create_table(
        "operators",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("seen_at", Instant, nullable=False),
    )
    history = op.create_table(
        "ticket_history",
        sa.Column("id", Serial, primary_key=True),
        sa.Column("ticket_id", Serial, sa.ForeignKey("tickets.id", ondelete="CASCADE"), nullable=False),
        sa.Column("at", Instant, nullable=False),
        sa.Column("operator", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("data", sa.JSON, nullable=False),
        sa.Column("text", sa.Text),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_ticket_history_ticket_id", "ticket_history", ["ticket_id"])
    _copy_from_audit(history)
    op.execute(
        "UPDATE tickets SET alerted_at = updated_at, answered_at = (SELECT max(at) FROM ticket_history "
        "WHERE ticket_id = tickets.id AND action NOT IN ('claimed', 'released', 'closed', 'handed_back'))"
    )


def _copy_from_audit(history: sa.Table) -> None:
    """The audit trail already says who did what to the tickets that exist."""
    names = map(sa.column, ("id", "at", "kind", "name"))
    audit, tickets = (
        sa.table("audit", *names, sa.column("data", sa.JSON)),
        sa.table("tickets", sa.column("id")),
    )
    ticket, operator = audit.c.data["ticket"].as_integer(), audit.c.data["operator"].as_string()
    acts = (
        sa.select(ticket, audit.c.at, operator, audit.c.name, sa.literal_column("'{}'"))
        .where(audit.c.kind == "operator", audit.c.name != "read", ticket.in_(sa.select(tickets.c.id)))
        .order_by(audit.c.id)
    )
    op.execute(history.insert().from_select(["ticket_id", "at", "operator", "action", "data"], acts))
