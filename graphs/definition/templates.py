"""Checking a template against the types of the values that will fill it."""

import inspect
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import count
from typing import Any, NoReturn, get_origin

from jinja2 import Environment, Template, TemplateSyntaxError, meta, nodes

from ...tools.definition.annotations import COLLECTIONS, field_types, is_a, item_type, members

Scope = dict[str, Any]

CLOSED = (str, int, float, Decimal, date, datetime, time, timedelta, *COLLECTIONS)
BY_ATTRIBUTE = ("selectattr", "rejectattr", "groupby")
SAME_ITEMS = ("list", "sort", "reverse", "unique", "select", "reject", "selectattr", "rejectattr")


def _depends_on_the_customer(*_: Any, **__: Any) -> NoReturn:
    """Jinja would otherwise work out a constant's wording as it compiles, for every language alike."""
    raise nodes.Impossible


_environment = Environment(trim_blocks=True, finalize=_depends_on_the_customer)
_environment.filters.update(
    dict.fromkeys(("show", "word", "won", "money", "text", "plain"), _depends_on_the_customer)
)
_compiled = lru_cache(maxsize=2048)(_environment.compile)


def template_in(environment: Environment, source: str | nodes.Template) -> Template:
    """Each source is compiled once, however many languages and places have an environment."""
    return Template.from_code(environment, _compiled(source), environment.make_globals(None))


class TemplateMistake(ValueError):
    """The message completes the sentence "The text ..."."""


def check_template(source: str, known: Mapping[str, Any], *, closed: bool) -> frozenset[str]:
    """The names that it uses. `known` has the type of each value; if `closed`, there is no other."""
    tree, used, doubted = _parsed(source)
    own = {name.name for name in tree.find_all(nodes.Name) if name.ctx != "load"}
    if closed and (unknown := used - known.keys() - doubted - own):
        raise TemplateMistake(f"uses unknown name {min(unknown)!r}; it has {', '.join(known) or 'none'}")
    _Types(doubted).of(tree, dict(known))
    return used


def names_in(source: str) -> frozenset[str]:
    return _parsed(source)[1]


def keywords_in(source: str) -> set[str]:
    constants = (node.value for node in _parsed(source)[0].find_all(nodes.Const))
    return {value for value in constants if isinstance(value, str) and value.isidentifier()}


@lru_cache(maxsize=256)
def outline_of(source: str) -> nodes.Template:
    """The template with its own words and its branches, and a mark in the place of each value."""
    tree, marks = _environment.parse(source), count()

    def outlined(node: Any) -> Any:
        if isinstance(node, nodes.TemplateData | nodes.Const):
            return node
        if isinstance(node, nodes.CondExpr):
            return nodes.CondExpr(node.test, outlined(node.expr1), outlined(node.expr2 or nodes.Const("")))
        return nodes.Concat([nodes.Const(f" _{next(marks)} "), *map(outlined, node.find_all(nodes.CondExpr))])

    for output in list(tree.find_all(nodes.Output)):
        output.nodes = [outlined(node) for node in output.nodes]
    tree.set_lineno(1).set_environment(_environment)
    return tree


def tested_parts(source: str, name: str) -> set[Any]:
    """The fields of this value that it branches on, with None for the value itself."""
    tree = _parsed(source)[0]
    names = {
        name,
        *(each.name for each in tree.find_all(nodes.Name) if each.ctx == "store"),
    }  # it may be renamed
    tests = [each.test for each in tree.find_all((nodes.If, nodes.CondExpr))]
    tests += [each.iter for each in tree.find_all(nodes.For)]
    found = [node for test in tests for node in (test, *test.find_all(nodes.Expr))]
    opened = {id(node.node): node for node in found if isinstance(node, nodes.Getattr | nodes.Getitem)}
    uses = (opened.get(id(node)) for node in found if isinstance(node, nodes.Name) and node.name in names)
    parts = {
        use and (use.attr if isinstance(use, nodes.Getattr) else getattr(use.arg, "value", ""))
        for use in uses
    }
    return parts if name in names_in(source) else set()


@lru_cache(maxsize=2048)
def _parsed(source: str) -> tuple[nodes.Template, frozenset[str], frozenset[str]]:
    """The tree, the names that it takes from outside, and those that it allows to be undefined."""
    try:
        tree = _environment.parse(source)
        used = meta.find_undeclared_variables(_environment.parse(source))
    except TemplateSyntaxError as error:
        raise TemplateMistake(f"is not valid: {error}") from None
    doubted = set[str]()
    for node in tree.find_all((nodes.Filter, nodes.Test)):
        if node.name not in (_environment.filters if isinstance(node, nodes.Filter) else _environment.tests):
            raise TemplateMistake(f"is not valid: no filter or test is named {node.name!r}")
        if node.name in ("defined", "undefined", "default", "d"):
            doubted.add(getattr(node.node, "attr", getattr(node.node, "name", "")))
    return tree, frozenset(used), frozenset(doubted)


