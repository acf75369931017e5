"""One of the data set's dialogues on one side, with a customer who corrects what the side gets wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from handrail.graphs import Assistant
from handrail.tools import Tool
from pydantic.alias_generators import to_snake
from pydantic_core import to_jsonable_python

from ..peers.server import ModelServer
from ..peers.sides import Handrail, Side
from ..peers.stage import Played, timed
from ..peers.tokens import Json
from ..sgd.customer import Customer, Heard
from ..sgd.dialogues import Said
from ..sgd.play import hear
from ..sgd.services import Desk
from . import stand_in
from .stand_in import WORDS, Meaning, spoken

CORRECTIONS = 3
REQUESTS = {"INFORM_INTENT", "AFFIRM_INTENT", "AFFIRM"}


@dataclass
class Visit:
    side: Side
    server: ModelServer
    assistant: Assistant
    desk: Desk
    writes: frozenset[str]
    sleep: bool = False
    turns: list[Played] = field(default_factory=list)
    own_sentences: int = 0
    corrections: int = 0

    def play(self) -> None:
        """The customer takes a dialogue as far as one write, so each later write gets the rest of it."""
        dialogue, earlier = self.desk.dialogue, None
        while dialogue.turns:
            self.customer = customer = Customer(dialogue, self.writes)
            if earlier:
                customer.said, customer.intent = earlier.said, earlier.intent
            after = self._play_to_write()
            if after is None:
                return
            end = after + next(call[0] for call in dialogue.calls if call[1] in self.writes)
            calls = [(at - end, *call) for at, *call in dialogue.calls if at > end]
            dialogue, earlier = replace(dialogue, turns=dialogue.turns[end:], calls=calls), customer

    @property
    def is_right(self) -> bool:
        """It made each of the dialogue's searches, and exactly its writes."""
        made, wanted = self.desk.calls, [call[1:3] for call in self.desk.dialogue.calls]
        writes = [[call for call in calls if call[0] in self.writes] for calls in (made, wanted)]
        found = all(any(self._is_same(call, each) for call in made) for each in wanted)
        return found and len(writes[0]) == len(writes[1])

    def _is_same(self, made: tuple[str, Json], wanted: tuple[str, Json]) -> bool:
        values = to_jsonable_python(made[1]).items()
        return made[0] == wanted[0] and all(
            self.desk.dialogue.is_same(v, wanted[1].get(n)) for n, v in values
        )

    def _play_to_write(self) -> int | None:
        """How many turns followed the write, or None if there was no write."""
        customer, after = self.customer, None
        for attempt in range(1 + CORRECTIONS):
            if attempt:
                customer.intent, customer.said = customer.method, customer.said | customer.goal
                self._restate()
            for text, turn in customer.messages():
                self._say(text, turn)
                after = after + 1 if after is not None else 0 if customer.heard.wrote else None
                for _ in self._while_the_search_is_wrong():
                    self._restate()
            if after is not None or not customer.method:
                break
        return after

    def _while_the_search_is_wrong(self) -> Iterator[None]:
        for _ in range(CORRECTIONS):
            tool, customer = self._tool(), self.customer
            if (
                tool is None
                or tool.writes
                or customer.heard.asks_for
                or stand_in.missing(tool, self._args(tool))
            ):
                return
            made = [call for call in self.desk.calls if call[0] == customer.intent]
            if made and self._is_same(made[-1], (customer.intent, customer.said)):
                return
            yield

    def _restate(self) -> None:
        tool, said = self._tool(), self.customer.said
        assert tool
        values = self._args(tool) | {n: WORDS["anything"] for n in tool.params if said.get(n) == "dontcare"}
        listed = ", ".join(f"{spoken(name)} {value}" for name, value in values.items())
        self.corrections += 1
        self._say(
            WORDS["restates"].format(request=spoken(tool.name).capitalize(), values=listed), None, again=True
        )

    def _say(self, text: str, turn: Said | None, *, again: bool = False) -> None:
        side, desk, who = self.side, self.desk, self.desk.dialogue.id
        was_open, before = self.customer.heard.confirms is not None and not again, len(desk.calls)
        self._note_names(text)
        meaning = self._meaning(text, turn, was_open)
        played = timed(
            self.server,
            meaning.script | {"user": text},
            lambda: [side.send(text, who, who)],
            sleep=self.sleep,
        )
        [said] = played.said
        if isinstance(side, Handrail):
            heard, _, _ = hear(side.chat, side.reply, desk, before)
        elif said.text == meaning.script["answer"]:
            heard = meaning.worded
        else:
            wrote = any(method in self.writes for method, _ in desk.calls[before:])
            heard = Heard(confirms=to_jsonable_python(desk.shown) if said.approvals else None, wrote=wrote)
        self.customer.heard = heard
        self.own_sentences += turn is not None
        self.turns.append(played)

    def _note_names(self, text: str) -> None:
        """The annotations leave out a result's name when the customer repeats it. No model would."""
        customer, shown = self.customer, self.customer.heard.confirms or {}
        for name, value in customer.goal.items():
            is_named = name.endswith("_name") and value.casefold() in text.casefold()
            if is_named or (name in shown and self.desk.dialogue.is_same(shown[name], value)):
                customer.said.setdefault(name, value)

    def _meaning(self, text: str, turn: Said | None, was_open: bool) -> Meaning:
        """From the data set's own annotations. With no `turn`, the customer is answering or restating."""
        tool, acts = self._tool(), turn.acts if turn else set()
        if tool and was_open and ("AFFIRM" in acts or text == "Yes"):
            return stand_in.agreement(tool, self._args(tool))
        if tool and (turn is None or turn.informs or acts & REQUESTS):
            return stand_in.request(tool, self._args(tool))
        search = self._tool(self._search()[0])
        shown = stand_in.request(search, self._args(search)) if search else None
        if turn and turn.requests:
            rows = (row for call in reversed(self.desk.calls) for row in self._rows(*call))
            row = next((row for row in rows if turn.requests <= row.keys()), {})
            fields = (WORDS["field"].format(name=spoken(n), value=row.get(n)) for n in sorted(turn.requests))
            return stand_in.from_results(shown, " ".join(fields))
        if "REQUEST_ALTS" in acts:
            return stand_in.from_results(shown, WORDS["no_others"])
        if was_open and "NEGATE" in acts:
            return stand_in.refusal()
        offers = acts == {"SELECT"}
        return stand_in.remark(WORDS["offer" if offers else "closing"], offers=offers)

    def _tool(self, method: str | None = None) -> Tool | None:
        intent = self.assistant.by_name.get(to_snake(self.customer.intent if method is None else method))
        return intent.tools[0] if intent else None

    def _search(self) -> tuple[str, Json]:
        """The last that this side made."""
        return next((call for call in reversed(self.desk.calls) if call[0] not in self.writes), ("", {}))

    def _args(self, tool: Tool) -> Json:
        return stand_in.arguments(tool, self.customer.said, self._rows(*self._search()), self.desk.dialogue)

    def _rows(self, method: str, args: Json) -> list[dict[str, str]]:
        return Desk(self.desk.dialogue).results(method, args)
