import pytest
from handrail.tools import Database
from handrail.tools.domains.consult import store


@pytest.fixture
def db(home):
    database = Database(home)
    store.prepare(database)
    yield database
    database.close()
