"""Announcing tickets to the team's own system, at least once each."""

import hmac
import json

import httpx2
import sqlalchemy as sa

from ...tools.digest import digest
from ...tools.storage.store import Store
from ...tools.storage.tables import tickets
from .settings import ServerSettings

# No thread id holds a space.
LOCK = "ticket webhook"
TIMEOUT_SECONDS = 5
FACTS = ("id", "assistant", "queue", "reason", "urgent", "reminders")
_WAITING = (
    sa.select(tickets)
    .where(tickets.c.status.in_(("open", "claimed")), ~tickets.c.announced)
    .order_by(tickets.c.urgent.desc(), tickets.c.id)
    .limit(100)
)


async def announce(store: Store, settings: ServerSettings) -> None:
    """Post each ticket that is due to be announced. One that is not taken is posted again later."""
    if not await store.rows(_WAITING):
        return
    async with (
        store.locks.hold(LOCK, wait=False) as held,
        httpx2.AsyncClient(timeout=TIMEOUT_SECONDS) as client,
    ):
        refused = None
        for ticket in await store.rows(_WAITING) if held else ():
            response = await client.post(str(settings.ticket_webhook_url), **_request(ticket, settings))
            if not response.is_success:
                refused = response  # one ticket that the receiver dislikes must not hold up the rest
                continue
            unchanged = (tickets.c[name] == getattr(ticket, name) for name in ("id", "alerted_at"))
            announced = tickets.update().where(*unchanged).values(announced=True)
            await store.write(sa.Connection.execute, announced)
        if refused is not None:
            refused.raise_for_status()


def _request(ticket: sa.Row, settings: ServerSettings) -> dict:
    # It may end up in a team's chat room, so it names neither the customer nor anything they said.
    facts = {name: getattr(ticket, name) for name in FACTS}
    body = json.dumps({"type": "ticket", **facts, "created_at": ticket.created_at.isoformat()}).encode()
    key = digest(facts, str(ticket.alerted_at))
    headers = {"Content-Type": "application/json", "Idempotency-Key": key}
    if secret := settings.ticket_webhook_secret:
        signature = hmac.digest(secret.get_secret_value().encode(), body, "sha256").hex()
        headers["Handrail-Signature"] = f"sha256={signature}"
    return {"content": body, "headers": headers}
