"""Declaring an assistant's own tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

import sqlalchemy as sa

from ...tools import Database
from ...tools.storage.personal import Personal, declare


@dataclass(frozen=True)
class Data:
    """An assistant's own tables in Handrail's database."""

    migrations: Path
    """A folder of Alembic revisions, which are applied at each start."""
    seed: Callable[[Database, datetime], object] | None = None
    """Runs at every start, so it must do nothing when there is nothing to add."""
    load: Callable[..., Mapping[str, int]] | None = None
    """What `handrail import` calls. It returns how many rows it loaded, by name."""
    export: Callable[[Database, Path], Mapping[str, int]] | None = None
    """What `handrail export` calls."""
    identifiers: Callable[[sa.Connection, str], Sequence[str]] | None = None
    """A user's names and numbers, which are replaced wherever they occur in an exported thread."""
    personal: Sequence[Personal] = ()
    """Where the tables keep a customer's own words, which erasure takes out."""
    checkup: Callable[[], Iterable[tuple[Literal["ok", "warn", "FAIL"], str]]] | None = None
    """What `handrail doctor` should say of the systems behind the tools. It may raise SetupError."""

    def prepare(self, db: Database, assistant: str, now: datetime) -> None:
        db.migrate(assistant, self.migrations)
        with db.write() as connection:
            declare(connection, assistant, self.personal)
        if self.seed:
            self.seed(db, now)
