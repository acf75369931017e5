import pytest
from handrail.tools.domains.care import tables
from handrail.tools.storage.database import Database


@pytest.fixture
def db(home):
    database = Database(home)
    tables.migrate(database)
    yield database
    database.close()
