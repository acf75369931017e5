"""Replacing all but ordinary words with stand-ins, the same one wherever the same value occurs."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from enum import Enum
from itertools import count
from typing import Any, Literal, get_origin

from pydantic import BaseModel

from ...graphs.definition.assistant import Declaration
from ...graphs.reading import mask, respelled
from ...prompts.words import is_hangul
from ...tools.definition.annotations import parts
from ...tools.definition.records import leaves, record_types, visible_fields
from .ordinary import (
    WORD,
    Words,
    is_health,
    keywords,
    listed,
    ordinary,
    pattern,
    whole,
    without_particle,
)

LONGEST_NAME = 5
"""In words. A longer text describes something, and may hold any word at all."""

_PHONE = re.compile(
    r"(?<![0-9A-Za-z:.-])(\+\d[\d .()-]{6,16}\d|\(?0\d{1,2}[ .)-]{0,2}\d{3,4}[ .-]?\d{4}"
    r"|\(?\d{3}[ .)-]{1,2}\d{3}[ .-]\d{4})(?![0-9A-Za-z])"
)
_MOMENT = r"\d{4}-\d\d-\d\d(?:T[\d:.+Z-]+)?|\d\d:\d\d(?::\d\d)?"
# Times, a plan's handles and references, and the placeholders of masked numbers.
_NOTATION = re.compile(
    rf"{_MOMENT}|\{{ ?[#c=][^{{}}]*\}}|(?<!\w)[#c]\d{{1,5}}\b|\[\w+-number\]|\d{{1,3}}(?:,\d{{3}})+"
)
_SEALED = re.compile(r"\[(\w+-number):[a-p]+\][\d*]{4}")
_ID_FIELD = re.compile(r"(.*_)?ids?")

Rule = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]


class Pseudonyms:
    """Collect first, then apply. Stand-ins are counted out, so none can be traced back to its original."""

    def __init__(
        self, messages: Iterable[str], assistant: Declaration | None = None, today: date = date.max
    ) -> None:
        self._said, self._year = "\n".join(messages), today.year
        self._ordinary, self._public, self._kept = ordinary(assistant), Words(), Words()
        self._keywords = keywords(assistant) if assistant else frozenset()
        self._public_values: set[str] = set()
        self._private: set[str] = set()
        self._recorded: set[str] = set()
        """The words of personal records, which a message may abbreviate or run together with others."""
        self._names: set[str] = set()
        self._withheld: set[str] = set()
        self._values: dict[str, str] = {}
        self._ids: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._phones: dict[str, str] = {}
        self._numbers = count(1)

    def keep(self, text: str) -> None:
        """Leave these words as they are, whatever they are."""
        self._kept.add([text])

    def value(self, text: str, stand_in: str | None = None) -> None:
        """Replace this exact text wherever it occurs."""
        if len(text := text.strip()) >= (3 if text.isascii() else 2):
            self._values.setdefault(text.lower(), stand_in or WORD.sub(lambda m: self._made(m[0]), text))

    def name(self, text: str) -> None:
        """Replace each part of a name, since people use them apart."""
        if _PHONE.fullmatch(text) or "@" in text:
            return  # found, in any format, when the text is rewritten
        if coded := bool(re.search(r"\d", text)):
            self.value(text)
        for word in WORD.findall(text):
            if word.lower() not in listed("personal")["titles"].split() and (word.istitle() or not coded):
                self._names.add(word.lower())
                self._made(word)
            if re.fullmatch("[가-힣]{3}", word):  # a Korean given name, without the family name
                self._names.add(word[1:])
                self._words.setdefault(word[1:], self._made(word)[1:])

    def withhold(self, text: str) -> None:
        """Replace these words, everyday as they are, unless a public record has them."""
        self._withheld |= {word.lower() for word in WORD.findall(text) if word not in self._public}

    def public(self, data: Any) -> None:
        """Note what is the same for everyone, such as a catalogue's names."""
        texts = {leaf for leaf in leaves(data) if isinstance(leaf, str)}
        self._public_values |= texts
        self._public.add(text for text in texts if len(text.split()) <= LONGEST_NAME)

    def result(self, value: Any, *, hidden: bool = False) -> None:
        """Collect from a personal tool's result. With `hidden`, every field counts as private."""
        for owner, field, leaf, private in _fields(value, "", "", hidden):
            if isinstance(leaf, date) and pattern("detail_fields").fullmatch(field):
                self.value(leaf.isoformat()[:10], _stand_in("born"))
            elif not isinstance(leaf, str) or self._is_known(leaf) or _PHONE.fullmatch(leaf) or "@" in leaf:
                continue
            elif any(map(pattern("name_fields").fullmatch, (field, f"{owner}_{field}"))):
                self.name(leaf)
            elif pattern("detail_fields").fullmatch(field):
                self.value(leaf, _stand_in("born") if re.fullmatch(_MOMENT, leaf) else None)
            elif _ID_FIELD.fullmatch(field):
                if len(leaf) > 3 and leaf not in self._ids:
                    self._ids[leaf] = f"{owner or 'id'}-{next(self._numbers)}"
                    if re.search(r"\d", leaf):
                        self.value(leaf, self._ids[leaf])
            else:
                self._private |= {leaf} if private else set()
                self._recorded |= {word.lower() for word in WORD.findall(leaf) if not self._is_plain(word)}

    def close(self) -> None:
        """End the collecting, with the details that the messages give in words that may be ordinary ones."""
        for name in _details("introductions", self._said):
            self.name(name)
        for value in sorted(filter(pattern("like_a_name").fullmatch, self._private)):
            if not all(word in self._public for word in WORD.findall(value)):
                self.name(value)
        for address in _details("addresses", self._said):
            self.value(address)
        for born in _details("born", self._said):
            self.value(born, _stand_in("born"))
        for day in pattern("date").findall(self._said):
            year = re.search(r"(?<!\d)(19|20)\d\d(?=\D|$|\d{4}$)", day)
            if year and len(day) > 4 and int(year[0]) < self._year - 1:
                self.value(day, _stand_in("born"))
        # A capital in the middle of a sentence marks a name, even one that is also a word.
        for run in pattern("capitals").findall(self._said):
            words = {word.lower() for word in run.split() if word not in ordinary(None).as_written}
            if not all(word in self._public for word in words):
                self._names |= words

    def text(self, text: str, *, typed: bool = True, private: bool = False) -> str:
        """In what was `typed`, a word about health goes even if a public record has it."""
        for placeholder, address in mask(text).emails.items() if "@" in text else ():
            if address.lower() not in self._values:
                self.value(address, f"person{next(self._numbers)}@example.com")
            self.value(placeholder, mask(self._values[address.lower()]).text)
        for placeholder in re.findall(r"\[email-[0-9a-f]+\]", text):  # it holds a hash of the address
            self.value(placeholder, f"[email-{next(self._numbers):04x}]")
        for said, instead in listed("personal")["instead"].items():
            text = re.sub(said, lambda m, instead=instead: m[0] if self.is_kept(m[0]) else instead, text)
        lowered = text.lower()
        found = sorted((value for value in self._values if value in lowered), key=len, reverse=True)
        rules: list[Rule] = [
            (re.compile("|".join(map(whole, found)) or "(?!)", re.I), self._value),
            (_SEALED, lambda sealed: f"[{sealed[1]}:a]0000"),
            (_PHONE, self._phone),
            (_NOTATION, lambda notation: notation[0]),
            (pattern("ages"), lambda age: re.sub(r"\d+", _stand_in("age"), age[0])),
            (WORD, lambda word: self._word(word, typed, private)),
        ]
        return _rewritten(text, rules)

    def data(self, value: Any) -> Any:
        """A JSON value with every string in it rewritten, but for what code or a catalogue names."""
        if isinstance(value, Mapping):
            return {self.key(key): self.data(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.data(item) for item in value]
        if not isinstance(value, str) or self._is_known(value):
            return value
        if value in self._ids or re.fullmatch(r"-?\d{1,4}(\.\d+)?|[a-zA-Z]\d{1,2}", value):
            return self._ids.get(value, value)
        if (private := value in self._private) and len(value.split()) > LONGEST_NAME:
            return self._made(value)  # even the shape of a sentence can be recognised
        return self.text(value, typed=False, private=private)

    def key(self, key: str) -> str:
        """A mapping's key is a field's name, unless it looks like none."""
        return key if re.fullmatch("[a-z0-9_]*", key) and key not in self._recorded else self.data(key)

    def _is_known(self, value: str) -> bool:
        return value in self._keywords or value in self._public_values

    def is_kept(self, text: str) -> bool:
        return any(word in self._kept for word in WORD.findall(text))

    def _is_plain(self, word: str, typed: bool = True) -> bool:
        if word.isdecimal() or word in self._kept:
            return True
        if word.lower() in self._names or word.lower() in self._withheld:
            return False
        if is_health(word):
            return not typed and word in self._public
        return word in self._ordinary or word in self._public or self._is_compound(word)

    def _is_compound(self, word: str) -> bool:
        """Korean joins a product's name to what is asked about it."""
        splits = ((word[:at], word[at:]) for at in range(2, len(word)) if is_hangul(word))
        return any(head in self._public and self._ordinary.follows(rest) for head, rest in splits)

    def _value(self, found: re.Match[str]) -> str:
        return self._values.get(found[0].lower(), "x")

    def _word(self, found: re.Match[str], typed: bool, private: bool) -> str:
        word = found[0]
        if private:  # what stays in a message may stay here, since a selector may depend on it
            said = re.search(whole(word), self._said, re.I) and self._is_plain(word)
            return word if said or word in self._public or word in self._kept else self._made(word)
        if word.isdecimal():
            return self._made(word) if self._identifies(found) else word
        if is_hangul(word) and word not in self._kept:
            inside = (known for known in self._names | self._recorded if len(known) > 1 and known in word)
            if known := max(inside, key=lambda known: (len(known), known), default=""):
                before, _, after = word.partition(known)
                rest = after if self._ordinary.follows(after) else self.text(after)
                return self.text(before) + self._made(known) + rest
        if self._is_plain(word, typed):
            return word
        if is_hangul(word):
            stem = without_particle(word)
            return self._made(self._meant(stem, by_part=True)) + word.removeprefix(stem)
        # A selector's few words match any part of a record's, whereas a sentence must name it whole.
        made = self._made(self._meant(word.lower(), by_part=not typed and len(found.string.split()) < 3))
        return made.capitalize() if word[0].isupper() or word.lower() in self._names else made

    def _meant(self, word: str, *, by_part: bool) -> str:
        """The record's word that this one abbreviates or misspells, or else itself."""
        recorded = sorted(self._recorded)
        if word in recorded or word in self._names:
            return word
        longer = (known for known in recorded if word in known and len(word) >= (2 if is_hangul(word) else 4))
        return (by_part and next(longer, None)) or respelled(word, recorded)

    def _identifies(self, number: re.Match[str]) -> bool:
        """Whether a number is long and no amount, or stands by a word that goes: "12 Elm", "A1c 9"."""
        before, after = number.string[: number.start()], number.string[number.end() :]
        if pattern("amount_after").match(after) or pattern("amount_before").search(before):
            return False
        if len(number[0]) > 3:
            return not (number[0].endswith("00") or abs(int(number[0][:9]) - self._year) < 3)
        following, leading = re.match(r"[ -]?([^\W\d_]+)", after), re.search(r"([^\W\d_]+)[ -]?$", before)
        beside = following or leading
        is_recorded = beside and beside[1].lower() in self._recorded
        return bool(beside and not is_recorded and not self._is_plain(beside[1]))

    def _made(self, word: str) -> str:
        if word.lower() not in self._words:
            number, script = next(self._numbers), _stand_in("hangul" if is_hangul(word) else "latin")
            spelled = script["start"] + _spelled(number, script["syllables"].split())
            self._words[word.lower()] = str(number).rjust(len(word), "9") if word.isdecimal() else spelled
        made = self._words[word.lower()]
        return made.capitalize() if word[0].isupper() else made

    def _phone(self, found: re.Match[str]) -> str:
        """The last seven digits change and the format stays, so every spelling of a number still agrees."""
        digits = re.sub(r"\D", "", found[0])
        ending = self._phones.setdefault(digits[-7:], f"555{100 + len(self._phones):04}")
        replacement = iter(digits[:-7] + ending)
        return re.sub(r"\d", lambda _: next(replacement), found[0])


def _stand_in(name: str) -> Any:
    return listed("personal")["stand_ins"][name]


def _details(kind: str, text: str) -> list[str]:
    return [next(filter(None, found.groups())) for found in pattern(kind).finditer(text)]


def _rewritten(text: str, rules: Sequence[Rule]) -> str:
    """Apply the first rule, and the others only to what it has left alone."""
    if not rules:
        return text
    (find, change), pieces, at = rules[0], [], 0
    for found in find.finditer(text):
        pieces += [_rewritten(text[at : found.start()], rules[1:]), change(found)]
        at = found.end()
    return "".join([*pieces, _rewritten(text[at:], rules[1:])])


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


def _spelled(number: int, alphabet: Sequence[str]) -> str:
    spelled, at_least = "", 2
    while number or at_least > 0:
        number, place = divmod(number, len(alphabet))
        spelled, at_least = spelled + alphabet[place], at_least - 1
    return spelled
