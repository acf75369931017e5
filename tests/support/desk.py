"""A small assistant whose one write can succeed, be lost or need approval, for audit and Studio tests."""

from handrail.graphs import Assistant, Intent
from handrail.graphs.assistants.korea import KOREA
from handrail.tools import Context, Record, tool

SENT = []


class Parcel(Record):
    title: str


@tool(scopes=["parcels"], effect="read", sensitivity="personal")
def list_parcels(ctx: Context) -> list[Parcel]:
    """List the customer's parcels."""
    return [Parcel(id=name, title=f"{name} for-{ctx.user_id}") for name in ("kettle", "lost", "piano")]


@tool(
    scopes=["parcels"],
    effect="write",
    sensitivity="personal",
    confirm="Send {{ parcel.title }}?",
    receipt="Sent {{ result.title }}.",
)
def send_parcel(parcel: Parcel) -> Parcel:
    """Send a parcel."""
    SENT.append(parcel.id)
    if parcel.id == "lost":
        raise TimeoutError
    return parcel


@send_parcel.approval
def is_heavy(parcel: Parcel) -> bool:
    return parcel.id == "piano"


LOOK, SEND = "Show my parcels", "Send my parcel"
desk = Assistant(
    name="desk",
    description="a parcel desk",
    intents=[
        Intent("look", "See parcels.", [list_parcels], examples=[LOOK, "What do I have?", "List everything"]),
        Intent(
            "send", "Send a parcel.", [list_parcels, send_parcel], examples=[SEND, "Ship it", "Post this"]
        ),
    ],
    **KOREA,
)

LISTING = {"steps": [{"tool": "list_parcels"}], "then": "answer"}


def sending(parcel):
    return {"steps": [{"tool": "send_parcel", "parcel": parcel}], "then": "answer"}
