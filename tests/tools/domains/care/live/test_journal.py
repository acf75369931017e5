"""The journal holds across workers, on either database."""

import pytest
from handrail.tools import Database, Refused
from handrail.tools.domains.care import tables
from handrail.tools.domains.care.live import journal

from tests.support import care


def test_a_clashing_write_of_another_worker_must_end_first(home, each_database, monkeypatch):
    monkeypatch.setattr(journal, "WAIT_SECONDS", 0)
    one, other = (Database(home, each_database) for _ in range(2))
    tables.migrate(one)
    starts, ends = care.hour(3, 10)
    slots = [tables.Unstored(id=id, practitioner_id=id, starts=starts, ends=ends) for id in "ab"]
    first, second = journal.Entry(one, "first"), journal.Entry(other, "second")
    assert first.begin("p1", slots[0]) == set()
    with pytest.raises(Refused, match="time_in_use"):
        second.begin("p1", slots[1])
    first.end(complete=True)
    assert second.begin("p1", slots[1]) == {"first"}
    assert [row.key for row in journal.incomplete(one)] == ["second"]
    for database in (one, other):
        database.close()
