"""Card and resident-registration numbers: finding them, and sealing those that a tool may need again.

A sealed number is ciphertext inside its string. It is stored that way, a model sees a placeholder, a customer
sees its last digits, and only a tool gets the number back.
"""

import hmac
import json
import re
from collections.abc import Callable, Collection
from decimal import Decimal
from functools import partial
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESSIV

from ...prompts import read_words
from .beside import hide_second_halves, hide_security_codes
from .labelled import hide_labelled

UUID = r"(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
PLACEHOLDER = re.compile(r"\[(?:(?:card|resident|passport)-number|security-code|email-[0-9a-f]{4,64})\]")

_GAP = r"(?:\s?[-./_~·‐-―−]\s?|\s{1,2})"
_BIRTH = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
# Resident numbers issued since 2020 have no check digit, so the birth date and the digit after it decide.
_RESIDENT = rf"(?:19|20)??{_BIRTH}{_GAP}[1-8](?:\d{{6}}|\*{{6}})|{_BIRTH}[1-8](?:\d{{6}}|\*{{6}})"
# People also give the halves in either order, with a few words between them. A round half is a price.
_SERIAL = r"(?<![$₩€£])[1-8]\d{6}(?<!000)(?!\s?(?:원|won))"
_WORDS = r"[^\d\[\]\"]{1,24}(?:\d[^\d\[\]\"]{1,12})?"
_RESIDENT_IN_HALVES = rf"{_BIRTH}{_WORDS}{_SERIAL}|{_SERIAL}{_WORDS}{_BIRTH}"
_GROUPED_CARD = (
    rf"\d{{4}}(?:(?:{_GAP}\d{{4}}){{3,}}(?!원)|{_GAP}\d{{6}}{_GAP}\d{{4,5}}"
    rf"|(?:{_GAP}\d{{4}}){{2}}{_GAP}\d{{3}})"
)
_KEEP = rf"{UUID}|(?<!\d)(?:\+\d{{8,15}}|0\d{{1,2}}[- .]\d{{3,4}}[- .]\d{{4}})(?!\d)"
_STARTS = r"(?=[\d+]|[a-fA-F][\da-fA-F]{7}-)"
"""Where any of the shapes can begin. Most of a text is passed over with this one test."""
_NUMBER = re.compile(
    rf"{_STARTS}(?:(?P<keep>{_KEEP}|(?<!\d)\d{{4}}-\d\d-\d\d(?!\d))"
    rf"|(?<!\d)(?:(?P<resident>{_RESIDENT})|(?P<halves>{_RESIDENT_IN_HALVES})|(?P<grouped>{_GROUPED_CARD})"
    rf"|(?P<run>\d{{13,19}}|\d{{8}}[- ]\d{{8}}))(?!\d))"
)
_LANGUAGE = read_words("masking")
_LABELS = {kind: re.compile(rf"(?<!\[)(?:{_LANGUAGE[kind]})", re.I) for kind in ("resident", "card")}
_LABEL_REACH = 40
_ANY = r"(?:[^\w\[\]\"]|_){1,4}"
_MARK = rf"(?:(?:{_LANGUAGE['date_marks']})(?:{_ANY})?|{_ANY})"
_DATE = rf"(?:\d\d{_MARK}(?:0?[1-9]|1[0-2]){_MARK}(?:0?[1-9]|[12]\d|3[01])|{_BIRTH}|\d\d{_MARK}[01]\d[0-3]\d)"
_SPLIT_SERIAL = (
    rf"[1-8](?:\d{{6}}(?:(?<!000)|(?<=-\d{{7}}))|[*●•xX]{{6}}"
    rf"|{_GAP}\d{{6}}|\d\d{_GAP}\d{{4}}|\d{{3}}{_GAP}\d{{3}})"
)
_DIGIT_BY_DIGIT = "[ -]{1,3}".join([r"\d", r"\d", "[01]", r"\d", "[0-3]", r"\d", "[1-8]", *[r"\d"] * 6])
# Shapes that only a person types. Each has a pass of its own, so that a miss hides nothing from the next.
_LOOSE = [
    (
        kind,
        labelled,
        re.compile(rf"{_STARTS}(?:(?P<keep>{_KEEP})|(?<![\d$₩€£])(?:{shape})(?!\d|\s?(?:원|won)))"),
    )
    for kind, labelled, shape in (
        ("resident", False, rf"(?:19|20)??{_DATE}{_MARK}{_SPLIT_SERIAL}"),
        ("card", False, r"[3-69](?:[ -]?\d){14,15}"),
        ("card", False, r"[3-69]\d{3}(?:[^\d,\[\]\"]{1,4}\d{4}){3}"),
        # Prices are listed with commas too, but are mostly round.
        ("card", False, r"(?<!\[)(?!(?:\d{3}0, ?){2})[3-69]\d{3}(?:, ?\d{4}){3}"),
        ("card", True, rf"\d(?:(?:{_ANY})?\d){{14,15}}"),
        ("resident", False, _DIGIT_BY_DIGIT),
        ("resident", True, rf"\d(?:(?:{_ANY})?\d){{5,}}"),
    )
]
_RUN_ON = re.compile(
    rf"{_STARTS}(?:(?P<keep>{_KEEP})|(?<!\d)(?P<card>3[47](?:[ .-]?\d){{13}}|[2-69](?:[ .-]?\d){{15}})"
    r"(?P<expiry>(?:0[1-9]|1[0-2]|[1-9](?=[-/.]))[-/.]?(?:20)?[2-4]\d)(?P<code>\d{3,4})?(?!\d))"
)
"""A card's number with nothing between it and its expiry, and perhaps its security code."""
_EVERYDAY = re.compile(
    r"01\d{8,9}|\d{1,3}(?:,\d{3})+|20\d\d-\d\d-\d\d(?:\W+\d\d?(?::[\d:.+-]+)?|\W+20\d\d-\d\d-\d\d)?"
)
"""A phone number, a sum or a day of this century, which may well stand near a label."""
_IBAN_START = re.compile(r"\b[A-Z]{2}\d\d ?([A-Z]{4} ?)?$")
_MANY_DIGITS = re.compile(r"(?:\d\W{0,3}){13}")
# The ciphertext is spelled in letters, so that it is never taken for a number itself. The last digits come
# last, where a template's `number[-4:]` finds them.
_SEALED = re.compile(r"\[(card-number|resident-number):([a-p]+)\](\d{4}|\*{4})", re.I)
_LEAST = 10**12
_AS_NUMBER = "#"
"""Leads the plaintext of what was a number in JSON, and not a string."""
_NAMED_PRIVATE = re.compile(r"card|resident|(^|_)(pan|rrn|ssn)(_|$)", re.I)
_TO_LETTERS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")
_TO_HEX = {letter: digit for digit, letter in _TO_LETTERS.items()}


