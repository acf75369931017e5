"""What people call the catalogue's areas, clinics and doctors."""

import re
from collections.abc import Sequence
from typing import Any

from .concerns import NAMES
from .records import ANYWHERE, Area, Directory


def spellings(
    listed: dict[Any, list[str]], areas: Sequence[Area], directories: Sequence[Directory], language: str
) -> dict[Any, Any]:
    """By kind and key, the `listed` names and these. A clinic's or doctor's key is its name in `language`."""
    names: dict[Any, Any] = listed | {("area", ANYWHERE): []}
    for area in (area for area in areas if area.id != ANYWHERE):
        names["area", area.id] += [area.name_ko + ending for ending in NAMES["area_endings"]]
    taken, korean = {name.casefold() for each in names.values() for name in each}, language == "ko"
    for directory in directories:
        names |= {("doctor", pair[korean]): pair for pair in directory.doctors}
        for pair in directory.clinics:
            # People say "Heron" for Heron Clinic, but "Gangnam" does not mean Gangnam Clinic.
            short = (re.sub(NAMES["clinic_kind"], "", name) for name in pair)
            distinct = (word for word in short if len(word) > 2 and word.casefold() not in taken)
            names["clinic", pair[korean]] = (*pair, *distinct)
    return names
