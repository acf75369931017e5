"""Every shipped scenario passes, and replays identically in a later process, on both databases."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime

import pytest
from handrail.app.assistants import BUNDLED
from handrail.app.evaluation import Runner, load_scenarios

SHIPPED = [scenario for name in BUNDLED for scenario in load_scenarios(name) if not scenario.needs_model]
# Any call of a tool's code, or of a model, fails the replay.
REPLAYS = """
import json, sys
from contextlib import closing
from pathlib import Path
from handrail.app.replay import replay
from handrail.graphs.llm import forbid_live_models
from handrail.tools.backend import Backend
from handrail.tools.store import Store

def live(*_, **__):
    raise AssertionError("a live call")

Backend.call = Backend.check = live
with forbid_live_models():
    for name, home, url, thread in json.load(sys.stdin):
        with closing(Store(Path(home), url)) as store:
            print(name, "->", replay(thread, store=store).difference or "identical")
"""


@pytest.mark.parametrize("name", BUNDLED)
def test_each_assistant_ships_twenty_that_need_no_model_in_both_languages(name):
    own = [scenario for scenario in SHIPPED if scenario.assistant == name]
    korean = [scenario for scenario in own if re.search("[가-힣]", scenario.messages[0].say)]
    assert len(own) >= 20
    assert 5 <= len(korean) <= len(own) - 5


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_every_scenario_passes_and_replays_in_a_new_process(database, request, tmp_path, monkeypatch):
    server = request.getfixturevalue("postgres") if database == "postgres" else None
    threads, failed = [], {}
    with Runner(keep=tmp_path / "runs") as runner:
        for scenario in SHIPPED:
            assert scenario.clock.date() < datetime.now(UTC).date()
            url = server and server.new_database()
            run = runner.run(scenario, url=url)
            threads.append((scenario.name, run.home, url, run.thread_id))
            failed |= {scenario.name: run.problems} if run.problems else {}
    assert failed == {}

    monkeypatch.setenv("HANDRAIL_TIMEZONE", "Europe/Lisbon")
    command = [sys.executable, "-c", REPLAYS]
    ran = subprocess.run(command, input=json.dumps(threads), capture_output=True, text=True, check=False)
    assert ran.stdout.splitlines() == [f"{scenario.name} -> identical" for scenario in SHIPPED], ran.stderr
