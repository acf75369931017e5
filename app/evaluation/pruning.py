"""Leaving out the records that a thread's turns had no use for."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ...tools.definition.records import leaves
from ..replay.recordings import Recording, by_id

LONG_LIST = 20
_HANDLE = re.compile(r"(?<!\w)([#c])(\d{1,5})\b")

Recordings = Sequence[Sequence[Recording]]
"""Those of each message."""


def used_ids(recorded: Recordings, shown: Collection[str]) -> set[str]:
    """The records that were `shown`, given to a tool, or named in a plan."""
    used, handles = set(shown), _handles(recorded)
    for recording in (each for message in recorded for each in message):
        used.update(map(str, leaves(list(map(by_id, recording.args.values())))))
        if recording.kind in ("model", "plan"):
            used.update(map(str, leaves(recording.answer)))
            named = _HANDLE.finditer(json.dumps(recording.answer))
            used.update(handles[found[0]] for found in named if found[0] in handles)
    return used


def listings(recorded: Recordings) -> list[str]:
    """The tools that returned records."""
    every = (each for message in recorded for each in message if each.kind in ("call", "catalogue"))
    return list(dict.fromkeys(each.name for each in every if any(_ids(each.answer))))


def pruned(
    recorded: Recordings, said: Sequence[str], used: Collection[str], spare: dict[str, int]
) -> list[list[Recording]]:
    """Each list from a tool in `spare` keeps its used records, and that many of its first ones."""
    others = [
        (each.args, each.answer) for message in recorded for each in message if each.kind != "catalogue"
    ]
    mentioned = json.dumps([said, others], ensure_ascii=False).lower()

    def cut(each: Recording) -> Recording:
        if each.kind not in ("call", "catalogue") or each.name not in spare:
            return each
        answer = _without(each.answer, used, spare[each.name])
        if each.kind == "catalogue" and not spare[each.name]:
            answer = _only_mentioned(answer, mentioned)
        return each.model_copy(update={"answer": answer})

    kept = [[cut(each) for each in message] for message in recorded]
    # A model names a record by its place among those that it was shown.
    before, after = _handles(recorded), {(h[0], id): h for h, id in _handles(kept).items()}

    def renumbered(each: Recording) -> Recording:
        text = json.dumps(each.answer, ensure_ascii=False)
        text = _HANDLE.sub(lambda found: after.get((found[1], before.get(found[0], "")), found[0]), text)
        return each.model_copy(update={"answer": json.loads(text)})

    return [[renumbered(each) if each.kind == "model" else each for each in message] for message in kept]


def without_flags(value: Any, keywords: Collection[str]) -> Any:
    """With every list of enumerated values emptied: such flags often describe a person, as a diet does."""
    if isinstance(value, dict):
        return {key: without_flags(item, keywords) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    return [without_flags(item, keywords) for item in value if not _is_flag(item, keywords)]


def _is_flag(item: Any, keywords: Collection[str]) -> bool:
    """A model writes them as `name=one, another`."""
    return isinstance(item, str) and all(part.strip() in keywords for part in re.split("[=,]", item))


def _without(value: Any, used: Collection[str], spare: int) -> Any:
    if isinstance(value, dict):  # a record that stays is left whole
        return value if "id" in value else {key: _without(item, used, spare) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    unused = [bool(ids := set(_ids(item))) and ids.isdisjoint(used) for item in value]
    # "There are none" is another answer, so a list is never emptied.
    return [item for at, item in enumerate(value) if at < spare or not unused[at]] or value[:1]


def _only_mentioned(value: Any, mentioned: str) -> Any:
    """One record of a catalogue may hold a whole directory of names."""
    if isinstance(value, dict):
        return {key: _only_mentioned(item, mentioned) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    if len(value) <= LONG_LIST or any(_ids(value)):
        return [_only_mentioned(item, mentioned) for item in value]
    return [item for item in value if any(str(leaf).lower() in mentioned for leaf in leaves(item))]


def _handles(recorded: Recordings) -> dict[str, str]:
    """The id behind each `#3` and `c12`."""
    handles = {}
    for mark, kind in (("#", "call"), ("c", "catalogue")):
        answers = [each.answer for message in recorded for each in message if each.kind == kind]
        handles |= {f"{mark}{n}": id for n, id in enumerate(dict.fromkeys(_ids(answers)), 1)}
    return handles


def _ids(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and "id" in value:
        yield str(value["id"])
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _ids(item)
