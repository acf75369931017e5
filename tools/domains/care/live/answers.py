"""What the server has answered while one message is served, so that no tool or check asks it twice."""

import threading
from collections.abc import Hashable
from typing import Any

from cachetools import TTLCache

from .... import Context, Failed
from .server import Json, Query, Server

_lock = threading.Lock()
_by_message: TTLCache[Hashable, "Answers"] = TTLCache(128, ttl=30)
# Queries, never their answers: what a first answer led to last time is asked for along with it this time.
_follow_ups: TTLCache[Hashable, list[Query]] = TTLCache(10_000, ttl=24 * 3600)


class Answers:
    def __init__(self, server: Server, user_id: str) -> None:
        self.server, self._user_id = server, user_id
        self.rows: dict[str, Any] = {}
        """What has been worked out from the answers, and is forgotten with them."""
        self._found: dict[Query, list[Json] | Failed] = {}
        self._needed: dict[str, list[Query]] = {}
        self._lock = threading.Lock()

    @classmethod
    def of(cls, server: Server, ctx: Context) -> "Answers":
        fresh = cls(server, ctx.user_id)
        if not ctx.message_id:
            return fresh
        with _lock:
            return _by_message.setdefault((server, ctx.user_id, ctx.turn_id, ctx.message_id, ctx.now), fresh)

    def __contains__(self, query: Query) -> bool:
        return query in self._found

    def ask(self, queries: list[Query], until: float) -> list[Json]:
        with self._lock:
            self._fetch(queries, until)
            found: list[Json] = []
            for query in queries:
                if isinstance(answer := self._found[query], Failed):
                    del self._found[query]
                    raise answer
                found += answer
            return found

    def follow_up(
        self, topic: str, queries: list[Query], until: float, *, shared: bool = False
    ) -> list[Json]:
        """Ask what only an earlier answer could name."""
        self.foresee(topic, queries, shared=shared)
        return self.ask(queries, until)

    def foresee(self, topic: str, queries: list[Query], *, shared: bool = False) -> None:
        """Have these go with the next message's first request. If `shared`, every patient needs the same."""
        needed = self._needed[topic] = list(dict.fromkeys([*self._needed.get(topic, []), *queries]))
        with _lock:
            _follow_ups[self.server, topic, "" if shared else self._user_id] = needed

    def expect(self, queries: list[Query], topics: list[str], until: float) -> None:
        """Fetch in one request all that is about to be asked, if the server takes several at once."""
        if self.server.bundle_for_reads(until) and any(query not in self for query in queries):
            with _lock:
                keys = [(self.server, topic, user) for topic in topics for user in ("", self._user_id)]
                likely = [query for key in keys for query in _follow_ups.get(key, [])]
            with self._lock:
                self._fetch([*queries, *likely], until)

    def seen(self, kind: str, id: str) -> Json | None:
        answers = (answer for answer in list(self._found.values()) if isinstance(answer, list))
        found = (one for answer in answers for one in answer if one.get("id") == id)
        return next((one for one in found if one.get("resourceType") == kind), None)

    def forget(self) -> None:
        with self._lock:
            self._found, self.rows = {}, {}

    def _fetch(self, queries: list[Query], until: float) -> None:
        if missing := [query for query in dict.fromkeys(queries) if query not in self]:
            self._found |= self.server.find(missing, until)
