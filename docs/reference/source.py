"""Reading definitions and their docstrings from the package's source, as they are written there."""

import ast
import inspect
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.util import resolve_name
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parents[2]

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Definition:
    """A class, a function or an assignment."""

    module: str
    name: str
    node: ast.stmt
    doc: str

    @property
    def header(self) -> str:
        """Its source, without its decorators and its body."""
        lines = file_of(self.module).read_text("utf-8").splitlines()
        body = getattr(self.node, "body", None)
        end = body[0].lineno - 1 if body else self.node.end_lineno
        written = (line for line in lines[self.node.lineno - 1 : end] if not line.lstrip().startswith("#"))
        return textwrap.dedent("\n".join(written)).strip().removesuffix(":")

    @property
    def members(self) -> list["Definition"]:
        return list(_defined(self.module, self.node.body)) if isinstance(self.node, ast.ClassDef) else []

    @property
    def is_field(self) -> bool:
        return isinstance(self.node, ast.AnnAssign) and not self.name.startswith("_")


def file_of(module: str) -> Path:
    path = ROOT.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def tree(module: str) -> ast.Module:
    return ast.parse(file_of(module).read_text("utf-8"))


def definitions(module: str) -> dict[str, Definition]:
    return {found.name: found for found in _defined(module, tree(module).body)}


def exports(module: str) -> list[str]:
    return ast.literal_eval(definitions(module)["__all__"].node.value)


def find(module: str, name: str) -> Definition:
    """Follow a name through the imports to where it is defined."""
    if found := definitions(module).get(name):
        return found
    package = module if file_of(module).name == "__init__.py" else module.rpartition(".")[0]
    for node in ast.walk(tree(module)):
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            if (alias.asname or alias.name) == name:
                return find(resolve_name("." * node.level + (node.module or ""), package), alias.name)
    raise LookupError(f"{module} neither defines nor imports {name}.")


def _defined(module: str, body: list[ast.stmt]) -> Iterator[Definition]:
    for node, after in pairwise([*body, None]):
        match node:
            case ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                yield Definition(module, node.name, node, ast.get_docstring(node) or "")
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                is_doc = isinstance(after, ast.Expr) and isinstance(after.value, ast.Constant)
                yield Definition(module, name, node, inspect.cleandoc(after.value.value) if is_doc else "")
