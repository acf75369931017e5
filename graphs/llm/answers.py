"""Reading a LangChain message: its text, how it ended and what it took."""

import json
import re
from typing import Any

from .cost import reported
from .model import Completion, Ending, Tokens
from .outage import Outage, causes

# LangChain's own words for how an answer ended, and those of integrations that do not translate.
ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("stop", "end_turn", "complete", "eos", "eos_token"), "ok"),
    **dict.fromkeys(("length", "max_tokens", "model_length", "context_exceeded"), "truncated"),
    **dict.fromkeys(("refusal", "content_filter", "safety"), "refusal"),
    "error": "invalid",
}
REASON_KEYS = ("normalized_finish_reason", "finish_reason", "stop_reason", "done_reason")
FILTER_CODES = ("content_filter", "content_policy_violation", "invalid_prompt")
FILTER_WORDS = re.compile(r"blocked by content filtering policy|due to a content filter being triggered")


def completion_of(message: Any) -> Completion:
    notes = message.response_metadata
    reasons = [str(notes[key]).lower() for key in REASON_KEYS if notes.get(key)]
    # Two tool calls join into text that is not JSON, so neither is picked over the other.
    calls = [json.dumps(call["args"]) for call in message.tool_calls]
    calls += [call["args"] or "" for call in message.invalid_tool_calls]
    text, tokens = "".join(calls) or str(message.text), _tokens(message.usage_metadata or {})
    ending: Ending | None = next((ENDINGS[reason] for reason in reasons if reason in ENDINGS), None)
    if any(block["type"] == "refusal" for block in message.content_blocks):
        ending = "refusal"
    if not (text or reasons or tokens or ending):
        raise Outage("unreadable")
    if ending is None:
        untranslated = "normalized_finish_reason" not in notes
        ending = "ok" if untranslated or (calls and reasons[0] == "tool_call") else "invalid"
    # Only OpenAI's models word a refusal themselves. Every other comes from a filter around the model.
    filtered = ending == "refusal" and not message.additional_kwargs.get("refusal")
    return Completion(text, ending, tokens, filtered, str(notes.get("model_name") or "")[:200])


def is_filtered(error: Exception) -> bool:
    """Whether the error is a provider's way to say that a filter blocked the request or its answer."""
    coded = any(getattr(cause, "code", None) in FILTER_CODES for cause in causes(error))
    return coded or bool(FILTER_WORDS.search(str(error)))


def _tokens(usage: dict[str, Any]) -> Tokens | None:
    """A count's name can hold a service tier or a lifetime, as in `flex_cache_read`."""
    details = usage.get("input_token_details") or {}
    cached = sum(count for name, count in details.items() if name.endswith("cache_read"))
    written = sum(count for name, count in details.items() if re.search("cache_creation|ephemeral", name))
    return reported(usage.get("input_tokens"), usage.get("output_tokens"), cached, written)
