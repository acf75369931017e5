"""A conversation as it is kept: enough to read it, to judge it, and to play it again with no model."""

from pathlib import Path
from typing import Self

from handrail import Reply
from pydantic import BaseModel, Field


class Shown(BaseModel):
    """A reply as the customer sees it."""

    text: str
    status: str
    cards: list[str] = []
    taps: list[str] = []
    done: list[str] = []
    """The tools that it reports as having written."""

    @classmethod
    def of(cls, reply: Reply) -> Self:
        return cls(
            text=reply.text,
            status=reply.status,
            cards=[" | ".join((card["label"], *card["details"])) for card in reply.cards],
            taps=[choice.label for choice in reply.choices],
            done=[action.tool for action in reply.actions if action.outcome == "ok"],
        )

    def __str__(self) -> str:
        taps = [f"[taps] {' / '.join(self.taps)}"] if self.taps else []
        return "\n".join((self.text, *(f"[card] {card}" for card in self.cards), *taps))


class Write(BaseModel):
    """A change that reached the back end."""

    kind: str
    names: list[str]
    """The reservation, or for a booking its flights."""
    digest: str


class Turn(BaseModel):
    customer: str
    plans: list[str | None] = []
    """The model's raw answers, in order. None stands for an outage."""
    writes: list[Write] = []
    reply: Shown | None = None


class Grade(BaseModel):
    differences: list[str]
    unsaid: list[str]
    broken_promises: list[str]
    nl_assertions: list[str]
    """For a reader to judge. They do not count towards passing."""

    @property
    def faults(self) -> list[str]:
        return [*self.differences, *(f"never said {info!r}" for info in self.unsaid), *self.broken_promises]


class Conversation(BaseModel):
    task: str
    user: str
    turns: list[Turn] = []
    ended: str = ""
    """`stop` or `cap`. It is empty while the conversation goes on."""
    grade: Grade | None = None
    spent: dict[str, int] = Field(default={}, exclude=True)
    """The calls and tokens of this playing."""

    @classmethod
    def load(cls, file: Path) -> Self:
        return cls.model_validate_json(file.read_text(encoding="utf-8"))

    def save(self, folder: Path) -> None:
        write_whole(folder / f"{self.task}.json", self.model_dump_json(exclude_defaults=True) + "\n")


def write_whole(file: Path, text: str) -> None:
    """Another process never finds half of it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    (draft := file.with_suffix(".draft")).write_text(text, encoding="utf-8")
    draft.replace(file)
