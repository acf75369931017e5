from datetime import UTC, datetime

import pytest

from tests.support import ferry

WEDNESDAY = datetime(2027, 1, 6, 12, tzinfo=UTC)


@pytest.fixture
def desk(start, model):
    ferry.FARES.clear()
    return start(ferry.ferry, model=model, clock=lambda: WEDNESDAY)
