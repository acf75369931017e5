import shutil

import pytest
from handrail.tools.domains.care import tables
from handrail.tools.storage.database import Database


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    database = Database(tmp_path_factory.mktemp("care"))
    tables.migrate(database)
    database.close()
    return database.home


@pytest.fixture
def db(home, migrated):
    database = Database(shutil.copytree(migrated, home, dirs_exist_ok=True))
    yield database
    database.close()
