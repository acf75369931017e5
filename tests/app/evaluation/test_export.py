import asyncio
import json
import re
import subprocess
import sys
from datetime import date
from importlib import import_module

import pytest
import yaml
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.cli import cli
from handrail.app.evaluation import Runner, export_scenario, load_scenarios, preview_export
from handrail.app.evaluation.pseudonyms import Pseudonyms
from handrail.app.replay import fork
from handrail.graphs import ScriptedModel
from handrail.graphs.runtime import emergency
from handrail.tools import Private, Record
from typer.testing import CliRunner

from tests.support import depot
from tests.support.day import DAY, PERSONAL, PLANNED
from tests.support.talk import Talk, plan


def problems(text, folder, assistant=None):
    (folder / "case.yaml").write_text(text)
    with Runner(assistant) as runner:
        return runner.run(*load_scenarios(folder / "case.yaml")).problems


def test_an_incident_becomes_a_test_with_no_personal_data(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRAIL_NOTIFY_URL", "http://127.0.0.1:9/down")
    with Chat(load_assistant("care")) as chat:
        talk = Talk(chat, "demo2")
        talk("Daniel here. Resend my atorvastatin prescription")
        assert talk("yes").actions[0].outcome == "failed"
        talk("Call me back on 010-2345-6789, my wife Sora will answer")
        talk("yes")
    file = tmp_path / "elsewhere" / "down.scenario.yaml"
    command = ["replay", talk.thread_id, "--export", str(file), "--replace", "Sora"]
    assert CliRunner().invoke(cli, command).exit_code == 0
    text = file.read_text()
    personal = (
        "daniel",
        "reed",
        "demo2",
        "rx-2001",
        "6789",
        "sora",
        "junho",
        "박준호",
        "evening",
        talk.thread_id,
    )
    assert [value for value in personal if value in text.lower()] == []
    assert yaml.safe_load(text)["messages"][1]["expect"]["writes"][0]["outcome"] == "failed"
    assert CliRunner().invoke(cli, command).exception  # it never overwrites a file that may have been edited

    monkeypatch.setenv("HANDRAIL_HOME", str(tmp_path / "another-machine"))
    assert CliRunner().invoke(cli, ["eval", "scenarios", str(file)]).exit_code == 0
    (file.parent / "wrong.scenario.yaml").write_text(text.replace("status: escalated", "status: answered"))
    pytest_run = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    ran = subprocess.run(pytest_run, cwd=file.parent, capture_output=True, text=True, check=False)
    assert "1 failed, 1 passed" in ran.stdout
    assert "status is escalated, not answered" in ran.stdout


def test_a_models_replies_and_an_email_are_replaced_consistently(tmp_path):
    world, assistant = depot.reset(), depot.build(email=True)

    def email(request):
        placeholder = re.findall(r"\[email-\w+\]", request.messages[0][1])[-1]
        return plan({"tool": "email_me", "address": placeholder, "subject": "kettle"})

    with Chat(
        assistant, model=ScriptedModel(plan({"tool": "send_label", "parcel": "kettle"}), email)
    ) as chat:
        talk = Talk(chat, "ana", depot.CUSTOMER)
        for text in (
            "Send me the return label",
            "yes",
            "Call me back or mail Ana.Lee@corp.kr: kettle",
            "yes",
        ):
            talk(text)
    text = export_scenario(talk.thread_id, assistant)
    assert [value for value in ("corp.kr", "Ana.Lee", "hunter", "9999-8888") if value in text] == []
    effects, calls = list(world.effects), list(world.calls)
    assert len(effects) == 2
    assert problems(text, tmp_path, assistant) == []
    assert (world.effects, world.calls) == (effects, calls)
    assert "would run" in problems(text.replace("parcel: p1", "parcel: p2"), tmp_path, assistant)[0]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("care", ["내일 오후 2시에 박준호 선생님 예약해줘", "네", "Move my appointment", "1", "1", "yes"]),
        ("consult", ["Jaw botox in Gangnam under 150,000 won", "Book the first on December 30", "1", "yes"]),
        ("grocery", ["Kimchi stew for two", "I already have tofu", "양파는 빼줘", "Order it", "yes"]),
    ],
)
def test_an_export_of_each_bundled_assistant_passes(tmp_path, name, said):
    with Chat(load_assistant(name)) as chat:
        talk = Talk(chat)
        for text in said:
            talk(text)
    assert problems(export_scenario(talk.thread_id), tmp_path) == []


