"""A text as numbers: its spelling as runs of characters, and its meaning from an embedder."""

import re
import unicodedata
import zlib
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from ...tools.embedder import unit

_HANGUL = re.compile(r"[가-힣]+")
_OTHER = re.compile(r"[^\W가-힣]+")
_SPREAD = 0.3  # The share of meaning read from how a text's tokens differ, which their mean blurs.


def example_lines(root: Path, kind: str) -> list[str]:
    files = sorted(root.glob(f"{kind}.*txt"))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def tidy(text: str) -> str:
    """One spelling for what reads the same. Capitals throughout would be noise to a cased embedder."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text.lower() if text.isupper() else text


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


def grams(text: str) -> np.ndarray:
    """The sorted, distinct hashes of a text's character runs, which survive typos and missing spaces."""
    text = unicodedata.normalize("NFKC", text).casefold()
    found: set[str] = set()
    words = _OTHER.findall(text)
    # Whole words and pairs of words go in twice, or their many runs would drown them out.
    for phrase in (*words, *map(" ".join, pairwise(words))):
        found.update((f"0#{phrase}", f"1#{phrase}"))
    for word in words:
        padded = f" {word} "
        found.update(padded[at : at + n] for n in range(2, 6) for at in range(len(padded) - n + 1))
    # Korean spacing is optional in chat, so runs cross it. A syllable's last consonant changes with the
    # verb ending (보내, 보낼, 보냈), so each run is also taken without it.
    words = _HANGUL.findall(text)
    joined = "".join(words)
    found.update(joined)
    found.update(f"^{_opening(word[0])}" for word in words)
    for first, second in pairwise(joined):
        found.update((first + second, first + _opening(second)))
    return np.array(sorted({zlib.crc32(gram.encode()) for gram in found}), np.uint32)


def _opening(syllable: str) -> str:
    return unicodedata.normalize("NFD", syllable)[:2]
