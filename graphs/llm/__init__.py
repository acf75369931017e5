"""One gateway to OpenAI, compatible servers and Bedrock. A provider's SDK loads when it is first called."""

from ...tools.json_schema import UnsupportedSchema
from .gateway import Gateway
from .guardrail import BedrockGuardrail
from .live import forbid_live_models
from .scripted import ScriptedModel
from .types import Completion, Model, ModelReply, ModelRequest, Outage, Probe, Tokens, Usage
from .wire import wire_schema

__all__ = [
    "BedrockGuardrail",
    "Completion",
    "Gateway",
    "Model",
    "ModelReply",
    "ModelRequest",
    "Outage",
    "Probe",
    "ScriptedModel",
    "Tokens",
    "UnsupportedSchema",
    "Usage",
    "forbid_live_models",
    "wire_schema",
]
