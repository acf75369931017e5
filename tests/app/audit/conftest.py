import pytest
from handrail.app import Chat
from handrail.app.cli import cli
from handrail.graphs.llm import ScriptedModel
from typer.testing import CliRunner

from tests.support.desk import SENT, desk


@pytest.fixture
def model():
    SENT.clear()
    return ScriptedModel()


@pytest.fixture
def chat(each_database, model):
    with Chat(desk, model=model) as chat:
        yield chat


@pytest.fixture
def lite(model):
    """The same on SQLite alone."""
    with Chat(desk, model=model) as chat:
        yield chat


@pytest.fixture
def handrail():
    return lambda *args: CliRunner().invoke(cli, list(map(str, args)), catch_exceptions=False)
