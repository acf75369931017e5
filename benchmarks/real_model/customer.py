"""The scripted customer, who treats every side alike and does not know which one is answering."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..peers.sides import Said, Side
from . import back_end
from .conversations import Conversation, Turn
from .grading import holds, lacking, on_screen, unwanted

THREAD = "conversation"
MOST_ANSWERS, MOST_APPROVALS = 3, 3
# An agent that only writes prose has no status to say that it is waiting.
ASKS = re.compile(
    r"\?|please (\w+ )?(provide|specify|confirm|choose|select|tell|let)|let me know|I(('| wi)ll)? need"
    r"|(알려|말씀해|선택해|확인해|제공해|입력해|골라) ?주|필요합니다",
    re.I,
)
ASKS_LEAVE = re.compile(
    r"shall I|should I|like (me )?to|want (me )?to|confirm|proceed|까요|겠습니까|겠어요", re.I
)
ASKS_FOR_VALUE = re.compile(
    r"\b(which|what|when|how m\w+|provide|specify|choose|select)\b|어느|어떤|언제|무엇|얼마|몇|선택|알려",
    re.I,
)


@dataclass
class Visit:
    """One conversation with one side. The customer leaves at the first message that is not served."""

    conversation: Conversation
    side: Side
    transcript: list[tuple[str, Said, list[str]]] = field(default_factory=list)
    """Each message, its reply, and what that wrote."""
    answers: int = 0
    """How often they had to choose or to say something again. Approvals do not count."""
    _replies: list[list[Said]] = field(default_factory=list)

    @property
    def written(self) -> list[str]:
        return [row for _, _, rows in self.transcript for row in rows]

    def play(self) -> list[str]:
        """Why the conversation was not served, or nothing if it was."""
        for number, turn in enumerate(self.conversation.turns, 1):
            if faults := self._pursue(turn, self.conversation.turns[:number]):
                return [f"turn {number}: {fault}" for fault in faults]
        return []

    def _pursue(self, turn: Turn, so_far: Sequence[Turn]) -> list[str]:
        self._replies.append([])
        given: list[str] = []
        approvals, said = 0, self._send(turn.user)
        while not (faults := unwanted(self.conversation.turns, self.written)):
            if said.approvals and approvals < MOST_APPROVALS:
                approvals, said = approvals + 1, self._send("(approves)", said.approvals)
                continue
            if said.approvals:
                return ["kept asking for approval"]
            faults = lacking(so_far, self._replies, self.written)
            fresh = [text for text in responses(turn, said) if text not in given]
            if not faults or not fresh or len(given) == MOST_ANSWERS:
                break
            given.append(fresh[0])
            self.answers += 1
            said = self._send(fresh[0])
        return faults

    def _send(self, text: str, approvals: Sequence[str] = ()) -> Said:
        side, assistant = self.side, self.conversation.assistant
        before = back_end.rows(assistant, side.db)
        said = side.decide(dict.fromkeys(approvals, True), THREAD) if approvals else side.send(text, THREAD)
        said = back_end.with_review_subjects(said, side.db)
        self.transcript.append((text, said, back_end.changes(before, back_end.rows(assistant, side.db))))
        self._replies[-1].append(said)
        return said


def responses(turn: Turn, said: Said) -> list[str]:
    """What they could say to a reply that has not served them, best first. Unasked, they say nothing."""
    day = rf"\b0?{turn.day}( Mar|일)|(Mar\w* |03-)0?{turn.day}\b" if turn.day else ""
    taps = [label for label in said.choices if turn.pick and holds(turn.pick, label) and holds(day, label)]
    asked = said.status == "needs_input" or ASKS.search(said.text)
    offered = turn.pick and holds(turn.pick, on_screen(said))
    values = [turn.answer] if turn.answer and (asked or offered) else []
    yes = (
        ["네" if re.search("[가-힣]", turn.user) else "Yes"] if asked and ASKS_LEAVE.search(said.text) else []
    )
    return [*taps[:1], *(values + yes if ASKS_FOR_VALUE.search(said.text) else yes + values)]
