"""A destination, and any free text given to a write, must come from the user's words or from a record."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic.alias_generators import to_snake

from ...prompts.words import vocabulary
from ...tools import Tool
from ...tools.definition.params import Param
from ...tools.definition.records import leaves, visible
from ...tools.definition.supported import OWNERS
from ...tools.dispatch.seen_records import SeenRecords
from ...tools.json_schema import subschemas
from ...tools.masking import PLACEHOLDER, each_text
from ..definition.edition import Edition
from ..reading import in_english, mask, numbers, phones, unmask
from ..speech.claims import SLACK

SPACING = r"[\s\-_.,'\"()]"
ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.I | re.A)
REFERENCE = re.compile(
    rf"(^|_)(no|nr|num|number|ref|reference|code|sku|pin|{'|'.join(sorted(OWNERS))})s?$"
    r"|[a-z]{4}(no|nr|num|number|ref|code)$"
)
COUNT = re.compile(
    rf"(^|_)(page|line)(_|n[oru])|^(no|nr|num|number)$|({'|'.join(sorted(OWNERS))})s$|^(num|number)_"
)
MEASURE = re.compile(rf"(^|_)({'|'.join(vocabulary('roles')['measures'])})s?$|^(total|amount|max|min|num|n)_")
OWNER = re.compile(rf"(^|_)(({'|'.join(sorted(OWNERS))})(_?name)?|login|owner)$")
CODE = re.compile(r"(?<![\w-])(?=[\w-]*(?:\d{3}|[^\W\d]-?\d))[\w-]{3,}", re.A)
DAY = re.compile(r"(?<![\w-])(?:19|20)\d\d(?:-(?:[01]\d(?:-[0-3]\d(?:T[\d:.+Z-]+)?)?|Q[1-4]))?(?![\w-])")
PLURAL = re.compile(r"([^su]s|people|children)$")
QUALIFIER = re.compile(r"_((to|of|in|per|for)_.*|[a-z]+[^e]ed|due|left|paid|back|ago|ahead|usd|krw|eur)$")
SYMBOL = re.compile(r"([a-z]|value|arg|param)_?\d*")
LONG_NUMBER = 1_000
SHORT_SCALE = 12


@dataclass(frozen=True)
class Sources:
    """Where a value may come from."""

    said: Sequence[str]
    seen: SeenRecords
    emails: Mapping[str, str]
    edition: Edition
    claims: Callable[[str, float], bool] | None
    """Only what a model wrote is checked with this."""
    results: Callable[[], Sequence[Any]] = tuple
    """The values that the model may read in this turn's results, records or not."""

    @property
    def region(self) -> str:
        return self.edition.assistant.region

    @cached_property
    def fields(self) -> list[str]:
        """The texts in the records that a model may have read."""
        return [value for value in self._values if isinstance(value, str)]

    @cached_property
    def _values(self) -> list[Any]:
        assistant = self.edition.assistant
        readable = {kind: r for kind, r in assistant.records.items() if kind not in assistant.private_kinds}
        return [value for _, record in self.seen.load(readable) for value in leaves(visible(record))]

    def grounded(self, tool: Tool, param: Param, value: Any) -> Any:
        """`value` as its source has it: a number normalised, a placeholder undone. Raises LookupError."""
        value = each_text(value, self._restored) if param.mark != "phone" else value
        if param.mark in ("phone", "email"):
            contact = self._phone if param.mark == "phone" else self._email
            return [contact(item) for item in value] if param.many else contact(value)
        if param.typed and not all(self._was_typed(str(part)) for part in param.typed(value)):
            raise LookupError
        is_personal = tool.writes or tool.sensitivity != "public"
        for name, leaf, is_item in _leaves(param.name, value):
            if REFERENCE.search(name):
                is_sound = self._has_source(tool, name, leaf, is_item)
            else:
                is_checked = self.claims and is_personal and type(leaf) is int
                is_sound = not (is_checked and _may_refer(param, name, leaf, is_item)) or self._was_given(
                    leaf
                )
            if not (is_sound or leaf in _keywords(param.schema)):
                raise LookupError
        for text in set(_free_text(value, param.schema)) - param.figures(value):
            # Text that the model may word can still be shown back, in a receipt or on a card.
            must_be_known = (tool.writes and param.mark != "composed") or (
                self.claims and not self.is_known(text) and self.claims(text, SLACK)
            )
            if not all(self.is_known(part) for part in ([text] if must_be_known else self.contacts(text))):
                raise LookupError
            # Whatever its parameter is called, a code could fetch what is someone else's.
            codes = [text] if OWNER.search(to_snake(param.name)) else CODE.findall(DAY.sub(" ", text))
            if self.claims and is_personal and not tool.writes and not all(map(self._was_shown, codes)):
                raise LookupError
        return value

    def is_known(self, text: str) -> bool:
        """Whether the user wrote `text`, or it is the whole of a record's visible field."""
        wanted = _squashed(text)
        if any(
            _holds_whole(unmask(said, self.emails), wanted) or text in phones(said, self.region)
            for said in self.said
        ):
            return True
        return any(
            _squashed(value) == wanted or (len(value) < 25 and phones(value, self.region) == [text])
            for value in self.fields
        )

    def _restored(self, text: str) -> str:
        """What a placeholder stands for, if only one thing can. Otherwise the customer is asked for it."""
        if not PLACEHOLDER.search(text := unmask(text, self.emails)):
            return text
        typed = any(text in said for said in self.said)
        originals = {field for field in self.fields if mask(field).text == text}
        return originals.pop() if len(originals) == 1 and not typed else text

    def _was_typed(self, text: str) -> bool:
        """Whether the user wrote `text` whole: 42 is in "#42" and "42번", but not in "142" or "INV-42"."""
        whole = re.compile(rf"(?<!\w)(?<!\w[-.]){re.escape(text)}(?![-.]?\w)", re.A)
        return bool(text.strip()) and any(whole.search(said) for said in self.said)

    def _has_source(self, tool: Tool, name: str, value: Any, is_item: bool) -> bool:
        """A number or a code that refers to something needs one, as a write's text does.

        A few letters alone, such as an airport's, are common knowledge.
        """
        if isinstance(value, bool) or not re.search(r"\d|^\w{5,}$", str(value)):
            return True
        is_small = not isinstance(value, str) and value < LONG_NUMBER
        # A wrong guess at what is the same for everyone does no harm.
        may_guess = not self.claims or (tool.sensitivity == "public" and not tool.writes)
        if (is_small and COUNT.search(name) and not is_item) or (
            may_guess and (is_small or isinstance(value, str))
        ):
            return True
        return self._was_given(value)

    def _was_given(self, number: float | str) -> bool:
        said = (n for each in self.said for n in numbers(in_english(each, self.edition.locale)))
        known = {*map(str, (*self._values, *self.results()))}
        text = str(number).removesuffix(".0")
        return self.is_known(text) or text in known or any(n == number for n in said)

    def _was_shown(self, code: str) -> bool:
        shown = map(str, (*self._values, *self.results()))
        return self.is_known(code) or any(_holds_whole(text, _squashed(code)) for text in shown)

    def _phone(self, text: str) -> str:
        found = phones(text, self.region)
        if len(found) != 1 or not self.is_known(found[0]):
            raise LookupError
        return found[0]

    def _email(self, address: str) -> str:
        if "@" not in address or address not in (*self.emails.values(), *self.fields):
            raise LookupError
        return address

    def contacts(self, text: str) -> list[str]:
        return [*phones(text, self.region), *(address.rstrip(".,!?)") for address in ADDRESS.findall(text))]


