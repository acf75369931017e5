"""Measures an assistant: its routing and its conversations."""

from ..replay.stand_ins import Variant
from .export import export_scenario, preview_export
from .report import Report, evaluate
from .runner import Runner
from .scenario import Scenario, ScenarioError, load_scenarios

__all__ = [
    "Report",
    "Runner",
    "Scenario",
    "ScenarioError",
    "Variant",
    "evaluate",
    "export_scenario",
    "load_scenarios",
    "preview_export",
]
