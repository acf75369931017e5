"""A message's way in: refused if empty or too long, otherwise cleaned and masked."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from langchain_core.messages import BaseMessage, convert_to_messages

from ...tools.masking import PLACEHOLDER
from ..definition.wording import Wording
from ..reading import clean, mask
from ..state import Incoming

MAX_CHARACTERS = 4_000
CUSTOMER = ("user", "human", "HumanMessageChunk")


class MessageRejected(ValueError):
    """A message is empty or too long."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"A message must hold from 1 to {MAX_CHARACTERS:,} characters.")
        self.reason = reason


def rejection(words: Wording, reason: str) -> str:
    return words.say(f"rejected.{reason}", values={"limit": f"{MAX_CHARACTERS:,}"})


def fields_of(raw: Any) -> dict[str, Any]:
    """A string, a dict or a LangChain message from the user, as a dict whose `content` is its text."""
    given = dict(raw) if isinstance(raw, Mapping) else {"id": getattr(raw, "id", None)}
    if isinstance(raw, bool | int):  # Studio sends a typed `2` or `true` as JSON
        raw = ("yes" if raw else "no") if isinstance(raw, bool) else str(raw)
    if isinstance(raw, Mapping) and isinstance(content := raw.get("content", ""), str | list):
        raw = (raw.get("role") or raw.get("type") or "user", content)
    if (text := raw[1] if isinstance(raw, tuple) and raw[:-1] == ("user",) else raw) and type(text) is str:
        return {**given, "content": text}
    if not isinstance(raw, str | tuple | BaseMessage):
        raise ValueError('A message or an answer must be text, or {"role": "user", "content": text}.')
    [message] = convert_to_messages([raw])
    if message.type != "human":
        raise ValueError("The last message must be the user's.")
    return {**given, "content": str(message.text)}


def speaker(message: Any) -> Any:
    if isinstance(message, Mapping):
        return message.get("role") or message.get("type") or "user"
    if isinstance(message, BaseMessage):
        return getattr(message, "role", message.type)
    return message[0] if isinstance(message, tuple | list) and message else getattr(message, "role", "user")


def content_of(message: Any) -> Any:
    if isinstance(message, tuple | list):
        return message[-1] if message else ""
    return message.get("content") if isinstance(message, Mapping) else getattr(message, "content", message)


def is_reply(message: Any) -> bool:
    """Whether the customer was told something, which a system message or an empty one does not do."""
    return speaker(message) in ("assistant", "ai", "AIMessageChunk") and bool(content_of(message))


def unanswered(messages: Sequence[Any]) -> list[Any]:
    """The customer's messages since the last reply, oldest first."""
    since = takewhile(lambda message: not is_reply(message), reversed(messages))
    return [message for message in since if speaker(message) in CUSTOMER][::-1]


def last_said(messages: Sequence[Any]) -> list[Any]:
    """The customer's newest messages with no reply between them, oldest first, whatever follows them."""
    end = max((at for at, message in enumerate(messages) if speaker(message) in CUSTOMER), default=-1)
    return unanswered(messages[: end + 1])


def cleaned(text: str) -> str:
    # Decomposed Hangul is up to three times as long as the text that it stands for.
    if len(text) > 3 * MAX_CHARACTERS or len(text := clean(text)) > MAX_CHARACTERS:
        raise MessageRejected("too_long")
    if not text:
        raise MessageRejected("empty")
    return text


def receive(raw: Any, *, keep_emails: bool) -> Incoming:
    """Read a message from the user. Doing so twice changes nothing."""
    given = fields_of(raw)
    masked = mask(cleaned(given["content"]))
    # An address that is the whole message is an answer, which a tool may need whatever its types.
    kept = keep_emails or PLACEHOLDER.fullmatch(masked.text)
    return Incoming(
        id=str(given.get("id") or secrets.token_hex(8)),
        content=masked.text[:MAX_CHARACTERS],
        question_id=given.get("question_id"),
        emails={**given.get("emails", {}), **masked.emails} if kept else {},
        number=given.get("number", ""),
    )
