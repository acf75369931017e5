"""Send a prescription by SMS and push, and know what became of each."""

import asyncio
import os
import ssl
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from ... import Context, Database, Failed, Part, Partial, SetupError, Unknown, insert
from .tables import outbox

CHANNELS = ("sms", "push")
Delivery = Literal["sent", "failed", "unknown"]
URL_VARIABLE = "HANDRAIL_NOTIFY_URL"
"""Care's webhook for SMS and push. Unset, messages stay in a local outbox."""
IDEMPOTENT_VARIABLE = "HANDRAIL_NOTIFY_IDEMPOTENT"
"""`true` if the receiver of care's webhook acts once for each key, which allows retries."""


class Sent(BaseModel):
    channels: dict[str, Delivery] = {}
    outbox: bool = False
    """No webhook is set, so the messages were kept locally and not delivered."""


@dataclass(frozen=True)
class Webhook:
    url: str
    timeout: float = 4.5

    @classmethod
    def configured(cls) -> "Webhook | None":
        url = os.environ.get(URL_VARIABLE, "").strip()
        if not url:
            return None
        if urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).hostname:
            raise SetupError("HANDRAIL_NOTIFY_URL should be an http:// or https:// address, or unset.")
        return cls(url)


def honours_keys() -> bool:
    """Whether the receiver is declared to act once for each Idempotency-Key, which makes a retry safe."""
    return os.environ.get(IDEMPOTENT_VARIABLE, "").strip().lower() in ("true", "1")


async def deliver(ctx: Context, db: Database, prescription_id: str) -> Sent:
    """Send on each channel that is not done. Anything short of that raises the outcome that it means."""
    if (webhook := Webhook.configured()) is None:
        await asyncio.to_thread(_keep, ctx, db, prescription_id)
        return Sent(outbox=True)
    sent = Sent(channels=await send(webhook, ctx.key, ctx.user_id, prescription_id, ctx.done))
    results = set(sent.channels.values())
    if "unknown" in results:
        parts = {
            channel: Part(outcome="ok" if state == "sent" else state, key=f"{ctx.key}-{channel}")
            for channel, state in sent.channels.items()
        }
        raise Unknown("by_channel", result=sent, parts=parts)
    if "failed" in results:
        raise (Partial if "sent" in results else Failed)("by_channel", result=sent)
    return sent


async def send(
    webhook: Webhook, key: str, patient_id: str, prescription_id: str, done: Collection[str] = ()
) -> dict[str, Delivery]:
    """One POST for each channel. The body holds ids only: the receiver looks up the rest."""
    body = {"patient_id": patient_id, "prescription_id": prescription_id}
    channels = [channel for channel in CHANNELS if channel not in done]
    posts = (_post(webhook, f"{key}-{channel}", {"channel": channel, **body}) for channel in channels)
    return dict(zip(channels, await asyncio.gather(*posts), strict=True))


def _keep(ctx: Context, db: Database, prescription_id: str) -> None:
    """Put the messages in the local outbox, which delivers nothing."""
    shared = {"patient_id": ctx.user_id, "prescription_id": prescription_id, "created": ctx.now}
    rows = [{"key": f"{ctx.key}-{channel}", "channel": channel, **shared} for channel in CHANNELS]
    with db.write() as connection:
        connection.execute(insert(connection, outbox).on_conflict_do_nothing(), rows)


async def _post(webhook: Webhook, key: str, body: dict[str, str]) -> Delivery:
    import httpx2

    connecting = httpx2.Timeout(None, connect=webhook.timeout / 2)
    try:
        async with (
            asyncio.timeout(webhook.timeout),
            httpx2.AsyncClient(verify=_certificates(), timeout=connecting) as client,
            client.stream("POST", webhook.url, json=body, headers={"Idempotency-Key": key}) as response,
        ):
            status = response.status_code
    except (httpx2.ConnectError, httpx2.ConnectTimeout):
        return "failed"
    except (httpx2.TransportError, TimeoutError):
        return "unknown"
    if 200 <= status < 300:
        return "sent"
    # A server's error, or a redirect to a result, may follow the sending. So may a conflict over the key.
    is_untouched = status in (301, 307, 308, 501, 505) or (400 <= status < 500 and status != 409)
    return "failed" if is_untouched else "unknown"


@cache
def _certificates() -> ssl.SSLContext:
    import httpx2

    return httpx2.create_ssl_context()
