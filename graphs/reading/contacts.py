"""Personal details in chat text: those to hide, and phone numbers to read."""

import hashlib
import re
from dataclasses import dataclass

from .text import clean

_LOCAL = "[A-Za-zÀ-ɏ0-9._%+-]"
_EMAIL = re.compile(
    rf"(?:(?<!{_LOCAL}){_LOCAL}+(?:'{_LOCAL}+)?|(?<![가-힣])[가-힣]+)@(?:[A-Za-zÀ-ɏ0-9-]+\.)+[A-Za-z]{{2,}}"
)
_UUID = r"(?i:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
_GAP = r"(?:\s?[-.‐-―−]\s?|\s{1,2})"
# Resident numbers issued since 2020 have no check digit, so the birth date and the digit after it decide.
_RESIDENT = rf"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01]){_GAP}?[1-8](?:\d{{6}}|\*{{6}})"
_GROUPED_CARD = (
    rf"\d{{4}}(?:(?:{_GAP}\d{{4}}){{3,}}(?!원)|{_GAP}\d{{6}}{_GAP}\d{{4,5}}"
    rf"|(?:{_GAP}\d{{4}}){{2}}{_GAP}\d{{3}})"
)
_NUMBER = re.compile(
    rf"(?P<keep>{_UUID}|(?<!\d)(?:\+\d{{8,15}}|0\d{{1,2}}[- .]\d{{3,4}}[- .]\d{{4}}|\d{{4}}-\d\d-\d\d)(?!\d))"
    rf"|(?<!\d)(?:(?P<resident>{_RESIDENT})|(?P<grouped>{_GROUPED_CARD})|(?P<run>\d{{13,19}}"
    rf"|\d{{8}}[- ]\d{{8}}))(?!\d)"
)


@dataclass(frozen=True)
class Masked:
    """Text that is safe to store and show a model. `emails` maps each placeholder to its address."""

    text: str
    emails: dict[str, str]


def mask(text: str) -> Masked:
    """Clean text with placeholders for resident-registration numbers, card numbers and emails."""
    emails: dict[str, str] = {}

    def hide_email(found: re.Match[str]) -> str:
        address = found[0].lower()
        digest = hashlib.sha256(address.encode()).hexdigest()
        # Two addresses in one message must never share a placeholder.
        placeholders = (f"[email-{digest[:length]}]" for length in range(4, 65))
        placeholder = next(name for name in placeholders if emails.get(name, address).lower() == address)
        emails.setdefault(placeholder, found[0])
        return placeholder

    text, hidden = clean(text), 1
    while hidden:  # Addresses typed with nothing between them surface one after another.
        text, hidden = _EMAIL.subn(hide_email, text)
    return Masked(_NUMBER.sub(_hide_number, text), emails)


def phones(text: str, region: str = "KR") -> list[str]:
    """Valid phone numbers in E.164. One without a country code is read as dialled in `region`."""
    text = clean(text)
    if sum(map(str.isdigit, text)) < 7:
        return []
    import phonenumbers  # Slow to import, and most messages hold no number.

    # The matcher rejects a number that touches a letter, and runs neighbouring numbers together.
    text = re.sub(r"[가-힣]+|,", " ; ", re.sub(_UUID, ";", text))
    text = re.sub(r"(?<![\d+-])(0\d{1,2}[-. ]?\d{3,4}[-. ]?\d{4})(?= \d)", r"\1 ;", text)
    found = phonenumbers.PhoneNumberMatcher(text, region)
    return list(
        dict.fromkeys(
            phonenumbers.format_number(m.number, phonenumbers.PhoneNumberFormat.E164) for m in found
        )
    )


def _hide_number(found: re.Match[str]) -> str:
    if found["keep"]:
        return found[0]
    if found["resident"]:
        return "[resident-number]"
    digits = [int(digit) for digit in re.findall(r"\d", found[0])]
    # A mistyped card number is nearly as private as a right one, so its shape is enough.
    shaped = len(digits) >= 16 if found["grouped"] else len(digits) == 16 and digits[0] in (4, 5, 9)
    # No card starts with 0, 1 or 7; timestamps do.
    valid = digits[0] not in (0, 1, 7) and _passes_luhn(digits)
    return "[card-number]" if shaped or valid else found[0]


def _passes_luhn(digits: list[int]) -> bool:
    return (sum(digits[-1::-2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[-2::-2])) % 10 == 0