@pytest.mark.parametrize("name", DAY)
def test_every_export_of_a_varied_day_passes_and_holds_nothing_personal(tmp_path, name):
    model = ScriptedModel(*(planned for _, planned in PLANNED[name] if planned))
    days = [(None, DAY[name]), (model, [[text for text, _ in PLANNED[name]]])]
    for given, conversations in days:
        with Chat(load_assistant(name), model=given) as chat:
            for said in conversations:
                talk = Talk(chat)
                for text in said:
                    talk(text)
                export = preview_export(talk.thread_id, store=chat.store)
                # The diets that the shop's recipes suit are nobody's own.
                written = re.sub(r"diets:.*?(?=\n[ -]*\w+:)", "", export.yaml, count=1, flags=re.S)
                assert (export.problems, PERSONAL.findall(written)) == ([], []), said
                (tmp_path / f"{talk.thread_id}.yaml").write_text(export.yaml)
    ran = CliRunner().invoke(cli, ["eval", "scenarios", *map(str, tmp_path.glob("*.yaml")), "--json"])
    assert (json.loads(ran.stdout)["passed"], "Traceback" in ran.stderr) == (len(DAY[name]) + 1, False)


def test_only_the_records_that_were_used_are_kept_and_a_models_handle_follows_its_record(start):
    listing, second = plan({"tool": "list_parcels"}, then="replan"), {"tool": "refund", "parcel": "#2"}
    talk = start(model=ScriptedModel(listing, plan(second)))
    talk("I need a label for my parcel")
    talk("yes")
    export = preview_export(talk.thread_id, depot.depot, keep=["lamp"])
    [asked, confirmed] = yaml.safe_load(export.yaml)["messages"]
    [listed] = [each["answer"]["data"] for each in asked["recorded"] if each["kind"] == "call"]
    assert [(parcel["id"], parcel["item"]) for parcel in listed] == [("p2", "red lamp")]
    assert (confirmed["expect"]["writes"][0]["args"], export.problems) == ({"parcel": "p2"}, [])


def test_a_clause_that_made_no_difference_goes_from_the_message_and_from_a_note_that_quotes_it():
    said = "Call me back on 010-2345-6789, I came back positive"
    call = {"tool": "request_callback", "with": ["phone=010-2345-6789", "note=I came back positive"]}
    with Chat(load_assistant("care"), model=ScriptedModel(plan(call))) as chat:
        (talk := Talk(chat))(said)
        talk("yes")
        export, kept = (preview_export(talk.thread_id, store=chat.store, keep=k) for k in ([], ["positive"]))
    assert (export.messages[0].exported, export.problems) == ("Call me back on 010-2555-0100", [])
    assert ("came back" in export.yaml, "positive" in export.replaced) == (False, True)
    assert kept.messages[0].exported.endswith("I came back positive")


@pytest.mark.parametrize(
    ("said", "gone"),
    [
        (["Book me in now that I came back positive"], "positive"),
        (["Show my prescriptions as I went and lost it"], "lost"),
        (["Call me back as I came back positive", "yes"], "positive"),
    ],
)
def test_everyday_words_that_are_no_part_of_a_request_go_from_a_clause_that_it_needs(said, gone):
    with Chat(load_assistant("care")) as chat:
        talk = Talk(chat)
        for text in said:
            talk(text)
        export = preview_export(talk.thread_id, store=chat.store)
    assert (export.problems, re.findall(rf"\b({gone})\b", export.yaml)) == ([], [])


