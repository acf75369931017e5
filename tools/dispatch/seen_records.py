"""The records that tools have returned in one conversation: the only source of ids."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic import BaseModel, Field

from ..definition.records import Record, as_stored
from ..definition.stored import restored

KEPT_BETWEEN_TURNS = 120
KEPT_BATCHES = 16


class Source(BaseModel):
    """A read that returned a record, and can return it again."""

    tool: str
    args: dict[str, Any] = Field(default_factory=dict)
    said: str = ""
    after: "Source | None" = None
    """The read that returned the record first, where this one took it and gave it back in more detail."""

    @property
    def first(self) -> "Source":
        """The read that found the record. One for detail may only pass back what it is given."""
        return self.after or self

    def is_like(self, other: "Source") -> bool:
        return (self.tool, self.args) == (other.tool, other.args)


class Entry(BaseModel):
    n: int
    """The record's handle. Prompts show it as `#n`, which is shorter than an id and cannot be forged."""
    kind: str
    batch: int
    """Records that arrived together share a batch; a later one has a higher number."""
    data: dict[str, Any]
    source: Source | None = None
    fresh: bool = False
    """It was read in this turn. Any other is only remembered, and may have changed."""
    written: bool = False
    """It has no source since only a write has returned it, and no write has taken it since."""
    displaced: bool = False
    """Another read once returned something else under this id, which may have been another thing."""


class SeenRecords(BaseModel):
    entries: list[Entry] = []
    handles: int = 0
    hidden: int = 0
    batches: int = 0

    def add(
        self,
        records: Iterable[Record],
        source: Source | None = None,
        *,
        listing: bool = False,
        given: Iterable[Record] = (),
        private: Collection[str] = (),
        written: bool = False,
    ) -> list[int]:
        """Remember `records`, replacing older copies, and return their handles.

        A `listing` becomes what an unqualified selector means. A record that the tool was `given` and only
        passed back is no fresher for that. `private` kinds are numbered apart, so that no gap counts them.
        """
        entries = {(entry.kind, entry.data["id"]): entry for entry in self.entries}
        echoes = {(record.kind, record.id): record for record in given}
        batch, handles = self.batches + 1, dict[int, None]()
        for record in records:
            key = record.kind, record.id
            old = entries.pop(key, None)
            echo = old if old and echoes.get(key) == record else None
            self.hidden += old is None and record.kind in private
            self.handles += old is None and record.kind not in private
            data, origin = as_stored(record), source
            is_rival = False
            if old and (source is None or echo):
                origin = old.source
            elif old and old.source and source and key in echoes:
                origin = source.model_copy(update={"after": old.source.first})
            elif old and old.source and source:
                is_rival = not source.is_like(old.source.first) and old.data != data
            entries[key] = entry = Entry(
                n=old.n if old else -self.hidden if record.kind in private else self.handles,
                kind=record.kind,
                batch=old.batch if old and not listing else batch,
                data=data,
                source=origin,
                written=origin is None and (written or bool(old and old.written)),
                displaced=is_rival or bool(old and old.displaced),
                fresh=echo.fresh if echo else True,
            )
            handles[entry.n] = None
        self.batches += listing or any(entry.batch == batch for entry in entries.values())
        self.entries = list(entries.values())
        if source:
            self._missing_from(source)
        return list(handles)

    def _missing_from(self, source: Source) -> None:
        """What a full listing returns no more is gone. A search may just have found others this time."""
        stale = (e for e in self.entries if not e.fresh)
        missing = [e for e in stale if e.source and source.is_like(e.source.first)]
        for entry in missing:
            entry.source = None
        self.entries = [e for e in self.entries if source.args or not any(e is gone for gone in missing)]

    def load(self, types: Mapping[str, type[Record]]) -> list[tuple[Entry, Record]]:
        """The entries of these kinds, oldest first, each with its record."""
        loaded = []
        for entry in self.entries:
            if entry.kind in types:
                try:
                    loaded.append((entry, restored(types[entry.kind], entry.data)))
                except ValueError:
                    continue  # stored before its type changed, so it has to be fetched again
        return loaded

    def newest_listing(self, record: type[Record]) -> list[Any]:
        loaded = self.load({record.kind: record})
        newest = max((entry.batch for entry, _ in loaded), default=0)
        return [item for entry, item in loaded if entry.batch == newest]

    def handle(self, kind: str, record_id: str) -> int | None:
        return next((e.n for e in self.entries if e.kind == kind and e.data["id"] == record_id), None)

    def remembered(self, records: Iterable[Record]) -> list[Entry]:
        """The entries of those of `records` that were not read in this turn."""
        keys = {(record.kind, record.id) for record in records}
        return [e for e in self.entries if not e.fresh and (e.kind, e.data["id"]) in keys]

    def spend(self, records: Iterable[Record]) -> None:
        """A write has taken these, so what an earlier one said of them may hold no more."""
        keys = {(record.kind, record.id) for record in records}
        for entry in self.entries:
            entry.written &= (entry.kind, entry.data["id"]) not in keys

    def age(self) -> None:
        for entry in self.entries:
            entry.fresh = False

    def trim(self, scale: int = 1) -> None:
        """Forget the oldest records. The head of a long listing is what the user saw, so it stays."""
        ranked = sorted(self.entries, key=lambda entry: -entry.batch)
        batches = list(dict.fromkeys(entry.batch for entry in ranked))[: scale * KEPT_BATCHES]
        kept = {entry.n for entry in ranked[: scale * KEPT_BETWEEN_TURNS] if entry.batch in batches}
        kept.update({entry.kind: entry.n for entry in self.entries}.values())  # for `Latest` parameters
        self.entries = [entry for entry in self.entries if entry.n in kept]
