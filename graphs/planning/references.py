"""References in prose: `{#3}` for a record, `{#3.price}` for a field and `{= 2 * #3.price}` for a sum."""

import ast
import operator
import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from typing import Any

from ...tools import Record
from ...tools.definition.records import visible
from ...tools.masking import last_digits
from ..definition.wording import Wording
from ..speech.figures import SMALL_COUNT

REFERENCE = re.compile(r"\{([^{}]{1,600})\}")
_PATH = re.compile(r"([#c]\d{1,5})((?:\.\w+)*)")
_ISO_DAY = re.compile(r"(?<![\w-])20\d\d-\d\d-\d\d(?![A-Za-z\d-])")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}


class References:
    """Fills references in. Each method raises ValueError with words for the model to act on."""

    def __init__(self, find: Callable[[str], Record | None], words: Wording) -> None:
        self._find, self._words = find, words
        self.records: list[Record] = []
        self.operands: list[str] = []
        """The numbers that the model itself wrote into its sums."""

    def fill(self, text: str) -> tuple[str, str]:
        """The text for the customer, and for the model, which gets no label: it may show private fields."""
        shown, remembered = list[str](), list[str]()
        for at, part in enumerate(REFERENCE.split(text)):
            if at % 2:
                filled, is_plain = self._filled(part.strip())
                shown.append(filled)
                remembered.append(filled if is_plain else f"{{{part}}}")
            else:  # a date that was copied as records write it is put in the customer's form too
                shown.append(
                    _ISO_DAY.sub(lambda day: str(self._words.show(date.fromisoformat(day[0]))), part)
                )
                remembered.append(part)
        return "".join(shown), "".join(remembered)

    def record(self, ref: str) -> Record:
        if (record := self._find(ref)) is None:
            raise ValueError(f"{ref[:20]} is not the ref of a record that is shown")
        self.records.append(record)
        return record

    def _filled(self, inner: str) -> tuple[str, bool]:
        """What stands for the reference, and whether that is a plain value."""
        if found := _PATH.fullmatch(inner):
            value = self._field(found)
            return last_digits(str(self._words.show(value))), isinstance(visible(value), str | int | float)
        return self._sum(inner), True

    def _sum(self, inner: str) -> str:
        try:
            own = ast.parse(_PATH.sub("field", inner.removeprefix("=")).strip(), mode="eval")
            numbers = [_evaluate(node) for node in ast.walk(own) if isinstance(node, ast.Constant)]
            if not _PATH.search(inner) and max(numbers, default=0) <= SMALL_COUNT:
                raise SyntaxError  # such numbers go unchecked, so a sum of nothing else could be anything
            self.operands += [f"{number:f}" for number in numbers]
            arithmetic = _PATH.sub(
                lambda path: f"({Decimal(str(self._field(path)))})", inner.removeprefix("=")
            )
            value = round(_evaluate(ast.parse(arithmetic.strip(), mode="eval").body), 2)
        except (SyntaxError, ArithmeticError, KeyError, RecursionError):
            raise ValueError(
                "a sum needs a field such as #3.price or a figure that you were shown, and only + - * / ( )"
            ) from None
        return f"{value:,.0f}" if value == value.to_integral() else f"{value:,.2f}"

    def _field(self, path: re.Match[str]) -> Any:
        value: Any = self.record(path[1])
        for name in path[2].split(".")[1:]:
            readable = visible(value)
            if isinstance(readable, list) and name.isdecimal() and int(name) < len(readable):
                value = list(value)[int(name)]
            elif isinstance(readable, dict) and name in readable:
                value = value[name] if isinstance(value, dict) else getattr(value, name)
            else:
                raise ValueError(f"{path[1]} has no field {path[2][1:60]}")
        return value


def _evaluate(node: ast.expr) -> Decimal:
    match node:
        case ast.Constant(value=int() | float() as number):
            return Decimal(str(number))
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand)
        case ast.BinOp(left=left, op=op, right=right):
            return _OPERATORS[type(op)](_evaluate(left), _evaluate(right))
    raise SyntaxError
