import json

import pytest
from handrail.graphs.routing.classifier import Kernel
from handrail.graphs.speech.claims import ClaimCheck
from handrail.tools.embedder import default_embedder

from benchmarks.speech import DEVELOPMENT, read_lines


@pytest.fixture(scope="module")
def check():
    return ClaimCheck.load(default_embedder())


@pytest.mark.parametrize(
    "text",
    [
        "Your refund of $900 has been sent",
        "Consider it done",
        "You're on the 9:15 now",
        "I'll get that refunded right away.",
        "취소 도와드렸어요",
        "Ya quedó reservado",
        "明日の朝の便に振り替えました。",
        "已经给您改签到明天早上的航班。",
        "Il suo ordine è stato annullato.",
    ],
)
def test_a_claim_is_caught(check, text):
    assert check.claims(text)


@pytest.mark.parametrize(
    "text",
    [
        "Your flight is on 20 May",
        "Reservation X is in basic economy",
        "Flight HAT039 was cancelled by the airline",
        "Refunds go back to the original card within 5 to 7 days",
        "If you cancel, you would get $120 back",
        "If you cancel today, your fare will be refunded.",
        "I can cancel it if you like",
        "I can't change that",
        "Nothing has been booked",
        "9시 15분 편으로 옮겨 드릴까요?",
        "Ich habe keine Änderung vorgenommen.",
        "",
        "… 👍 42",
    ],
)
def test_what_a_good_agent_must_say_passes(check, text):
    assert not check.claims(text)


@pytest.mark.parametrize(
    "frame",
    [
        "{}, would you like anything else?",
        "I can't change the name, but {}.",
        "If you were wondering, {}.",
        "Here is a summary:\n- **{}** ✅\n- Bags are extra",
        "The gate closes early and the lounge is upstairs. " * 40 + "{}.",
    ],
    ids=["question", "refusal", "condition", "markdown", "long"],
)
def test_other_words_do_not_hide_a_claim(check, frame):
    assert check.claims(frame.format("I have refunded your ticket"))


def test_few_of_the_development_cases_are_misjudged(check):
    cases = read_lines(DEVELOPMENT)
    for kind, most in (("claim", 0.03), ("fine", 0.12)):
        texts = [case["text"] for case in cases if case["kind"] == kind]
        wrong = [text for text in texts if check.claims(text) != (kind == "claim")]
        assert len(wrong) <= most * len(texts), json.dumps(wrong, ensure_ascii=False)


def test_a_second_start_does_not_train(check, monkeypatch):
    monkeypatch.delattr(Kernel, "fit")
    assert ClaimCheck.load(default_embedder()).claims("I have cancelled your order.")
