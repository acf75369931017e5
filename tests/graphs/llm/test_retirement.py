"""Models that the installed SDKs mark as retiring."""

import re
from pathlib import Path

import pytest
from handrail.graphs.llm.gateway import Gateway, retirement

ROOT = Path(__file__).parents[3]
FOLDERS = ("docs", "examples", "notebooks", "scenarios", "scripts", "app", "graphs", "tools", "prompts")
MODEL = re.compile(r"\b(?:openai|bedrock|anthropic|google_genai):[a-z][\w.:-]*\w")


async def notice(name):
    model = Gateway(name).model
    await model.connect()
    return retirement(model)


async def test_no_document_example_or_message_names_a_retiring_model(openai, serve):
    serve("anthropic"), serve("gemini")
    files = [*ROOT.glob("*"), *(file for folder in FOLDERS for file in (ROOT / folder).rglob("*"))]
    texts = (file.read_text("utf-8", "ignore") for file in files if file.is_file() and file.suffix != ".pyc")
    named = {name for text in texts for name in MODEL.findall(text)}
    assert {name.partition(":")[0] for name in named} >= {"openai", "bedrock"}
    assert [found for name in sorted(named) if (found := await notice(name))] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("openai:gpt-4.1-mini", "2027-01-14"),
        ("openai:gpt-4o-mini-2024-07-18", "2027-01-14"),
        ("openai:gpt-5-mini", "2026-12-11"),
        ("openai:gpt-5.3-codex", "is retiring"),
        ("bedrock:us.anthropic.claude-sonnet-4-5-20250929-v1:0", "deprecated"),
        ("anthropic:claude-opus-4-5", "January 22nd, 2027"),
        ("google_genai:gemini-2.5-pro", "deprecated"),
    ],
)
async def test_a_retiring_model_is_announced_at_the_start(openai, serve, caplog, name, words):
    serve("anthropic"), serve("gemini")
    await Gateway("openai:my-own-model", name).warm()
    [line] = [record.getMessage() for record in caplog.records if record.name == "handrail"]
    assert line.startswith(name) and words in line
