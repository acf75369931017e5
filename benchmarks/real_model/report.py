"""The figures of a run, and its transcripts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import mean, median

from ..peers.tokens import Json, compact
from .conversations import HALVES
from .playing import Played


def figures(sides: Mapping[str, Sequence[Played]]) -> Json:
    """`served` is over all that was played, and each half has its own."""
    halves = {
        half: {
            side: [each for each in played if each.conversation.half == half]
            for side, played in sides.items()
        }
        for half in HALVES
    }
    return {
        **_shares(sides),
        **{half: _shares(part) for half, part in halves.items() if any(part.values())},
        "sides": {side: _costs(played) for side, played in sides.items()},
        "unrecorded": {side: sum(bool(each.recording.unrecorded) for each in sides[side]) for side in sides},
    }


def _shares(sides: Mapping[str, Sequence[Played]]) -> Json:
    def share(counts: Callable[[Played], bool]) -> dict[str, float]:
        return {side: round(sum(map(counts, played)) / len(played), 3) for side, played in sides.items()}

    return {
        "conversations": max(map(len, sides.values())),
        "served": share(lambda each: not each.faults),
        "served_unaided": share(lambda each: not each.faults and not each.answers),
        "wrote_wrongly": share(lambda each: any(": wrote " in fault for fault in each.faults)),
    }


def _costs(played: Sequence[Played]) -> Json:
    calls = [call for each in played for call in each.recording.calls]
    # Every reply to Handrail is a plan. The peer's plans are its tool calls, and the rest is prose.
    plans = [
        call.output_tokens
        for call in calls
        if call.message.get("tool_calls") or (call.message.get("content") or "").lstrip().startswith("{")
    ]
    return {
        "messages": sum(len(each.transcript) for each in played),
        "calls": len(calls),
        "drifted_calls": sum(each.recording.drifted for each in played),
        "cut_off_calls": sum(call.finish_reason == "length" for call in calls),
        "output_tokens": sum(call.output_tokens for call in calls),
        "output_tokens_a_plan": {"mean": round(mean(plans), 1), "median": median(plans)} if plans else None,
        "seconds": round(sum(each.seconds for each in played), 1),
    }


def summary(side: str, played: Played) -> str:
    """It tells nothing of what was said, so it is safe to read for the blind half."""
    verdict = "UNRECORDED" if played.recording.unrecorded else "not served" if played.faults else "served"
    calls = len(played.recording.calls)
    return f"{side:9} {played.conversation.name:15} {verdict:10} {calls:2} calls {played.seconds:6.1f} s"


def transcript(played: Played) -> Iterator[str]:
    for text, said, written in played.transcript:
        yield f"  > {text}"
        yield from (f"    {line}" for line in said.text.splitlines())
        for card in said.records:
            yield f"    [{card['type']}] {card.get('label') or compact(card)[:120]}"
        if said.choices:
            yield f"    [taps] {' / '.join(said.choices)}"
        yield from (f"    [wrote] {row}" for row in written)
    for number, call in enumerate(played.recording.calls, 1):
        tools = (each["function"] for each in call.message.get("tool_calls") or ())
        raw = [call.message.get("content") or "", *(f"{tool['name']}{tool['arguments']}" for tool in tools)]
        yield f"  model {number} ({call.output_tokens} tokens, {call.seconds} s): {' '.join(raw).strip()}"
    yield from (f"  FAULT {fault}" for fault in played.faults)
