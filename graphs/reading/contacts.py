"""Personal details in chat text: those to hide, and phone numbers to read."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from ...tools.masking import UUID, mask_numbers
from .lexicon import UNSPACED
from .text import clean

_LETTERS = "A-Za-zÀ-ɏΆ-ώЀ-ӿ"
_LOCAL = f"[{_LETTERS}0-9._%+-]"
# Korean joins words to both ends of an address, so Hangul is part of one only where the rest is too little.
_NAME = (
    rf"(?<!{_LOCAL}){_LOCAL}+(?:'{_LOCAL}+|[가-힣]+\d*)?"
    r"|(?<![가-힣])(?:[가-힣]{1,4}[._-])?[가-힣]+\d{0,4}"
)
_DOMAIN = (
    rf"(?:[{_LETTERS}0-9-]+\.)+[{_LETTERS}]{{2,}}"
    rf"|(?:[{_LETTERS}가-힣0-9-]+\.)+(?:[{_LETTERS}]{{2,}}|한국|닷컴|닷넷|삼성)"
)
_EMAIL = re.compile(f"(?:{_NAME})@(?:{_DOMAIN})")
_COUNTRY_CODE = re.compile(r"(?:\+|\b00) ?\d{1,3}[ ().;/-]*$")
_NATIONAL = re.compile(
    r"(?<![\w+#().-])(?<![\d)] )(?!\d{4}-\d\d-\d\d\b)\(?\d{1,5}\)?(?:[ .-]?\d){5,11}(?![\w:])"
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
    """Valid phone numbers in E.164. One without a country code is read as dialled in `region`.

    With no region its country is not known, so it is given as the digits that were typed.
    """
    text = clean(text)
    if sum(map(str.isdigit, text)) < 7:
        return []
    import phonenumbers  # Slow to import, and most messages hold no number.

    # The matcher rejects a number that touches a letter, and runs neighbouring numbers together.
    text = re.sub(f"[가-힣{UNSPACED}]+|,", " ; ", re.sub(UUID, ";", text))
    text = re.sub(r"(?<![\d+-])(0\d{1,2}[-. ]?\d{3,4}[-. ]?\d{4})(?= \d)", r"\1 ;", text)
    found = phonenumbers.PhoneNumberMatcher(text, region or None)
    # What follows another country's code is not dialled here, even if the whole is no valid number.
    found = [m for m in found if "+" in m.raw_string or not _COUNTRY_CODE.search(text, 0, m.start)]
    numbers = {
        m.start: phonenumbers.format_number(m.number, phonenumbers.PhoneNumberFormat.E164) for m in found
    }
    for national in () if region else _NATIONAL.finditer(text):
        if 9 <= len(digits := re.sub(r"\D", "", national[0])) <= 12:
            numbers[national.start()] = digits
    return list(dict.fromkeys(numbers[at] for at in sorted(numbers)))
