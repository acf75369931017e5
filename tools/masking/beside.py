"""Numbers with no label and no shape of their own, which only the number beside them gives away."""

import re

from ...prompts import read_words

_WORDS = read_words("masking")
_MARKS = r"[^\w\[\]$₩€£]"
_ALONE = rf"(?![A-Za-z\d%]|[-.:]\d|,\d{{3}}|\s?(?:{_WORDS['units']}))"

_BETWEEN = rf"(?:{_MARKS}|{_WORDS['links']}|{_WORDS['joiners']}|{_WORDS['expiry']}){{1,12}}"
_EXPIRY = r"(?:0?[1-9]|1[0-2])\s?[-/.월]\s?(?:20)?\d\d년?|(?:20)?\d\d년\s?\d\d?월|(?:0[1-9]|1[0-2]) ?[2-4]\d"
_CODE = re.compile(
    rf"(?P<lead>\[card-number\](?P<expiry>{_BETWEEN}(?:{_EXPIRY}))?{_BETWEEN})(?P<code>\d{{3,4}}){_ALONE}",
    re.I,
)
_COUNTED = re.compile(rf"\s?(?:{_WORDS['counted']})", re.I)
_AMEX = re.compile(r"(?<!\d)3\W?[47](?:\W{0,3}\d){13}")

_MONTH_AND_DAY = (
    r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
    r"|\s?[-/.년]\s?(?:0?[1-9]|1[0-2])\s?[-/.월]\s?(?:[12]\d|3[01]|0?[1-9])"
)
_FIRST_HALF = re.compile(
    rf"(?<![\d$₩€£+])(?:(?P<century>19|20)?\d\d(?:{_MONTH_AND_DAY})(?!\d)(?:{_WORDS['date_marks']})?"
    r"|[A-Z][a-z]{2,8}\.? \d\d?,? (?P<spelled>19|20)\d\d(?!\d))|\[resident-number\]"
)
_SECOND_HALF = re.compile(rf"(?<![A-Za-z\d$₩€£+#])(?<!\d[-.,:])\d(?:[ -]?\d){{5,6}}(?![ -]\d{{2}}){_ALONE}")
_JOINED = re.compile(rf"(?:{_MARKS}|{_WORDS['joiners']}){{1,6}}", re.I)
_AS_THE_REST = re.compile(
    rf"[^\[\]]{{0,40}}(?:{_WORDS['the_rest']})(?:{_MARKS}|{_WORDS['links']}){{0,8}}", re.I
)
_CENTURIES = {"19": "1256", "20": "3478", None: "12345678"}
"""The digits with which a second half can start, by the century of birth."""
_REACH = 80


def hide_security_codes(masked: str, typed: str) -> str:
    """The code after each card's placeholder. Only an American Express card in `typed` has four digits."""

    def hidden(found: re.Match[str]) -> str:
        is_sum = not found["expiry"] and _COUNTED.match(masked, found.end())
        fits = len(found["code"]) == 3 or _AMEX.search(typed)
        return f"{found['lead']}[security-code]" if fits and not is_sum else found[0]

    return _CODE.sub(hidden, masked)


def hide_second_halves(text: str) -> str:
    """That of a resident number, where it is joined to a date of birth or is called the rest of one."""

    def hidden(half: re.Match[str]) -> str:
        near = _FIRST_HALF.finditer(text, max(half.start() - _REACH, 0), half.end() + _REACH)
        return "[resident-number]" if any(_go_together(first, half) for first in near) else half[0]

    return _SECOND_HALF.sub(hidden, text)


def _go_together(first: re.Match[str], half: re.Match[str]) -> bool:
    digits, text = re.sub(r"\D", "", half[0]), half.string
    between = text[first.end() : half.start()] or text[half.end() : first.start()]
    is_the_rest = first.end() <= half.start() and bool(_AS_THE_REST.fullmatch(between))
    if digits.endswith("000"):  # a price
        return False
    if first[0].startswith("["):  # its seventh digit may have gone with the first half
        return is_the_rest
    fits = len(digits) == 7 and digits[0] in _CENTURIES[first["century"] or first["spelled"]]
    return fits and (is_the_rest or bool(_JOINED.fullmatch(between)))
