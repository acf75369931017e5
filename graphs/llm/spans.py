"""A model call in the words of OpenTelemetry's GenAI conventions. No content is among them."""

from typing import Any

from .model import ModelReply, ModelRequest

PROVIDER_NAMES = {
    "azure_ai": "azure.ai.inference",
    "azure_openai": "azure.ai.openai",
    "bedrock": "aws.bedrock",
    "bedrock_converse": "aws.bedrock",
    "google_genai": "gcp.gemini",
    "google_vertexai": "gcp.vertex_ai",
    "ibm": "ibm.watsonx.ai",
    "mistralai": "mistral_ai",
    "xai": "x_ai",
}
FINISH_REASONS = {"ok": "stop", "truncated": "length", "refusal": "content_filter", "invalid": "error"}


def gen_ai_attributes(request: ModelRequest, reply: ModelReply, cause: str) -> dict[str, Any]:
    """For the model that answered, or the first if none did. `cause` is that of the first outage."""
    provider, _, model = reply.model.partition(":")
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": PROVIDER_NAMES.get(provider, provider),
        "gen_ai.request.model": model or provider,
        "gen_ai.request.max_tokens": request.max_output_tokens,
        "gen_ai.output.type": "json",
    }
    if reply.outcome == "outage":
        return attributes | {"error.type": cause}
    return attributes | {
        "gen_ai.response.model": reply.served_by or model or provider,
        "gen_ai.response.finish_reasons": [FINISH_REASONS[reply.outcome]],
        "gen_ai.usage.input_tokens": reply.usage.input_tokens,
        "gen_ai.usage.output_tokens": reply.usage.output_tokens,
        "gen_ai.usage.cache_read.input_tokens": reply.usage.cached_tokens,
        "gen_ai.usage.cache_creation.input_tokens": reply.usage.cache_write_tokens,
    }
