"""Choosing the model, prompt set and tool set for a request."""

from collections.abc import Mapping, Sequence

from ...tools import SetupError
from ...tools.digest import digest
from ..state import Caller


class UnknownVersion(ValueError):
    """A request named a version that is not on offer."""


class VersionChooser:
    def __init__(
        self, available: Mapping[str, Sequence[str]], configured: Mapping[str, Mapping[str, int]]
    ) -> None:
        """`available` lists what exists, the default first. `configured` narrows it and gives the split."""
        self.shares: dict[str, dict[str, int]] = {}
        for axis, names in available.items():
            # One setting serves every assistant, so a version that this one lacks is passed over.
            shares = {name: share for name, share in configured.get(axis, {}).items() if name in names}
            if configured.get(axis) and not any(configured[axis].values()):
                raise SetupError(f"HANDRAIL_VERSIONS gives no {axis} version a share above 0.")
            if not any(shares.values()):
                shares = dict.fromkeys(shares or names, 0) | {names[0]: 100}
            self.shares[axis] = shares

    def choose(self, caller: Caller, current: Mapping[str, str] | None = None) -> dict[str, str]:
        """What the caller asks for; else what the open turn began with; else the user's stable share."""
        chosen = {}
        for axis, shares in self.shares.items():
            asked, kept = getattr(caller, axis), (current or {}).get(axis)
            if asked and asked not in shares:
                raise UnknownVersion(
                    f"No {axis} version is named {asked!r}. Choose from: {', '.join(shares)}."
                )
            chosen[axis] = asked or (kept if kept in shares else _share(shares, axis, caller.user_id))
        return chosen


def _share(shares: Mapping[str, int], axis: str, user_id: str) -> str:
    if len(offered := [name for name, share in shares.items() if share]) == 1:
        return offered[0]
    point = int(digest(axis, user_id, length=8), 16) / 16**8 * sum(shares.values())
    for name, share in shares.items():
        point -= share
        if point < 0:
            return name
    return next(iter(shares))