def _leaves(name: str, value: Any, is_item: bool = False) -> Iterator[tuple[str, Any, bool]]:
    """The values at any depth, each with the name nearest to it and whether that names a list."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else ((name, item) for item in value):
            yield from _leaves(key, item, isinstance(value, list))
    elif value is not None:
        yield to_snake(name), value, is_item


def _may_refer(param: Param, name: str, number: int, is_item: bool) -> bool:
    """No list has every name for an identifier, so a whole number is one unless it is known for a quantity.

    That is a measure, a count such as `nights`, or a place on a short scale. A name's head word decides:
    `payment_amount` is a measure, and `price_list` is not.
    """
    name = QUALIFIER.sub("", name)
    if param.mark in ("money", "people") or MEASURE.search(name):
        return False
    if number >= LONG_NUMBER:
        return True
    is_on_a_scale = any(part.get("maximum", LONG_NUMBER) <= SHORT_SCALE for part in subschemas(param.schema))
    is_count = not is_item and (COUNT.search(name) or PLURAL.search(name))
    return not (is_on_a_scale or is_count or SYMBOL.fullmatch(name))


def _holds_whole(said: str, wanted: str) -> bool:
    """Spacing aside, but cutting no word or number: "1 Elm St" is not in "21 Elm St", nor NY in "any"."""
    if not wanted or wanted not in _squashed(said):
        return not wanted
    # Korean joins particles to a word, so only Latin letters and digits mark where one goes on.
    start, end = (
        "[0-9]" if edge.isdigit() else "[a-z]" if "a" <= edge <= "z" else "(?!)"
        for edge in (wanted[0], wanted[-1])
    )
    spaced = f"{SPACING}*".join(map(re.escape, wanted))
    return re.search(f"(?<!{start}){spaced}(?!{end})", said.casefold()) is not None


def _keywords(schema: dict[str, Any]) -> Iterator[Any]:
    for part in subschemas(schema):
        yield from leaves([part.get(key) for key in ("enum", "const", "default")])


def _free_text(value: Any, schema: dict[str, Any]) -> Iterator[str]:
    """The strings in `value`, apart from keywords that its schema lists, dates and times."""
    parts = list(subschemas(schema))
    keywords = {*_keywords(schema)}
    dated = any(part.get("format") in ("date", "time", "date-time") for part in parts)
    for text in leaves(value):
        if isinstance(text, str) and text not in keywords:
            is_moment = dated and re.fullmatch(r"(\d{4}-\d\d-\d\dT?)?(\d\d:\d\d[\d:.+Z-]*)?", text)
            if not is_moment:
                yield text


def _squashed(text: str) -> str:
    return re.sub(SPACING, "", text.casefold())
