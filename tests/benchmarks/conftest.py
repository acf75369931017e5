from contextlib import contextmanager
from unittest.mock import Mock

import pytest

from benchmarks.peers import stage
from benchmarks.peers.server import model_server


@pytest.fixture(scope="session")
def _model_server():
    with model_server() as server:
        yield server


@pytest.fixture
def one_model_server(_model_server, monkeypatch):
    """A model server takes seconds to start, so each stage gets the same one, with no script and no calls."""

    @contextmanager
    def cleared():
        _model_server.script({})
        _model_server.client.post(f"{_model_server.url}/calls", json={}).raise_for_status()
        yield _model_server

    monkeypatch.setattr(stage, "model_server", cleared)


@pytest.fixture(autouse=True)
def _no_collections(monkeypatch):
    """No test looks at a time, and collecting all of a test process's objects takes seconds."""
    monkeypatch.setattr("benchmarks.speed.figures.gc", Mock())
