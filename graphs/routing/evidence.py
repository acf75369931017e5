"""What counts for and against one part of a message being an emergency.

The words that explain a symptom away count only in the part's own sentence, so a history in one sentence
cannot cancel what the next says is happening. A denial counts for nothing beside a red flag.
"""

from collections.abc import Set
from typing import NamedTuple

# A fit may not turn these round, however its cases happen to fall.
NEVER_LOWERS = {"score", "score_around", "red_flag", "red_flag_around", "today", "worsening"}
NEVER_RAISES = {"no_sign", "past", "whenever", "fine", "long_story", "denial"}

OF_ITS_SENTENCE = ("past", "whenever", "fine", "today", "worsening")
_STORY, _PRESSING = {"past", "enquiry"}, {"today", "sudden"}
# In bytes, which make a Korean and an English text of the same content about as long.
_LONGEST_PART, _SHORTEST_STORY, _FULL_STORY = 300, 200, 450


class Reading(NamedTuple):
    """What can be known of a text without embedding it."""

    text: str
    groups: set[str]
    has_sign: bool
    red_flag: bool
    glance: float


class Scores(NamedTuple):
    urgent: float
    self_harm: float
    """Above 0 for self-harm, below 0 for a medical emergency, and near 0 for neither."""
    gist: float
    """How urgent its meaning is, whatever its words."""
    like_danger: float
    like_routine: float
    """Its likeness to the nearest example of each. A text that is like nothing may score high by chance."""
    relief: float
    """What an assistant's own examples take off its risk."""


def of_part(part: Reading, scores: Scores, *, is_clause: bool, is_whole: bool) -> dict[str, float]:
    return {
        "base": 1,
        "score": scores.urgent,
        "score_if_whole": scores.urgent * is_whole,
        "glance": part.glance,
        "gist": scores.gist,
        "self_harm": max(0, scores.self_harm),
        "medical": max(0, -scores.self_harm),
        "like_danger": scores.like_danger,
        "like_routine": scores.like_routine,
        "red_flag": part.red_flag,
        "no_sign": not part.has_sign,
        "clause": is_clause,
        "length": min(_size(part.text) / _LONGEST_PART, 1),
    }


def of_setting(
    around: Reading, scores: Scores, sentence: Set[str], message: str, *, denies: bool
) -> dict[str, float]:
    """`around` is the part with the words near it, and `sentence` has the groups of its own sentence."""
    long = min(max(0, _size(message) - _SHORTEST_STORY) / (_FULL_STORY - _SHORTEST_STORY), 1)
    return {
        "score_around": scores.urgent,
        "gist_around": scores.gist,
        "red_flag_around": around.red_flag,
        "denial": denies and not around.red_flag,
        "long_story": 0 if sentence & _PRESSING else long * len(around.groups & _STORY),
        **{group: group in sentence for group in OF_ITS_SENTENCE},
    }


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
