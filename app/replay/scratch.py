"""A sandbox's store: a ledger and tickets in a throwaway file, and an audit trail that is only a list."""

import secrets
from pathlib import Path

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from ...tools.masking import Vault
from ...tools.storage.audit import Audit, Stamp, Trail
from ...tools.storage.database import Database
from ...tools.storage.locks import ThreadLocks
from ...tools.storage.store import Store
from ...tools.storage.tables import audit, audit_head, ledger, metadata, tickets
from .tape import Taped


class Notepad(Audit):
    events: list[Taped]

    def append(self, connection: sa.Connection | None, stamp: Stamp, trail: Trail) -> None:
        for seq, event in enumerate(trail.events, trail.written):
            self.events.append(Taped(**to_jsonable_python(event), turn_id=trail.turn_id, seq=seq))


class ScratchStore(Store):
    """Signing and committing each event would slow a replay down, for rows that nobody keeps."""

    def __init__(self, home: Path) -> None:
        self.db = Database(home)
        metadata.create_all(self.db.engine, [ledger, tickets, audit, audit_head])
        self.audit = self.notepad = Notepad(self.db, secrets.token_bytes())
        self.vault = Vault(secrets.token_bytes())
        self.locks = ThreadLocks(self.db)

    async def record(self, stamp: Stamp, trail: Trail) -> None:
        self.notepad.append(None, stamp, trail)
        trail.mark_written()
