import pytest
from handrail.app import Chat
from handrail.graphs.assistants.care import assistant
from handrail.tools.care import tables
from handrail.tools.database import Database

from tests.support.talk import Talk


@pytest.fixture
def db(home):
    database = Database(home)
    tables.migrate(database)
    yield database
    database.close()


@pytest.fixture
def chat():
    with Chat(assistant) as chat:
        chat.services.prepare()
        yield chat


@pytest.fixture
def talk(chat):
    return Talk(chat)
