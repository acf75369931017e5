"""What `handrail doctor` checks: the settings, and each thing that they name."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from typing import Literal

from ..graphs.definition.edition import NO_MODEL
from ..graphs.llm import BedrockGuardrail, Outage
from ..graphs.llm.gateway import PROBE, Gateway, retirement
from ..graphs.runtime.blocking import wait
from ..graphs.runtime.services import open_store
from ..tools import SetupError
from ..tools.embedder import default_embedder
from ..tools.mcp.remote import connect
from .assistants import load_assistant
from .audit import Selection
from .server.issuer_keys import fetch_keys
from .server.settings import ServerSettings

Findings = Iterator[tuple[Literal["ok", "warn", "FAIL"], str]]


def check_all() -> Iterator[tuple[str, str, str]]:
    """What was checked, the verdict and the detail, each as soon as it is known."""
    try:
        settings = ServerSettings.load()
    except SetupError as error:
        yield "settings", "FAIL", str(error)
        return
    yield (
        "settings",
        "ok",
        f"data in {settings.home}; time zone {settings.timezone or 'as each assistant sets it'}",
    )
    for check in (database, embedder, mcp, issuer, model, guardrail, assistant):
        try:
            yield from ((check.__name__, *finding) for finding in check(settings))
        except SetupError as error:
            yield check.__name__, "FAIL", str(error)


def database(settings: ServerSettings) -> Findings:
    fell_back = Counter[str]()
    with closing(open_store(settings)) as store:
        yield "ok", f"{'PostgreSQL' if store.db.is_postgres else 'SQLite'}, up to date"
        for turn in Selection(since=datetime.now(UTC) - timedelta(days=1)).turns(store):
            fell_back["declared plans"] += any((row.kind, row.name) == ("guard", "fallback") for row in turn)
            fell_back["the fallback model"] += any(
                row.kind == "model" and row.name != row.model for row in turn
            )
    for instead, count in (+fell_back).items():
        yield "warn", f"{count} turn(s) in the last 24 hours fell back to {instead}."


def embedder(_: ServerSettings) -> Findings:
    yield "ok", f"{len(default_embedder().embed_query('hello'))} dimensions"


def mcp(settings: ServerSettings) -> Findings:
    if settings.mcp_url or settings.mcp_command:
        with closing(connect(settings.mcp_url, settings.mcp_command, settings.mcp_token)) as server:
            tools = server.listing().result().tools
        yield ("ok", ", ".join(tools)) if tools else ("FAIL", "the token's scopes allow no tool")


def issuer(settings: ServerSettings) -> Findings:
    if settings.issuer:
        yield "ok", f"{len(wait(fetch_keys(settings)))} signing key(s)"


def model(settings: ServerSettings) -> Findings:
    fallback, offered = settings.fallback_model, (settings.model, *settings.versions.get("model", {}))
    if not (names := [name for name in offered if name and name != NO_MODEL]):
        yield "ok", "none, so declared plans serve every turn. Set HANDRAIL_MODEL to use one."
        if fallback:
            yield "warn", "HANDRAIL_FALLBACK_MODEL is never asked without HANDRAIL_MODEL."
        return
    gateways = {name: Gateway(name, tuning=settings.tuning) for name in (*names, fallback) if name}
    patience = max(PROBE.timeout, settings.model_timeout or settings.turn_seconds or 0)
    probes = {name: wait(gateway.probe(patience)) for name, gateway in gateways.items()}
    instead = f"plans from {fallback}" if fallback and probes[fallback].reachable else "declared plans"
    for name, probe in probes.items():
        when = "Meanwhile" if name in names else "It is the fallback, so in an outage"
        meanwhile = "" if probe.reachable else f" {when} customers get {instead}."
        yield "ok" if probe.enforces_schema else "FAIL", probe.detail + meanwhile
        if notice := retirement(gateways[name].model):
            yield "warn", notice
        for setting in getattr(gateways[name].model, "unheeded", ()):
            yield "warn", f"{name} does not take HANDRAIL_MODEL_{setting.upper()} as set, so it is left out."


def assistant(settings: ServerSettings) -> Findings:
    for found in map(load_assistant, settings.assistants):
        if found.data and found.data.checkup:
            for verdict, detail in found.data.checkup():
                yield verdict, f"{found.name}: {detail}"


def guardrail(settings: ServerSettings) -> Findings:
    if settings.guardrail:
        try:
            wait(BedrockGuardrail(*settings.guardrail.rsplit(":", 1), timeout=30).verdict("Good morning."))
            yield "ok", f"{settings.guardrail} answers."
        except Outage as outage:
            yield "FAIL", f"{outage.explained()}. Meanwhile customers get fixed wording, and no model prose."
