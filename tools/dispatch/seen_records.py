"""The records that tools have returned in one conversation: the only source of ids."""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from ..definition.records import Record

KEPT_BETWEEN_TURNS = 120
KEPT_BATCHES = 16


class Entry(BaseModel):
    n: int
    """The record's handle. Prompts show it as `#n`, which is shorter than an id and cannot be forged."""
    kind: str
    batch: int
    """Records that arrived together share a batch; a later one has a higher number."""
    data: dict[str, Any]
    hidden: bool = False


class Known(BaseModel):
    entries: list[Entry] = []
    handles: int = 0
    batches: int = 0

    def add(self, records: Iterable[Record], *, hidden: bool = False, listing: bool = True) -> list[int]:
        """Remember `records`, replacing older copies, and return their handles.

        A `listing` becomes what an unqualified selector means. A write's result only updates its record.
        """
        self.batches += 1
        entries = {(entry.kind, entry.data["id"]): entry for entry in self.entries}
        handles: dict[int, None] = {}
        for record in records:
            old = entries.pop((record.kind, record.id), None)
            self.handles += old is None
            entries[record.kind, record.id] = entry = Entry(
                n=old.n if old else self.handles,
                kind=record.kind,
                batch=old.batch if old and not listing else self.batches,
                data=record.model_dump(mode="json", by_alias=True),
                hidden=hidden or (old is not None and old.hidden and not listing),
            )
            handles[entry.n] = None
        self.entries = list(entries.values())
        return list(handles)

    def load(self, types: Mapping[str, type[Record]]) -> list[tuple[Entry, Record]]:
        """The entries of these kinds, oldest first, each with its record."""
        loaded = []
        for entry in self.entries:
            if entry.kind in types:
                try:
                    loaded.append((entry, types[entry.kind].model_validate(entry.data)))
                except ValidationError:
                    continue  # stored before its type changed, so it has to be fetched again
        return loaded

    def handle(self, kind: str, record_id: str) -> int | None:
        return next((e.n for e in self.entries if e.kind == kind and e.data["id"] == record_id), None)

    def trim(self) -> None:
        """Forget the oldest records. The head of a long listing is what the user saw, so it stays."""
        ranked = sorted(self.entries, key=lambda entry: -entry.batch)
        kept = {entry.n for entry in ranked[:KEPT_BETWEEN_TURNS] if entry.batch > self.batches - KEPT_BATCHES}
        kept.update({entry.kind: entry.n for entry in self.entries}.values())  # for `Latest` parameters
        self.entries = [entry for entry in self.entries if entry.n in kept]
