"""A circuit breaker for one outside dependency."""

from interlock import CircuitBreaker, CircuitOpenError, Config, State


class _CallFailedError(Exception):
    """The library counts exceptions, while our callers report outcomes as values."""


class Breaker:
    """Opens after `failures` failures in a row, then lets one trial call through every `wait` seconds.

    Ask `allow()` once before a call, then report `success()` or `failure()`. Reporting neither is safe.
    It can be shared between threads and event loops.
    """

    def __init__(self, name: str, *, failures: int = 5, wait: float = 30.0) -> None:
        self.name = name
        self._circuit = CircuitBreaker(
            name=name,
            config=Config(
                window_size=failures,
                minimum_number_of_calls=failures,
                failure_rate_threshold=1.0,
                wait_duration_in_open=wait,
                permitted_calls_in_half_open=1,
                auto_transition=True,
            ),
        )

    @property
    def is_open(self) -> bool:
        """Whether calls are being turned away. Unlike `allow()`, looking does not use up the trial."""
        return self._circuit.state is State.OPEN

    def allow(self) -> bool:
        # A trial counts as failed until it reports success, so a cancelled one cannot wedge the circuit.
        return self._circuit.state is State.CLOSED or self._count_failure()

    def success(self) -> None:
        self._circuit.reset()

    def failure(self) -> None:
        self._count_failure()

    def _count_failure(self) -> bool:
        """False if the circuit was open, so that nothing was counted."""
        try:
            with self._circuit:
                raise _CallFailedError
        except _CallFailedError:
            return True
        except CircuitOpenError:
            return False
