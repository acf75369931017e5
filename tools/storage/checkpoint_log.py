"""How checkpoints are stored: each thread has a log, with a row for those that were committed together.

A checkpoint is nearly the same as the one before it, so a row is compressed with the row before it as the
dictionary. The first row of each stretch stands alone, which bounds what a turn has to read.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import ormsgpack
import sqlalchemy as sa
import zstandard

from .database import insert_new
from .tables import checkpoint_log

STRETCH = 32
"""Rows in a stretch. Stored logs can be read only with a multiple of the length that wrote them."""
_LEVEL = 8

_row = checkpoint_log.c
_OWN = (_row.thread_id == sa.bindparam("thread_id"), _row.namespace == sa.bindparam("namespace"))
_ROWS = sa.select(_row.number, _row.body).where(*_OWN).order_by(_row.number)
_LAST_START = sa.select(sa.func.max(_row.number) // STRETCH * STRETCH).where(*_OWN).correlate(None)
_LAST_STRETCH = _ROWS.where(_row.number >= _LAST_START.scalar_subquery())
_STRETCH = _ROWS.where(_row.number.between(sa.bindparam("start"), sa.bindparam("end")))


class Log(NamedTuple):
    thread_id: str
    namespace: str = ""


class Entry(NamedTuple):
    """A serialized checkpoint, or pending writes that belong to one."""

    checkpoint_id: str
    is_checkpoint: bool
    encoding: str
    body: bytes


@dataclass(frozen=True)
class Stretch:
    log: Log
    start: int = 0
    rows: Sequence[bytes] = field(default=(), repr=False)

    def newest_first(self) -> Iterator[Entry]:
        for row in reversed(self.rows):
            yield from map(Entry._make, reversed(ormsgpack.unpackb(row)))

    def appended(self, connection: sa.Connection, entries: Sequence[Entry]) -> "Stretch | None":
        """Add a row after this stretch's last. None means that someone else has done so since it was read."""
        number, row = self.start + len(self.rows), ormsgpack.packb([*map(tuple, entries)])
        earlier = self.rows if number % STRETCH else ()
        body = zstandard.ZstdCompressor(_LEVEL, dict_data=_dictionary(earlier)).compress(row)
        values = {**self.log._asdict(), "number": number, "body": body}
        if not insert_new(connection, checkpoint_log, values):
            return None
        return Stretch(self.log, number - len(earlier), [*earlier, row])


def last_stretch(connection: sa.Connection, log: Log) -> Stretch:
    return _unpacked(log, connection.execute(_LAST_STRETCH, log._asdict()).all())


def newest_first(connection: sa.Connection, last: Stretch) -> Iterator[Entry]:
    """All of a log's entries. Each earlier stretch is read only when it is reached."""
    yield from last.newest_first()
    for start in range(last.start - STRETCH, -1, -STRETCH):
        wanted = {**last.log._asdict(), "start": start, "end": start + STRETCH - 1}
        yield from _unpacked(last.log, connection.execute(_STRETCH, wanted).all()).newest_first()


def logs(connection: sa.Connection, thread_id: str | None) -> set[Log]:
    query = sa.select(_row.thread_id, _row.namespace).where(_row.number == 0)
    query = query if thread_id is None else query.where(_row.thread_id == thread_id)
    return set(map(Log._make, connection.execute(query)))


def delete(connection: sa.Connection, thread_id: str) -> None:
    connection.execute(checkpoint_log.delete().where(_row.thread_id == thread_id))


def _unpacked(log: Log, stored: Sequence[sa.Row[int, bytes]]) -> Stretch:
    rows: list[bytes] = []
    for _, body in stored:
        rows.append(zstandard.ZstdDecompressor(dict_data=_dictionary(rows)).decompress(body))
    return Stretch(log, stored[0].number if stored else 0, rows)


def _dictionary(earlier: Sequence[bytes]) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(earlier[-1], zstandard.DICT_TYPE_RAWCONTENT) if earlier else None
