"""The scenario format, and reading it from YAML."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import yaml
from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic import model_validator as validator

from ...graphs.reply import Status
from ...tools.storage.audit_rows import Axis
from ..assistants import BUNDLED
from ..replay.faults import Fault
from ..replay.recordings import Recording
from .patterns import Pattern

T = TypeVar("T")
OneOrMore = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
MONDAY_MORNING = datetime.fromisoformat("2026-11-02T08:30:00+09:00")


class ScenarioError(ValueError):
    """A scenario cannot be read or run. The message names the file and the place."""


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Expect(_Strict):
    """What must hold after one message, or after them all. No part of it looks at wording."""

    status: OneOrMore[Status] = []
    intent: OneOrMore[str] = []
    language: str | None = None
    urgent: bool | None = None
    ticket: bool | str | None = None
    """Whether a ticket is opened, or the queue that gets it."""
    writes: list[Pattern] | None = None
    """Exactly the writes that ran, each as `tool`, `args`, `outcome` and `result`."""
    calls: list[Pattern] = []
    actions: list[Pattern] = []
    cards: list[Pattern] = []
    no_cards: list[Pattern] = []
    data: dict[str, list[Pattern]] = {}
    """By table, exactly the rows that have been added or changed."""


class Utterance(_Strict):
    """One of a scenario's `messages`: what the user says or taps, and what should follow."""

    say: str | None = Field(None, min_length=1)
    tap: str | None = None
    """Part of the label of a choice in the last reply."""
    answers: dict[str, str] = {}
    """By parameter, what the user answers if, and only if, they are asked for it."""
    confirm: bool | None = None
    """How the user answers each confirmation that follows. Unset leaves it open."""
    wait: float = Field(0, ge=0, le=10_000_000)
    """Minutes that pass first."""
    stale: bool = False
    """It was sent in answer to a question that is no longer open."""
    versions: dict[Axis, str] = {}
    faults: list[Fault] = []
    expect: Expect = Expect()
    recorded: list[Recording] | None = None

    @validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.say is None) == (self.tap is None):
            raise ValueError("give either say or tap")
        return self


class Scenario(_Strict):
    name: str
    assistant: str
    """A bundled assistant's name, or path/to/file.py:name from the scenario's file."""
    user: str = "demo"
    """Who is speaking."""
    scopes: list[str] | None = None
    """What they hold. By default, every scope."""
    timezone: str = ""
    """The caller's time zone."""
    locale: str = ""
    """The caller's locale."""
    clock: AwareDatetime = MONDAY_MORNING
    """The time at which it starts."""
    settings: dict[
        Literal["timezone", "language", "confirmation_minutes", "turn_seconds", "local_first"], Any
    ] = {}
    load: str | None = None
    """Data to import first, as a path from the scenario's file."""
    needs_model: bool = False
    """If true, it is skipped when there is no model."""
    messages: list[Utterance] = Field(min_length=1)
    expect: Expect = Expect()
    """What must hold of the whole conversation."""
    file: Path = Field(Path("scenario.yaml"), exclude=True)
    """The file that it was read from."""

    @property
    def is_recorded(self) -> bool:
        """Its tools' answers are in the file, so it needs no data and runs no tool."""
        return any(message.recorded is not None for message in self.messages)


@dataclass(frozen=True)
class Unreadable:
    """A file, or one scenario in it, that cannot be read."""

    name: str
    problem: str


class _Loader(yaml.CSafeLoader):
    """Reads `yes`, `10:30`, `0101` and dates as the text that they are."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


for _tag, _pattern in {
    "bool": "true|false",
    "null": "null|~|",
    "int": "-?(0|[1-9][0-9]*)",
    "float": r"-?[0-9]+\.[0-9]+(e[-+][0-9]+)?",
    "merge": "<<",
}.items():
    _Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"^({_pattern})$"), None)


def load_scenarios(path: str | Path) -> list[Scenario]:
    """The scenarios in a file or under a folder. A bundled assistant's name means those shipped for it."""
    return _all_sound(find_scenarios(path))


def read_scenarios(text: bytes, file: Path) -> list[Scenario]:
    """Those of a file that is not yet written."""
    return _all_sound(_parsed(text, file))


def find_scenarios(path: str | Path) -> Iterator[Scenario | Unreadable]:
    """As `load_scenarios`, but one that cannot be read is among the others and does not hide them."""
    path = Path(str(files("handrail.scenarios") / f"{path}.yaml") if str(path) in BUNDLED else path)
    if not path.exists():
        shipped = ", ".join(BUNDLED)
        raise ScenarioError(f"There is no {path}. Give a YAML file, a folder, or one of {shipped}.")
    found = sorted([*path.rglob("*.yaml"), *path.rglob("*.yml")]) if path.is_dir() else [path]
    if not found:
        raise ScenarioError(f"{path} holds no .yaml file.")
    for file in found:
        try:
            yield from _parsed(file.read_bytes(), file)
        except OSError as error:
            yield Unreadable(file.name, f"{file} is not readable YAML: {error}")


def _all_sound(found: Iterable[Scenario | Unreadable]) -> list[Scenario]:
    scenarios = []
    for one in found:
        if isinstance(one, Unreadable):
            raise ScenarioError(one.problem)
        scenarios.append(one)
    return scenarios


def _parsed(text: bytes, file: Path) -> Iterator[Scenario | Unreadable]:
    try:
        content = yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        yield Unreadable(file.name, f"{file} is not readable YAML: {error}")
        return
    content = content if isinstance(content, dict) else {"scenarios": None}
    listed = content.pop("scenarios", [{"name": content.get("name", file.stem)}])
    if not (listed and isinstance(listed, list) and all(isinstance(given, dict) for given in listed)):
        problem = f"{file} should hold `assistant` and `messages`, or a list under `scenarios`."
        yield Unreadable(file.name, problem)
        return
    for number, given in enumerate(listed, 1):
        try:
            yield Scenario.model_validate({**content, **given, "file": file})
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
            name, problem = given.get("name", number), first["msg"].removeprefix("Value error, ")
            yield Unreadable(str(name), f"{file}, scenario {name!r}, {place}: {problem}.")
