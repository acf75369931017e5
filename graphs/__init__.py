"""Defining assistants. `reading` has the no-model readers and `llm` the model gateway."""

from .budget import Budget
from .builder import Assistant
from .definition.assistant import Intent
from .definition.data import Data
from .definition.plans import Draft, Proposal
from .definition.request import Request
from .llm import ScriptedModel
from .reply import Reply
from .routing.scorer import Scorer
from .runtime.entry import StaleAnswer, ThreadNotFound
from .runtime.intake import MessageRejected
from .runtime.versions import UnknownVersion
from .settings import Settings
from .state import Caller

__all__ = [
    "Assistant",
    "Budget",
    "Caller",
    "Data",
    "Draft",
    "Intent",
    "MessageRejected",
    "Proposal",
    "Reply",
    "Request",
    "Scorer",
    "ScriptedModel",
    "Settings",
    "StaleAnswer",
    "ThreadNotFound",
    "UnknownVersion",
]