class Vault:
    """Seals and opens the numbers in JSON values. The same number always seals alike."""

    def __init__(self, secret: bytes) -> None:
        self._cipher = AESSIV(hmac.digest(secret, b"sealed numbers", "sha256"))

    def seal(self, value: Any, *, typed: bool = False, given: Any = None, spare: Collection[str] = ()) -> Any:
        """Ids, and the texts in `spare`, are left whole.

        `typed` is for a customer's words, where a likely number is enough. A number that is sealed in `given`
        is sealed here too, however it has been spelled since.
        """
        known = {_digits(self._opened(found)): found[1].lower() for found in _SEALED.finditer(str(given))}

        def in_text(found: re.Match[str]) -> str:
            in_iban = not typed and _IBAN_START.search(
                found.string, max(found.start() - 16, 0), found.start()
            )
            kind = ("" if in_iban else _kind(found, typed)) or known.get(_digits(found[0]))
            return self._sealed(kind, found[0], _digits(found[0])) if kind else found[0]

        def as_number(number: float, name: str) -> Any:
            digits = _whole(number)
            kind = kind_of_number(number, name) or known.get(digits)
            return self._sealed(kind, f"{_AS_NUMBER}{number}", digits) if kind else number

        def sealed(text: str) -> str:
            if text in spare:
                return text
            text = _NUMBER.sub(in_text, text) if _MANY_DIGITS.search(text) else text
            if typed and not is_sealed(text):
                return _hide_loose(text, lambda kind, number: self._sealed(kind, number, _digits(number)))
            return text

        return each_text(value, sealed, numbers=as_number)

    def open(self, value: Any) -> Any:
        """Ids too, since a customer can give a number for a parameter that is named like one."""

        def opened(text: str) -> Any:
            if (whole := _SEALED.fullmatch(text)) and (plain := self._plain(whole)).startswith(_AS_NUMBER):
                return json.loads(plain.removeprefix(_AS_NUMBER))
            return _SEALED.sub(self._opened, text)

        return each_text(value, opened, ids=True)

    def _sealed(self, kind: str, plain: str, digits: str) -> str:
        letters = self._cipher.encrypt(plain.encode(), None).hex().translate(_TO_LETTERS)
        return f"[{kind}:{letters}]{digits[-4:] if kind == 'card-number' else '****'}"

    def _opened(self, found: re.Match[str]) -> str:
        return self._plain(found).removeprefix(_AS_NUMBER)

    def _plain(self, found: re.Match[str]) -> str:
        return self._cipher.decrypt(bytes.fromhex(found[2].lower().translate(_TO_HEX)), None).decode()


