"""Routes about the service itself: its assistants, the caller, health and metrics."""

import asyncio
import hmac
import os
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal

import prometheus_client as prometheus
import sqlalchemy as sa
from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import PlainTextResponse
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from pydantic import Field

from ...graphs.runtime.intake import MAX_CHARACTERS
from ...tools.storage.tables import tickets
from ..chat.facade import Chat
from ..chat.views import View
from .access import Anyone, Bearer, Working, identify, needs
from .errors import Error, documented
from .identity import Identity

READY_SECONDS = 3

router = APIRouter(tags=["Service"])


class AssistantInfo(View):
    name: str
    description: str
    welcome: str
    hints: list[str] = Field(description="Messages to offer in an empty thread.")
    versions: dict[str, list[str]] = Field(
        description="What a request may choose for model, prompts and tools."
    )
    max_characters: int = MAX_CHARACTERS


class Health(View):
    status: Literal["ok"] = "ok"


@dataclass(eq=False)
class _TicketCounts(Collector):
    """Counted in the database at each scrape, so that every worker reports the same queue."""

    live: list[tuple[str, bool]]

    def collect(self) -> list[GaugeMetricFamily]:
        family = GaugeMetricFamily("handrail_tickets", "Live tickets.", labels=["status", "urgent"])
        for status, urgent in product(("open", "claimed"), (True, False)):
            family.add_metric([status, str(urgent).lower()], self.live.count((status, urgent)))
        return [family]


@router.get("/v1/me", responses=documented(401, 429, 503))
async def whoami(who: Anyone) -> Identity:
    """Who the token says you are."""
    return who


@router.get("/v1/assistants", responses=documented(401, 422, 429, 503))
async def list_assistants(
    worker: Working,
    _: Anyone,
    language: Annotated[str | None, Query(pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$")] = None,
) -> list[AssistantInfo]:
    """The assistants that are served."""
    return [_describe(chat, language) for chat in worker.chats.values()]


@router.get("/healthz")
async def health() -> Health:
    """The process is alive."""
    return Health()


@router.get("/readyz", responses={503: {"model": Error, "description": "Send this worker no traffic."}})
async def readiness(worker: Working) -> Health:
    """The assistants are loaded, the database answers and the worker is not stopping."""
    if worker.live.stopping:
        raise HTTPException(503, "This worker is stopping.")
    try:
        await asyncio.wait_for(worker.store.read(sa.Connection.scalar, sa.select(1)), READY_SECONDS)
    except TimeoutError:
        raise HTTPException(503, "The database did not answer in time.") from None
    if not all(chat.services.started for chat in worker.chats.values()):
        raise HTTPException(503, "An assistant's tables are not ready.")
    return Health()


@router.get("/metrics", response_class=PlainTextResponse, responses=documented(401, 403, 429, 503))
async def metrics(worker: Working, bearer: Bearer) -> PlainTextResponse:
    """Prometheus metrics, for an operator's token or HANDRAIL_METRICS_TOKEN."""
    fixed, given = worker.settings.metrics_token, bearer.credentials if bearer else ""
    if not (fixed and hmac.compare_digest(fixed.get_secret_value().encode(), given.encode())):
        await needs("operator")(await identify(worker, bearer))
    registry = prometheus.CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)
    else:
        registry.register(prometheus.REGISTRY)
    query = sa.select(tickets.c.status, tickets.c.urgent).where(tickets.c.status.in_(("open", "claimed")))
    registry.register(_TicketCounts([tuple(row) for row in await worker.store.rows(query)]))
    return PlainTextResponse(prometheus.generate_latest(registry), media_type=prometheus.CONTENT_TYPE_LATEST)


def _describe(chat: Chat, language: str | None) -> AssistantInfo:
    words = chat.services.words(language)
    return AssistantInfo(
        name=chat.assistant.name,
        description=chat.assistant.description,
        welcome=words.say("welcome", default=""),
        hints=words.lines("hints") or chat.assistant.hints(words.language),
        versions={axis: list(shares) for axis, shares in chat.services.versions.shares.items()},
    )
