"""The interactive terminal chat."""

import shlex
import sys
from contextlib import suppress

from rich import box
from rich.console import Console, Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from ...graphs import Caller, Reply
from ...graphs.definition.wording import Wording
from ...graphs.reading import clean
from ...graphs.reply import Card
from ...graphs.runtime.blocking import wait
from ..chat import transcripts, views
from ..chat.facade import Chat
from .outages import Outages

WIDTH = 88


def by_lines(chat: Chat, caller: Caller, thread_id: str | None, outages: Outages) -> None:
    for line in sys.stdin:
        if line.strip() == "/new":
            thread_id = None
            continue
        with outages.endured():
            reply = chat.send(line, caller, thread_id=thread_id)
            thread_id = reply.thread_id
            print(reply.model_dump_json(), flush=True)


def converse(chat: Chat, caller: Caller, thread_id: str | None, spec: str, outages: Outages) -> None:
    with suppress(ImportError):  # line editing and history, where the platform has them
        import readline  # noqa: F401

    console, words = Console(highlight=False), chat.services.words()
    spinner = "line" if console.options.ascii_only else "dots"

    def progress(node: str) -> None:
        status.update(words.say(f"progress.{node}"))

    try:
        _greet(console, chat, words)
        if thread_id:
            with outages.endured():
                _recall(console, chat, caller, thread_id)
        while (text := input("\n> ").strip()) not in ("/quit", "/exit"):
            if text == "/new":
                thread_id = None
                console.rule(words.say("terminal.new"), style="dim")
            elif text == "/help":
                _greet(console, chat, words)
            elif text:
                with outages.endured():
                    with console.status("", spinner=spinner) as status:
                        reply = chat.send(text, caller, thread_id=thread_id, on_progress=progress)
                    thread_id, words = reply.thread_id, chat.services.words(reply.language)
                    show(console, reply)
    except (EOFError, KeyboardInterrupt):
        console.print()
        wait(chat.drain())  # a write in flight is finished and recorded
    if thread_id:
        user = [] if caller.user_id == "demo" else ["--user", caller.user_id]
        command = shlex.join(["handrail", "chat", spec, *user, "--thread", thread_id])
        console.print(Text(words.say("terminal.goodbye", values={"command": command}), "dim"), soft_wrap=True)


def show(console: Console, reply: Reply) -> None:
    width = min(console.width, WIDTH)
    parts: list[RenderableType] = [_text(reply.text, "bold red" if reply.urgent else "")]
    parts += [_card(card, width) for card in reply.cards]
    parts += [Text.assemble((f"  {n}. ", "cyan"), _text(c.label)) for n, c in enumerate(reply.choices, 1)]
    console.print(Group(*parts), width=width)


def _greet(console: Console, chat: Chat, words: Wording) -> None:
    model = next(iter(chat.services.gateways), None) or words.say("terminal.no_model")
    console.print(Text.assemble((f"Handrail · {chat.assistant.name}", "bold"), (f" · {model}", "dim")))
    if "welcome" in words:
        console.print(_text(words.say("welcome")), width=min(console.width, WIDTH))
    hints = (f"  {hint}" for hint in chat.assistant.hints())
    console.print(Text("\n".join([words.say("terminal.try"), *hints, words.say("terminal.keys")]), "dim"))


def _recall(console: Console, chat: Chat, caller: Caller, thread_id: str) -> None:
    """Show where a conversation left off, since its last reply may be an open question."""
    if wait(chat.store.read(transcripts.find_thread, thread_id)) is None:
        return
    wait(chat.store.read(transcripts.own_thread, thread_id, caller.user_id, chat.assistant.name))
    wait(chat.recover())
    for row in wait(chat.store.read(transcripts.read, thread_id))[-6:]:
        if reply := wait(views.shown(chat, row)).reply:
            show(console, reply)
        else:
            console.print(_text(f"\n> {row.text}" if row.role == "user" else row.text, "dim"))


def _card(card: Card, width: int) -> Panel:
    lines = [_text(card["label"], "bold"), *(_text(line) for line in card["details"])]
    return Panel(Group(*lines), box=box.ROUNDED, border_style="dim", width=width)


def _text(text: str, style: str = "") -> Text:
    """Never markup, and never an escape sequence for the terminal."""
    return Text("\n".join(map(clean, text.splitlines())), style)
