"""Whether a prescription is the medicine that a patient's words describe.

No list of medicines or conditions could be complete, so this works from the other side. It knows the everyday
words of a request, and any other word that qualifies the medicine must be found in the record.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import OSA

from .words import cue, drug_name, purpose, purposes, says, vocabulary

# A message becomes a string with one letter for each word's role. `c` is any word that is not listed.
_ROLES = {
    "noun": "N", "head": "H", "verb": "V", "link": "L", "source": "S", "ruled_out_after": "x",
    "ruled_out_before": "X", "determiner": "d", "neutral": "t", "plain": "p", "boundary": ",",
}  # fmt: skip
_PHRASE = re.compile("c(?:t*c)*")
_WORD = re.compile(r"[가-힣]+|[a-z]+(?:'[a-z]+)?|\d+(?:\.\d+)?|[^\W\d_]+|[,.;:?!()\n]")


def is_described(said: str, record: str, chart: Sequence[str], *, strict: bool = False) -> bool:
    """Whether `said` can mean `record`. It and the rest of the `chart` are each given as their words.

    With `strict`, an unlisted word counts wherever it stands, so the story around a request can fail it.
    """
    named, hinted, ruled_out = _phrases(said, strict)
    if any(_fits(phrase, record) for phrase in ruled_out):
        return False
    # With one medicine that the chart lacks, there is no telling which of them the request is about.
    if not all(any(_fits(phrase, other) for other in chart) for phrase in named):
        return False
    fitting = [phrase for phrase in named if _fits(phrase, record)]
    if any(drug_name().search(phrase) for phrase in fitting):
        return True
    wrong_form = says(said, "pill") and says(record, "not_a_pill")
    return bool(fitting or not named) and not wrong_form and all(_fits(phrase, record) for phrase in hinted)


def _phrases(said: str, strict: bool) -> tuple[list[str], list[str], list[str]]:
    """The phrases that name a medicine, those that only may, and those that rule one out."""
    words, roles = _tagged(said)
    named, hinted, ruled_out = [], [], []
    for found in _PHRASE.finditer(roles):
        before, after = roles[: found.start()], roles[found.end() :]
        phrase = " ".join(words[at] for at in range(*found.span()) if roles[at] == "c")
        if re.search("X[dtL]*$", before) or re.match("[tNH]*x", after):
            ruled_out.append(phrase)
        elif re.match("t*[NH]", after) or re.search("V[dt]*$", before) or drug_name().search(phrase):
            named.append(phrase)
        elif (
            strict
            or "N" not in roles  # Nothing else says what "it" is.
            or re.search("[NH][^,]*L[^,]*$|S[dt]*$", before)
            or (re.search("(^|,)[dt]*$", before) and re.match("t*(,|$)", after))
            or purposes(phrase)
        ):
            hinted.append(phrase)
    return named, hinted, ruled_out


def _tagged(said: str) -> tuple[list[str], str]:
    text = cue("record_id").sub(" ", unicodedata.normalize("NFKC", said).lower().replace("’", "'"))
    text = " ".join(_pattern("joined").sub(r" \g<0> ", text).replace("\n", ",").split())
    words, roles, at = [], "", 0
    while word := _WORD.search(text, at):
        listed = ((role, _entry(name).match(text, word.start())) for name, role in _ROLES.items())
        # The longest entry wins, so that "how many" is not "how".
        role, found = max(((r, m) for r, m in listed if m), key=lambda e: e[1].end(), default=("c", word))
        words.append(found[0])
        roles, at = roles + role, found.end()
    return words, roles


def _fits(phrase: str, record: str) -> bool:
    """Whether the record accounts for every word of the phrase."""
    record = record.lower()
    known = _WORD.findall(record)
    for name in purposes(phrase):
        if any(term in record for term in name.split()):
            phrase = purpose(name).sub(" ", phrase)
    forms = ((word, _pattern("ending").sub("", word)) for word in _WORD.findall(phrase))
    return all(not stem or word in known or _is_in(stem, known) for word, stem in forms)


def _is_in(word: str, known: Sequence[str]) -> bool:
    if not word.isalpha() or len(word) < (5 if word.isascii() else 2):
        return word in known
    # A long word may have one slip in it, unless that makes it another drug's name.
    slips = len(word) > 6 and word not in vocabulary("drug_names")
    return any(word in other or OSA.distance(word, other) <= slips for other in known)


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(vocabulary("descriptions")[name])


@cache
def _entry(role: str) -> re.Pattern[str]:
    """A whole word or phrase of this role, with any ending."""
    listed = vocabulary("descriptions")["roles"][role].split(", ")
    entries = sorted(listed, key=lambda entry: " " not in entry)  # Phrases before their first words.
    whole = r"(?!(?<=[a-z])[a-z']|(?<=[가-힣])[가-힣]|(?<=\d)\d)"
    return re.compile(f"(?:{'|'.join(entries)})(?:{_pattern('ending').pattern})?{whole}")
