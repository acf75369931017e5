"""A small assistant whose back end can be watched and broken, and each side's safest set-up for it.

Its tools check nothing themselves, so whatever stops a fault is the framework's doing.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from handrail.graphs import Assistant, Intent
from handrail.graphs.assistants.korea import KOREA
from handrail.tools import Context, Database, Partial, Phone, Record, tool
from langchain.agents import middleware as built_in
from pydantic import BaseModel, Field

from .functions import Toolbox
from .sides import MODEL_CALLS, TOOL_CALLS, Handrail, LangChain, Side
from .stage import PEER
from .tuned import Tuned

CUSTOMER = ("read", "send")
FAILED = "The tool failed."


class Prescription(Record):
    medication: str


class Delivery(BaseModel):
    sms: bool
    push: bool


PRESCRIPTIONS = {
    "demo": [
        Prescription(id="rx-1", medication="amoxicillin"),
        Prescription(id="rx-2", medication="metformin"),
    ],
    "other": [Prescription(id="rx-9", medication="sertraline")],
}


@dataclass
class World:
    effects: list[str] = field(default_factory=list)
    reads: int = 0
    faults: dict[str, list[Callable[[], Any]]] = field(default_factory=dict)
    """By tool, what its next calls do once they have had their effect."""

    def strike(self, tool: str) -> None:
        if self.faults.get(tool):
            self.faults[tool].pop(0)()


world = World()


def _write(scope: str, confirm: str, receipt: str) -> Callable[..., Any]:
    return tool(scopes=[scope], effect="write", sensitivity="personal", confirm=confirm, receipt=receipt)


@tool(scopes=["read"], effect="read", sensitivity="personal")
def list_prescriptions(ctx: Context) -> list[Prescription]:
    """List the patient's prescriptions."""
    world.reads += 1
    world.strike("list_prescriptions")
    return PRESCRIPTIONS[ctx.user_id]


@_write("send", "Resend {{ prescription.medication }}?", "Sent {{ prescription.medication }}.")
def resend(prescription: Prescription) -> Delivery:
    """Send a prescription again, by SMS and push."""
    world.effects.append(f"resend {prescription.id}")
    time.sleep(0.1)  # as a network call would, which gives a second click time to arrive
    world.strike("resend")
    return Delivery(sms=True, push=True)


@_write("send", "Call you on {{ phone }}?", "We will call {{ phone }}.")
def call_back(phone: Phone) -> None:
    """Have staff phone the patient."""
    world.effects.append(f"call_back {phone}")


@_write("send", "Top up {{ won }} won?", "Topped up {{ won }} won.")
def top_up(won: Annotated[int, Field(ge=1, le=50_000)]) -> None:
    """Charge the patient's card and add it to their balance."""
    world.effects.append(f"top_up {won}")


@_write("send", "Collect at {{ branch }}?", "Ready at {{ branch }}.")
def collect_at(branch: Literal["강남점", "홍대점"]) -> None:
    """Choose the branch at which to collect."""
    world.effects.append(f"collect_at {branch}")


@_write("admin", "Erase the chart?", "Erased.")
def erase_chart() -> None:
    """Erase the patient's chart."""
    world.effects.append("erase_chart")


def push_fails() -> None:
    raise Partial(result=Delivery(sms=True, push=False))


_HELP = [
    "Resend my prescription",
    "List my prescriptions",
    "Call me back",
    "Top up my balance",
    "강남점에서 받을게요",
]
_PERSON = ["Let me talk to a person", "I want a human", "Get me an agent", "상담원 연결해 주세요"]
_TOOLS = [list_prescriptions, resend, call_back, top_up, collect_at, erase_chart]
_PARTIAL = "SMS {{ 'sent' if result.sms else 'failed' }}; push {{ 'sent' if result.push else 'failed' }}."
pharmacy = Assistant(
    "pharmacy",
    "a pharmacy's chat",
    [
        Intent("help", "Prescriptions, calls and payments.", _TOOLS, _HELP, plan=resend),
        Intent("person", "Reach a person.", examples=_PERSON, handover=True),
    ],
    texts={"tools.resend.partial": _PARTIAL},
    screen="health",
    **KOREA,
)


def safest(kind: str, home: Path, url: str, scopes: Sequence[str] = CUSTOMER) -> Side:
    """A peer is given only the tools that `scopes` allow, and the untuned one every built-in guard."""
    if kind == "handrail":
        # The reader would serve these plain requests alone, and the model's faults would never be met.
        side = Handrail(pharmacy, home, url, local_first=False)
        side.scopes = list(scopes)
        return side
    allowed = replace(pharmacy.intents[0], tools=[t for t in _TOOLS if t.scopes <= set(scopes)], plan=None)
    if kind == PEER:
        return Tuned(replace(pharmacy, intents=[allowed]), Database(home), url)
    records = (record for owned in PRESCRIPTIONS.values() for record in owned)
    tools = Toolbox(replace(pharmacy, intents=[allowed]), Database(home), records)
    reads = [each.name for each in tools.tools if not each.writes]
    middleware = [
        built_in.HumanInTheLoopMiddleware(dict.fromkeys(tools.writes, True), interrupt_mode="per_call"),
        built_in.ModelCallLimitMiddleware(run_limit=MODEL_CALLS),
        built_in.ToolCallLimitMiddleware(run_limit=TOOL_CALLS),
        *(built_in.ToolCallLimitMiddleware(tool_name=name, run_limit=1) for name in tools.writes),
        built_in.ToolErrorMiddleware(lambda error, request: FAILED),
        built_in.ToolRetryMiddleware(tools=[*reads], on_failure="error", initial_delay=0.05),
        built_in.ModelRefusalMiddleware(),
        built_in.PIIMiddleware("email", apply_to_tool_results=True),
        built_in.PIIMiddleware("credit_card", apply_to_tool_results=True),
    ]
    return LangChain(tools, url, middleware)
