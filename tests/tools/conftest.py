from contextlib import ExitStack

import pytest
import stamina
from handrail.app import Chat
from handrail.graphs import Assistant, Intent, ScriptedModel

from tests.support.talk import Talk


@pytest.fixture
def no_backoff():
    with stamina.set_testing(True, attempts=3, cap=True):
        yield


@pytest.fixture
def talking():
    """`talking(tools, *plans)` is a conversation with an assistant of one intent. With no plans, no model."""
    with ExitStack() as stack:

        def start(tools, *plans, **options):
            examples = ["Show my issues", "Close the issue", "이슈 보여줘"]
            intent = Intent("issues", "Work with issues.", tools=list(tools.values()), examples=examples)
            model = ScriptedModel(*plans) if plans else None
            chat = stack.enter_context(Chat(Assistant("desk", "a help desk", [intent]), model=model))
            talk = Talk(chat, **options)
            talk.model = model
            return talk

        yield start
