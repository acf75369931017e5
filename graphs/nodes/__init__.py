"""The eight nodes. Each changes the turn; the edges in `builder` then choose the next."""

from .ask_user import ask_user
from .classify_intent import classify_intent
from .escalate import escalate
from .execute import execute
from .plan import plan
from .respond import respond
from .select_tools import select_tools
from .verify import verify

__all__ = ["ask_user", "classify_intent", "escalate", "execute", "plan", "respond", "select_tools", "verify"]
