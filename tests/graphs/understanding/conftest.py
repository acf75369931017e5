from contextlib import ExitStack

import pytest
from handrail import Chat

from tests.support import bookings
from tests.support.talk import Talk


@pytest.fixture
def calls():
    return []


@pytest.fixture
def concierge(calls):
    """Starts a conversation with the assistant that has no plan code."""
    with ExitStack() as stack:

        def start(model=None, **options):
            chat = Chat(bookings.build(calls, **options), model=model, clock=lambda: bookings.NOW)
            return Talk(stack.enter_context(chat))

        yield start
