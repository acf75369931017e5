import re
import subprocess
import sys

import pytest
import yaml
from handrail.app import Chat
from handrail.app.assistants import load_assistant
from handrail.app.cli import cli
from handrail.app.evaluation import Runner, export_scenario, load_scenarios
from handrail.app.evaluation.pseudonyms import Pseudonyms
from handrail.graphs import ScriptedModel
from handrail.tools import Private, Record
from typer.testing import CliRunner

from tests.support import depot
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
    assert "would run" in problems(text.replace("parcel: kettle", "parcel: lamp"), tmp_path, assistant)[0]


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
