"""Replays and forks in the terminal. Everything is plain `Text`, so a user's words are never markup."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from rich import box
from rich.console import Console, Group
from rich.table import Column, Table
from rich.text import Text

from ...graphs.budget import Usage
from .compare import Difference
from .describe import call_text, short
from .kept_forks import Fork
from .rerun import Replay
from .timeline import Checkpoint, Entry, Line
from .verdict import Effect

_ASIDES = {
    "with_operator": "an operator had the thread",
    "fault": "the turn kept failing and was given up",
    "emergency": "guidance went out ahead of the record",
}


def plain(text: str, style: str = "") -> Text:
    """Text with no control character, which could otherwise drive the terminal."""
    return Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text), style)


def show_replay(console: Console, replay: Replay, *, brief: bool = False) -> None:
    console.print(plain(f"Thread {replay.thread_id} with {replay.assistant}, for {replay.user_id}", "bold"))
    versions: Mapping[str, str] = {}
    for entry in replay.timeline:
        heading = plain(f"\n{entry.number}. > {entry.message}", "bold cyan")
        console.print(heading + plain(f"  {entry.at}", "dim not bold"))
        if entry.versions and entry.versions != versions:
            versions = entry.versions
            console.print(plain("   " + ", ".join(f"{a} {name}" for a, name in versions.items()), "dim"))
        if not brief:
            _checkpoints(console, entry.checkpoints, replay.budget)
        _indented(console, [*_reply(entry), *map(_event, entry.afterwards)], 3)
    console.print()
    _notes(console, replay.notes)
    if replay.difference:
        _difference(console, replay.difference, "recorded", "now")
    else:
        count = sum(len(entry.checkpoints) for entry in replay.timeline)
        verdict = f"Identical: {len(replay.timeline)} message(s), {count} checkpoints, no live call."
        console.print(plain(verdict, "bold green"))


def show_fork(console: Console, fork: Fork) -> None:
    changed = fork.changes.model_dump(exclude_defaults=True, exclude={"at"})
    console.print(plain(f"Sandbox {fork.id}", "bold"))
    console.print(plain(f"From checkpoint {fork.checkpoint} of {fork.thread_id}: {short(changed, 400)}"))
    sides = (Column(name, ratio=1, overflow="fold") for name in ("Original", "Fork"))
    table = Table(*sides, box=box.SQUARE, show_lines=True, expand=True)
    original = [entry for entry in fork.original if not entry.aside]
    for was, now in zip_longest(original, fork.forked):
        table.add_row(_side(was), _side(now, fork.stopped))
    console.print(table, soft_wrap=False)
    for call in fork.calls:
        if call.write and call.source != "unrecorded":
            console.print(plain(f"Simulated write, {call.source} result: {call_text(call.name, call.args)}"))
    live = [call for call in fork.calls if call.source == "live"]
    for call in (call for call in live if call.kind != "model"):
        console.print(
            plain(f"Live {call.kind}, on today's data: {call_text(call.name, call.args)}", "magenta")
        )
    if asked := sum(call.kind == "model" for call in live):
        console.print(plain(f"The model was called live {asked} time(s)."))
    if fork.stopped:
        console.print(plain(f"Stopped: {fork.stopped}", "bold yellow"))
    _notes(console, fork.notes)
    _verdict(console, fork)


def _verdict(console: Console, fork: Fork) -> None:
    if (found := fork.verdict) is None:
        _notes(console, ["This fork was kept without a count of its effects. Run it again for one."])
    elif fork.difference:
        console.print(
            plain(
                f"Turns: {found.extra_turns} extra, {found.missing_turns} missing. "
                f"Effects: {len(found.extra_effects)} extra, {len(found.missing_effects)} missing.",
                "bold",
            )
        )
        for sign, effects in (("+", found.extra_effects), ("-", found.missing_effects)):
            _indented(console, [_effect(sign, effect) for effect in effects], 2)
    elif not found.unused_faults:
        console.print(plain("The fork did nothing that differs from the recording.", "green"))
    if fork.difference and not fork.stopped:
        _difference(console, fork.difference, "original", "fork")


def _effect(sign: str, effect: Effect) -> Text:
    if effect.kind == "write":
        return plain(
            f"{sign} write {effect.what} → {effect.outcome}" + f" ({effect.about})" * bool(effect.about)
        )
    return plain(
        f"{sign} ticket {effect.what} (reason: {effect.outcome})" if effect.what else f"{sign} {effect.kind}"
    )


def _indented(console: Console, texts: Sequence[Text], by: int) -> None:
    """In a pipe, a line is left whole so that it can be searched."""
    for text in texts:
        for line in text.wrap(console, console.width - by) if console.is_terminal else text.split():
            console.print(Text(" " * by) + line, soft_wrap=True)


def _checkpoints(console: Console, checkpoints: Sequence[Checkpoint], budget: Mapping[str, float]) -> None:
    spent = Usage()
    for checkpoint in checkpoints:
        lines = [_event(line) for line in checkpoint.events]
        if checkpoint.node == "plan":
            lines += [plain(f"step {n}: {step}", "magenta") for n, step in enumerate(checkpoint.plan, 1)]
        if checkpoint.changes:
            state = ", ".join(f"{name.removeprefix('turn.')}={v}" for name, v in checkpoint.changes.items())
            lines.append(plain(f"set {state}", "dim"))
        if checkpoint.spent not in (spent, Usage()):
            lines.append(plain(_budget(spent := checkpoint.spent, budget), "dim"))
        heading = f"{checkpoint.number:>6} {checkpoint.node} → {checkpoint.next}"
        console.print(plain(heading, "bold" if lines else "dim"))
        _indented(console, lines, 9)


def _budget(spent: Usage, budget: Mapping[str, float]) -> str:
    return (
        f"budget: {spent.tool_calls}/{budget['tool_calls']:g} tool calls, "
        f"{spent.input_tokens + spent.output_tokens:,}/{budget['tokens']:,.0f} tokens, "
        f"${spent.cost_usd:.4f}/${budget['cost_usd']:g}, {spent.seconds:.2f}/{budget['seconds']:g} s"
    )


def _event(line: Line) -> Text:
    return plain("LIVE " * line.live, "bold magenta") + plain(
        line.text, "yellow" if line.alert else "not bold default"
    )


def _reply(entry: Entry) -> Iterator[Text]:
    reply = entry.reply
    if reply is None:
        yield plain("(no reply)", "yellow")
        return
    why = f" ({_ASIDES.get(entry.aside, entry.aside)})" if entry.aside else ""
    yield plain(f"[{reply['status']}]{why} {reply['text']}", "green")
    for kind in ("cards", "choices"):
        if labels := [item["label"] for item in reply.get(kind, ())]:
            yield plain(f"{kind}: {' | '.join(labels)}", "dim")


def _side(entry: Entry | None, stopped: str | None = None) -> Group:
    if entry is None:
        return Group()
    events = (line for checkpoint in entry.checkpoints for line in checkpoint.events)
    told = (_event(line) for line in events if line.live or line.kind not in ("message", "tools", "reply"))
    ending = [plain(stopped, "yellow")] if stopped and entry.reply is None else _reply(entry)
    return Group(plain(f"> {entry.message}", "bold cyan"), *told, *ending)


def _notes(console: Console, notes: Sequence[str]) -> None:
    for note in notes:
        console.print(plain(f"Note: {note}", "yellow"))


def _difference(console: Console, difference: Difference, was: str, now: str) -> None:
    console.print(plain(f"First difference, at message {difference.message}: {difference.what}", "bold red"))
    for label, value in ((was, difference.recorded), (now, difference.replayed)):
        shown = value if isinstance(value, str) else "nothing" if value is None else short(value, 1000)
        console.print(plain(f"  {label + ':':<10}{shown}"))