class _Types:
    """Works out the type of each expression. Whatever it cannot follow is `Any`, which has every field."""

    def __init__(self, doubted: frozenset[str]) -> None:
        self.doubted = doubted

    def of(self, node: Any, scope: Scope) -> Any:
        match node:
            case nodes.Name(name=name):
                return scope.get(name, Any)
            case nodes.Call(node=nodes.Getattr(attr=name) as method):
                self.field(self.of(method.node, scope), name)
                self.each(node.iter_child_nodes(exclude=("node",)), scope)
            case nodes.Getattr(attr=name) | nodes.Getitem(arg=nodes.Const(value=str(name))):
                owner, by_key = self.of(node.node, scope), isinstance(node, nodes.Getitem)
                kinds = members(owner)
                if kinds and name not in self.doubted and all(_is_method(k, name, by_key) for k in kinds):
                    raise TemplateMistake(
                        f"uses a method as a value: write {name}(), or ['{name}'] for a key"
                    )
                return self.field(owner, name)
            case nodes.Getitem(arg=nodes.Const(value=int())):
                return item_type(self.of(node.node, scope)) or Any
            case nodes.Filter():
                return self.filtered(node, scope)
            case nodes.Assign(target=nodes.Name(name=name)):
                kind = self.of(node.node, scope)
                scope[name] = Any if name in scope else kind
            case nodes.For(target=nodes.Name(name=name)):
                inner = {**scope, name: item_type(self.of(node.iter, scope)) or Any}
                self.each(node.iter_child_nodes(only=("test", "body")), inner)
                self.each(node.iter_child_nodes(only=("else_",)), dict(scope))
            case nodes.Template() | nodes.If() | nodes.Output() | nodes.Expr():
                self.each(node.iter_child_nodes(), scope)
            case _:  # it may give names a meaning of its own
                scope |= {name.name: Any for name in node.find_all(nodes.Name) if name.ctx != "load"}
                self.each(node.iter_child_nodes(), scope)
        return Any

    def each(self, children: Iterator[nodes.Node], scope: Scope) -> None:
        for child in children:
            self.of(child, scope)

    def filtered(self, node: nodes.Filter, scope: Scope) -> Any:
        given = self.of(node.node, scope) if node.node else Any
        self.each(node.iter_child_nodes(exclude=("node",)), scope)
        item = reached = item_type(given) or Any
        paths = [
            *node.args[: node.name in BY_ATTRIBUTE],
            *(k.value for k in node.kwargs if k.key == "attribute"),
        ]
        lenient = {"default", "defined", "undefined"} & {
            *(k.key for k in node.kwargs),
            *(getattr(argument, "value", "") for argument in node.args),
        }
        for path in () if lenient else paths:
            for name in str(getattr(path, "value", "_")).split("."):
                reached = self.field(reached, name) if name.isidentifier() else Any
        if node.name in ("first", "last", "min", "max"):
            return item
        return given if node.name in SAME_ITEMS else Any

    def field(self, owner: Any, name: str) -> Any:
        found = [kind for member in members(owner) for kind in _attribute(member, name)]
        if not found and name not in self.doubted and not name.startswith("_"):
            has = [field for member in members(owner) for field in field_types(member)]
            raise TemplateMistake(
                f"uses unknown field {name!r}" + (f"; there are {', '.join(has)}" * bool(has))
            )
        return found[0] if len(found) == 1 else Any


def _is_method(kind: Any, name: str, by_key: bool) -> bool:
    """After a dot, a mapping's methods hide its keys."""
    is_field, kind = name in field_types(kind), get_origin(kind) or kind
    is_value = by_key if is_a(kind, Mapping) else is_field
    return not is_value and isinstance(kind, type) and callable(inspect.getattr_static(kind, name, None))


def _attribute(kind: Any, name: str) -> list[Any]:
    """The attribute's type, in a list that is empty if this type certainly has no such attribute."""
    fields, kind = field_types(kind), get_origin(kind) or kind
    if name in fields:
        return [fields[name]]
    gains = hasattr(kind, "__post_init__") or getattr(kind, "model_config", {}).get("extra") == "allow"
    return [] if (fields or kind in CLOSED) and not (gains or hasattr(kind, name)) else [Any]
