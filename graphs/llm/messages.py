"""A request's text, in the form that every provider accepts."""

from .model import Message
from .strict_json import UNSTORABLE

NO_WORDS: Message = ("user", "...")


def clean(text: str) -> str:
    return UNSTORABLE.sub("\ufffd", text)


def alternating(messages: tuple[Message, ...]) -> tuple[Message, ...]:
    """Turns that alternate, start and end with the user and are never blank, as Bedrock requires."""
    turns: list[Message] = []
    for role, text in messages:
        if not text.strip():
            continue
        if turns and turns[-1][0] == role:
            text = f"{turns.pop()[1]}\n\n{text}"
        turns.append((role, clean(text)))
    # A leading assistant turn is kept, since it is often the question that the user is answering.
    if not turns or turns[0][0] != "user":
        turns.insert(0, NO_WORDS)
    if turns[-1][0] != "user":
        turns.append(NO_WORDS)
    return tuple(turns)
