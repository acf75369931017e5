"""The conversations: what the customer types, and what they want from each message."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict

from ..peers.stage import read_script

HERE = Path(__file__).parent
HALVES = ("blind", "speed")
ASSISTANTS = ("care", "consult", "grocery")


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Basket(Strict):
    """What the latest quote must hold. A food is an ingredient's name or a product's id."""

    dishes: list[str] | None = None
    servings: int | None = None
    budget: int | None = None
    has: list[str] = []
    lacks: list[str] = []
    packs: dict[str, int] = {}


class Turn(Strict):
    """A fact is a regular expression, in which a time such as 15:30 stands for each way to write it."""

    user: str
    answer: str = ""
    """The values that they have in mind, which they give if asked."""
    pick: str = ""
    """A fact that marks the option that they would choose."""
    day: int | None = None
    """The day of March that a time must be on for them to tap it."""
    shows: list[str] = []
    """Facts that they must see, in words or on cards."""
    never: list[str] = []
    """Facts that the last reply's cards must not hold, such as a clinic that is over their budget."""
    basket: Basket | None = None
    writes: list[str] = []
    """Rows that the back end must gain (+) or lose (-), as back_end.py words them. * matches anything."""


class Conversation(Strict):
    half: str
    assistant: str
    number: int
    turns: list[Turn]

    @property
    def name(self) -> str:
        return f"{self.half}/{self.assistant}/{self.number}"


def conversations() -> list[Conversation]:
    """Those of one assistant are together, so that a model server can reuse their prompts' prefix."""
    words, wants = read_script(HERE.parent / "data/conversations.yaml"), read_script(HERE / "speed.yaml")
    speed = {
        assistant: [
            [
                {"user": turn["user"], **wanted}
                for turn, wanted in zip(each["turns"], wants[assistant][each["name"]], strict=True)
            ]
            for each in words[assistant]
        ]
        for assistant in ASSISTANTS
    }
    halves = {"blind": read_script(HERE / "blind.yaml"), "speed": speed}
    return [
        Conversation(half=half, assistant=assistant, number=number, turns=turns)
        for half in HALVES
        for assistant in ASSISTANTS
        for number, turns in enumerate(halves[half][assistant], 1)
    ]
