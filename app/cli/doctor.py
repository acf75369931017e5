"""`handrail doctor`."""

from collections.abc import Iterator
from contextlib import closing

import typer


def doctor() -> None:
    """Check the settings, the database, the embedder and the model's endpoint."""
    healthy = True
    for passed, name, detail in _findings():
        healthy &= passed
        print(f"{'ok  ' if passed else 'FAIL'}  {name:<9} {detail}", flush=True)
    raise typer.Exit(0 if healthy else 1)


def _findings() -> Iterator[tuple[bool, str, str]]:
    from ...graphs import Settings
    from ...graphs.llm import Gateway
    from ...graphs.runtime.blocking import wait
    from ...graphs.runtime.services import open_store
    from ...graphs.runtime.versions import NO_MODEL
    from ...tools import SetupError
    from ...tools.embedder import default_embedder

    try:
        settings = Settings.load()
    except SetupError as error:
        yield False, "settings", str(error)
        return
    yield True, "settings", f"data in {settings.home}; time zone {settings.timezone}"
    try:
        with closing(open_store(settings)) as store:
            yield True, "database", f"{'PostgreSQL' if store.db.is_postgres else 'SQLite'}, up to date"
    except SetupError as error:
        yield False, "database", str(error)
    try:
        yield True, "embedder", f"{len(default_embedder().embed_query('hello'))} dimensions"
    except SetupError as error:
        yield False, "embedder", str(error)

    if settings.mcp_url or settings.mcp_command:
        from ...tools.mcp.remote import connect

        try:
            with closing(connect(settings.mcp_url, settings.mcp_command, settings.mcp_token)) as server:
                tools = server.listing().result().tools
            yield bool(tools), "mcp", ", ".join(tools) or "the token's scopes allow no tool"
        except SetupError as error:
            yield False, "mcp", str(error)

    named = (settings.model, *settings.versions.get("model", {}), settings.fallback_model)
    models = dict.fromkeys(name for name in named if name and name != NO_MODEL)
    if not models:
        yield True, "model", "none, so declared plans serve every turn. Set HANDRAIL_MODEL to use one."
    for name in models:
        try:
            gateway = Gateway(name)
            wait(gateway.warm())
            probe = wait(gateway.probe())
        except SetupError as error:
            yield False, "model", str(error)
        else:
            yield probe.reachable and probe.enforces_schema, "model", f"{name}: {probe.detail}"
