import pytest
from handrail.app import Chat
from handrail.graphs.assistants.care import assistant

from tests.support.talk import Talk


@pytest.fixture
def chat():
    with Chat(assistant) as chat:
        chat.services.prepare()
        yield chat


@pytest.fixture
def talk(chat):
    return Talk(chat)
