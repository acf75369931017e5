"""A message's way in: refused if empty or too long, otherwise cleaned and masked."""

import re
import uuid
from collections.abc import Mapping
from typing import Any

from langchain_core.messages import convert_to_messages

from ..reading import clean, mask
from ..state import Message

MAX_CHARACTERS = 4_000

_LONG_NUMBER = re.compile(r"(?:\d[\s.-]{0,3}){13}")


class MessageRejected(ValueError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"A message must hold from 1 to {MAX_CHARACTERS:,} characters.")
        self.reason = reason


def receive(raw: Any, *, keep_emails: bool) -> Message:
    """Read a string, a dict or a LangChain message from the user. Doing so twice changes nothing."""
    given: Mapping[str, Any] = raw if isinstance(raw, Mapping) else {"id": getattr(raw, "id", None)}
    if isinstance(raw, bool | int):  # Studio sends a typed `2` or `true` as JSON
        raw = ("yes" if raw else "no") if isinstance(raw, bool) else str(raw)
    if isinstance(raw, Mapping):
        raw = (raw.get("role") or raw.get("type") or "user", raw.get("content", ""))
    [message] = convert_to_messages([raw])
    if message.type != "human":
        raise ValueError("The last message must be the user's.")
    # Decomposed Hangul is up to three times as long as the text that it stands for.
    if len(message.text) > 3 * MAX_CHARACTERS or len(text := clean(message.text)) > MAX_CHARACTERS:
        raise MessageRejected("too_long")
    if not text:
        raise MessageRejected("empty")
    masked = mask(text)
    return Message(
        id=str(given.get("id") or uuid.uuid4().hex),
        content=masked.text[:MAX_CHARACTERS],
        question_id=given.get("question_id"),
        emails={**given.get("emails", {}), **masked.emails} if keep_emails else {},
    )


def scrub(value: Any, key: str = "") -> Any:
    """A tool's JSON result with resident-registration and card numbers masked. Ids are left whole."""
    if isinstance(value, dict):
        return {name: scrub(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [scrub(item, key) for item in value]
    if isinstance(value, str) and not re.search(r"(^|_)ids?$", key) and _LONG_NUMBER.search(value):
        masked = mask(value)
        return unmask(masked.text, masked.emails)
    return value


def unmask(text: str, emails: Mapping[str, str]) -> str:
    for placeholder, address in emails.items():
        text = text.replace(placeholder, address)
    return text
