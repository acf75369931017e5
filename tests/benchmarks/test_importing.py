"""Most benchmarks need public data, so no test runs them. They share the tests' helpers, which may move."""

import importlib
import pkgutil

import benchmarks

NEED_TORCH = {"benchmarks.urgency_fit", "benchmarks.urgency_models"}


def test_every_benchmark_can_be_imported():
    names = {module.name for module in pkgutil.walk_packages(benchmarks.__path__, "benchmarks.")} - NEED_TORCH
    assert {importlib.import_module(name).__name__ for name in names} == names >= {"benchmarks.care_live"}
