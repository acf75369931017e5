"""Replaying and forking threads from the audit trail, with no live tool."""

from .faults import Fault
from .forks import fork
from .kept_forks import Fork
from .rerun import Replay, replay
from .tape import NoSuchThread, ReplayError

__all__ = ["Fault", "Fork", "NoSuchThread", "Replay", "ReplayError", "fork", "replay"]
