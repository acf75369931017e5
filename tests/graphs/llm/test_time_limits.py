import pytest
from handrail import Assistant, Chat, Intent, ScriptedModel, Settings

from tests.support.talk import Talk, plan

assistant = Assistant(
    "hello", "Greets people.", [Intent("greet", "Say hello.", examples=["hello"], prose=True)]
)


@pytest.mark.parametrize(
    ("settings", "least", "most"),
    [({}, 20, 30), ({"turn_seconds": 300}, 290, 300), ({"turn_seconds": 300, "model_timeout": 45}, 44, 45)],
)
def test_a_model_gets_the_time_that_the_settings_allow(settings, least, most, tmp_path):
    model = ScriptedModel(plan())
    with Chat(assistant, model=model, settings=Settings(home=tmp_path, **settings)) as chat:
        Talk(chat)("hello there")
    assert least < model.requests[0].timeout <= most
