"""A destination, and any free text given to a write, must come from the user's words or from a record."""

import re
from collections.abc import Iterator
from typing import Any

from ...tools import Tool
from ...tools.definition.params import Param
from ...tools.definition.records import leaves, visible
from ..reading import phones
from ..runtime.intake import unmask
from ..runtime.run import Run

SPACING = r"[\s\-_.,'\"()]"
ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+|[\w.+-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+", re.I | re.A)


def grounded(run: Run, tool: Tool, param: Param, value: Any) -> Any:
    """`value`, with a phone number normalised and an email's placeholder undone. Raises LookupError."""
    if param.mark in ("phone", "email"):
        contact = _phone if param.mark == "phone" else _email
        return [contact(run, item) for item in value] if param.many else contact(run, value)
    if param.typed and not all(_was_typed(run, str(part)) for part in param.typed(value)):
        raise LookupError
    for text in _free_text(value, param.schema):
        # Text that the model may word can still be shown back, in a receipt or on a card.
        must_be_known = (tool.writes and param.mark != "composed") or claims_action(run, text)
        if not all(is_known(run, part) for part in ([text] if must_be_known else contacts(text))):
            raise LookupError
    return value


def claims_action(run: Run, text: str) -> bool:
    claims = run.assistant.prompt_sets[run.turn.versions["prompts"]]["words.action_claims"].values()
    return any(re.search(line, text, re.I) for lines in claims for line in lines.splitlines())


def users_words(run: Run) -> list[str]:
    earlier = (text for who, text in run.memory.history if who == "Customer")
    return [*earlier, run.turn.text, *run.turn.answers]


def contacts(text: str) -> list[str]:
    return [*phones(text), *(address.rstrip(".,!?)") for address in ADDRESS.findall(text))]


def is_known(run: Run, text: str) -> bool:
    """Whether the user wrote `text`, or it is the whole of a record's visible field."""
    wanted = _squashed(text)
    if any(_holds_whole(said, wanted) or text in phones(said) for said in users_words(run)):
        return True
    return any(
        _squashed(value) == wanted or (len(value) < 25 and phones(value) == [text]) for value in _fields(run)
    )


def _holds_whole(said: str, wanted: str) -> bool:
    """Spacing aside, but cutting no word or number: "1 Elm St" is not in "21 Elm St", nor NY in "any"."""
    if not wanted or wanted not in _squashed(said):
        return not wanted
    # Korean joins particles to a word, so only Latin letters and digits mark where one goes on.
    start, end = (
        "[0-9]" if edge.isdigit() else "[a-z]" if "a" <= edge <= "z" else "(?!)"
        for edge in (wanted[0], wanted[-1])
    )
    spaced = f"{SPACING}*".join(map(re.escape, wanted))
    return re.search(f"(?<!{start}){spaced}(?!{end})", said.casefold()) is not None


def _was_typed(run: Run, text: str) -> bool:
    """Whether the user wrote `text` whole: 42 is in "#42" and "42번", but not in "142" or "INV-42"."""
    whole = re.compile(rf"(?<!\w)(?<!\w[-.]){re.escape(text)}(?![-.]?\w)", re.A)
    return bool(text.strip()) and any(whole.search(said) for said in users_words(run))


def _phone(run: Run, text: str) -> str:
    found = phones(text)
    if len(found) != 1 or not is_known(run, found[0]):
        raise LookupError
    return found[0]


def _email(run: Run, text: str) -> str:
    address = unmask(text, run.memory.emails)
    if "@" not in address or address not in (*run.memory.emails.values(), *_fields(run)):
        raise LookupError
    return address


def _fields(run: Run) -> Iterator[str]:
    for entry, record in run.memory.known.load(run.assistant.records):
        if not entry.hidden:
            yield from (value for value in leaves(visible(record)) if isinstance(value, str))


def _free_text(value: Any, schema: dict[str, Any]) -> Iterator[str]:
    """The strings in `value`, apart from keywords that its schema lists, dates and times."""
    keywords, dated = (
        set(_keywords(schema)),
        any(part in ("date", "time", "date-time") for part in leaves(schema)),
    )
    for text in leaves(value):
        if isinstance(text, str) and text not in keywords:
            is_moment = dated and re.fullmatch(r"(\d{4}-\d\d-\d\dT?)?(\d\d:\d\d[\d:.+Z-]*)?", text)
            if not is_moment:
                yield text


def _keywords(node: Any) -> Iterator[Any]:
    for key, value in (
        node.items() if isinstance(node, dict) else enumerate(node if isinstance(node, list) else ())
    ):
        yield from leaves(value) if key in ("enum", "const", "default") else _keywords(value)


def _squashed(text: str) -> str:
    return re.sub(SPACING, "", text.casefold())
