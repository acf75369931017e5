"""Work that most tests would repeat to the letter is done once in a process, and its result is reused.

On SQLite, that is Handrail's own migrations of a new file, the sample clinic and shop, and compiled SQL. Each
test still has a database of its own. It is also the bundled embedder's vectors, and what the urgency screen
learns from an assistant's examples. A test of that very work asks for `from_scratch`, which every test under
the paths in FROM_SCRATCH gets. A process that a test starts reuses nothing, unless it calls `apply`.
"""

import dis
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache, partial, wraps
from pathlib import Path

import numpy as np
import pytest
import sqlalchemy as sa
from botocore.loaders import JSONFileLoader
from handrail.graphs.definition.data import Data
from handrail.graphs.routing.urgency import UrgencyScreen
from handrail.tools.domains.care import records
from handrail.tools.domains.care import tables as clinic
from handrail.tools.domains.grocery import files
from handrail.tools.domains.grocery import tables as shop
from handrail.tools.embedder import default_embedder
from handrail.tools.storage import database

TESTS = Path(__file__).parents[1]
FROM_SCRATCH = [
    TESTS / path
    for path in (
        "graphs/routing",
        "graphs/runtime/test_classifiers.py",
        "tools/storage",
        "tools/test_embedder.py",
        "upgrades",
    )
]
OUR_MIGRATIONS = Path(database.__file__).parents[1]

_statements, _vectors = {}, {}
_JSON_FILES = JSONFileLoader()
_changes = ContextVar("changes", default=None)


@pytest.fixture(autouse=True, scope="session")
def reuse():
    with pytest.MonkeyPatch.context() as patch:
        apply(patch)
        yield patch


@pytest.fixture
def from_scratch(reuse):
    """Nothing is reused in this test."""
    reuse.undo()
    yield
    apply(reuse)


@pytest.fixture(autouse=True)
def _from_scratch_by_path(request):
    if any(map(request.path.is_relative_to, FROM_SCRATCH)):
        request.getfixturevalue("from_scratch")


def apply(patch):
    for owner, name, stand_in in (
        (database.Database, "__init__", _start),
        (database, "_upgrade", _upgrade),
        (records, "open_clinic", _open_clinic),
        (Data, "prepare", _prepare),
        (default_embedder(), "_encode", _encode),
        (UrgencyScreen, "taught", _taught),
        (dis, "get_instructions", _instructions),
        (JSONFileLoader, "load_file", _service_model),
    ):
        patch.setattr(owner, name, _around(getattr(owner, name), stand_in))


def _around(real, stand_in):
    return wraps(real)(lambda *args, **options: stand_in(real, *args, **options))


def _start(start, db, *args, **options):
    start(db, *args, **options)
    if not db.is_postgres:
        db.engine.update_execution_options(compiled_cache=_compiled)
        sa.event.listen(db.engine, "after_cursor_execute", _note)


class _Compiled(dict):
    """SQLAlchemy's keys start with the engine's own dialect object. Those of our SQLite engines are alike."""

    def get(self, key):
        return super().get(key[1:])

    def __setitem__(self, key, compiled):
        if len(self) > 2000:
            self.clear()
        super().__setitem__(key[1:], compiled)


_compiled = _Compiled()


def _upgrade(upgrade, connection, table, folder, current):
    if current or connection.dialect.name != "sqlite" or not folder.is_relative_to(OUR_MIGRATIONS):
        return upgrade(connection, table, folder, current)
    schema = tuple(connection.exec_driver_sql("SELECT sql FROM sqlite_master").scalars())
    if (key := (table, folder, schema)) in _statements:
        return _repeat(key, connection)
    with _noted(key):
        upgrade(connection, table, folder, current)
    if not schema:  # making the tables as they ended up is much quicker than altering them in turn
        dump = connection.connection.driver_connection.iterdump()
        _statements[key] = [(sql, (), False) for sql in list(dump)[1:-1]]
    return None


def _open_clinic(open_clinic, db, now):
    # The diary leaves out slots that ended before `now`, and they end on the minute.
    key = f"{now - timedelta(microseconds=1):%F %R}", now.date(), now.tzinfo
    _seed(open_clinic, key, [clinic.practitioners, clinic.patients, clinic.slots], db, now)


def _prepare(prepare, data, *args, **options):
    if data.seed is files.seed:
        data = replace(data, seed=partial(_seed, files.seed, "shop", [shop.ingredients]))
    return prepare(data, *args, **options)


def _seed(seed, key, tables, db, now):
    if db.is_postgres or _has_rows(db, tables):
        seed(db, now)
    elif key in _statements:
        with db.write() as connection:
            if not _has_rows(db, tables):  # another thread may have come first
                _repeat(key, connection)
    else:
        with _noted(key):
            seed(db, now)


def _has_rows(db, tables):
    with db.read() as connection:
        return any(connection.scalar(sa.select(sa.exists(table.select()))) for table in tables)


@contextmanager
def _noted(key):
    """Keep the changes that this thread makes in the block, unless it fails."""
    token = _changes.set(changes := [])
    try:
        yield
    finally:
        _changes.reset(token)
    if changes:  # there are none if another thread came first
        _statements[key] = changes


def _note(_connection, _cursor, statement, parameters, _context, many):
    if (changes := _changes.get()) is not None and not statement.lstrip().startswith(("SELECT", "BEGIN")):
        changes.append((statement, parameters, many))


def _repeat(key, connection):
    for statement, parameters, many in _statements[key]:
        if many:
            connection.connection.driver_connection.executemany(statement, parameters)
        else:
            connection.exec_driver_sql(statement, parameters).close()


def _encode(encode, texts):
    if new := [text for text in dict.fromkeys(texts) if text not in _vectors]:
        _vectors.update(zip(new, encode(new), strict=True))
    return np.array([_vectors[text] for text in texts])


@lru_cache(maxsize=512)
def _once(function, *args):
    return function(*args)


def _taught(taught, screen, scope, ordinary):
    return _once(taught, screen, scope, tuple(ordinary))


def _service_model(load, _loader, path):
    """Each AWS client would parse megabytes of JSON again."""
    return _once(load, _JSON_FILES, path)


def _instructions(read, code, **options):
    """LangGraph reads each node's bytecode whenever a graph is compiled, in search of graphs within it."""
    return read(code, **options) if options else iter(_all_of(read, code))


@lru_cache(maxsize=512)
def _all_of(read, code):
    return tuple(read(code))
