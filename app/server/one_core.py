"""Keeping a busy worker's Python threads on one core, on Linux.

Only one of them can run at a time, and every query passes the interpreter from one to another. Between cores
that costs a wake-up and a cold cache each time, which is about a third of a busy worker's processor time.
"""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

BUSY = 0.6
"""The share of a core above which a worker's threads are kept together."""
HOLD_SECONDS, FREE_SECONDS = 0.5, 0.01
_THREADS = Path("/proc/self/task")


def share_a_core_when_busy() -> threading.Event:
    """Until the event is set. The system keeps choosing the core afresh, as that of the calling thread."""
    stop = threading.Event()
    if hasattr(os, "sched_setaffinity") and _THREADS.is_dir():
        threading.Thread(target=_keep, args=[threading.get_native_id(), stop], daemon=True).start()
    return stop


def _keep(leader: int, stop: threading.Event) -> None:
    allowed, is_busy = os.sched_getaffinity(leader), False
    while not stop.is_set():
        started, used = time.monotonic(), time.process_time()
        if is_busy:  # the embedder's own thread needs no interpreter, and stays free
            _allow((thread.native_id for thread in threading.enumerate()), {_core_of(leader)})
        stop.wait(HOLD_SECONDS)
        if is_busy:  # with any thread that was started meanwhile, and inherited the one core
            _allow(map(int, os.listdir(_THREADS)), allowed)
        is_busy = time.process_time() - used > BUSY * (time.monotonic() - started)
        stop.wait(FREE_SECONDS)


def _core_of(thread: int) -> int:
    """It is the 39th field of `stat`, and the name before the third may hold anything."""
    return int((_THREADS / str(thread) / "stat").read_text().rpartition(")")[2].split()[36])


def _allow(threads: Iterable[int | None], cores: set[int]) -> None:
    for thread in filter(None, threads):
        with suppress(OSError):  # it has ended, or the system forbids this
            os.sched_setaffinity(thread, cores)
