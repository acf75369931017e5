"""Wording what staff have decided about a write, for a customer who may read it much later."""

from ...tools import Tool
from ...tools.dispatch.steps import Step
from ..definition.wording import Wording
from .receipts import subject


def named(words: Wording, tool: Tool | None, step: Step) -> str:
    """The write's title, with what it was about."""
    title, about = words.title(step.tool), subject(words, tool, step)
    return f"{title} ({about})" if about else title


def settlement(words: Wording, tool: Tool | None, step: Step) -> str:
    """What staff found had become of a write whose result was lost."""
    assert step.result
    parts = step.result.parts.items()
    values = {
        "tool": named(words, tool, step),
        "done": [words.word(name) for name, part in parts if part.outcome == "ok"],
        "not_done": [words.word(name) for name, part in parts if part.outcome == "failed"],
    }
    name = {"ok": "happened", "partial": "partly_happened"}.get(step.result.outcome, "did_not_happen")
    return words.say(f"desk.{name}", values=values)
