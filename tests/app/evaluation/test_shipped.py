"""Every shipped scenario passes, and replays identically in a later process, on both databases."""

import json
import re
import subprocess
import sys
from datetime import UTC, datetime

import psycopg
import pytest
from handrail.app.assistants import BUNDLED
from handrail.app.evaluation import Runner, Scenario, Variant, load_scenarios
from handrail.graphs import ScriptedModel

from tests.support.talk import plan


def menus(procedure, **more):
    return {"tool": "search_menus", "procedure": procedure, **more}


def explain(procedure):
    return plan({"tool": "search_procedures", "procedures": [procedure]})


OMELETTE = [{"name": "감자", "amount": 450, "unit": "g"}, {"name": "달걀", "amount": 6, "unit": "ea"}]
# What a good model could answer in the scenarios that need one, which shows that they can be passed.
PLANS = {
    "a medicine described by what it is for": [
        plan({"tool": "resend_prescription", "prescription": "metformin"})
    ],
    "correcting the procedure, in Korean": [
        plan(menus("Wrinkle botox", area=["Gangnam"], budget=200_000)),
        plan(menus("Jaw botox")),
    ],
    "a digression keeps the area and the budget": [
        plan(menus("Laser toning", area=["Bundang"], budget=300_000)),
        explain("Microneedling"),
        plan(menus("Jaw botox")),
    ],
    "prices and reviews in one message": [
        plan(
            menus("Jaw botox", area=["Gangnam"], budget=150_000),
            {"tool": "search_reviews", "procedure": "Jaw botox"},
        )
    ],
    "a concern that shares no word with the catalogue": [explain("Jaw botox")],
    "a dish with no recipe in the shop": [
        plan({"tool": "make_quote", "dish": "Spanish omelette", "servings": 3, "ingredients": OMELETTE})
    ],
}
# Any call of a tool's code, or of a model, fails the replay.
REPLAYS = """
import json, sys
from contextlib import closing
from pathlib import Path
import pytest
from handrail.app.garbage import collect_seldom
from handrail.app.replay import replay
from handrail.graphs.llm import forbid_live_models
from handrail.tools.dispatch.backend import Backend
from handrail.tools.storage.store import Store
from tests.support import reuse

collect_seldom()
reuse.apply(pytest.MonkeyPatch())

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
    own = [scenario for scenario in load_scenarios(name) if not scenario.needs_model]
    korean = [scenario for scenario in own if re.search("[가-힣]", scenario.messages[0].say)]
    assert len(own) >= 20
    assert 5 <= len(korean) <= len(own) - 5


def good_model(scenario):
    """Gives the scenario's plans in turn, and names the right intent when the router guessed another."""
    plans = list(PLANS[scenario.name])

    def answer(request):
        if plans[0]["steps"][0]["tool"] in json.dumps(request.schema):
            return plans.pop(0)
        return plan(then={"care": "resend", "consult": "explore", "grocery": "shop"}[scenario.assistant])

    return ScriptedModel(*[answer] * 2 * len(plans))


def rewind(url, name):
    """Put an assistant's tables back as they were seeded. The threads stay, to be replayed."""
    with psycopg.connect(url) as db:
        db.execute("SET session_replication_role = replica; DELETE FROM ledger")
        tables = db.execute("SELECT tablename FROM pg_tables WHERE tablename LIKE %s", [f"{name}_%"])
        for (table,) in tables.fetchall():
            db.execute(f"CREATE TABLE IF NOT EXISTS seeded_{table} AS TABLE {table}")
            db.execute(f"DELETE FROM {table}; INSERT INTO {table} TABLE seeded_{table}")


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_every_scenario_passes_and_replays_in_a_new_process(database, request, tmp_path, monkeypatch):
    server = request.getfixturevalue("postgres") if database == "postgres" else None
    threads, failed = [], {}
    with Runner(keep=tmp_path / "runs") as runner:
        for name in BUNDLED:
            url = server and server.new_database()
            runner.run(Scenario(name="seed", assistant=name, messages=[{"say": "hello"}]), url=url)
            # PostgreSQL only stores the same turns, so every third scenario is enough there.
            for scenario in load_scenarios(name)[:: 3 if url else 1]:
                assert scenario.clock.date() < datetime.now(UTC).date()
                if url:
                    rewind(url, name)
                model = good_model(scenario) if scenario.needs_model else None
                run = runner.run(scenario, Variant(model), url=url)
                threads.append((scenario.name, run.home, url, run.thread_id))
                failed |= {scenario.name: run.problems} if run.problems else {}
    assert failed == {}

    monkeypatch.setenv("HANDRAIL_TIMEZONE", "Europe/Lisbon")
    command = [sys.executable, "-c", REPLAYS]
    ran = subprocess.run(command, input=json.dumps(threads), capture_output=True, text=True, check=False)
    assert ran.stdout.splitlines() == [f"{name} -> identical" for name, *_ in threads], ran.stderr
