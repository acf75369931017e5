"""The audit trail in compressed blocks, and the transcript's replies compressed.

Each earlier row becomes a block of its own, whose link in the chain is the row's. Nothing is signed again,
and JSON is copied as text, so a row that had been tampered with is still found out.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op
from handrail.tools.storage.packing import pack_text  # pyright: ignore[reportMissingImports]

revision = "0006"
down_revision = "0005"

BATCH = 2_000
STAMPED = ("user_ref", "assistant", "model", "prompts", "tools")
COPIED = ("id", "at", "thread_id", "turn_id", "seq", *STAMPED, "mac")


def upgrade() -> None:
    _pack_audit()
    _pack_replies()


def _pack_audit() -> None:
    op.drop_index("ix_audit_turn", "audit")
    op.rename_table("audit", "audit_rows")
    op.create_table(
        "audit",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), autoincrement=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("thread_id", "turn_id")),
        sa.Column("seq", sa.Integer, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in (*STAMPED, "mac")),
        sa.Column("events", sa.LargeBinary, nullable=False),
        sa.Column("texts", sa.LargeBinary),
        sa.PrimaryKeyConstraint("id", name="pk_audit"),
    )
    blocks = sa.table("audit", *map(sa.column, (*COPIED, "events", "texts")))
    plain = map(sa.column, (*COPIED, "kind", "name", "verdict", "seal"))
    for rows in _batches("audit_rows", "id", *plain, _as_text("data"), _as_text("private")):
        op.get_bind().execute(blocks.insert(), [_block(row) for row in rows])
    op.drop_table("audit_rows")
    op.create_index("ix_audit_turn", "audit", ["thread_id", "turn_id"])


def _block(row: sa.Row[Any]) -> dict[str, Any]:
    kind, name, verdict, seal = map(json.dumps, (row.kind, row.name, row.verdict, row.seal))
    return dict(zip(COPIED, row, strict=False)) | {
        "events": pack_text(f"[[{kind},{name},{verdict},{row.data},{seal}]]"),
        "texts": None if row.private is None else pack_text(f"[{row.private}]"),
    }


def _pack_replies() -> None:
    op.add_column("messages", sa.Column("packed", sa.LargeBinary))
    messages = sa.table("messages", sa.column("seq"), sa.column("packed"))
    fill = messages.update().where(messages.c.seq == sa.bindparam("row")).values(packed=sa.bindparam("body"))
    for rows in _batches("messages", "seq", sa.column("seq"), _as_text("reply")):
        if replies := [{"row": row.seq, "body": pack_text(row.reply)} for row in rows if row.reply]:
            op.get_bind().execute(fill, replies)
    op.drop_column("messages", "reply")
    op.alter_column("messages", "packed", new_column_name="reply")


def _as_text(name: str) -> sa.Label[str]:
    return sa.cast(sa.column(name), sa.Text).label(name)


def _batches(table: str, key: str, *columns: sa.ColumnElement[Any]) -> Iterator[Sequence[sa.Row[Any]]]:
    query = first = sa.select(*columns).select_from(sa.table(table)).order_by(sa.column(key)).limit(BATCH)
    while rows := op.get_bind().execute(query).all():
        yield rows
        query = first.where(sa.column(key) > getattr(rows[-1], key))
