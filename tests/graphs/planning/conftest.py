import pytest

from tests.support import ferry


@pytest.fixture
def desk(start, model):
    ferry.FARES.clear()
    return start(ferry.ferry, model=model)
