"""Defining assistants. `reading` has the no-model readers and `llm` the model gateway."""

from .budget import Budget
from .definition.assistant import Assistant, Intent
from .definition.data import Data
from .llm import ScriptedModel
from .planning.declared import Proposal, Request
from .planning.prose import Draft
from .routing.scorer import Scorer
from .runtime.entry import StaleAnswer
from .runtime.intake import MessageRejected
from .runtime.run import ThreadNotFound
from .runtime.versions import UnknownVersion
from .settings import Settings
from .state import Caller, Reply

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
