"""Defining assistants. `reading` has the no-model readers and `llm` the model gateway."""

from .assistant import Assistant, Data, Intent
from .budget import Budget
from .entry import StaleAnswer
from .intake import MessageRejected
from .llm import ScriptedModel
from .planning.declared import Proposal, Request
from .planning.prose import Draft
from .routing.scorer import Scorer
from .run import ThreadNotFound
from .settings import Settings
from .state import Caller, Reply
from .versions import UnknownVersion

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
