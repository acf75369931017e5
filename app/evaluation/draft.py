"""A thread written as a scenario, with stand-ins for what is personal."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from enum import IntEnum
from typing import Any

from pydantic_core import to_jsonable_python

from ...graphs.reading import pick, unmask
from ...graphs.reading.answers import courtesy
from ...graphs.runtime.services import Services
from ...graphs.understanding.message import CUES, PICKING
from ...tools import Tool
from ...tools.definition.records import leaves
from ...tools.documents import Passage
from ...tools.storage.tickets import GENERAL
from ..replay.recordings import Recording, by_id, recordings
from ..replay.tape import Exchange, ReplayError, Tape
from . import clauses, pruning
from .grading import Happened
from .ordinary import keywords, listed
from .pseudonyms import Pseudonyms

USER = "user-1"
SLOW_SECONDS = 0.5
_NAMING = re.compile("tool|then|op|of|field|outcome|settled|done|reason|queue|model|kind|param")


class Help(IntEnum):
    """What a message is given, so that it does with stand-ins what it did with its own words."""

    NONE = 0
    ANY_WORDS = 1
    """A call's recording fits whatever words it is passed, and a choice is picked by its place."""
    ROUTE = 2
    PLAN = 3


@dataclass(frozen=True)
class Edits:
    help: dict[int, Help] = field(default_factory=dict)
    """By the message's index."""
    spare: dict[str, int] = field(default_factory=dict)
    """The tools whose unused records are left out, each with how many are spared."""
    flags: bool = True
    """Whether personal records keep their lists of enumerated values."""
    unsaid: dict[int, frozenset[str]] = field(default_factory=dict)
    """The clauses that are left out of each message."""


