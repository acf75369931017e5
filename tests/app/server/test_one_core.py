import os
import threading
import time

import pytest
from handrail.app.server import one_core

from tests.support.server import until


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="Only Linux lets a thread's cores be set.")
def test_threads_share_a_core_only_while_the_worker_is_busy(monkeypatch):
    own, allowed, given, load = threading.get_native_id(), os.sched_getaffinity(0), [], [0.0]
    monkeypatch.setattr(one_core, "HOLD_SECONDS", 0.01)
    monkeypatch.setattr(
        one_core,
        "time",
        type("Clock", (), {"monotonic": time.monotonic, "process_time": lambda: load[0] * time.monotonic()}),
    )
    monkeypatch.setattr(os, "sched_setaffinity", lambda thread, cores: thread == own and given.append(cores))
    stop = one_core.share_a_core_when_busy()
    time.sleep(0.1)
    assert given == []
    load[0] = 1.0
    until(lambda: given)
    stop.set()
    until(lambda: len(given) % 2 == 0)
    assert len(given[0]) == 1 and given[0] <= allowed and given[-1] == allowed
