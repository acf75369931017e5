"""Vectors made comparable within and across Korean and English."""

import re
from collections.abc import Sequence

import numpy as np

from .model import unit

_HANGUL = re.compile(r"[가-힣]+")
_OTHER = re.compile(r"[^\W가-힣]+")
_SPREAD = 0.3  # The share of meaning read from how a text's tokens differ, which their mean blurs.


def korean_share(text: str) -> float:
    """How much of a text is Korean, from 0 to 1. A syllable says about as much as three letters."""
    korean = 3 * sum(map(len, _HANGUL.findall(text)))
    return korean / max(1, korean + sum(map(len, _OTHER.findall(text))))


def language_centres(rows: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """The average English and the average Korean row of `views`."""
    korean = np.array([korean_share(text) > 0.5 for text in texts])
    return np.stack([rows[~korean].mean(axis=0), rows[korean].mean(axis=0)])


def centred(rows: np.ndarray, texts: Sequence[str], centres: np.ndarray) -> np.ndarray:
    """Take away what all messages in a language share. Unrelated Korean chat can have a cosine of 0.9."""
    korean = np.array([korean_share(text) for text in texts], np.float32)[:, None, None]
    own = unit(rows - (1 - korean) * centres[0] - korean * centres[1])
    own[:, 1:] *= (1 - korean) * (_SPREAD / (1 - _SPREAD)) ** 0.5  # In Korean it is mostly noise.
    return unit(own.reshape(len(texts), -1))
