"""The FastAPI application."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from ...graphs import Assistant
from ...graphs.llm import AnyModel
from ...tools import telemetry
from ..assistants import load_assistant
from ..web import mount
from . import agui, conversations, errors, refusals, replays, status, threads, tickets, traces
from .logs import exporting_spans
from .middleware import Edge
from .settings import ServerSettings
from .worker import Worker

ROUTERS = (
    status.router,
    threads.router,
    traces.router,
    replays.router,
    conversations.router,
    tickets.router,
    agui.router,
)


def create_app(
    assistants: Sequence[Assistant] | None = None,
    *,
    settings: ServerSettings | None = None,
    model: AnyModel | None = None,
) -> FastAPI:
    """The service for `assistants`; by default, those that HANDRAIL_ASSISTANTS names."""
    settings = settings or ServerSettings.load()
    worker = Worker(settings, assistants or [load_assistant(name) for name in settings.assistants], model)
    telemetry.enable_metrics()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with exporting_spans():
            async with worker.running():
                yield

    app = FastAPI(
        title="Handrail",
        version=version("handrail"),
        summary="Chat with assistants that take real actions, and hand over to people.",
        lifespan=lifespan,
        # FastAPI's documentation pages load outside scripts, and its telemetry records errors' messages.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(errors.EXPECTED, refusals.respond),
    )
    app.state.worker = worker
    app.add_middleware(Edge)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["GET", "POST", "DELETE"],
            allow_headers=["Authorization", "Idempotency-Key", "Last-Event-ID", "traceparent"],
            expose_headers=["Retry-After", "X-Request-Id"],
        )
    for router in ROUTERS:
        app.include_router(router)
    mount(app, settings.cors_origins, {name: chat.assistant.spoken for name, chat in worker.chats.items()})
    return app
