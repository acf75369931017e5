"""The SGD workload, on a few dialogues in the data set's format that were written for these tests."""

import json

import pytest

from benchmarks import floors
from benchmarks.peers.stage import PEER
from benchmarks.speed import stand_in
from benchmarks.speed.__main__ import main
from benchmarks.speed.figures import MEASURES

pytestmark = pytest.mark.usefixtures("one_model_server")

SLOTS = {"city": "City of the salon", "salon_name": "Name of the salon", "visit_date": "Date of the visit"}
SALONS = [{"city": "Leeds", "salon_name": name} for name in ("Fringe Benefits", "Top Knot")]


def intent(name, description, required, writes):
    slots = {"required_slots": required, "optional_slots": {}, "result_slots": list(SLOTS)}
    return {"name": name, "description": description, "is_transactional": writes, **slots}


SCHEMA = {
    "service_name": "Salons_1",
    "description": "Find hair salons and book visits",
    "slots": [{"name": name, "description": about, "is_categorical": False} for name, about in SLOTS.items()],
    "intents": [
        intent("FindSalon", "Find a salon in a city", ["city"], writes=False),
        intent("BookVisit", "Book a visit to a salon", ["salon_name", "visit_date"], writes=True),
    ],
}


def actions(act, values):
    return [{"act": act, "slot": n, "values": [v], "canonical_values": [v]} for n, v in values.items()]


def user(text, method, act, **informs):
    said = actions(act, {"": ""}) + actions("INFORM", informs)
    return {
        "speaker": "USER",
        "utterance": text,
        "frames": [{"actions": said, "state": {"active_intent": method}}],
    }


def agent(act, values, method=None):
    frame = {"actions": actions(act, values)}
    if method:
        results = SALONS if method == "FindSalon" else [values]
        frame |= {"service_call": {"method": method, "parameters": values}, "service_results": results}
    return {"speaker": "SYSTEM", "frames": [frame]}


def booking(text, day):
    terms = {"salon_name": "Top Knot", "visit_date": day}
    return [
        user(text, "BookVisit", "INFORM_INTENT", **terms),
        agent("CONFIRM", terms),
        user("Yes", "BookVisit", "AFFIRM"),
        agent("NOTIFY_SUCCESS", terms, "BookVisit"),
    ]


TURNS = [
    user("Find a salon in Leeds", "FindSalon", "INFORM_INTENT", city="Leeds"),
    agent("OFFER", {"city": "Leeds"}, "FindSalon"),
    *booking("Book a visit to Top Knot on March 5th", "2019-03-05"),
    *booking("Book a visit to Top Knot on March 9th", "2019-03-09"),
    user("Thanks", "BookVisit", "THANK_YOU"),
]


def write_data(folder, turns):
    (folder / "schema.json").write_text(json.dumps([SCHEMA]))
    lines = (json.dumps({"dialogue_id": f"d{n}", "turns": each}) for n, each in enumerate([TURNS, turns]))
    (folder / "train_Salons_1.jsonl").write_text("\n".join(lines))


@pytest.fixture
def run(tmp_path, capsys):
    def run(turns, *options):
        write_data(tmp_path, turns)
        main([str(tmp_path), "--workload", "sgd", "--json", *options])
        return json.loads(capsys.readouterr().out)["sgd"]

    return run


def test_both_sides_play_a_whole_dialogue_and_handrail_pays_for_a_misreading(run):
    # The words name one day and the annotation another, as when the reader is sure and wrong.
    report = run([*TURNS[:6], *booking("Book a visit to Top Knot on March 9th", "2019-03-10"), TURNS[-1]])
    ours, theirs = report["sides"]["handrail"], report["sides"][PEER]
    assert report["right_calls"] == {"handrail": 1, PEER: 1}
    assert (theirs["own_sentences"], theirs["corrections"], theirs["model_calls"]) == (6, 0, 3)
    assert (ours["corrections"], ours["messages"]) == (1, theirs["messages"] + 1)
    assert report["ratios"].keys() >= set(MEASURES[2:])


def test_a_dialogue_with_wrong_calls_is_reported_and_still_counted(run, monkeypatch):
    right = stand_in.arguments
    monkeypatch.setattr(stand_in, "arguments", lambda *given: dict.fromkeys(right(*given), "York"))
    report = run(TURNS[:2], "--sides", PEER)
    assert (report["dialogues"], report["right_calls"]) == (1, {PEER: 0})
    assert report["sides"][PEER]["model_calls"] == 4


def test_without_the_data_it_says_that_the_workload_was_skipped(tmp_path, capsys):
    main([str(tmp_path), "--workload", "sgd", "--json"])
    printed = capsys.readouterr()
    assert json.loads(printed.out)["sgd"]["skipped"] in printed.err


def test_held_out_dialogues_are_never_printed(run, capsys):
    with pytest.raises(SystemExit):
        run(TURNS, "--show")
    assert "unseen" in capsys.readouterr().err


def test_the_floors_lie_below_what_handrail_costs(tmp_path, capsys):
    write_data(tmp_path, TURNS)
    floors.main([str(tmp_path), "--services", "Salons_1", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert 0 < found["empty_graph_ms"] < found["handrail_ms"]
    assert min(found["embedding_ms"], found["screening_ms"], found["one_stream_bytes"]) > 0


def test_the_floors_of_our_own_conversations_account_for_the_long_threads_bytes(capsys):
    floors.main(["--assistants", "care", "--limit", "1", "--json"])
    found = json.loads(capsys.readouterr().out)
    stores = [found[f"{name}_bytes"] for name in floors.STORES]
    assert min(stores) > 0 and found["one_stream_bytes"] < sum(stores) < 1.5 * found["handrail_bytes"]
    assert 0 < found["auditing_ms"] < found["handrail_ms"]
