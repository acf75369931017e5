"""Send a prescription by SMS and push, and know what became of each."""

import asyncio
import os
import ssl
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal
from urllib.parse import urlsplit

from ... import Database, SetupError, insert
from .tables import outbox

CHANNELS = ("sms", "push")
Delivery = Literal["sent", "failed", "unknown"]


@dataclass(frozen=True)
class Webhook:
    url: str
    timeout: float = 4.5

    @classmethod
    def configured(cls) -> "Webhook | None":
        url = os.environ.get("HANDRAIL_NOTIFY_URL", "").strip()
        if not url:
            return None
        if urlsplit(url).scheme not in ("http", "https") or not urlsplit(url).hostname:
            raise SetupError("HANDRAIL_NOTIFY_URL should be an http:// or https:// address, or unset.")
        return cls(url)


def honours_keys() -> bool:
    """Whether the receiver is declared to act once for each Idempotency-Key, which makes a retry safe."""
    return os.environ.get("HANDRAIL_NOTIFY_IDEMPOTENT", "").strip().lower() in ("true", "1")


async def send(webhook: Webhook, key: str, patient_id: str, prescription_id: str) -> dict[str, Delivery]:
    """One POST for each channel. The body holds ids only: the receiver looks up the rest."""
    body = {"patient_id": patient_id, "prescription_id": prescription_id}
    posts = (_post(webhook, f"{key}-{channel}", {"channel": channel, **body}) for channel in CHANNELS)
    return dict(zip(CHANNELS, await asyncio.gather(*posts), strict=True))


def keep(db: Database, key: str, patient_id: str, prescription_id: str, now: datetime) -> None:
    """Put the messages in the local outbox, which delivers nothing."""
    shared = {"patient_id": patient_id, "prescription_id": prescription_id, "created": now}
    rows = [{"key": f"{key}-{channel}", "channel": channel, **shared} for channel in CHANNELS]
    with db.write() as connection:
        connection.execute(insert(connection, outbox).on_conflict_do_nothing(), rows)


async def _post(webhook: Webhook, key: str, body: dict[str, str]) -> Delivery:
    import httpx2

    try:
        async with (
            asyncio.timeout(webhook.timeout),
            httpx2.AsyncClient(
                verify=_certificates(), timeout=httpx2.Timeout(None, connect=webhook.timeout / 2)
            ) as client,
            client.stream("POST", webhook.url, json=body, headers={"Idempotency-Key": key}) as response,
        ):
            status = response.status_code
    except (httpx2.ConnectError, httpx2.ConnectTimeout):
        return "failed"
    except (httpx2.TransportError, TimeoutError):
        return "unknown"
    # A gateway answers 502 or 504 when it lost the receiver's answer, which may have been "sent".
    return "sent" if 200 <= status < 300 else "unknown" if status in (502, 504) else "failed"


@cache
def _certificates() -> ssl.SSLContext:
    import httpx2

    return httpx2.create_ssl_context()