def test_a_forks_export_is_the_fork_and_a_preview_writes_nothing(plain, tmp_path):
    plain("Send me the return label for the kettle")
    plain("yes")
    lost = fork(plain.thread_id, depot.depot, at=7, faults=[{"target": "send_label", "kind": "timeout"}])
    file, own = tmp_path / "lost.scenario.yaml", ["--assistant", f"{depot.__file__}:depot"]
    shown = CliRunner().invoke(cli, ["replay", lost.id, "--export", str(file), "--preview", *own])
    assert (shown.exit_code, file.exists()) == (0, False)
    assert "outcome: unknown" in shown.stdout and "Replaced in the messages: kettle." in shown.stdout


def test_an_emergency_passes_however_slow_its_turn_is(plain, monkeypatch):
    plain("I have crushing chest pain and I can't breathe")
    take, waits = Chat._take, [emergency.PATIENCE + 0.2]

    async def slow_once(*args):
        await asyncio.sleep(waits.pop() if waits else 0)
        return await take(*args)

    monkeypatch.setattr(Chat, "_take", slow_once)
    assert preview_export(plain.thread_id, depot.depot).problems == []


def test_an_export_that_todays_code_fails_says_so(plain, monkeypatch):
    plain("Send me the return label for the kettle")
    plain("yes")
    monkeypatch.setattr(import_module("handrail.graphs.nodes.ask_user"), "yes_or_no", lambda *_, **__: False)
    assert preview_export(plain.thread_id, depot.depot).problems[0].startswith("message 2: ")


@pytest.mark.parametrize(
    ("said", "gone", "kept"),
    [
        ("It's for Will Price, DOB 03/09/84, next Friday at 3pm", "will|price|84", "next Friday at 3pm"),
        ("deliver to 221b green park road, for 4 people", "221|green|park", "for 4 people"),
        ("my wife has endometriosis and takes Orilissa 150", "wife has endo|orilissa|150", "and takes"),
        ("member number 48213377, budget 55000 won", "48213377", "55000 won"),
        (
            "1984년 3월 9일생 김하은인데 갑상선암 수술했어요. 내일 오후 3시 예약",
            "1984|하은|갑상|수술",
            "내일 오후 3시 예약",
        ),
        ("3월 9일이 제 생일이에요. 4월 2일 예약", "3월|9일", "4월 2일 예약"),
        ("I turn 43 on 9 March, book 2 April", "43|9 March", "book 2 April"),
        ("date of birth: the ninth of March, eighty-four", "ninth|march|eighty", "date of"),
        ("HOPE DAY here. Book my daughter May for Friday", r"hope|\bday|may", "for Friday"),
        ("101동 1203호로 배송해 주세요", "1203", "배송해 주세요"),
    ],
)
def test_typed_details_go_and_the_request_stays(said, gone, kept):
    names = Pseudonyms([said], today=date(2027, 1, 2))
    names.close()
    assert (re.findall(gone, text := names.text(said), re.I), kept in text) == ([], True), text


class Account(Record):
    holder: Private[str]
    mobile: Private[str]
    plan: str


def test_one_value_gets_one_stand_in_however_it_is_written():
    said = [
        "it's for jane, on (010) 2345 6789",
        "제 이름은 홍길동입니다. 길동이라고 불러요",
        "born 1984-03-09",
    ]
    names, account = (
        Pseudonyms(said),
        Account(id="AC-77", holder="Jane Doe", mobile="+821023456789", plan="Gold"),
    )
    names.result([account])
    names.close()
    after, texts = names.data(account.model_dump()), [names.text(text) for text in said]

    assert not re.search("jane|doe|6789|길동|1984|AC-77", f"{after} {texts}", re.I)
    assert after["holder"].split()[0] in texts[0]
    assert re.sub(r"\D", "", texts[0])[-7:] == after["mobile"][-7:]
    assert after["plan"] == "Gold"
