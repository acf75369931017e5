"""Rate limits over a moving window, counted in this worker's memory."""

import re
import time
from collections import OrderedDict, deque

SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "month": 2_592_000, "year": 31_536_000}
RATE = re.compile(rf"\s*(\d+)\s*(?:/|per)\s*([1-9]\d*)?\s*({'|'.join(SECONDS)})s?\s*", re.IGNORECASE)


class RateLimit:
    def __init__(self, rate: str) -> None:
        if not (found := RATE.fullmatch(rate)):
            raise ValueError("write one rate, like 60/minute")
        self._most, self._seconds = int(found[1]), int(found[2] or 1) * SECONDS[found[3].lower()]
        self._uses: OrderedDict[str, deque[float]] = OrderedDict()  # the longest idle user comes first

    def spend(self, user_id: str) -> float:
        """Count one use and return 0, or else return the seconds until the user may have another."""
        now = time.monotonic()
        opened = now - self._seconds
        while self._uses and next(iter(self._uses.values()))[-1] <= opened:
            self._uses.popitem(last=False)
        uses = self._uses.get(user_id, deque(maxlen=self._most))
        if len(uses) == self._most and (oldest := uses[0] if uses else now) > opened:
            return oldest - opened
        uses.append(now)
        self._uses[user_id] = uses
        self._uses.move_to_end(user_id)
        return 0
