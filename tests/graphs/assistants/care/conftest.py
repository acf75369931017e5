import pytest
from handrail.app import Chat
from handrail.graphs.assistants.care import assistant
from handrail.tools.domains.care.fhir.load import load

from tests.support import care
from tests.support.fhir.proxy import Proxy
from tests.support.talk import Talk


@pytest.fixture
def chat():
    with Chat(assistant) as chat:
        chat.services.prepare()
        yield chat


@pytest.fixture
def talk(chat):
    return Talk(chat)


@pytest.fixture
def imported(chat, tmp_path):
    def add(*resources):
        load(chat.store.db, care.ndjson(tmp_path / "import.ndjson", *resources))
        return Talk(chat, "p1")

    return add


@pytest.fixture
def server(fhir_server, monkeypatch):
    """An empty FHIR server, set as the clinic's."""
    with Proxy(fhir_server) as proxy:
        monkeypatch.setenv("HANDRAIL_FHIR_URL", proxy.url)
        yield proxy
