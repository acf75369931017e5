"""Choosing the model, prompts and tools for each request."""

from dataclasses import replace

import pytest
from handrail.graphs import Caller, Settings, UnknownVersion
from handrail.graphs.runtime.versions import VersionChooser

from tests.support import depot
from tests.support.providers import OpenAIServer
from tests.support.talk import outcomes

KETTLE = "Send me the return label for the kettle"


@pytest.fixture
def versioned(tmp_path):
    for version, text in {
        "v1": "{}",
        "v2": "tools: {send_label: {confirm: 'Really {{ parcel.item }}?'}}",
    }.items():
        (tmp_path / version).mkdir()
        (tmp_path / version / "texts.yaml").write_text(text)
    return depot.build(
        prompts=tmp_path, toolsets={"v2": [replace(depot.send_label, description="Post the label.")]}
    )


def test_a_request_chooses_its_versions_and_the_reply_and_audit_name_them(start, versioned):
    talk = start(versioned)
    assert talk(KETTLE).versions.prompts.startswith("v1@")
    talk.caller = replace(talk.caller, prompts="v2", tools="v2")
    reply = talk(KETTLE)
    assert reply.text == "Really blue kettle?"
    row = talk.audit("reply")[-1]
    assert (row.model, row.prompts, row.tools) == ("none", reply.versions.prompts, reply.versions.tools)
    assert row.tools.startswith("v2@")


def test_each_request_goes_to_the_model_that_it_names(start, monkeypatch):
    with OpenAIServer(default={"steps": [{"tool": "list_parcels"}], "then": "answer"}) as server:
        server.use(monkeypatch)
        talk = start(settings=Settings(versions={"model": {"openai:small": 1, "openai:large": 0}}))
        assert talk(KETTLE).versions.model == "openai:small"
        talk.caller = replace(talk.caller, model="openai:large")
        assert talk(KETTLE).versions.model == "openai:large"
    assert "small" in repr(server.requests[0]) and "large" in repr(server.requests[1])


def test_a_version_that_is_not_on_offer_is_refused(plain):
    plain.caller = replace(plain.caller, model="openai:expensive")
    with pytest.raises(UnknownVersion, match="Choose from: none"):
        plain(KETTLE)


def test_a_split_is_stable_and_close_to_its_shares():
    chooser = VersionChooser({"prompts": ["v1", "v2"]}, {"prompts": {"v1": 80, "v2": 20}})
    first, again = ([chooser.choose(Caller(f"u{n}"))["prompts"] for n in range(2000)] for _ in range(2))
    assert first == again and 340 < first.count("v2") < 460


def test_a_confirmation_given_before_a_tool_changed_is_asked_again(start, versioned, world):
    talk = start(versioned)
    talk(KETTLE)
    talk.caller = replace(talk.caller, tools="v2")
    assert (talk("yes").status, world.effects) == ("needs_confirmation", [])
    assert outcomes(talk("yes")) == [("send_label", "ok")]


@pytest.mark.parametrize("change", ["parameters", "tool", "intent"])
def test_a_paused_step_that_no_longer_fits_runs_nothing(start, world, change):
    before = start()
    before(KETTLE)
    altered = replace(
        depot.send_label,
        params={**depot.send_label.params, "day": depot.order_boxes.params["day"]},
        texts={"confirm": "{{ parcel }} {{ day }}?", "receipt": "Sent."},
    )
    first, *rest = depot.depot.intents
    first = {
        "parameters": replace(first, tools=[depot.list_parcels, altered], plan=None),
        "tool": replace(first, tools=[depot.list_parcels], plan=None),
        "intent": replace(first, name="renamed"),
    }[change]
    after = start(replace(depot.depot, intents=[first, *rest]))
    after.thread_id = before.thread_id
    assert (after("yes").status, world.effects) == ("refused", [])
