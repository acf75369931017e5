"""What the tests reuse is what Handrail would have made afresh."""

import sqlite3
from contextlib import closing
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from handrail.app.assistants import load_assistant
from handrail.graphs.runtime.services import Services
from handrail.tools.embedder import default_embedder
from handrail.tools.storage.store import Store

from tests.support.forks import Forks


def seeded(home, now):
    with closing(Store(home)) as store:
        for name in ("care", "grocery"):
            Services(load_assistant(name), store=store, clock=lambda: now).prepare_data()
    with closing(sqlite3.connect(home / "handrail.sqlite")) as connection:
        connection.execute("DELETE FROM audit_head")  # it is random, and no part of what is reused
        return set(connection.iterdump())  # Alembic makes the indexes of a table in any order


@pytest.mark.parametrize(("first", "second"), [("10:00:01", "10:00:59"), ("10:00:00", "10:00:01")])
def test_a_reused_database_is_the_same_as_a_new_one(request, tmp_path, first, second):
    zone = ZoneInfo("Asia/Seoul")
    first, second = (
        datetime.fromisoformat(f"2027-01-04 {at}").replace(tzinfo=zone) for at in (first, second)
    )
    seeded(tmp_path / "first", first)
    reused = seeded(tmp_path / "reused", second)
    request.getfixturevalue("from_scratch")
    assert reused == seeded(tmp_path / "new", second)


def test_reused_vectors_are_the_same_as_new_ones(request):
    texts = ["Renew my book", "책 연장해 주세요", "Renew my book", "Show my loans"]
    default_embedder().views(texts[1:3])
    reused = default_embedder().views(texts)
    request.getfixturevalue("from_scratch")
    assert reused == pytest.approx(default_embedder().views(texts), abs=1e-6)


def test_a_fork_fails_as_a_new_process_would_and_leaves_nothing_to_the_next():
    with Forks(PYTHONIOENCODING="cp1252") as forks:
        failed = forks.run(
            "import sys; sys.mark = 1; print(input(), sys.argv[1]); print('가')", "b", said=b"a"
        )
        after = forks.run("import sys; print(hasattr(sys, 'mark'))")
    assert (failed.returncode, failed.stdout) == (1, b"a b\n") and b"UnicodeEncodeError" in failed.stderr
    assert (after.returncode, after.stdout, after.stderr) == (0, b"False\n", b"")
