"""Writes that take effect once, whatever becomes of their answers.

Each write leaves its key as an identifier on what it changes. So after a fault or a crash the server itself
says how far the write got, and only what is missing is sent.
"""

import logging
import threading
from collections.abc import Callable
from urllib.parse import quote

from cachetools import TTLCache

from .... import Database, Failed, HandOver, Refused, Unknown
from .. import resources as fhir
from ..fhir.index import literal
from ..tables import take_key, writes
from .capabilities import Capabilities
from .server import Answer, Change, Json, Lost, Query, Rejected, Unavailable

KEY = "urn:handrail:write"
ATTEMPTS = 3
# By key, since the tool that makes a write is tried again too. Its later attempts then only look.
_tries: TTLCache[str, int] = TTLCache(10_000, ttl=600)
_lock = threading.Lock()

log = logging.getLogger("handrail")


class Write:
    """One resource to create or change. It keeps track of whether that may have happened unseen."""

    def __init__(self, kind: str, key: str, *, pending: bool = False) -> None:
        self.kind, self.key = kind, key
        self.query = Query(kind, (("identifier", f"{KEY}|{key}"),), optional=True, brief=True)
        self.unless = f"identifier={quote(f'{KEY}|{key}', safe=':|')}"
        self.tries, self._unseen, self._pending = 0, False, pending

    @property
    def in_doubt(self) -> bool:
        return self._unseen or self._pending

    def overtaken(self) -> None:
        """A version that its requests depend on is gone, so none of them can still take effect."""
        self._pending = False

    def marks(self, resource: Json) -> bool:
        return self.key in identifiers(resource, KEY)

    def mark(self, resource: Json) -> Json:
        mark = {"system": KEY, "value": self.key}
        return {**resource, "identifier": [*resource.get("identifier", []), mark]}

    def attempt(
        self, look: Callable[[bool], Json | None], send: Callable[[], Json], check: Callable[[], object]
    ) -> Json:
        """`look` finds the effect, afresh if so told. `check` raises Refused if it must no longer be sent."""
        fault: Rejected | Lost | None = None
        try:
            while True:
                if done := look(fault is not None):
                    return done
                self._unseen = False
                check()
                if isinstance(fault, Rejected) and fault.status not in (409, 412):
                    raise HandOver("clinic_refused", queue="reception")
                with _lock:
                    _tries[self.key] = tries = _tries.get(self.key, 0) + 1
                if tries > ATTEMPTS:
                    raise Unavailable(fault.cause if fault else "it has failed each try of a write.")
                self.tries += 1
                try:
                    return send()
                except (Rejected, Lost) as error:
                    log.warning("A write of %s to the FHIR server failed: %s", self.kind, error.cause)
                    fault = error
        except (Refused, Failed) as error:
            if self.in_doubt:
                raise Unknown from error
            raise

    def result(self, change: Change, send: Callable[[], Answer], can: Capabilities, db: Database) -> Json:
        """The resource as the server has stored it."""
        try:
            is_guarded = not change.unless or can.creates_once(self.kind)
            answer = send() if is_guarded else self._once(send, can, db)
            if answer.body.get("resourceType") == self.kind and self.marks(answer.body):
                return answer.body
            if not change.unless:
                return change.resource
            created = literal(self.kind, fhir.Reference(reference=answer.location))
            if answer.status == 201 and created:
                return change.resource | {"id": created}
            raise Lost("its answer does not show what it stored.", pending=False)
        except Lost as lost:
            self._unseen, self._pending = True, self._pending or lost.pending
            raise

    def _once(self, send: Callable[[], Answer], can: Capabilities, db: Database) -> Answer:
        """Where a repeat would create a second resource, none is sent while the first may be there unseen."""
        with db.write() as connection:
            if not take_key(connection, self.key):
                raise Unknown
        try:
            return send()
        except (Failed, Lost) as error:
            if isinstance(error, Failed) or (not error.pending and can.searches(self.kind, "identifier")):
                with db.write() as connection:
                    connection.execute(writes.delete().where(writes.c.key == self.key))
            raise


def identifiers(resource: Json, system: str) -> list[str]:
    given = resource["identifier"] if isinstance(resource.get("identifier"), list) else []
    return [one.get("value", "") for one in given if isinstance(one, dict) and one.get("system") == system]


def without(resource: Json, system: str) -> Json:
    kept = [one for one in resource.get("identifier", []) if one.get("system") != system]
    return {name: value for name, value in (resource | {"identifier": kept}).items() if value != []}
