"""Measures an assistant: its routing and its conversations."""

from .export import export_scenario
from .report import Report, evaluate
from .runner import Runner, Variant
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
]
