"""One gateway to OpenAI, compatible servers and Bedrock. A provider's SDK loads when it is first called."""

from ...tools.json_schema import UnsupportedSchema
from .gateway import Gateway
from .guardrail import BedrockGuardrail
from .model import Completion, Model, ModelReply, ModelRequest, Tokens
from .outage import Outage
from .scripted import ScriptedModel
from .sdk import forbid_live_models
from .wire import wire_schema

__all__ = [
    "BedrockGuardrail",
    "Completion",
    "Gateway",
    "Model",
    "ModelReply",
    "ModelRequest",
    "Outage",
    "ScriptedModel",
    "Tokens",
    "UnsupportedSchema",
    "forbid_live_models",
    "wire_schema",
]
