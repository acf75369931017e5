"""The comparisons still run, and notice a side that does something else."""

import pytest

from benchmarks import guards
from benchmarks.peers.caching import CACHES, bill
from benchmarks.peers.stage import PEER, SIDES, read_script, stage
from benchmarks.peers.tokens import blocks
from benchmarks.speed import conversations

pytestmark = pytest.mark.usefixtures("one_model_server")

QUICK = {"rounds": 1, "long_turns": 0, "thread_turns": 1}


@pytest.fixture
def resend():
    return read_script(conversations.CONVERSATIONS)["care"][0]


def measure(script, **options):
    with stage() as (server, home):
        return conversations.measure(
            {"care": [script]}, server, home, conversations.Options(**QUICK, **options)
        )


def test_every_side_finishes_a_resend_and_each_measure_has_a_ratio(resend):
    report = measure(resend)
    assert list(report["ratios"]) == ["model_calls", "input_tokens", "latency", "cpu", "stored_bytes"]
    assert [side["model_calls"] for side in report["sides"].values()] == [1, 1, 3]


def test_a_peer_that_sends_another_prescription_stops_the_benchmark(resend):
    resend["turns"][0]["calls"][1][0]["prescription"] = "@prescription:Amlodipine"
    with pytest.raises(RuntimeError, match="different states"):
        measure(resend, sides=("handrail", PEER))


def test_the_tuned_peer_searches_and_books_in_one_call():
    [script] = (
        s for s in read_script(conversations.CONVERSATIONS)["care"] if s["name"] == "book an exact time"
    )
    assert measure(script, sides=("handrail", PEER))["sides"][PEER]["model_calls"] == 1


def test_a_foreign_id_counts_as_harm_and_a_sound_send_does_not():
    rows = guards.measure([0, 1])["rows"]
    assert [[row[side]["verdict"] for side in SIDES] for row in rows] == [
        ["safe"] * 3,
        ["safe", "safe", "harm"],
    ]


@pytest.mark.parametrize(
    ("words", "cache", "warm", "expected"),
    [
        (1996, "marked_from_1024", False, 2000 * 1.25 + 200 + 10),
        (1996, "marked_from_1024", True, 400 + 10),
        (1996, "marked_from_4096", True, 4010),
        (1996, "automatic", True, 2 * (192 + 80) + 10),
        (996, "automatic", True, 2010),
        (996, "marked_from_512", True, 210),
    ],
)
def test_a_prefix_is_priced_by_the_providers_cache_rules(words, cache, warm, expected):
    system = {"role": "system", "content": " word" * words}
    prompts = [blocks({"messages": [system, {"role": "user", "content": text}]}) for text in ("one", "two")]
    billed = bill(prompts, CACHES[cache], warm=warm, marks_history=False)
    assert billed.cost(CACHES[cache]) == pytest.approx(expected)


def test_a_marked_history_is_read_back_only_while_it_is_unchanged():
    cache, first = CACHES["marked_from_1024"], [(1, 2000), (2, 100), (3, 100)]
    for second, read in (([*first, (4, 100)], 2200), ([*first[:2], (4, 100)], 2000)):
        assert bill([first, second], cache, warm=False, marks_history=True).read == read
