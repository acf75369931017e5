import tracemalloc
from types import SimpleNamespace

import pytest
from handrail.app.server import rates
from handrail.app.server.rates import RateLimit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def test_the_window_moves_and_a_refusal_uses_nothing_up(clock):
    limit, waits = RateLimit("2/minute"), []
    for clock.now in (0, 40, 50, 59, 60, 61, 100):
        waits.append(limit.spend("kim"))
    assert waits == [0, 0, 10, 1, 0, 39, 0]


@pytest.mark.parametrize(
    ("rate", "allowed", "wait"), [("3 per Hour", 3, 3600), ("2/5 minutes", 2, 300), ("0/second", 0, 1)]
)
def test_a_rate_can_be_written_in_several_ways(clock, rate, allowed, wait):
    limit = RateLimit(rate)
    assert [limit.spend("kim") for _ in range(allowed + 1)] == [0] * allowed + [wait]


@pytest.mark.parametrize("rate", ["60", "60/fortnight", "1/0 minutes", "1/second; 9/hour"])
def test_a_rate_that_would_not_be_kept_whole_is_refused(rate):
    with pytest.raises(ValueError, match="60/minute"):
        RateLimit(rate)


def test_idle_users_take_no_memory(clock):
    limit = RateLimit("9/second")
    tracemalloc.start()
    for clock.now in range(0, 10_000):
        limit.spend("regular"), limit.spend(f"user {clock.now}")
        clock.now += 0.5
        limit.spend("regular")
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1_000_000  # keeping them all would take 8 MB
