import pytest
import sqlalchemy as sa
from handrail.app import Chat
from handrail.graphs import ScriptedModel

from tests.support import depot
from tests.support.talk import Talk, plan

KETTLE = "Send me the return label for the kettle"
LABEL = plan({"tool": "send_label", "parcel": "kettle"})


@pytest.fixture(autouse=True)
def pharmacy_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PHARMACY_FOLDER", str(tmp_path))


@pytest.fixture
def world():
    return depot.reset()


@pytest.fixture
def start(world):
    """Opens a thread with the depot. Given plans, it has a model that answers with them."""
    chats = []

    def start(*plans, assistant=depot.depot):
        chats.append(Chat(assistant, model=ScriptedModel(*plans) if plans else None))
        return Talk(chats[-1], "ana", depot.CUSTOMER)

    yield start
    for chat in chats:
        chat.close()


@pytest.fixture
def sent(start):
    """A thread in which a model planned a write, the user confirmed it and it ran."""
    talk = start(LABEL)
    talk(KETTLE)
    talk("yes")
    return talk


def live_state(talk, world):
    """All that a replay or a fork must leave as it is."""
    with talk.chat.store.db.read() as db:
        metadata = sa.MetaData()
        metadata.reflect(db)
        tables = [table for table in metadata.sorted_tables if table.name != "forks"]
        rows = {table.name: sorted(map(repr, db.execute(table.select()))) for table in tables}
    return rows, talk.checkpoints(), list(world.calls), list(world.effects)
