"""What the ledger holds against a write: the same one waiting, in flight, in doubt or done."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..definition.outcomes import Result
from ..definition.signature import Context
from ..definition.tool import Tool
from ..storage.store import Store
from . import ledger
from .hooks import Verdict
from .sameness import essence, wording

Fingerprints = Callable[[Mapping[str, Any]], Sequence[str]]
"""Gives all that the ledger may know a call with these arguments by."""


async def earlier_writes(
    store: Store, tool: Tool, bound: Mapping[str, Any], ctx: Context, fingerprints: Fingerprints
) -> Verdict:
    """A refusal if another attempt at the same write is not yet settled; else how many took effect."""
    if not tool.writes:
        return Verdict()
    others = await store.read(ledger.attempts, fingerprints(bound), ctx.key)
    # Other words for the same thing may make a new request, but never get past a write in doubt.
    alike = [other for other in others if _is_alike(tool, bound, other)]
    if not any(essence(tool, bound).values()):  # it has nothing but words to be told apart by
        others = [other for other in others if other.state != "awaiting" or other in alike]
    for key, state, thread_id, *_ in others:
        if state == "awaiting":
            return Verdict(stop=Result(outcome="refused", reason="already_awaiting"))
        if state == "running" and thread_id != ctx.thread_id and await store.locks.busy(thread_id):
            return Verdict(stop=Result(outcome="refused", reason="in_progress"))
        if state in ledger.UNSETTLED:
            stop = Result(outcome="refused", reason="unsettled", queue="support", values={"write": key})
            return Verdict(stop=stop)
    done = [other for other in alike if other.state in ("ok", "partial")]
    settled = done[-1].state if done and done[-1].result.get("reason") == ledger.SETTLED else ""
    # Only the next attempt skips them, or a part that keeps failing would block the others for good.
    parts = Result.model_validate(done[-1].result).parts if settled == "partial" else {}
    through = [name for name, part in parts.items() if part.outcome == "ok" and done[-1] is alike[-1]]
    return Verdict(times_done=len(done), settled=settled, done=through)


def _is_alike(tool: Tool, bound: Mapping[str, Any], attempt: Any) -> bool:
    """Whether it was worded the same. One that staff had to settle counts however it was worded."""
    is_settled = attempt.result and attempt.result.get("reason") == ledger.SETTLED
    return bool(
        is_settled or not attempt.request or wording(tool, attempt.request["args"]) == wording(tool, bound)
    )
