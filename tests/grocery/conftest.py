import pytest
from handrail.tools.database import Database
from handrail.tools.grocery import files
from handrail.tools.grocery.pricing import Shelf


@pytest.fixture(scope="session")
def shelf(tmp_path_factory):
    """The sample shop, for tests that only read it."""
    db = Database(tmp_path_factory.mktemp("shop"))
    files.prepare(db)
    with db.read() as connection:
        yield Shelf(connection)
    db.close()
