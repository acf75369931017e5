"""Display rules for review text. A review is shown in its writer's words or not at all, never reworded."""

import re
import unicodedata

from ..word_files import plain, read_patterns

EXCERPT_LENGTH = 240
_EFFECT = read_patterns("consult", "effects")["effect"]
_JOINER = "\u200d"


def claims_effect(text: str) -> bool:
    """Whether `text` seems to say what a treatment did, or failed to do. This is a heuristic."""
    return _EFFECT.search(plain(text)) is not None


def excerpt(text: str) -> str | None:
    """The start of a review, or None when any part of it claims an effect.

    Showing only the harmless sentences of such a review would change what its writer said.
    """
    if claims_effect(text):
        return None
    # Control characters could redraw a terminal or reverse the text around them.
    line = re.sub(r"[^\S ]+", " ", text).strip()
    shown = "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf") or c == _JOINER)
    return shown if len(shown) <= EXCERPT_LENGTH else shown[:EXCERPT_LENGTH].rstrip() + "…"
