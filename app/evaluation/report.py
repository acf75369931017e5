"""Repeating scenarios, and summing up how a version did."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import comb
from typing import Literal

import numpy as np
from pydantic import BaseModel, computed_field

from ...graphs.budget import Usage
from ...graphs.definition.edition import NO_MODEL
from ...graphs.llm import AnyModel
from ..replay.stand_ins import Variant
from .playthrough import Run
from .runner import Runner
from .scenario import Scenario, ScenarioError, Unreadable


class Graded(BaseModel):
    name: str
    assistant: str
    runs: list[Run]
    """Empty if the scenario needs a model and there was none."""

    @property
    def error(self) -> str:
        """Why it could not be run at all, if it could not."""
        return next((run.problems[0] for run in self.runs if not run.thread_id), "")

    @computed_field
    @property
    def result(self) -> Literal["passed", "failed", "skipped"]:
        return "skipped" if not self.runs else "failed" if self.passes < len(self.runs) else "passed"

    @computed_field
    @property
    def passes(self) -> int:
        return sum(not run.problems for run in self.runs)


class Report(BaseModel):
    versions: dict[str, str]
    repeat: int
    passed: int
    failed: int
    skipped: int
    pass_k: dict[int, float]
    """For each k, the chance that k runs of a scenario all pass, averaged over the scenarios."""
    replies: int
    usage: Usage
    latency: dict[str, float]
    """Seconds to a reply: `p50` and `p95`."""
    scenarios: list[Graded]


def evaluate(
    scenarios: Sequence[Scenario | Unreadable],
    runner: Runner,
    variant: Variant | None = None,
    *,
    repeat: int = 1,
    default_model: AnyModel | None = None,
    on_result: Callable[[Graded], None] = lambda _: None,
) -> Report:
    """`default_model` serves where the variant names none, except in a scenario with recorded replies."""
    variant, graded = variant or Variant(), []
    usual = replace(variant, model=variant.model or default_model)
    for scenario in scenarios:
        if isinstance(scenario, Unreadable):
            runs = [Run(thread_id="", problems=[scenario.problem])] * repeat
            graded.append(Graded(name=scenario.name, assistant="unreadable", runs=runs))
        else:
            chosen = variant if scenario.is_recorded else usual
            times = 0 if scenario.needs_model and chosen.live_model is None else repeat
            runs = [_run(runner, scenario, chosen) for _ in range(times)]
            graded.append(Graded(name=scenario.name, assistant=scenario.assistant, runs=runs))
        on_result(graded[-1])
    ran = [one for one in graded if one.runs]
    runs = [run for one in ran for run in one.runs]
    latencies = [seconds for run in runs for seconds in run.latencies]
    results = [one.result for one in graded]
    recorded = all(scenario.is_recorded for scenario in scenarios if isinstance(scenario, Scenario))
    return Report(
        versions={"model": "recorded"} | variant.names if recorded else {"model": NO_MODEL} | usual.names,
        repeat=repeat,
        passed=results.count("passed"),
        failed=results.count("failed"),
        skipped=results.count("skipped"),
        pass_k={
            k: sum(comb(one.passes, k) for one in ran) / comb(repeat, k) / len(ran)
            for k in range(1, repeat + 1 if ran else 1)
        },
        replies=len(latencies),
        usage=sum((run.usage for run in runs), Usage()),
        latency={f"p{p}": round(float(np.percentile(latencies, p)), 4) for p in (50, 95) if latencies},
        scenarios=graded,
    )


def _run(runner: Runner, scenario: Scenario, variant: Variant) -> Run:
    """Whatever goes wrong fails this scenario alone. Its assistant's file may even call `sys.exit`."""
    try:
        return runner.run(scenario, variant)
    except ScenarioError as error:
        problem = str(error)
    except (Exception, SystemExit) as error:
        problem = f"{scenario.file}, scenario {scenario.name!r}: {type(error).__name__}: {error}"
    return Run(thread_id="", problems=[problem])
