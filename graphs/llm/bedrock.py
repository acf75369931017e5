"""Amazon Bedrock, through Converse."""

import json
from typing import Any

from . import aws
from .cost import reported
from .messages import alternating, clean
from .model import Completion, Ending, ModelRequest, Provider
from .sdk import SdkClient, in_thread
from .wire import wire_schema

# boto3 has no timeout per call. The gateway stops waiting on time; this frees the thread afterwards.
READ_TIMEOUT = 60
TOOL = "answer"
ENDINGS: dict[str, Ending] = {
    "end_turn": "ok",
    "tool_use": "ok",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
    "guardrail_intervened": "refusal",
    "content_filtered": "refusal",
    "refusal": "refusal",
}


class BedrockModel(SdkClient):
    """langchain-aws says what each model can do, and the request goes straight to its boto3 client.

    The adapter's own call logs prompts, and raises on an answer that has no usage.
    """

    def __init__(self, model: str) -> None:
        self.name = f"bedrock:{model}"
        self.provider: Provider = "bedrock"
        self._model = model
        aws.check_setup(self.name)

    async def complete(self, request: ModelRequest) -> Completion:
        return await in_thread(self._send, await self.connect(), request)

    def _build(self) -> Any:
        from langchain_aws import ChatBedrockConverse

        # An ARN ends in the model's id, except an application profile's, which the adapter looks up.
        opaque = "application-inference-profile" in self._model
        model = self._model if opaque else self._model.rpartition("/")[2]
        with aws.outages():
            chat = ChatBedrockConverse(
                model=model,
                provider="unknown" if opaque else "",
                client=aws.client("bedrock-runtime", READ_TIMEOUT),
                bedrock_client=aws.client("bedrock", 5),
            )
        profile: dict[str, Any] = dict(chat.profile or {})
        claude = "claude" in (chat.base_model_id or model)
        forced_tool = "tool" in (chat.supports_tool_choice_values or ())
        native = bool(profile.get("structured_output")) or (claude and not forced_tool)
        cache_targets = profile.get("cache", {}).get("explicit", {}).get("targets", ())
        self.provider = "bedrock" if native else "bedrock-tool"
        self._schema_as = "output" if native else "tool" if forced_tool else "prompt"
        # Every Claude with native output can cache, though some of their profiles do not say so.
        self._caches = "system" in cache_targets or (claude and native)
        self._takes_temperature = bool(profile.get("temperature"))
        if profile.get("status") == "deprecated":
            self.retirement = "langchain-aws marks it as deprecated"
        return chat.client

    def _send(self, client: Any, request: ModelRequest) -> Completion:
        wire = wire_schema(request.schema, self.provider)
        system: list[dict[str, Any]] = [{"text": clean(request.system)}] if request.system.strip() else []
        body: dict[str, Any] = {"inferenceConfig": {"maxTokens": request.max_output_tokens}}
        if self._takes_temperature:
            body["inferenceConfig"]["temperature"] = 0
        if self._schema_as == "output":
            structure = {"jsonSchema": {"name": TOOL, "schema": wire.text}}
            body["outputConfig"] = {"textFormat": {"type": "json_schema", "structure": structure}}
        elif self._schema_as == "tool":
            tool = {"name": TOOL, "description": "Give your answer.", "inputSchema": {"json": wire.schema}}
            body["toolConfig"] = {"tools": [{"toolSpec": tool}], "toolChoice": {"tool": {"name": TOOL}}}
        else:
            system.append({"text": f"Answer with only a JSON object, unfenced, of this schema: {wire.text}"})
        if system:
            body["system"] = [*system, {"cachePoint": {"type": "default"}}] if self._caches else system
        messages = [
            {"role": role, "content": [{"text": text}]} for role, text in alternating(request.messages)
        ]
        with aws.outages():
            return _completion(client.converse(modelId=self._model, messages=messages, **body))


def _completion(response: dict[str, Any]) -> Completion:
    usage = response.get("usage", {})
    cached, written = usage.get("cacheReadInputTokens", 0), usage.get("cacheWriteInputTokens", 0)
    total = usage["inputTokens"] + cached + written if "inputTokens" in usage else None
    blocks = response.get("output", {}).get("message", {}).get("content", [])
    # Two tool calls join into text that is not JSON, so neither is picked over the other.
    calls = [json.dumps(block["toolUse"].get("input")) for block in blocks if "toolUse" in block]
    return Completion(
        "".join(calls or [block.get("text", "") for block in blocks]),
        ENDINGS.get(response["stopReason"], "invalid"),
        reported(total, usage.get("outputTokens"), cached, written),
    )
