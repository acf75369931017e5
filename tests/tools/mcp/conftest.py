import pytest
from handrail.tools.mcp import Server

from tests.support.mcp_servers import ForeignServer


@pytest.fixture(autouse=True)
def quick_retries(no_backoff):
    pass


@pytest.fixture
def foreign():
    server = ForeignServer()
    yield server
    server.stop()


@pytest.fixture
def tracker(foreign, tmp_path):
    server = Server("tracker", url=foreign.url, token="s3cret", lock=tmp_path / "tracker.lock.json")
    yield server
    server.close()
