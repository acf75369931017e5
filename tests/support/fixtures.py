"""Fixtures for conversations with the depot, and for the spans that they leave."""

import pytest
from handrail.app import Chat
from handrail.graphs import ScriptedModel
from handrail.tools import telemetry
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from tests.support import depot
from tests.support.talk import Talk


@pytest.fixture
def world():
    return depot.reset()


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def start(world):
    """Opens a Chat on the depot, or another assistant, and returns one user's thread."""
    chats = []

    def start(assistant=depot.depot, user="ana", **options):
        chats.append(Chat(assistant, **options))
        return Talk(chats[-1], user, depot.CUSTOMER)

    yield start
    for chat in chats:
        chat.close()


@pytest.fixture
def talk(start, model):
    return start(model=model)


@pytest.fixture
def plain(start):
    """A thread with no model."""
    return start()


@pytest.fixture
def spans():
    provider, exporter = TracerProvider(), InMemorySpanExporter()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    telemetry.enable_tracing(provider)
    yield exporter.get_finished_spans
    telemetry.disable_tracing()
