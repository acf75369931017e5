"""A card's security code and a passport number. They look like any other, so only a label shows them."""

import re
from collections.abc import Iterator

from ...prompts import read_words

_WORDS = read_words("masking")
_REACH = 60
_LINK = rf"(?:[^\w\[\]]|_|{_WORDS['links']}){{0,12}}"
_ONLY_LINK = re.compile(_LINK, re.I)
_ENDS_IN_LINK = re.compile(rf"(?:[:=]|{_WORDS['links']})\W*$", re.I)
_CLAUSE_END = re.compile(r"\w[.,;?!]\s|\w\n")
# A value is no part of a longer number, a date, a sum or an address's placeholder.
_START = r"(?<![A-Za-z\d$₩€£+])(?<!\d[-/.,:])(?<!\[email-)"
_END = rf"(?![A-Za-z\d]|[-/.:]\d|,\d{{3}}|\s?(?:{_WORDS['units']}))"
_PASSPORT = (
    r"(?:[A-Z]{1,2}[ -](?=\d))?(?=(?:[A-Za-z]{0,6}\d){2})(?=(?:[A-Za-z\d][ -]?){6})"
    r"(?:[A-Za-z\d]{2,5}(?:[ -]\d{2,7}){1,2}(?<!\d{4}-\d\d-\d\d)|[A-Za-z\d]{6,12})"
)
_KINDS = [
    (placeholder, re.compile(rf"(?<![a-z\[])(?:{label})", re.I), re.compile(rf"{_START}(?:{shape}){_END}"))
    for placeholder, label, shape in (
        ("[security-code]", _WORDS["security_code"], r"\d{3,4}|\d(?:[ -]\d){2,3}"),
        ("[passport-number]", rf"{_WORDS['passport_number']}|(?P<bare>{_WORDS['passport']})", _PASSPORT),
    )
]


def hide_labelled(text: str) -> str:
    for placeholder, label, shape in _KINDS:
        at = 0
        while named := label.search(text, at):
            at = named.end()
            if placeholder in text[at : at + _REACH] and _is_link(text[at:].partition(placeholder)[0]):
                continue
            for start, end in [*_after(named, shape)][::-1] or _before(named, shape):
                text = text[:start] + placeholder + text[end:]
                at += len(placeholder) - (end - start) if start < at else 0
    return text


def _is_link(between: str) -> bool:
    return bool(_ONLY_LINK.fullmatch(between))


def _after(label: re.Match[str], shape: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Each value in the label's clause, up to the one that is plainly meant."""
    rest = label.string[label.end() : label.end() + 2 * _REACH]
    for value in shape.finditer(rest):
        between = rest[: value.start()]
        is_next = _is_link(between)
        if not is_next and (label.lastgroup == "bare" or len(between) > _REACH or _is_over(between)):
            return
        yield label.end() + value.start(), label.end() + value.end()
        if is_next or _ENDS_IN_LINK.search(between):
            return


def _is_over(between: str) -> bool:
    """Whether the label's clause has ended, or its value has been hidden already."""
    return bool(_CLAUSE_END.search(between)) or any(placeholder in between for placeholder, *_ in _KINDS)


def _before(label: re.Match[str], shape: re.Pattern[str]) -> list[tuple[int, int]]:
    """As in "123 is my CVV"."""
    text, start = label.string, label.start()
    values = shape.finditer(text, max(start - _REACH, 0), start) if label.lastgroup != "bare" else ()
    gaps = ((value, text[value.end() : start]) for value in values)
    return [value.span() for value, gap in gaps if _is_link(gap) and not re.search("[.,;?!\n]", gap)]
