"""A customer who wants what a dialogue's user wanted, and answers in that user's own sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic.alias_generators import to_snake

from .dialogues import Dialogue, Said

MAX_MESSAGES = 40


@dataclass(frozen=True)
class Heard:
    """What a reply asks of the customer."""

    asks_for: str = ""
    confirms: dict[str, Any] | None = None
    offers: bool = False
    """It proposes to go on to the write."""
    lost: bool = False
    wrote: bool = False


@dataclass
class Customer:
    """Plays a dialogue to its first write, and on through the thanks and questions after that."""

    dialogue: Dialogue
    writes: frozenset[str]
    heard: Heard = Heard()
    said: dict[str, str] = field(default_factory=dict)
    intent: str = ""
    faults: list[str] = field(default_factory=list)
    """Each time that it was asked for what it had said, or shown a wrong confirmation."""

    def __post_init__(self) -> None:
        turns = self.dialogue.turns
        end, self.method, self.goal, _ = next(
            (c for c in self.dialogue.calls if c[1] in self.writes), (len(turns), "", {}, [])
        )
        self._left, self._after = list(turns[:end]), turns[end:]
        self._yes = self._left.pop() if self.method else None
        self._offered = self._yes.offered if self._yes else {}

    def messages(self) -> Iterator[tuple[str, Said | None]]:
        """Each message, with its turn if it is the data set's. Set `heard` before asking for the next."""
        last, agreed = None, False
        for _ in range(MAX_MESSAGES):
            if self.heard.wrote or (step := self._next(last, agreed)) is None:
                break
            text, last = step
            agreed = agreed or (last is not None and last is self._yes)
            if last:
                self.said |= last.informs
                self.intent = last.intent if last.intent != "NONE" else self.intent
            yield text, last
        for turn in self._after if self.heard.wrote else ():
            if turn.informs or not turn.acts.isdisjoint({"INFORM_INTENT", "AFFIRM", "AFFIRM_INTENT"}):
                break
            yield turn.text, turn

    def _next(self, last: Said | None, agreed: bool) -> tuple[str, Said | None] | None:
        heard, left = self.heard, self._left
        if heard.confirms is not None and self._yes:
            return self._at_confirmation(heard.confirms, agreed)
        if heard.asks_for:
            return self._answer(heard.asks_for)
        if heard.lost and last and (last.informs or "INFORM_INTENT" in last.acts):
            self.faults.append("asked again: what it wants")
            return self._title(), None
        if heard.offers and self.intent == self.method:
            return "Yes", None
        if not left:
            return (self._title(), None) if self.method and last else None
        if "AFFIRM_INTENT" in left[0].acts and not heard.offers and self.intent != left[0].intent:
            # The data set's agent proposed the next step here. Unprompted, the customer names it.
            self.intent = left[0].intent
            left[:1] = left[:1] * bool(left[0].informs)
            return self._title(), None
        return left[0].text, left.pop(0)

    def _title(self) -> str:
        return to_snake(self.intent or self.method).replace("_", " ").capitalize()

    def _at_confirmation(self, shown: dict[str, Any], agreed: bool) -> tuple[str, Said | None] | None:
        same, rest = self.dialogue.is_same, [turn for turn in self._left if turn.informs]
        shown = {name: value for name, value in shown.items() if name in self.goal}
        if agreed:
            self.faults.append("asked again: the yes")
            return "Yes", None
        for name, value in shown.items():
            fitting = (
                [self.said[name]]
                if name in self.said
                else [turn.confirming.get(name) for turn in rest] + [None] * bool(rest)
            )
            pending = any(name in turn.informs for turn in rest) and name not in self.said
            if not (any(same(value, each) for each in (*fitting, self.goal.get(name))) or pending):
                self.faults.append(f"wrong: {name}")
        if rest:
            self._left = rest[1:]
            return rest[0].text, rest[0]
        right = all(same(value, self.goal.get(name)) for name, value in shown.items())
        return (self._yes.text, self._yes) if right and self._yes else None

    def _answer(self, name: str) -> tuple[str, Said | None] | None:
        turn = next((turn for turn in self._left if name in turn.informs), None)
        if self.said.get(name, "dontcare") != "dontcare" and not (turn and name in turn.was_asked):
            self.faults.append(f"asked again: {name}")
            value = self.said[name] if len(self.faults) < 4 else None
        elif turn and not (turn.confirming and name in turn.confirming):
            self._left.remove(turn)
            return turn.text, turn
        else:  # it is on one of the results, which the data set's agent would have proposed alone
            value = turn.confirming[name] if turn else self.goal.get(name)
        if value is None:
            return None
        self.said[name] = value
        return self.dialogue.spellings.get(value, [value])[0], None
