import uuid

import pytest

from tests.support.pharmacy import pharmacy
from tests.support.server import Served

UNLIMITED = {"message_rate": "100000/minute", "request_rate": "100000/minute"}


@pytest.fixture(autouse=True, scope="module")
def pharmacy_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHARMACY_FOLDER", str(tmp_path_factory.mktemp("pharmacy")))
        yield


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with Served([pharmacy], home=tmp_path_factory.mktemp("home"), **UNLIMITED) as served:
        yield served


@pytest.fixture
def user():
    return f"patient-{uuid.uuid4().hex[:8]}"
