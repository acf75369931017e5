"""The commands for staff count days where the pages do."""

import json
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from handrail import Caller, Chat
from handrail.app.assistants import remember
from handrail.app.cli import cli
from typer.testing import CliRunner

from examples.library import library


def printed(*args):
    return json.loads(CliRunner().invoke(cli, [*args, "--json"]).stdout)


@pytest.mark.parametrize("setting", ["", "Etc/GMT+12"])
def test_days_are_the_assistants_unless_a_zone_is_set(monkeypatch, setting):
    monkeypatch.setenv("HANDRAIL_TIMEZONE", setting)
    assistant = replace(library, timezone="Pacific/Kiritimati")  # never on the same day as the other
    zone = ZoneInfo(setting or assistant.timezone)
    before = datetime.now(zone).date()
    with Chat(assistant) as chat:
        remember(assistant, chat.store.db.home)
        chat.send("What do I have on loan?", Caller("demo", library.scopes))
    report = printed("audit", "report")
    [day] = (each["day"] for each in report["days"])
    assert report["timezone"] == zone.key and day in (str(before), str(datetime.now(zone).date()))
    assert len(printed("find", "--since", day, "--until", day)["conversations"]) == 1
