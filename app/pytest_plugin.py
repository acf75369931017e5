"""Lets pytest collect scenarios: every `*.scenario.yaml`, and any scenario file named on its command line.

pytest loads this in every project that has Handrail installed, so it imports the rest only when needed.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .evaluation.scenario import Scenario, Unreadable

_RUNNER = pytest.StashKey[Any]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("handrail")
    group.addoption("--handrail-model", help="Run scenarios against this live model.")
    group.addoption("--handrail-assistant", help="Run scenarios against this path/to/file.py:name.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> "ScenarioFile | None":
    if file_path.suffix not in (".yaml", ".yml"):
        return None
    named = parent.session.isinitpath(file_path) and re.search(rb"(?m)^assistant:", file_path.read_bytes())
    wanted = named or file_path.stem.endswith(".scenario")
    return ScenarioFile.from_parent(parent, path=file_path) if wanted else None


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator["ScenarioItem"]:
        from .evaluation.scenario import find_scenarios

        # One that cannot be read fails as a test, since an error here would stop the whole session.
        for scenario in find_scenarios(self.path):
            yield ScenarioItem.from_parent(self, name=scenario.name, scenario=scenario)


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: "Scenario | Unreadable", **options: Any) -> None:
        super().__init__(**options)
        self.scenario = scenario

    def runtest(self) -> None:
        from .evaluation import Runner, Variant, evaluate

        config = self.config
        if _RUNNER not in config.stash:
            config.stash[_RUNNER] = runner = Runner(config.getoption("handrail_assistant"))
            config.add_cleanup(runner.close)
        variant = Variant(config.getoption("handrail_model"))
        [graded] = evaluate([self.scenario], config.stash[_RUNNER], variant).scenarios
        if not graded.runs:
            pytest.skip("This scenario needs a model: pass --handrail-model.")
        if (run := graded.runs[0]).problems:
            said = (f"{role}: {text}" for role, text in run.transcript)
            pytest.fail("\n".join((*run.problems, "", *said)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
