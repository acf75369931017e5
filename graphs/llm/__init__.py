"""One gateway to any LangChain chat model."""

from ...tools.json_schema import UnsupportedSchema
from .gateway import Gateway
from .guardrail import BedrockGuardrail
from .model import Completion, Model, ModelReply, ModelRequest, Tokens, Tuning
from .outage import Outage
from .providers import AnyModel, name_of
from .scripted import ScriptedModel
from .sdk import forbid_live_models
from .wire import wire_schema

__all__ = [
    "AnyModel",
    "BedrockGuardrail",
    "Completion",
    "Gateway",
    "Model",
    "ModelReply",
    "ModelRequest",
    "Outage",
    "ScriptedModel",
    "Tokens",
    "Tuning",
    "UnsupportedSchema",
    "forbid_live_models",
    "name_of",
    "wire_schema",
]
