"""Tables as queries see them. Their keys, constraints and indexes are in the migrations that create them."""

from typing import Any

import sqlalchemy as sa


def table(metadata: sa.MetaData, name: str, text: str, /, **others: Any) -> sa.Table:
    """`text` names the text columns, with spaces between them. `others` give their type or foreign key."""
    kinds = dict.fromkeys(text.split(), sa.Text) | others
    return sa.Table(name, metadata, *(sa.Column(column, kind) for column, kind in kinds.items()))
