"""Cuts a message where a second request could begin. The router judges whether one does."""

import re
from dataclasses import dataclass

from .features import korean_share

_JOINT = re.compile(
    r"""
    (?P<adding>
        \b(?:and|also|then|plus)\b(?:[ ,]+(?:also|then)\b)*
      | 그리고(?:\ ?나서)? | \b(?:또한|그\ ?다음에?|아울러|추가로)\b
      # The verb ending -고 means "and", except in 말고 (instead), 다고/라고 (quoting), 려고 (so as to)
      # and before a helping verb, as in -고 싶다 (want to).
      | (?<=[가-힣]고)(?<![말다라려냐]고)(?<!아니고)(?:\ ?나서|요)?[ ,]+(?!싶|있|계[시세신]|나서)
      | (?<=[주하]고)(?![싶있요자]|계[시세신]|나서)(?=[가-힣])
    )
    | [.?!;,](?=\s|[가-힣])(?<!\b[dm]r\.) | \n
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Clause:
    text: str
    added: bool  # Joined to what came before by a word like "and", not by punctuation alone.


def clauses(message: str) -> list[Clause]:
    """The parts of a message that are long enough to ask for something, in order."""
    found: list[Clause] = []
    start, added = 0, False
    for joint in (*_JOINT.finditer(message), None):
        text = message[start : joint.start() if joint else None].strip(" ,")
        if len(text.split()) >= 2 or (korean_share(text) > 0.5 and len(text) >= 5):
            found.append(Clause(text, added))
            added = False
        if joint:
            start, added = joint.end(), added or joint["adding"] is not None
    return found
