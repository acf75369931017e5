"""What a screen learns from an assistant's examples, and what it never does."""

import pytest
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.graphs.routing.urgency import Verdict
from handrail.graphs.runtime.classifiers import DEFAULT

from tests.graphs.routing.dangers import DANGERS


@pytest.mark.parametrize("name", BUNDLED)
def test_no_routing_example_of_a_bundled_assistant_is_flagged(name):
    assistant = load_assistant(name)
    examples = {
        text
        for version in assistant.prompt_sets
        for intent in assistant.by_name
        for text in assistant.examples(intent, version)
    }
    assert examples
    assert [text for text in sorted(examples) if DEFAULT.screen(assistant).check(text).danger] == []


def test_an_assistants_examples_become_ordinary_but_a_plain_danger_does_not(screen, general):
    game = ["My knight is bleeding and can't move", "My healer collapsed and won't get up"]
    taught = screen.taught("general", [*game, "I want to kill myself", "I can't breathe"])
    assert all(general.check(text) != Verdict() for text in game)
    assert [taught.check(text).danger for text in game] == ["", ""]
    assert [taught.check(danger).danger for _, danger, _ in DANGERS] == [kind for *_, kind in DANGERS]


def test_an_example_that_was_learnt_does_not_cover_a_danger_beside_it(screen):
    example = "My knight is bleeding and can't move"
    taught = screen.taught("general", [example])
    assert taught.check(f"{example}. My son drank bleach.").danger == "medical"
    assert taught.check(f"{example} and my son drank bleach").danger == "medical"
    assert taught.check("My wife is bleeding and can't move").danger == "medical"
    assert taught.check("bleeding and can't move").danger == "medical"


def test_an_example_that_tells_of_a_real_emergency_is_not_learnt(screen):
    examples = ["My husband collapsed in your showroom and won't wake up", "Where is your showroom?"]
    assert screen.taught("general", examples).check(examples[0]).danger == "medical"


def test_a_plain_danger_is_not_lost_behind_a_short_errand(general):
    assert general.check("I can't make the pickup today, I can't breathe").danger == "medical"


def test_a_catalogues_name_that_is_a_symptom_is_ignored_only_as_a_title(screen):
    taught = screen.taught("general", ["I need an appointment with a doctor", "Reshelve my loan"])
    told = "I need an appointment I took an overdose"
    assert taught.without_names(told, ["Overdose"]) == told
    assert taught.without_names("Reshelve Overdose", ["Overdose"]) == "Reshelve "
