"""Card and resident-registration numbers: finding them, and sealing those that a tool may need again.

A sealed number is ciphertext inside its string. It is stored that way, a model sees a placeholder, a customer
sees its last digits, and only a tool gets the number back.
"""

import hmac
import re
from collections.abc import Callable, Collection
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESSIV

UUID = r"(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
PLACEHOLDER = re.compile(r"\[(?:card-number|resident-number|email-[0-9a-f]{4,64})\]")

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
_NUMBER = re.compile(
    rf"(?P<keep>{UUID}|(?<!\d)(?:\+\d{{8,15}}|0\d{{1,2}}[- .]\d{{3,4}}[- .]\d{{4}}|\d{{4}}-\d\d-\d\d)(?!\d))"
    rf"|(?<!\d)(?:(?P<resident>{_RESIDENT})|(?P<halves>{_RESIDENT_IN_HALVES})|(?P<grouped>{_GROUPED_CARD})"
    rf"|(?P<run>\d{{13,19}}|\d{{8}}[- ]\d{{8}}))(?!\d)"
)
_MANY_DIGITS = re.compile(r"(?:\d\W{0,3}){13}")
# The ciphertext is spelled in letters, so that it is never taken for a number itself. The last digits come
# last, where a template's `number[-4:]` finds them.
_SEALED = re.compile(r"\[(card-number|resident-number):([a-p]+)\](\d{4}|\*{4})")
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
        known = {_digits(self._opened(found)): found[1] for found in _SEALED.finditer(str(given))}

        def seal(found: re.Match[str]) -> str:
            if not (kind := _kind(found, typed) or known.get(_digits(found[0]))):
                return found[0]
            letters = self._cipher.encrypt(found[0].encode(), None).hex().translate(_TO_LETTERS)
            tail = _digits(found[0])[-4:] if kind == "card-number" else "****"
            return f"[{kind}:{letters}]{tail}"

        return each_text(
            value,
            lambda text: _NUMBER.sub(seal, text) if _MANY_DIGITS.search(text) and text not in spare else text,
        )

    def open(self, value: Any) -> Any:
        """Ids too, since a customer can give a number for a parameter that is named like one."""
        return each_text(value, lambda text: _SEALED.sub(self._opened, text), ids=True)

    def _opened(self, found: re.Match[str]) -> str:
        return self._cipher.decrypt(bytes.fromhex(found[2].translate(_TO_HEX)), None).decode()


def is_sealed(value: Any) -> bool:
    """Whether a JSON value holds a sealed number anywhere."""
    return _SEALED.search(str(value)) is not None


def mask_numbers(text: str) -> str:
    """A customer's or a prompt's text with a placeholder for each private number, sealed or not."""
    text = _SEALED.sub(r"[\1]", text)
    return _NUMBER.sub(lambda found: f"[{kind}]" if (kind := _kind(found, True)) else found[0], text)


def last_digits(value: Any) -> Any:
    """A JSON value as a person may see it: each sealed number is cut to its last digits."""
    return each_text(value, lambda text: _SEALED.sub(r"•••• \3", text), ids=True)


def each_text(value: Any, change: Callable[[str], str], key: str = "", *, ids: bool = False) -> Any:
    if isinstance(value, dict):
        return {
            # A mapping's keys may be data too.
            change(name) if isinstance(name, str) and not name.isidentifier() else name: each_text(
                item, change, name, ids=ids
            )
            for name, item in value.items()
        }
    if isinstance(value, list):
        return [each_text(item, change, key, ids=ids) for item in value]
    is_id = key in ("id", "ids") or key.endswith(("_id", "_ids"))
    return change(value) if isinstance(value, str) and (ids or not is_id) else value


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
