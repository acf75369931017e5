import pytest

from tests.support.http_services import Scripted


@pytest.fixture
def service():
    with Scripted() as server:
        yield server


@pytest.fixture
def elsewhere():
    """Another origin, which nothing may reach."""
    with Scripted() as server:
        yield server
    assert server.received == []
