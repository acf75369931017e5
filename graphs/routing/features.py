"""A text's spelling as numbers: its runs of characters."""

import re
import unicodedata
import zlib
from itertools import pairwise

import numpy as np

_HANGUL = re.compile(r"[가-힣]+")
_OTHER = re.compile(r"[^\W가-힣]+")


def tidy(text: str) -> str:
    """One spelling for what reads the same. Capitals throughout would be noise to a cased embedder."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return text.lower() if text.isupper() else text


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
