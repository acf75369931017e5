"""Which parts of an assistant's own tables hold a customer's words, and taking those words out.

The declarations are kept in the database, so that erasure needs no assistant's code.
"""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy import exc

from ..errors import DefinitionError, SetupError
from .database import insert
from .tables import ledger, personal


@dataclass(frozen=True)
class Personal:
    """The `columns` of a table that erasure empties. With none, it deletes the rows.

    `body.note` names one field of a JSON column. `user` is the column that holds `ctx.user_id`. A row's
    thread is found by `key`, the column that holds `ctx.key`, or by `thread`, which holds `ctx.thread_id`.
    """

    table: str
    columns: Sequence[str] = ()
    _: KW_ONLY
    user: str
    key: str | None = None
    thread: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.columns, str) or not (self.key or self.thread):
            raise DefinitionError(
                f"Personal({self.table!r}) takes a list of columns, and needs key= or thread= to find a "
                "thread's rows."
            )


class PersonalTable:
    """A declaration, checked against the table as it now is."""

    def __init__(self, connection: sa.Connection, declared: Personal) -> None:
        self.declared, name = declared, declared.table
        self.fields = [path.partition(".")[::2] for path in declared.columns]
        try:
            self.table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
        except exc.NoSuchTableError:
            raise SetupError(f"Personal names the table {name!r}, which no migration creates.") from None
        named = (declared.user, declared.key, declared.thread, *(column for column, _ in self.fields))
        for column in filter(None, named):
            if column not in self.table.c:
                raise SetupError(f"Personal names the column {column!r}, which {name} does not have.")
        for column, field in self.fields:
            found = self.table.c[column]
            if field and ("." in field or not isinstance(found.type, sa.JSON)):
                raise SetupError(f"{name}.{column}.{field} must be a top-level field of a JSON column.")
            if not (found.nullable or isinstance(found.type, sa.String | sa.JSON)):
                raise SetupError(f"Erasure cannot empty {name}.{column}. Let it be NULL.")
        if self.fields and not self.table.primary_key:
            raise SetupError(f"{name} needs a primary key, so that erasure can empty its rows.")

    def erase_user(self, connection: sa.Connection, user_id: str) -> int:
        return self._erase(connection, self._text(self.declared.user) == user_id)

    def erase_thread(self, connection: sa.Connection, thread_id: str) -> int:
        if self.declared.thread:
            return self._erase(connection, self._text(self.declared.thread) == thread_id)
        writes = sa.select(ledger.c.key, ledger.c.user_id).where(ledger.c.thread_id == thread_id)
        key, user = self._text(str(self.declared.key)), self._text(self.declared.user)
        # The user narrows the search, for a table whose index starts there. An earlier erasure leaves none.
        return sum(
            self._erase(connection, (key == written) & (user == owner if owner else sa.true()))
            for written, owner in connection.execute(writes).all()
        )

    def _erase(self, connection: sa.Connection, rows: sa.ColumnElement[bool]) -> int:
        """How many rows still held something."""
        table, changed = self.table, 0
        if not self.fields:
            return connection.execute(table.delete().where(rows)).rowcount
        for row in connection.execute(sa.select(table).where(rows).with_for_update()).mappings().all():
            kept = dict(row)
            for name, field in self.fields:
                if not field:
                    kept[name] = None if table.c[name].nullable else _emptied(row[name])
                elif isinstance(kept[name], dict) and field in kept[name]:
                    kept[name] = {**kept[name], field: _emptied(kept[name][field])}
            if change := {name: value for name, value in kept.items() if value != row[name]}:
                this = (column == row[column.name] for column in table.primary_key)
                changed += connection.execute(table.update().where(*this), change).rowcount
        return changed

    def _text(self, name: str) -> sa.ColumnElement[str]:
        column = self.table.c[name]
        return column if isinstance(column.type, sa.String) else sa.cast(column, sa.Text)


def declare(connection: sa.Connection, assistant: str, tables: Iterable[Personal]) -> None:
    checked = [asdict(PersonalTable(connection, table).declared) for table in tables]
    statement = insert(connection, personal).values(assistant=assistant, tables=checked)
    connection.execute(
        statement.on_conflict_do_update(index_elements=["assistant"], set_={"tables": checked})
    )


def declared(connection: sa.Connection) -> list[PersonalTable]:
    """Those of every assistant that has used this database, unless their tables have since been dropped."""
    present = sa.inspect(connection).get_table_names()
    stored = [table for tables in connection.scalars(sa.select(personal.c.tables)) for table in tables]
    return [PersonalTable(connection, Personal(**table)) for table in stored if table["table"] in present]


def _emptied(value: Any) -> Any:
    return type(value)() if isinstance(value, str | list | dict) else None
