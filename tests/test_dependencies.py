"""pyproject.toml declares what the source imports, and nothing else."""

import ast
import re
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
SOURCE = [
    ROOT / "__init__.py",
    *(file for folder in ("app", "graphs", "tools", "prompts") for file in (ROOT / folder).rglob("*.py")),
]


def canonical(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_modules():
    for node in (node for file in SOURCE for node in ast.walk(ast.parse(file.read_text("utf-8")))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_packages():
    """Packages can share a top-level name, as LangGraph's do, so each import is traced to its file."""
    owners = {
        re.sub(r"(/__init__)?\.py$", "", file).replace("/", "."): name
        for package in distributions()
        for name in [canonical(package.name)]  # each look at it parses the package's metadata
        for file in (each.as_posix() for each in package.files or () if each.suffix == ".py")
    }
    for module in set(imported_modules()):
        if module.partition(".")[0] not in {*sys.stdlib_module_names, "handrail"}:
            while module not in owners and "." in module:
                module = module.rpartition(".")[0]
            yield owners.get(module, module)


def test_the_declared_packages_are_the_imported_ones():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(canonical, project["dependencies"]))
    imported = set(imported_packages()) - {"pytest"}  # only pytest itself loads our plugin
    optional = {canonical(one) for extra in project["optional-dependencies"].values() for one in extra}
    assert imported - declared - optional == set(), "imported, but not declared"
    assert declared - imported == set(), "declared, but not imported"


def test_the_source_has_one_http_client_and_one_retry_library():
    rivals = (
        "httpx",
        "requests",
        "aiohttp",
        "urllib3",
        "urllib.request",
        "http.client",
        "tenacity",
        "backoff",
    )
    assert [
        name for name in imported_modules() if f"{name}.".startswith(tuple(f"{r}." for r in rivals))
    ] == []
