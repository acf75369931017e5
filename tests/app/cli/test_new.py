"""`handrail new`. The tests of the wheel run its project's own test and scenarios."""

import json
import runpy
import sys

import pytest
from handrail.app.cli import cli
from handrail.tools import SetupError
from typer.testing import CliRunner


def new(folder):
    return CliRunner().invoke(cli, ["new", str(folder)], catch_exceptions=False)


def test_the_folder_names_the_assistant_and_the_graph_that_studio_serves(tmp_path, monkeypatch):
    new(project := tmp_path / "work" / "Tea Shop")
    file, variable = json.loads((project / "langgraph.json").read_text())["graphs"]["tea_shop"].split(":")
    monkeypatch.syspath_prepend(project)
    graph = runpy.run_path(str(project / file))[variable]
    del sys.modules["assistant"]
    assert (graph.name, graph.checkpointer) == ("tea_shop", None)
    assert not any(intent.plan for intent in graph.services.assistant.intents)
    assert ".env" in (project / ".gitignore").read_text()


def test_it_overwrites_nothing(tmp_path):
    (project := tmp_path / "shop").mkdir()
    (project / "studio.py").write_text("mine")
    with pytest.raises(SetupError, match=r"studio\.py exists already"):
        new(project)
    assert [file.read_text() for file in project.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["9lives", "core", "가게", 'a"b', "x" * 41])
def test_a_name_that_no_assistant_can_have_is_refused_with_the_rule(tmp_path, name):
    result = new(tmp_path / name)
    assert (result.exit_code, (tmp_path / name).exists()) == (2, False)
    assert "starting with a letter" in result.output
