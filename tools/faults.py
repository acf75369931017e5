"""Logging an exception without its message, which may hold a secret or a patient's data."""

import logging
import os
import traceback

from .errors import DefinitionError

log = logging.getLogger("handrail")
TRACEBACKS_VARIABLE = "HANDRAIL_TRACEBACKS"
"""`true` logs a fault's whole traceback, which may hold secrets or personal data. It is for development."""


def log_fault(what: str, error: BaseException) -> None:
    """Log where `error` came from. With HANDRAIL_TRACEBACKS, a developer gets all of it."""
    if os.environ.get(TRACEBACKS_VARIABLE, "").lower() in ("1", "true", "yes", "on"):
        log.warning("%s raised:\n%s", what, "".join(traceback.format_exception(error)).rstrip())
        return
    if isinstance(error, DefinitionError):  # it speaks only of the declaration
        log.error("%s: %s", what, error)
        return
    frames = list(traceback.walk_tb(error.__traceback__))[-4:]
    places = " > ".join(f"{frame.f_code.co_filename}:{line}" for frame, line in frames)
    log.warning(
        "%s raised %s at %s (%s=true shows more)", what, type(error).__name__, places, TRACEBACKS_VARIABLE
    )
