"""Which clock a time is on, where a business and its customer may each have their own.

A time with no zone, such as a customer's "at 3", is on the clock of `ctx.now`: the business's, or else the
caller's, or else UTC.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo

_SEASONS = [datetime(2027, month, 15, tzinfo=UTC) for month in range(1, 13)]


@dataclass(frozen=True)
class Clocks:
    business: tzinfo | None = None
    caller: tzinfo | None = None

    @property
    def are_apart(self) -> bool:
        """Whether the two read differently at any time of the year."""
        return any(map(self._apart_at, _SEASONS))

    def shown(self, moment: datetime) -> datetime:
        """The moment on the clock that it is shown on, and that the customer's words are matched against."""
        if moment.tzinfo and self.caller and not self._apart_at(moment):
            return moment.astimezone(self.caller)
        # UTC is how a service stores a time. Any other offset is that of the place where it happens.
        return (
            moment.astimezone(self.business)
            if self.business and moment.utcoffset() == timedelta()
            else moment
        )

    def offset_to_name(self, moment: datetime) -> timezone | None:
        """That of the clock on which it is shown, unless the customer would rightly take it for their own."""
        shown, own = self._placed(moment), self.caller or self.business
        is_moved = moment.utcoffset() not in (None, timedelta(), shown.utcoffset())
        if own and not is_moved and shown.utcoffset() == shown.astimezone(own).utcoffset():
            return None
        return timezone(shown.utcoffset() or timedelta())

    def for_caller(self, moment: datetime) -> datetime | None:
        """What the caller's own clock reads then, if it is shown on another."""
        shown = self._placed(moment)
        own = shown.astimezone(self.caller or shown.tzinfo)
        return own if own.utcoffset() != shown.utcoffset() else None

    def _placed(self, moment: datetime) -> datetime:
        return (
            self.shown(moment)
            if moment.tzinfo
            else moment.replace(tzinfo=self.business or self.caller or UTC)
        )

    def _apart_at(self, moment: datetime) -> bool:
        zones = (zone for zone in (self.business, self.caller) if zone)
        return len({moment.astimezone(zone).utcoffset() for zone in zones}) > 1
