import pytest

from tests.support.loopback import Loopback


@pytest.fixture
def service():
    with Loopback() as server:
        yield server


@pytest.fixture
def elsewhere():
    """Another origin, which nothing may reach."""
    with Loopback() as server:
        yield server
    assert server.received == []
