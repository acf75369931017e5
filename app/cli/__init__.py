"""The `handrail` command. Each command imports what it needs when it runs, so that `--help` is quick."""

import codecs
import io
import json
import sys

import stamina
import typer

from ..garbage import collect_seldom
from . import audit, chat, data, evaluate, find, new, replay, serve

cli = typer.Typer(
    help="Customer-chat agents that take real actions. The model proposes; code decides.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
cli.command("new")(new.new)
cli.command("chat")(chat.chat)
cli.command("import")(data.load)
cli.command("export")(data.export)
cli.command("serve")(serve.serve)
cli.command("token")(serve.token)
cli.command("find")(find.find)
cli.command("replay")(replay.replay)
cli.command("fork")(replay.fork)
cli.add_typer(evaluate.cli, name="eval")
cli.add_typer(audit.cli, name="audit")
cli.command("erase")(audit.erase)
cli.command("mcp")(serve.mcp)
cli.command("doctor")(serve.doctor)


def main() -> None:
    collect_seldom()
    # With structlog installed, stamina would report each retry on stdout, among the replies.
    stamina.instrumentation.set_on_retry_hooks([])
    codecs.register_error("handrail_escape", _escape)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="handrail_escape")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        cli()
    except Exception as error:
        from ...graphs import ThreadNotFound, UnknownVersion
        from ...prompts.loader import PromptError
        from ...tools import SetupError

        if not isinstance(error, SetupError | PromptError | ThreadNotFound | UnknownVersion):
            raise
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def _escape(error: UnicodeError) -> tuple[str, int]:
    """What the output's encoding lacks is written as JSON escapes it, so that `--json` loses nothing."""
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end
