"""When an ideal model keeps the guess that Handrail shows it: if that is right, and shorter than writing."""

import json
import re
from collections.abc import Sequence

from handrail.graphs.planning.notation import KEEP, PLAN, WITH, Notation, in_short, name_of

from tests.support.providers import in_entries

from .tokens import Json, compact, count, text_of


def at_shortest(steps: list[Json], request: Json, calls: Sequence[Sequence[Json]]) -> list[Json]:
    """The shortest way to write `steps`. `calls` are the peer's, which have the same values worked out."""
    shown = re.search(r"^Code guessed (\[.*\]), which", text_of(request["messages"][1]), re.M)
    if not (shown and steps):
        return steps
    guess = Notation(()).read({PLAN: json.loads(shown[1])})["steps"]
    ways, peers = [steps], [in_entries(call) for each in calls for call in each]
    if _tools(steps[: len(guess)]) == _tools(guess):
        *before, last = steps[: len(guess)]
        if not any(_changes(step[WITH], guessed[WITH]) for step, guessed in zip(before, guess, strict=False)):
            ways.append([{"tool": KEEP, WITH: _changes(last[WITH], guess[-1][WITH])}, *steps[len(guess) :]])
    # One step may stand for a search and the write that takes what it finds.
    elif _tools(steps) == _tools(guess[1:]) and _tools(peers[:1]) == _tools(guess[:1]):
        searched = [entry for entry in peers[0][WITH] if "=@" not in entry]
        if not (_changes(searched, guess[0][WITH]) or guess[1][WITH]) and len(peers) <= 2:
            ways.append([{"tool": KEEP, WITH: []}])
    return min(ways, key=lambda way: count(compact(in_short(way))))


def _tools(steps: Sequence[Json]) -> list[str]:
    return [step["tool"] for step in steps]


def _changes(wanted: Sequence[str], guessed: Sequence[str]) -> list[str]:
    """The entries of each name that the guess has wrong, and a blank one for a name that is not wanted."""
    wrong = dict.fromkeys(name_of(e) for e in (*wanted, *guessed) if (e in wanted) != (e in guessed))
    return [e for name in wrong for e in [e for e in wanted if name_of(e) == name] or [f"{name}="]]