class Draft:
    def __init__(self, tape: Tape, identifiers: Iterable[str], keep: Iterable[str]) -> None:
        self.tape, self.exchanges = tape, [exchange for exchange in tape.exchanges if exchange.replayable]
        if not self.exchanges:
            raise ReplayError(f"Thread {tape.thread_id} has no message that the assistant answered.")
        first = self.exchanges[0]
        self.texts = [unmask(each.message.content, each.message.emails) for each in self.exchanges]
        self._recorded = [
            [*recordings(each.events, tape.snapshots), *_plans(each)] for each in self.exchanges
        ]
        self._readings: list[list[Recording]] = []
        shown = [card["id"] for each in self.exchanges for card in (each.reply or {})["cards"]]
        self._used = pruning.used_ids(self._recorded, shown)
        self.listings = pruning.listings(self._recorded)

        self.names = names = Pseudonyms(self.texts, tape.assistant, datetime.fromisoformat(first.now).date())
        for text in keep:
            names.keep(text)
        names.value(first.user_id, USER)
        for text in identifiers:
            names.name(text)
        every = [(one, each) for each, own in zip(self.exchanges, self._recorded, strict=True) for one in own]
        for recording, exchange in sorted(every, key=lambda pair: not self._is_public(*pair)):
            self._collect(recording, exchange)
        names.close()
        for text, exchange in zip(self.texts, self.exchanges, strict=True):
            names.withhold(self._beside_the_point(text, exchange))
        for text in self.texts:  # first, since this pairs addresses with their placeholders
            names.text(text)

    async def listen(self, services: Services) -> None:
        """Note what the classifiers make of each message's own words."""
        await services.start()
        for at, exchange in enumerate(self.exchanges):
            text, meant = exchange.message.content, at - self._waves_off(at)
            ranking = await services.route(self.exchanges[meant].message.content, exchange.chosen["prompts"])
            taps = (each.name for each in exchange.events if (each.kind, each.verdict) == ("route", "tap"))
            if tapped := next(taps, ""):
                ranking = replace(ranking, intent=tapped, sure=True, in_scope=True, also=(), clauses=())
            said = () if self._withheld(meant) else tuple(map(self.names.text, ranking.clauses))
            ranking = replace(ranking, confidence=round(ranking.confidence, 3), clauses=said)
            answers = {"route": to_jsonable_python(asdict(ranking)), "danger": await services.screen(text)}
            self._readings.append(
                [Recording.model_validate({"kind": k, "answer": v}) for k, v in answers.items()]
            )

    def scenario(self, edits: Edits) -> dict[str, Any]:
        first = previous = self.exchanges[0]
        instead = _stand_in("unsaid", first)
        recorded = pruning.pruned(self._recorded, self.texts, self._used, edits.spare)
        messages, catalogues, unsaid = [], {}, frozenset().union(*edits.unsaid.values())
        for at, exchange in enumerate(self.exchanges):
            given = self.help_for(at, edits)
            waited = datetime.fromisoformat(exchange.now) - datetime.fromisoformat(previous.now)
            left = clauses.without(self._say(at, given), edits.unsaid.get(at, ()))
            say = left or _stand_in("unsaid", exchange)
            # A model's note must be words of the message, so one that is emptied quotes what is left.
            instead = say if at in edits.unsaid else instead
            message = {
                "say": say,
                "wait": round(max(waited.total_seconds(), 0) / 60, 4),
                "stale": exchange.stale,
                "versions": exchange.chosen
                if exchange is first or exchange.chosen != previous.chosen
                else {},
                "expect": clauses.unquoted(self._expect(exchange, given, edits), unsaid, instead),
            }
            needed = _needed(recorded[at], catalogues, plans=given >= Help.PLAN)
            answers = [self._scrubbed(each, exchange, given, edits) for each in needed]
            answers = [*self._readings[at] * (given >= Help.ROUTE), *answers]
            shown = [each.model_dump(exclude_defaults=True) for each in answers]
            shown = clauses.unquoted(shown, unsaid, instead)
            messages.append({key: value for key, value in message.items() if value} | {"recorded": shown})
            previous = exchange
        scopes = [scope for scope in first.scopes if scope in self.tape.assistant.scopes]
        scenario = {"assistant": self.tape.name, "user": USER, "scopes": scopes, "clock": first.now}
        return {**scenario, **first.place, "settings": first.settings, "messages": messages}

    def help_for(self, at: int, edits: Edits) -> Help:
        return max(edits.help.get(at, Help.NONE), Help.ROUTE if self._withheld(at) else Help.NONE)

    def spare_clauses(self, at: int, edits: Edits) -> list[frozenset[str]]:
        """The parts of a message that the scenario might do without."""
        parts = clauses.parts(self._say(at, self.help_for(at, edits)))
        if self._withheld(at) or self._waves_off(at) or not (len(parts) > 1 or _is_idle(self.exchanges[at])):
            return []
        steps = self._steps(at)
        return [
            part
            for part in parts
            if not (self.names.is_kept(" ".join(part)) or clauses.states_a_value(part, steps))
        ]

    def help_without(self, at: int, part: frozenset[str]) -> dict[int, Help]:
        """What leaving a part out calls for, by message."""
        if _is_idle(self.exchanges[at]):
            return {at: Help.PLAN}
        is_quoted = clauses.unquoted(steps := self._steps(at), part, "") != steps
        return dict.fromkeys(range(at, len(self.exchanges)), Help.ANY_WORDS) if is_quoted else {}

    def _beside_the_point(self, text: str, exchange: Exchange) -> str:
        """A message's words that are no value, no grammar and no part of asking for what it was served."""
        events, assistant = exchange.events, self.tape.assistant
        if any(event.kind == "answer" and event.verdict in ("yes", "no", "struck") for event in events):
            return ""
        reply, chosen = exchange.reply or {}, exchange.chosen
        vocabulary = assistant.vocabulary(chosen["prompts"], chosen["tools"], reply["language"])
        intents = {reply["intent"], *(event.name for event in events if event.kind == "route")}
        known = {word for intent in intents & assistant.by_name.keys() for word in vocabulary.known(intent)}
        message = vocabulary.tagged(text, datetime.fromisoformat(exchange.now).date())
        cues = [span for each in (*CUES.values(), *PICKING.values()) for span in message.find(each)]
        left = message.leftover([*cues, *(tag.span for tag in message.values)], known)
        return "" if courtesy(text) else " ".join(text[slice(*word.typed)] for word in left)

    def _steps(self, at: int) -> list[Any]:
        plans = (each.answer for each in self._recorded[at] if each.kind in ("plan", "model"))
        return self.names.data([(plan.get("data") or plan).get("steps") for plan in plans])

    def _withheld(self, at: int) -> str:
        """What the message was, if none of it stays. What ails someone can be told in everyday words."""
        exchange, assistant = self.exchanges[at], self.tape.assistant
        if self.names.is_kept(self.texts[at]) or self._waves_off(at):
            return ""
        if (exchange.reply or {})["urgent"]:
            return "emergency"
        happened = Happened(events=exchange.events)
        calls, teams = happened.calls(), {*happened.queues} & {*assistant.queues} - {GENERAL}
        only_passed_on = all(
            call["outcome"] == "refused" and {*leaves(call["args"])} <= keywords(assistant) for call in calls
        )
        typed = any(event.kind == "route" and event.verdict != "tap" for event in exchange.events)
        return "referred" if teams and calls and only_passed_on and typed else ""

    def _waves_off(self, at: int) -> bool:
        """Whether it is the tap that has the message before it taken up after all."""
        last = (self.exchanges[at - 1].reply or {}) if at else {}
        labels = [choice["label"] for choice in last["choices"]] if last.get("urgent") else []
        return bool(labels) and self.texts[at] in (labels[-1], str(len(labels)))

    def _say(self, at: int, given: Help) -> str:
        exchange, text = self.exchanges[at], self.texts[at]
        if withheld := self._withheld(at):
            return _stand_in(withheld, exchange)
        labels = [choice["label"] for choice in (self.exchanges[at - 1].reply or {})["choices"]] * (at > 0)
        ways = {event.verdict for event in exchange.events if event.kind in ("answer", "route")}
        if given and labels and (rewritten := self.names.text(text)) != text:
            if ways & {"yes", "no"}:
                return labels["no" in ways]
            place = pick(text, labels) if ways & {"chosen", "tap"} else None
            return rewritten if place is None else str(place + 1)
        return self.names.text(text)

    def _tool(self, name: str, exchange: Exchange) -> Tool:
        if tool := self.tape.assistant.registry.get(exchange.chosen["tools"], {}).get(name):
            return tool
        raise ReplayError(f"{name} is gone, so nothing says which of its fields are personal.")

    def _is_public(self, recording: Recording, exchange: Exchange) -> bool:
        """Whether it answers with records that are the same for everyone. Bare text may echo the user's."""
        if recording.kind != "call":
            return recording.kind == "catalogue"
        tool = self._tool(recording.name, exchange)
        return bool(tool.yields) and (tool.sensitivity == "public" or {*tool.yields.values()} == {Passage})

    def _collect(self, recording: Recording, exchange: Exchange) -> None:
        if self._is_public(recording, exchange):
            self.names.public(
                recording.answer if recording.kind == "catalogue" else recording.answer.get("data")
            )
        elif recording.kind in ("call", "check"):
            tool = self._tool(recording.name, exchange)
            ending = recording.answer.get("stop", recording.answer)
            try:
                revised = recording.answer.get("revised", {})
                values = [
                    tool.params[name].parse(value) for name, value in revised.items() if value is not None
                ]
                if ending.get("data") is not None:
                    values.append(tool.result(ending["data"]))
            except (ValueError, KeyError):
                raise ReplayError(
                    f"What {tool.name} returned no longer fits it, so nothing says which fields are personal."
                ) from None
            self.names.result(values, hidden=tool.sensitivity == "private")
            self.names.result([ending.get("values", {}), recording.answer.get("preview")])

    def _scrubbed(self, recording: Recording, exchange: Exchange, given: Help, edits: Edits) -> Recording:
        answer = recording.answer
        if recording.kind in ("call", "check"):
            answer = {
                key: value for key, value in answer.items() if key != "seconds" or value >= SLOW_SECONDS
            }
        if recording.kind == "model" and given >= Help.PLAN and (answer.get("data") or {}).get("say"):
            answer = {**answer, "data": {**answer["data"], "say": _stand_in("prose", exchange)}}
        if recording.kind in ("call", "check", "model", "plan"):
            public = {"data": answer.get("data")} if self._is_public(recording, exchange) else {}
            answer = (
                self._data({key: value for key, value in answer.items() if key not in public}, edits) | public
            )
        args = {} if recording.kind == "model" else self._args(recording.args, given, edits)
        return recording.model_copy(update={"args": args, "answer": answer})

    def _data(self, value: Any, edits: Edits, key: str = "") -> Any:
        """Rewritten, except for the names that belong to a plan's or a result's grammar."""
        if not (edits.flags or key):
            value = pruning.without_flags(value, keywords(self.tape.assistant))
        if isinstance(value, dict) and "id" not in value:
            return {self.names.key(name): self._data(item, edits, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self._data(item, edits, key) for item in value]
        is_name = (
            _NAMING.fullmatch(key)
            and isinstance(value, str)
            and re.fullmatch(r"[a-z][\w.:/@-]*", value, re.A)
        )
        return value if is_name else self.names.data(value)

    def _args(self, args: dict[str, Any], given: Help, edits: Edits) -> dict[str, Any]:
        """An argument that is left out may have any value."""
        kept = {}
        for name, value in args.items():
            is_exact = isinstance(value, int | float) or by_id(value) != value or _is_moment(value)
            is_flags = pruning.without_flags(value, keywords(self.tape.assistant)) != value
            if is_exact or not (given or (is_flags and not edits.flags)):
                kept[name] = self.names.data(by_id(value))
        return kept

    def _expect(self, exchange: Exchange, given: Help, edits: Edits) -> dict[str, Any]:
        reply, happened = exchange.reply or {}, Happened(events=exchange.events)
        writes = {repr((call["tool"], call["args"])): call for call in happened.calls(writes=True)}.values()
        expect = {
            "status": reply["status"],
            "intent": reply["intent"],
            "urgent": reply["urgent"],
            "ticket": next(iter(happened.queues), None),
            "writes": [
                {
                    "tool": call["tool"],
                    "args": self._args(call["args"], given, edits),
                    "outcome": call["outcome"],
                }
                for call in writes
            ],
            "actions": [
                self._data({key: action[key] for key in ("tool", "outcome", "reason")}, edits)
                for action in reply["actions"]
                if action["outcome"] == "refused"
            ],
            "cards": [{"type": card["type"], "id": self.names.data(card["id"])} for card in reply["cards"]],
        }
        return {key: value for key, value in expect.items() if value}


def _plans(exchange: Exchange) -> list[Recording]:
    return [
        Recording(kind="plan", name=e.name, answer=e.private) for e in exchange.events if e.kind == "plan"
    ]


def _is_idle(exchange: Exchange) -> bool:
    """Whether the assistant found no request in the message."""
    ways = [event.verdict for event in exchange.events if event.kind == "route"]
    served = any((event.kind, event.verdict) == ("outcome", "ok") for event in exchange.events)
    return bool(ways) and ways[0] in ("unsure", "follow_up") and not served


def _is_moment(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch(r"\d\d(\d\d-|:)[\dT:.+-]+", value) is not None


def _stand_in(name: str, exchange: Exchange) -> str:
    forms = listed("personal")["stand_ins"][name]
    return forms.get((exchange.reply or {})["language"], forms["en"])


def _needed(answers: Sequence[Recording], catalogues: dict[str, Any], *, plans: bool) -> list[Recording]:
    """Without tickets, repeats of a catalogue, or reservations unless the budget refused one."""
    kinds = [recording.kind for recording in answers]
    dropped = {
        "ticket",
        *["reserve"] * (kinds.count("reserve") == kinds.count("model")),
        *["plan"] * (not plans),
    }
    needed = []
    for recording in answers:
        if recording.kind == "catalogue":
            if catalogues.get(recording.name) == recording.answer:
                continue
            catalogues[recording.name] = recording.answer
        if recording.kind not in dropped:
            needed.append(recording)
    return needed
