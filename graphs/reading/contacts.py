"""Personal details in chat text: those to hide, and phone numbers to read."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ...tools.masking import UUID, mask_numbers
from .text import clean

_LOCAL = "[A-Za-zÀ-ɏ0-9._%+-]"
_EMAIL = re.compile(
    rf"(?:(?<!{_LOCAL}){_LOCAL}+(?:'{_LOCAL}+)?|(?<![가-힣])[가-힣]+)@(?:[A-Za-zÀ-ɏ0-9-]+\.)+[A-Za-z]{{2,}}"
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
    return Masked(mask_numbers(text), emails)


def unmask(text: str, emails: Mapping[str, str]) -> str:
    for placeholder, address in emails.items():
        text = text.replace(placeholder, address)
    return text


def phones(text: str, region: str = "KR") -> list[str]:
    """Valid phone numbers in E.164. One without a country code is read as dialled in `region`."""
    text = clean(text)
    if sum(map(str.isdigit, text)) < 7:
        return []
    import phonenumbers  # Slow to import, and most messages hold no number.

    # The matcher rejects a number that touches a letter, and runs neighbouring numbers together.
    text = re.sub(r"[가-힣]+|,", " ; ", re.sub(UUID, ";", text))
    text = re.sub(r"(?<![\d+-])(0\d{1,2}[-. ]?\d{3,4}[-. ]?\d{4})(?= \d)", r"\1 ;", text)
    found = phonenumbers.PhoneNumberMatcher(text, region)
    return list(
        dict.fromkeys(
            phonenumbers.format_number(m.number, phonenumbers.PhoneNumberFormat.E164) for m in found
        )
    )
