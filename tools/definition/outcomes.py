"""How a tool call ends: the exceptions a tool may raise, and the value each becomes."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field, model_validator
from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

Outcome = Literal["ok", "refused", "failed", "partial", "unknown"]
Text = str | Mapping[str, str]
"""Customer wording: one string, or one per language, as in `{"en": ..., "ko": ...}`."""
ERROR_REPLY = "error_reply"
"""The reason for a back end that is up and answered with an error. It does not count towards a breaker."""


_SUCCESS = ("ok", "success", "successful", "succeeded")
_ERROR_KEY = re.compile(r"(is|has)?error(message)?|\w*errors")
_ERROR = re.compile(r"\s*(error|failed|failure|exception)\b", re.I)
_NOT_NEGATED = r"(?<!\bno )(?<!\bnot )(?<!\bwithout )\b"
_FAILED = re.compile(
    rf"{_NOT_NEGATED}(error(s|ed)?|fail(ed|ure)?|not found|(not |un)({'|'.join(_SUCCESS)}))\b|^[45]\d\d$"
)
_TURNED_DOWN = re.compile(rf"{_NOT_NEGATED}(declin|reject|refus|den(?=i)|cancel)[il]?ed\b")
_ENDING = "end|stop|close|terminate|delete|destroy|remove|withdraw|void|revoke|refund|unsubscribe"
_ASKING_FOR = {"den": r"den(?:y|ie[sd]|ial)", "cancel": rf"cancel|(?:{_ENDING})s?\b"}
"""How such a status is asked for, where that is not by its stem."""


class Part(BaseModel):
    """How one of a write's separate effects ended, such as one channel of a message."""

    outcome: Literal["ok", "failed", "unknown"]
    key: str = ""
    """What the receiving system knows it by, for whoever has to look it up there."""


class Result(BaseModel):
    """The recorded end of a step. Whatever the user is told about the step is rendered from this."""

    outcome: Outcome
    reason: str = ""
    """The name of why it ended so, such as `not_found`. It selects a text, and is never shown itself."""
    words: dict[str, str] = Field(default_factory=dict)
    """The tool's own sentence for the customer, by language, or under "" for all."""
    values: dict[str, Any] = Field(default_factory=dict)
    data: Any = None
    parts: dict[str, Part] = Field(default_factory=dict)
    queue: str = ""
    """Set when the step needs a person: the staff queue that gets the ticket."""
    seconds: float = 0
    attempts: int = 0

    @model_validator(mode="before")
    @classmethod
    def _sentence_as_words(cls, given: Any) -> Any:
        """A tool gives its reason as a name or as a sentence, in one argument."""
        reason = given.get("reason") if isinstance(given, dict) else None
        if not reason or (isinstance(reason, str) and re.fullmatch(r"[A-Za-z_]\w*(\.\w+)*", reason, re.A)):
            return given
        return {**given, "reason": "", "words": {"": reason} if isinstance(reason, str) else dict(reason)}


SKIPPED = Result(outcome="refused", reason="skipped")


@dataclass(frozen=True)
class Queued:
    """A write's result, from a service which says that it has only taken the work on."""

    result: Any


def denies_success(answer: Mapping[str, Any]) -> bool:
    return any(answer.get(key) in (False, "false") for key in _SUCCESS)


def reports_error(answer: Any) -> bool:
    """Whether a JSON value is an error that was returned as a result would be, in any envelope."""
    if isinstance(answer, list) and len(answer) == 2 and answer[0] is False:  # a flag and its detail
        return not isinstance(answer[1], bool)
    if not isinstance(answer, dict | list):
        return answer is False or (isinstance(answer, str) and bool(_ERROR.match(answer)))
    return any(
        denies_success(given)
        or any(value for key, value in given.items() if _ERROR_KEY.fullmatch(key))
        or any(map(_FAILED.search, _statuses(given)))
        for given in _reports(answer)
    )


def purpose_of(name: str, arguments: Mapping[str, Any]) -> str:
    """The words that say what a call is for: its name, its keywords and the flags that are set."""
    keywords = (value for value in arguments.values() if isinstance(value, str) and value.isidentifier())
    return " ".join((name, *keywords, *(flag for flag, value in arguments.items() if value is True)))


