"""Replacing personal data with stand-ins, the same one wherever the same value occurs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from enum import Enum
from itertools import count
from typing import Any, Literal, get_origin

from pydantic import BaseModel

from ...graphs.reading import mask
from ...tools.definition.annotations import parts
from ...tools.definition.records import leaves, record_types, visible_fields

_WORD = re.compile(r"[^\W\d_]+|\d+")
_TITLES = {"dr", "mr", "mrs", "ms", "miss", "prof", "md", "jr", "sr"}
_PEOPLE = "patient|member|customer|user|recipient|contact|guest|owner|prescriber|practitioner|doctor"
_NAME_FIELD = re.compile(rf"(.*_)?(({_PEOPLE})(_name)?|(first|last|full|given|family)_name)(_ko|_en)?")
_DETAIL_FIELD = re.compile(r"(.*_)?(address|street|postcode|zip|birth.*|dob|mrn|ssn|passport)(_.*)?")
_LIKE_A_NAME = re.compile(r"[A-Z][^\W\d_]*([ .'-]{1,2}[A-Z][^\W\d_]*){0,3}|[가-힣]{2,4}")
_PHONE = re.compile(
    r"(?<![0-9A-Za-z:.-])(\+\d[\d .()-]{6,16}\d|\(?0\d{1,2}[ .)-]{0,2}\d{3,4}[ .-]?\d{4}"
    r"|\(?\d{3}[ .)-]{1,2}\d{3}[ .-]\d{4})(?![0-9A-Za-z])"
)
_INTRODUCTION = re.compile(
    r"(?i:\bmy name(?: is|'s)) ([^\W\d_]+(?: [A-Z][\w'-]+){0,2})"
    r"|(?i:\bI am|\bI'm|\bthis is) ((?:[A-Z][a-z'-]+ ?){2,3})"
    r"|(?:이름은|성함은|이름이) ?([가-힣]{2,4}?)(?:입니다|이에요|예요|이고|고|인데|이라고|라고|\b)"
    r"|저는 ([김이박최정강조윤장임한오서신권황안송류전홍][가-힣]{2})(?:입니다|이에요|예요|이라고|라고)"
)
_BIRTH = re.compile(
    r"(?i:born(?: on)?|birthday(?: is)?|date of birth(?: is)?|dob|생년월일은?|생일은?):? ?([\d./-]{6,10})"
)


class Pseudonyms:
    """Collect first, then apply. Stand-ins are counted out, so none can be traced back to its original."""

    def __init__(self, messages: Iterable[str]) -> None:
        self._everywhere: dict[str, str] = {}
        self._private: set[str] = set()
        self._said = " ".join(messages)
        self._open: set[str] = set()
        self._words: dict[str, str] = {}
        self._phones: dict[str, str] = {}
        self._numbers = count(1)
        for found in _INTRODUCTION.finditer(self._said):
            self.name(next(filter(None, found.groups())))
        for found in _BIRTH.finditer(self._said):
            born = found[1].rstrip(".")
            self._everywhere[born] = "1990-01-01" if len(born) > 8 else "900101"

    def __len__(self) -> int:
        return len(self._everywhere) + len(self._private) + len(self._phones)

    def value(self, text: str, stand_in: str | None = None) -> None:
        """Replace this exact text wherever it occurs."""
        if len(text := text.strip()) >= (3 if text.isascii() else 2):
            self._everywhere.setdefault(text.lower(), stand_in or _WORD.sub(self._word, text))

    def name(self, text: str) -> None:
        """Replace each part of a name, since people use them apart."""
        if _PHONE.fullmatch(text):
            return  # found, in any format, when the text is rewritten
        if coded := bool(re.search(r"[\d@]", text)):
            self.text(text) if "@" in text else self.value(text)
        for word in _WORD.findall(text):
            if word.lower() not in _TITLES and (word.istitle() or not coded):
                self.value(word)
            if re.fullmatch("[가-힣]{3}", word):  # a Korean given name, without the family name
                self.value(word[1:], self._everywhere[word][1:])

    def public(self, data: Any) -> None:
        """Note words that are no secret, so that they stay readable inside private text too."""
        self._open |= {word.lower() for leaf in leaves(data) for word in _WORD.findall(str(leaf))}

    def result(self, value: Any, *, hidden: bool = False) -> None:
        """Collect from a personal tool's result. With `hidden`, every field counts as private."""
        for owner, field, leaf, private in _fields(value, "", "", hidden):
            if isinstance(leaf, date) and _DETAIL_FIELD.fullmatch(field):
                self.value(leaf.isoformat()[:10], "1990-01-01")
            elif not isinstance(leaf, str) or _PHONE.fullmatch(leaf) or mask(leaf).emails:
                continue
            elif _NAME_FIELD.fullmatch(field) or _NAME_FIELD.fullmatch(f"{owner}_{field}"):
                self.name(leaf)
            elif _DETAIL_FIELD.fullmatch(field):
                self.value(leaf)
            elif re.fullmatch(r"(.*_)?ids?", field) and len(leaf) > 3 and re.search(r"\d", leaf):
                self.value(leaf, f"{owner or 'id'}-{next(self._numbers)}")
            elif private or (field == "id" and len(leaf) > 3):
                self._private.add(leaf)
            else:
                self.public(leaf)

    def close(self) -> None:
        """End the collecting. A private value that looks like a name, and is not public, is taken for one."""
        for value in sorted(self._private):
            for word in _WORD.findall(value) if _LIKE_A_NAME.fullmatch(value) else ():
                if word.lower() not in self._open:
                    self.name(word)

    def text(self, text: str) -> str:
        masked = mask(text) if "@" in text else None
        for placeholder, address in masked.emails.items() if masked else ():
            self.value(address, f"person{next(self._numbers)}@example.com")
            self.value(placeholder, mask(self._everywhere[address.lower()]).text)
        for placeholder in re.findall(r"\[email-[0-9a-f]+\]", text):  # it holds a hash of the address
            self.value(placeholder, f"[email-{next(self._numbers):04x}]")
        lowered = text.lower()
        found = sorted((value for value in self._everywhere if value in lowered), key=len, reverse=True)
        if found:
            either = "|".join(map(_whole, found))
            text = re.sub(either, lambda m: self._everywhere.get(m[0].lower(), "x"), text, flags=re.I)
        return _PHONE.sub(self._phone, text)

    def data(self, value: Any) -> Any:
        """A JSON value with every string in it rewritten."""
        if isinstance(value, Mapping):
            return {key: self.data(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.data(item) for item in value]
        if not isinstance(value, str):
            return value
        rewritten = self.text(value)
        return _WORD.sub(self._unless_known, rewritten) if value in self._private else rewritten

    def _unless_known(self, found: re.Match[str]) -> str:
        """What the user typed is in the file anyway, and a selector may depend on it."""
        word = found[0].lower()
        typed = re.search(_whole(word), self._said, re.I)
        ours = any(word in stand_in.lower() for stand_in in self._everywhere.values())
        return found[0] if word in self._open or typed or ours else self._word(found)

    def _word(self, found: re.Match[str]) -> str:
        word = found[0]
        if word.lower() in _TITLES:
            return word
        if word.lower() not in self._words:
            number = next(self._numbers)
            if word.isdigit():
                made = str(number).rjust(len(word), "9")
            elif "가" <= word[0] <= "힣":
                made = "류" + _spelled(number, "솔빈온율찬담슬결", 2)
            else:
                made = "z" + _spelled(number, ("an", "el", "ik", "or", "um", "ev", "ax", "yl"), 2)
            self._words[word.lower()] = made
        made = self._words[word.lower()]
        return made.capitalize() if word[0].isupper() else made

    def _phone(self, found: re.Match[str]) -> str:
        """The last seven digits change and the format stays, so every spelling of a number still agrees."""
        digits = re.sub(r"\D", "", found[0])
        ending = self._phones.setdefault(digits[-7:], f"555{100 + len(self._phones):04}")
        replacement = iter(digits[:-7] + ending)
        return re.sub(r"\d", lambda _: next(replacement), found[0])


def _fields(value: Any, owner: str, field: str, private: bool) -> Iterator[tuple[str, str, Any, bool]]:
    """Each scalar, with its record's kind, its field's name and whether it is private."""
    if isinstance(value, BaseModel):
        model = type(value)
        for name, info in model.model_fields.items():
            keyword = any(get_origin(part) is Literal for part in parts(info.annotation))
            shown = name in visible_fields(model) or record_types(info.annotation)
            secret = not keyword and (private or not shown)
            yield from _fields(getattr(value, name), getattr(model, "kind", "") or owner, name, secret)
    elif isinstance(value, Mapping):
        for key, item in value.items():
            yield from _fields(item, owner, str(key), private)
    elif isinstance(value, list | tuple | set | frozenset):
        for item in value:
            yield from _fields(item, owner, field, private)
    elif isinstance(value, Enum):
        yield owner, field, value.value, False
    else:
        yield owner, field, value, private


def _whole(text: str) -> str:
    """A pattern for `text` outside a longer Latin word or number. Korean attaches particles directly."""
    edge = "[0-9A-Za-z]" if text.isascii() else "(?!)"
    return f"(?<!{edge}){re.escape(text)}(?!{edge})"


def _spelled(number: int, syllables: Iterable[str], at_least: int) -> str:
    alphabet, spelled = list(syllables), ""
    while number or at_least > 0:
        number, place = divmod(number, len(alphabet))
        spelled, at_least = spelled + alphabet[place], at_least - 1
    return spelled
