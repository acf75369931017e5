import pytest
from handrail.tools.care import tables
from handrail.tools.database import Database


@pytest.fixture
def db(home):
    database = Database(home)
    tables.migrate(database)
    yield database
    database.close()