def is_turned_down(answer: Any, purpose: str) -> bool:
    """Whether a status says that it was declined or cancelled, although that is not the write's `purpose`."""
    statuses = (status for given in _reports(answer) for status in _statuses(given))
    stems = (stem for status in statuses for stem in _TURNED_DOWN.findall(status))
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", purpose).lower()
    return any(not re.search(rf"\b(?:{_ASKING_FOR.get(stem, stem)})", words) for stem in stems)


def _reports(answer: Any, *, in_a_thing: bool = False) -> Iterator[dict[str, Any]]:
    """The objects in a JSON value, with plain keys. One that says how it went speaks for those inside it.

    Things that another lists, or that differ among themselves, each have a status that is only their own.
    """
    if isinstance(answer, dict):
        yield (given := {str(key).lower().replace("_", ""): value for key, value in answer.items()})
        has_verdict = any(isinstance(given.get(key), str | int) for key in ("status", *_SUCCESS))
        for item in () if has_verdict else answer.values():
            yield from _reports(item, in_a_thing=in_a_thing or "id" in given)
    elif isinstance(answer, list):
        things = [item for item in answer if isinstance(item, dict) and "id" in item]
        are_their_own = in_a_thing or len({str(thing.get("status")) for thing in things}) > 1
        for item in answer:
            if are_their_own and isinstance(item, dict) and "id" in item:
                item = {key: value for key, value in item.items() if not str(key).lower().endswith("status")}
            yield from _reports(item, in_a_thing=in_a_thing)


def _statuses(given: Mapping[str, Any]) -> list[str]:
    """Each as lower-case words. A `code` with no message may be a door's."""
    own = ["status"] if "status" in given else [key for key in given if key.endswith("status")]
    found = (given.get(key) for key in (*own, "statuscode", *["code"] * ("message" in given)))
    return [re.sub(r"[\W_]+", " ", to_snake(str(each))) for each in found if isinstance(each, str | int)]


class ToolError(Exception):
    """A tool's own account of a call that did not simply succeed.

    `reason` is the name of a text in the assistant's prompts, which `values` fill, or else a sentence to
    show as it is. `result` is what the tool has to report, of its declared return type.
    """

    outcome: ClassVar[Outcome]

    def __init__(self, reason: Text = "", /, *, result: Any = None, **values: Any) -> None:
        super().__init__(reason)
        self.result = result
        ending = {"outcome": self.outcome, "reason": reason, "values": to_jsonable_python(values)}
        self.ending = Result.model_validate(ending)


class Refused(ToolError):
    """A rule forbids the call, and nothing happened."""

    outcome = "refused"


class Failed(ToolError):
    """The back end could not do it, and it is certain that nothing happened."""

    outcome = "failed"


class Partial(ToolError):
    """Some of it happened. `result` says which part."""

    outcome = "partial"


class Unknown(ToolError):
    """It may or may not have happened. Any other exception from a write means the same.

    With `parts`, staff settle only those that are in doubt, one by one. If some got through and
    the user asks again, the tool is given their names as `ctx.done`.
    """

    outcome = "unknown"

    def __init__(
        self, reason: Text = "", /, *, parts: Mapping[str, Part] | None = None, **values: Any
    ) -> None:
        super().__init__(reason, **values)
        self.ending.parts = {name: Part.model_validate(part) for name, part in (parts or {}).items()}


class Misread(Refused):
    """The arguments look like a slip of the model's, so it gets `problem` and one more try."""

    def __init__(self, problem: str) -> None:
        super().__init__("misread", problem=problem)


class Missing(Refused):
    """From a tool's check: this call needs an optional parameter after all, so the user is asked for it."""

    def __init__(self, param: str) -> None:
        super().__init__("missing", param=param)


class HandOver(Refused):
    """A person must take this. A ticket is opened in `queue`."""

    def __init__(self, reason: Text = "needs_person", /, *, queue: str = "support", **values: Any) -> None:
        super().__init__(reason, **values)
        self.ending.queue = queue
