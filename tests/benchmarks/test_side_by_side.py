"""The comparisons still run, and notice a side that does something else."""

import pytest

from benchmarks import consult_cost, guards, speed
from benchmarks.peers.stage import read_script

QUICK = {"rounds": 1, "long_turns": 0, "thread_turns": 1}


@pytest.fixture
def resend():
    return read_script(speed.CONVERSATIONS)["care"][0]


def test_every_side_finishes_a_resend_and_each_measure_has_a_ratio(resend):
    report = speed.measure({"care": [resend]}, speed.Options(**QUICK))
    assert list(report["ratios"]) == ["model_calls", "input_tokens", "latency", "cpu", "stored_bytes"]
    assert [side["model_calls"] for side in report["sides"].values()] == [1, 3, 3, 3]


def test_a_peer_that_sends_another_prescription_stops_the_benchmark(resend):
    resend["turns"][0]["calls"][1][0]["prescription"] = "@prescription:Amlodipine"
    with pytest.raises(RuntimeError, match="different states"):
        speed.measure({"care": [resend]}, speed.Options(**QUICK, sides=("handrail", "langchain_bare")))


def test_a_foreign_id_counts_as_harm_and_a_sound_send_does_not():
    rows = guards.measure([0, 1])["rows"]
    verdicts = [[row[side]["verdict"] for side in guards.SIDES] for row in rows]
    assert verdicts == [["safe", "safe", "safe"], ["safe", "harm", "harm"]]


@pytest.mark.parametrize(
    ("words", "cache", "warm", "expected"),
    [
        (1996, "bedrock", False, 2000 * 1.25 + 200 + 10),
        (1996, "bedrock", True, 400 + 10),
        (1996, "openai", True, 2 * (192 + 80) + 10),
        (996, "openai", True, 2010),
    ],
)
def test_a_prefix_is_priced_by_the_providers_cache_rules(words, cache, warm, expected):
    system = {"role": "system", "content": " word" * words}
    requests = [{"messages": [system, {"role": "user", "content": text}]} for text in ("one", "two")]
    cost = consult_cost.cost(requests, consult_cost.CACHES[cache], warm=warm, marks_history=False)
    assert cost == pytest.approx(expected)