def kind_of_number(number: float | Decimal, name: str = "") -> str:
    """Which private number this is, if any. A sum, timestamp or barcode is none, unless so named."""
    digits = _whole(number)
    kind = _kind(found, False) if (found := _NUMBER.fullmatch(digits)) else ""
    if not kind or _NAMED_PRIVATE.search(name):
        return kind
    is_plain = digits.endswith("000") or digits[0] == "1" or (kind == "card-number" and len(digits) == 13)
    return "" if is_plain else kind


def is_sealed(value: Any) -> bool:
    """Whether a JSON value holds a sealed number anywhere."""
    return _SEALED.search(str(value)) is not None


def mask_numbers(text: str) -> str:
    """A customer's or a prompt's text with a placeholder for each private number, sealed or not."""
    typed = _SEALED.sub(lambda found: f"[{found[1].lower()}]", text)
    text = _NUMBER.sub(lambda found: f"[{kind}]" if (kind := _kind(found, True)) else found[0], typed)
    text = _RUN_ON.sub(_set_apart, text)
    text = hide_second_halves(hide_labelled(_hide_loose(text, lambda kind, _: f"[{kind}]")))
    # What follows a card that was hidden already, as in a record, is that record's next field.
    has_new_card = text.count("[card-number]") > typed.count("[card-number]")
    return hide_security_codes(text, typed) if has_new_card else text


def _set_apart(found: re.Match[str]) -> str:
    if found["keep"] or not _passes_luhn([*map(int, _digits(found["card"]))]):
        return found[0]
    return f"[card-number] {found['expiry']}" + " [security-code]" * bool(found["code"])


def _hide_loose(text: str, hide: Callable[[str, str], str]) -> str:
    """Hide numbers that are oddly spaced, and those parts of one that the words nearby give away."""

    def hidden(kind: str, labelled: bool, found: re.Match[str]) -> str:
        if found["keep"]:
            return found[0]
        digits, start = _digits(found[0]), max(found.start() - _LABEL_REACH, 0)
        if labelled:
            is_named = _LABELS[kind].search(found.string, start, found.end() + _LABEL_REACH)
            is_private = is_named and not _EVERYDAY.fullmatch(found[0])
        else:
            is_private = kind == "resident" or _passes_luhn([*map(int, digits)])
        return hide(f"{kind}-number", found[0]) if is_private else found[0]

    for kind, labelled, shape in _LOOSE:
        if not labelled or _LABELS[kind].search(text):
            text = shape.sub(partial(hidden, kind, labelled), text)
    return text


def last_digits(value: Any) -> Any:
    """A JSON value as a person may see it: each sealed number is cut to its last digits."""
    return each_text(value, lambda text: _SEALED.sub(r"•••• \3", text) if "[" in text else text, ids=True)


def each_text(
    value: Any,
    change: Callable[[str], Any],
    key: str = "",
    *,
    ids: bool = False,
    numbers: Callable[[float, str], Any] | None = None,
) -> Any:
    """`numbers` changes each number too, and is given the name of its field."""
    if isinstance(value, dict):
        changed = {}
        for name, item in value.items():
            # A mapping's keys may be data too.
            new_name = change(name) if isinstance(name, str) and not name.isidentifier() else name
            changed[new_name] = each_text(item, change, name, ids=ids, numbers=numbers)
        return changed
    if isinstance(value, list):
        return [each_text(item, change, key, ids=ids, numbers=numbers) for item in value]
    if not ids and (key in ("id", "ids") or key.endswith(("_id", "_ids"))):
        return value
    if numbers and isinstance(value, int | float) and value >= _LEAST:
        return numbers(value, key)
    return change(value) if isinstance(value, str) else value


def _whole(number: float | Decimal) -> str:
    return str(int(number)) if _LEAST <= number < 10**19 and number == int(number) else ""


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _kind(found: re.Match[str], typed: bool) -> str:
    if found["keep"]:
        return ""
    digits = [int(digit) for digit in re.findall(r"\d", found[0])]
    if found["resident"] or found["halves"]:
        is_barcode = found[0].isdigit() and _is_korean_barcode(digits)
        return "resident-number" if not is_barcode and (typed or found["resident"]) else ""
    # A mistyped card number is nearly as private as a right one, so its shape is enough.
    shaped = len(digits) >= 16 if found["grouped"] else len(digits) == 16 and digits[0] in (4, 5, 9)
    # No card starts with 0, 1 or 7; timestamps do.
    valid = digits[0] not in (0, 1, 7) and len(digits) < 20 and _passes_luhn(digits)
    return "card-number" if valid or (shaped and typed) else ""


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0


def _is_korean_barcode(digits: list[int]) -> bool:
    """Its prefix, 880, reads as a birth in 1988, when resident numbers had a check digit of their own."""
    as_resident = (11 - sum(digit * (2 + at % 8) for at, digit in enumerate(digits[:12])) % 11) % 10
    as_barcode = -(sum(digits[:12:2]) + 3 * sum(digits[1:12:2])) % 10
    return digits[:3] == [8, 8, 0] and as_resident != digits[12] == as_barcode
