"""What a tool returned or raised, as the JSON that is kept of it, with private numbers sealed."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from pydantic.alias_generators import to_snake
from pydantic_core import PydanticSerializationError, to_json

from ..definition.annotations import field_types, members
from ..definition.outcomes import (
    Result,
    ToolError,
    denies_success,
    is_turned_down,
    purpose_of,
    reports_error,
)
from ..definition.records import Record, clashing, leaves, records_in
from ..definition.round_trip import check_round_trip, zoned
from ..definition.tool import Tool
from ..definition.zones import without_zones
from ..digest import plain_json
from ..errors import DefinitionError
from ..masking import Vault, each_text, kind_of_number

MAX_RESULT_BYTES = 2_000_000
_PARTICIPLE = re.compile(r"(?:is_|was_|rows_)?([a-z]+)(?:_count|_rows)?")


@dataclass(frozen=True)
class Receipt:
    """What one wording of a write's receipt makes of the result."""

    shows: bool
    judges: bool
    """It branches on the result itself, or has words for the way in which this one has failed."""


@dataclass(frozen=True)
class ResultUse:
    """What an assistant does with its tools' results, which decides what those are held to."""

    taken: Collection[str] = ()
    """The kinds of record that a tool takes. Each must come back whole from storage."""
    receipts: Mapping[str, Sequence[Receipt]] = field(default_factory=dict)
    """Those of each write whose result nothing else judges, so that an error in it could pass for done."""
    published: Collection[str] = ()
    """The reads of the business's own documents, where a number such as its bank account is no secret."""


@dataclass(frozen=True)
class Results:
    vault: Vault
    use: ResultUse

    def succeeded(self, tool: Tool, value: Any, bound: Any) -> Result:
        data = self._returned(tool, value, bound)
        data = self.vault.open(data) if tool.name in self.use.published else data
        if self._is_failure(tool, value, data, bound):
            raise DefinitionError(
                "Its result looks like a failure. Raise Refused, or test result in its receipt."
            )
        if value is None and self._owes_a_value(tool):
            raise DefinitionError("It returned no record. Raise Refused, or test result in its receipt.")
        return Result(outcome="ok", data=data, queue=tool.queue)

    def _returned(self, tool: Tool, value: Any, bound: Any) -> Any:
        """A write has happened by now, and may return a record as it was and as it is."""
        taken = () if tool.writes else (r for r in records_in(value) if r.kind in self.use.taken)
        if shared := clashing(taken):
            raise DefinitionError(
                f"It returned different {min(shared)[0]} records with the same id, so a tool could get the "
                "wrong one. Make each id unique within its kind, as in id=f'{order_number}/{line_number}'."
            )
        return self.stored(tool.adapter, value, bound)

    def _is_failure(self, tool: Tool, value: Any, data: Any, bound: Any) -> bool:
        """What a record held when it was given is about the thing itself, such as a job that has failed."""
        receipts = self.use.receipts.get(tool.name, ())
        if all(receipt.judges for receipt in receipts):
            return False
        if isinstance(value, Record) and value.kind in tool.selects:
            given = (r for r in records_in(tool.parse(bound)) if (r.kind, r.id) == (value.kind, value.id))
            before = next((record.model_dump(mode="json", by_alias=True) for record in given), {})
            verb = to_snake(tool.name).partition("_")[0]
            # What speaks of this very action counts even if it is unchanged, as when a payment fails again.
            own = {
                name: item
                for name, item in data.items()
                if item != before.get(name) or name == "id" or item is False or str(item).startswith(verb)
            }
            return denies_success(data) or is_undone(own, tool, bound)
        is_shown = data in (0, []) and all(receipt.shows for receipt in receipts)  # as in "You owe 0"
        return not is_shown and is_undone(data, tool, bound)

    def _owes_a_value(self, tool: Tool) -> bool:
        """Whether it returns a model or a value for its receipt, and nothing tells None from that."""
        receipts = self.use.receipts.get(tool.name, ())
        return any(not receipt.judges for receipt in receipts) and (
            all(receipt.shows for receipt in receipts) or any(map(field_types, members(tool.returns)))
        )

    def reported(self, tool: Tool, error: ToolError, bound: Any) -> Result:
        value = None if error.result is None else tool.adapter.validate_python(error.result)
        data = None if value is None else self._returned(tool, value, bound)
        outcome = "failed" if error.outcome == "unknown" and not tool.writes else error.outcome
        return self.sealed(error.ending, bound).model_copy(update={"data": data, "outcome": outcome})

    def sealed(self, result: Result, bound: Any) -> Result:
        return Result.model_validate(self.vault.seal(_encodable(result.model_dump())[0], given=bound))

    def stored(self, adapter: Any, value: Any, bound: Any) -> Any:
        given = zoned(
            adapter, value, adapter.dump_python(value, mode="json", by_alias=True, warnings="error")
        )
        clear, size = _encodable(given)
        if size > MAX_RESULT_BYTES:
            raise OverflowError("result")
        check_round_trip(adapter, value, plain_json(given), self.use.taken)
        clear = plain_json(clear)
        if self.vault.seal(clear, given=bound) == clear:
            return clear
        # A long Decimal is a string in JSON, and can look like a card's number.
        decimals = (leaf for leaf in leaves(adapter.dump_python(value)) if isinstance(leaf, Decimal))
        figures = {str(leaf) for leaf in decimals if not kind_of_number(leaf)}
        return self.vault.seal(clear, given=bound, spare=figures)


def as_told(result: Result) -> Result:
    """Without its records' zones, which are kept only for the tools that take them."""
    return result.model_copy(update={"data": without_zones(result.data)})


def is_undone(answer: Any, tool: Tool, bound: Any) -> bool:
    """Whether a write's answer is an error, counts no rows, or denies the write's own verb.

    A status such as "declined" is an error too, unless that is what was asked, as for an invitation.
    """
    if reports_error(answer) or answer == [] or (type(answer) is int and answer == 0):
        return True
    asked = {path: held for path, param, held in tool.slots(bound) if not (param.record or param.fields)}
    if is_turned_down(answer, purpose_of(f"{tool.name} {tool.description.partition(' ')[0]}", asked)):
        return True
    if not isinstance(answer, dict):
        return False
    given = {to_snake(key): value for key, value in answer.items()}
    verbs = {
        "affect",
        to_snake(tool.name).partition("_")[0],
        *re.findall(r"^[a-z]+", tool.description.lower()),
    }
    denied = (_PARTICIPLE.fullmatch(key) for key, value in given.items() if value in (0, []))
    return given.get("rowcount") == 0 or any(found and _is_form_of(found[1], verbs) for found in denied)


def _is_form_of(word: str, verbs: Collection[str]) -> bool:
    """As "paid" is of "pay". The verb itself, or its plural, may be a noun: a `refund` of nothing."""
    from simplemma import lemmatize

    is_doubled = any(word == f"{verb}{verb[-1]}ed" for verb in verbs if verb)
    return is_doubled or (word not in verbs and not word.endswith("s") and lemmatize(word, "en") in verbs)


def _encodable(data: Any) -> tuple[Any, int]:
    """With U+FFFD for each half of a surrogate pair, as in text cut short mid-emoji, and its size as JSON.

    An id is never altered, so one that holds such a half still raises.
    """
    with suppress(PydanticSerializationError):
        return data, len(to_json(data))
    data = each_text(data, lambda text: text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return data, len(to_json(data))
