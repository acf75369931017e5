"""The `handrail` command, run as a user runs it."""

import io
import json
import os
import signal
import socket
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from handrail.app.cli import main

from tests.support.forks import Forks
from tests.support.providers import OpenAIServer

HANDRAIL = str(Path(sys.executable).with_name("handrail"))
LIBRARY = f"{Path(__file__).parents[3]}/examples/library.py:library"


def handrail(*args, said="", **env):
    return subprocess.run(
        [HANDRAIL, *args], input=said, text=True, capture_output=True, env={**os.environ, **env}, check=False
    )


def test_json_chat_prints_one_reply_for_each_message_and_continues_after_a_restart():
    first = handrail("chat", LIBRARY, "--json", said="Show my loans\n\n/new\nRenew my book\n2\n")
    replies = [json.loads(line) for line in first.stdout.splitlines()]
    assert [reply["status"] for reply in replies] == [
        "answered",
        "refused",
        "needs_input",
        "needs_confirmation",
    ]
    assert replies[0]["thread_id"] != replies[2]["thread_id"]
    again = handrail("chat", LIBRARY, "--thread", replies[2]["thread_id"], said="yes [bold]\nyes\n")
    assert "Renew Pachinko for two weeks?" in again.stdout and "Pachinko is now due" in again.stdout
    assert (first.stderr, again.stderr) == ("", "")


def test_ctrl_c_leaves_cleanly_and_says_how_to_continue():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    as_in_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(
        [HANDRAIL, "chat", LIBRARY], text=True, preexec_fn=as_in_a_terminal, **pipes
    ) as chat:
        chat.stdin.write("Renew my book\n")
        chat.stdin.flush()
        while "2. Pachinko" not in chat.stdout.readline():
            assert chat.poll() is None
        chat.send_signal(signal.SIGINT)
        out, errors = chat.stdout.read(), chat.stderr.read()
    assert (chat.returncode, errors) == (0, "")
    assert "--thread" in out


@pytest.mark.parametrize(
    ("args", "env", "advice"),
    [
        (["chat", "bank"], {}, "Use care, consult, grocery"),
        (["chat", LIBRARY], {"HANDRAIL_MODEL": "gpt"}, "openai:"),
        (["chat", LIBRARY], {"HANDRAIL_TIMEZONE": "Mars"}, "HANDRAIL_TIMEZONE is wrong"),
        (["chat", LIBRARY], {"HANDRAIL_DATABASE_URL": "db://u:sesame@"}, "HANDRAIL_DATABASE_URL is wrong"),
        (["chat", LIBRARY], {"HANDRAIL_DATABASE_URL": "postgresql://u:sesame@["}, "HANDRAIL_DATABASE_URL"),
        (
            ["chat", LIBRARY],
            {"HANDRAIL_DATABASE_URL": "postgresql://u:sesame@127.0.0.1:{port}/x"},
            "HANDRAIL_DATABASE_URL",
        ),
    ],
)
def test_a_wrong_setting_gets_advice_and_no_traceback(args, env, advice, monkeypatch, capsys, caplog):
    monkeypatch.setattr(sys, "argv", ["handrail", *args])
    monkeypatch.setattr("stamina.instrumentation.set_on_retry_hooks", lambda hooks: None)  # it is global
    # With no database the chat stays open for emergencies, so it ends only when its input does.
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name, value in env.items():
            monkeypatch.setenv(name, value.format(port=closed.getsockname()[1]))
        with pytest.raises(SystemExit, match="2"):
            main()
    told = capsys.readouterr().err
    assert advice in told
    assert "Traceback" not in told + caplog.text and "sesame" not in told + caplog.text


def test_doctor_reports_an_endpoint_that_ignores_schemas():
    with OpenAIServer(default="Sure, here you go!") as server:
        done = handrail("doctor", HANDRAIL_MODEL="openai:loose", **server.env)
    assert done.returncode == 1
    assert [line.split()[1] for line in done.stdout.splitlines() if line.startswith("FAIL")] == ["model"]


@pytest.fixture
def narrow():
    """Runs the command on a console that has only Western European letters."""

    def narrow(*args, said=b""):
        done = forks.run("from handrail.app.cli import main; main()", *args, said=said)
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout.decode("cp1252")

    with Forks(PYTHONIOENCODING="cp1252", HANDRAIL_LANGUAGE="ko") as forks:
        yield narrow


def test_a_console_that_cannot_show_korean_loses_nothing_and_gives_no_traceback(narrow):
    assert "--thread t" in narrow("chat", "care", "--thread", "t", said=b"Show my prescriptions\n\x81\n")
    reply = json.loads(narrow("chat", "care", "--json", said=b"2\n"))
    assert reply["language"] == "ko" and not reply["text"].isascii()
    exported = [json.loads(line) for line in narrow("audit", "export", "--with-text").splitlines()]
    assert reply["text"].splitlines()[0] in json.dumps(exported, ensure_ascii=False)
    assert narrow("replay", "t") and narrow("audit", "report")


def test_a_prompts_file_in_another_encoding_is_named(tmp_path):
    (tmp_path / "v1").mkdir()
    (tmp_path / "v1" / "replies.yaml").write_bytes("welcome: 안녕".encode("cp949"))
    (tmp_path / "shop.py").write_text(
        "from pathlib import Path\nfrom handrail.graphs import Assistant, Intent\n"
        "intents = [Intent('greet', 'Greet.', examples=['Hello'])]\n"
        "shop = Assistant(name='shop', description='a shop', intents=intents, prompts=Path(__file__).parent)"
    )
    done = handrail("chat", f"{tmp_path}/shop.py:shop")
    assert done.returncode == 2 and "replies.yaml is not UTF-8" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_chat_on_a_corrupt_database_still_answers_an_emergency(home):
    home.mkdir()
    (home / "handrail.sqlite").write_text("not a database " * 100)
    done = handrail("chat", "care", said="hello\nMy father collapsed and is not breathing\n")
    assert done.returncode == 2 and "119" in done.stdout
    assert "could not be opened" in done.stderr and "Traceback" not in done.stderr
