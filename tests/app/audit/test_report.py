import asyncio
import json
from datetime import UTC, datetime
from html.parser import HTMLParser
from unittest.mock import Mock

import pytest
from handrail.app.audit import Selection, export, report
from handrail.app.erasure import erase_user
from handrail.graphs.llm import ScriptedModel
from handrail.tools.storage.audit import Stamp, Trail

from tests.support.desk import LISTING, LOOK, SEND, sending
from tests.support.talk import Talk, plan


def counts(items):
    return {(item.name, item.verdict): item.count for item in items}


def write(store, turn, events, **versions):
    trail = Trail(turn_id=str(turn))
    for kind, name, verdict, data in events:
        trail.note(kind, name, verdict, **data)
    with store.db.write() as db:
        store.audit.append(db, Stamp("t", "demo", "desk", {"model": "m", **versions}), trail)


def test_real_turns_are_counted_under_the_right_heads(chat, model):
    talk = Talk(chat)
    model.add(plan(then="look"), LISTING, sending("#99"), sending("lost"), ScriptedModel.OUTAGE)
    replies = [talk(SEND), talk(SEND), talk("yes"), Talk(chat)(LOOK)]

    found = report(chat.store)

    [version] = found.versions
    assert (version.assistant, version.model, version.turns) == ("desk", "scripted", 3)
    assert [(m.intent, m.belonged_to, m.count, m.rate) for m in version.misroutes] == [
        ("send", "look", 1, 0.5)
    ]
    assert [(i.tool, i.guard, i.count) for i in version.invented_arguments] == [("send_parcel", "ids", 1)]
    assert counts(version.guards) == {("ids", "refused"): 1}
    assert counts(version.fallbacks) == {("declared_plan", "outage"): 1, ("model_outage", "scripted"): 1}
    assert counts(version.escalations) == {("unknown", "support"): 1}
    assert counts(version.outcomes)["send_parcel", "unknown"] == 1
    assert version.escalation_rate == pytest.approx(1 / 3)
    assert version.usage["input_tokens"] == sum(reply.usage.input_tokens for reply in replies) > 0
    assert version.cost_usd == pytest.approx(sum(reply.usage.cost_usd for reply in replies))
    assert version.estimated_turns == len({reply.turn_id for reply in replies if reply.usage.estimated})
    assert report(chat.store, Selection(thread_id=talk.thread_id)).turns == 2
    asyncio.run(erase_user(chat.store, "demo"))
    assert report(chat.store).versions == found.versions


def test_cost_and_latency_are_kept_apart_by_version(chat):
    for n in range(1, 21):
        reply = ("reply", "look", "answered", {"usage": {"seconds": n / 10, "cost_usd": 0.25}})
        write(chat.store, n, [reply], prompts="v1")
    write(
        chat.store, 0, [("model", "spare", "ok", {}), ("reply", "", "answered", {"usage": {}})], prompts="v2"
    )

    found = report(chat.store)

    old, new = found.versions
    assert old.latency.model_dump() == {"p50": 1.0, "p95": 1.9, "p99": 2.0, "max": 2.0}
    assert (old.cost_usd, old.cost_per_turn_usd, new.cost_usd, new.latency.max) == (5, 0.25, 0, 0)
    assert (old.fallbacks, counts(new.fallbacks)) == ([], {("fallback_model", "spare"): 1})
    assert sum(day.turns for day in found.days) == 21


def test_rows_that_a_rerun_made_void_are_not_counted(chat):
    heard = ("route", "look", "sure", {})
    lost = [("guard", "ids", "refused", {"tool": "send"}), ("reply", "", "", {"usage": {"cost_usd": 1}})]
    write(chat.store, 1, [heard, *lost])
    before_the_rerun = Selection(until=datetime.now(UTC))
    write(chat.store, 1, [heard, ("reply", "", "", {"usage": {"cost_usd": 2}})])

    found = report(chat.store)

    [version] = found.versions
    assert (found.rows, version.turns, version.cost_usd, version.guards) == (2, 1, 2, [])
    assert (report(chat.store, before_the_rerun).rows, len([*export(chat.store)])) == (1, 5)


def test_guidance_that_went_out_ahead_of_its_record_is_an_escalated_turn(lite, handrail, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("handrail.app.chat.transcripts.find_thread", Mock(side_effect=OSError))
        assert Talk(lite)("I have crushing chest pain and I can't breathe").urgent
    asyncio.run(lite.recover())

    [version] = report(lite.store).versions
    assert (version.turns, version.escalated) == (1, 1)
    assert counts(version.fallbacks) == {("guidance_first", "emergency"): 1}
    assert counts(version.escalations) == {("urgent", "urgent"): 1}
    assert "desk: outside the graph" in handrail("audit", "report").output


def test_names_stay_text_on_the_page_and_in_the_terminal(lite, handrail, tmp_path):
    name = '"><script src=x></script>[/red]\x1b[2J'
    write(lite.store, 1, [("guard", "ids", "refused", {"tool": name}), ("reply", "", "", {})], prompts=name)
    handrail("audit", "report", "--html", file := tmp_path / "report.html")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(file.read_text())
    assert name in texts and "rect" in tags and not {"script", "src", "link"} & {*tags}
    shown = handrail("audit", "report").output
    assert "[/red]" in shown and "\x1b" not in shown


def test_an_empty_trail_is_said_to_be_empty(handrail, tmp_path):
    assert "No audited turns" in handrail("audit", "report").output
    assert "is empty" in handrail("audit", "verify").output
    printed = handrail("audit", "report", "--json", "--html", tmp_path / "report.html").stdout
    assert json.loads(printed)["versions"] == []
