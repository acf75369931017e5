"""A circuit breaker for one outside dependency."""

import threading
import time


class Breaker:
    """Opens after `failures` failures in a row, then lets one trial call through every `wait` seconds.

    Ask `allow()` once before a call, then report `success()` or `failure()`. Reporting neither is safe.
    It can be shared between threads and event loops.
    """

    def __init__(self, name: str, *, failures: int = 5, wait: float = 30.0) -> None:
        self.name, self._failures, self._wait = name, failures, wait
        self._in_a_row, self._next_trial = 0, 0.0
        self._lock = threading.Lock()

    @property
    def is_open(self) -> bool:
        """Whether calls are being turned away. Unlike `allow()`, looking does not use up the trial."""
        return self._in_a_row >= self._failures and time.monotonic() < self._next_trial

    def allow(self) -> bool:
        with self._lock:
            if self.is_open:
                return False
            # The wait starts again with the trial, so one that never reports cannot wedge the circuit.
            self._next_trial = time.monotonic() + self._wait
            return True

    def success(self) -> None:
        with self._lock:
            self._in_a_row = 0

    def failure(self) -> None:
        with self._lock:
            self._in_a_row += 1
            self._next_trial = time.monotonic() + self._wait
