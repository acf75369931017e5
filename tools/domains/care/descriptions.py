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
    "count": "p", "idiom": "c",
}  # fmt: skip
_PHRASE = re.compile("c(?:t*c)*")
_LIST = re.compile("c[tNH]*,[dt]*c")
_QUALIFIERS = {"(d)(t*p{1,2})(?=[cNH])": "article", "[cNH]L?(p)V([^,VH]*)": "speaker"}
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)(_[a-z]+)?")
_WORD = re.compile(r"[가-힣]+|[a-z]+(?:'[a-z]+)?|\d+(?:\.\d+)?(?:_[a-z]+)?|[^\W\d_]+|[,.;:?!()\n]")


def is_described(said: str, record: str, chart: Sequence[str], *, strict: bool = False) -> bool:
    """Whether `said` can mean `record`. It and the rest of the `chart` are each given as their words.

    With `strict`, an unlisted word counts wherever it stands, so the story around a request can fail it.
    """
    words, roles = _tagged(said, strict)
    named, hinted, ruled_out = _phrases(words, roles, strict)
    if any(_fits(phrase, record) for phrase in ruled_out):
        return False
    fitting = [phrase for phrase in named if _fits(phrase, record)]
    if others := [phrase for phrase in named if phrase not in fitting]:
        # A request may be for several medicines, if each is plainly another one that the chart has.
        rest = [other for other in chart if not any(_fits(phrase, other) for phrase in fitting)]
        apart = all(_names_one_of(phrase, rest) for phrase in others)
        if not (fitting and apart and (not strict or _LIST.search(roles))):
            return False
    elif _is_another_form(said, record):
        return False
    by_name = not strict and any(drug_name().search(phrase) for phrase in fitting)
    return by_name or all(_fits(phrase, record) for phrase in hinted)


def is_as_old_as(said: str, days: int | None) -> bool:
    """Whether a prescription of this age fits what is said of when the medicine was received."""
    text, verb = _normal(said), f"(?:{_pattern('received').pattern})"
    for when, (least, most) in vocabulary("descriptions")["ages"].items():
        # The time follows the verb in English, and comes before it in Korean.
        after = rf"{verb}(?: (?!take|use|how)[a-z]+){{0,3}} (?:{when})"
        before = rf"(?:{when})(?:[가-힣]* ){{0,3}}(?:처방)?(?=[가-힣]){verb}"
        if re.search(f"{after}|{before}", text) and (days is None or not int(least) <= days <= int(most)):
            return False
    return True


def names(said: str, record: str) -> bool:
    """Whether some words of `said` single out `record`."""
    named, hinted, _ = _phrases(*_tagged(said, False), strict=True)
    return any(_names_one_of(phrase, [record]) for phrase in (*named, *hinted))


def mentions(said: str, *, loosely: bool) -> bool:
    """Whether it speaks of a particular medicine. `loosely`, any word that is not listed may be one."""
    named, hinted, ruled_out = _phrases(*_tagged(said, loosely), strict=loosely)
    return bool(named or ruled_out or (hinted and (loosely or purposes(said))))


def is_bare(said: str) -> bool:
    """Whether it has no noun for the medicine, as "how do I take it?" has none."""
    return "N" not in _tagged(said, False)[1]


def _names_one_of(phrase: str, records: Sequence[str]) -> bool:
    """A strength alone names nothing: it may be said of the medicine beside it."""
    return bool(_AMOUNT.sub("", phrase).strip()) and any(_fits(phrase, record) for record in records)


def _is_another_form(said: str, record: str) -> bool:
    if says(record, "not_a_pill"):
        return says(said, "pill")
    return says(said, "applied") and says(record, "pill")


def _phrases(words: list[str], roles: str, strict: bool) -> tuple[list[str], list[str], list[str]]:
    """The phrases that name a medicine, those that only may, and those that rule one out."""
    named, hinted, ruled_out = [], [], []
    for found in _PHRASE.finditer(roles):
        before, after = roles[: found.start()], roles[found.end() :]
        phrase = " ".join(words[at] for at in range(*found.span()) if roles[at] == "c")
        if re.search("X[dtL]*$", before) or re.match("[tNH]*x", after):
            ruled_out.append(phrase)
        elif (
            re.match("t*[NH]", after)
            or re.search("V[dt]*$", before)
            or drug_name().search(phrase)
            or _AMOUNT.search(phrase)
        ):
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


def _tagged(said: str, strict: bool) -> tuple[list[str], str]:
    text = _normal(cue("record_id").sub(" ", said))
    text = _pattern("listed").sub(lambda m: f"{m[1]} , " if drug_name().search(m[1]) else m[0], text)
    text = " ".join(_pattern("joined").sub(r" \g<0> ", text).replace("\n", ",").split())
    words, roles, at = [], "", 0
    while word := _WORD.search(text, at):
        listed = ((role, _entry(name).match(text, word.start())) for name, role in _ROLES.items())
        # The longest entry wins, so that "how many" is not "how".
        role, found = max(((r, m) for r, m in listed if m), key=lambda e: e[1].end(), default=("c", word))
        if (roles.endswith("c") or words[-1:] == ["my"]) and _pattern("letter").match(text, word.start()):
            role, found = "c", word
        words.append(found[0])
        roles, at = roles + role, found.end()
    return words, _with_qualifiers(words, roles) if strict else roles


def _with_qualifiers(words: list[str], roles: str) -> str:
    """Even an everyday word may describe the medicine: "my back pills", "the one I take with meals"."""
    for shape, opener in _QUALIFIERS.items():
        for found in re.finditer(shape, roles):
            if _pattern(opener).fullmatch(words[found.start(1)]):
                roles = roles[: found.start(2)] + found[2].replace("p", "c") + roles[found.end(2) :]
    return roles


def _normal(text: str) -> str:
    """In lower case, with each amount spelled one way and tied to its unit, as in `0.5_mg`."""
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    text = re.sub(r"(?<![\d.])\.(?=\d)", " 0.", text)
    text = re.sub(r"(?<=\d)(?:\.0+(?![\d.])|'?s\b)", "", text)
    for unit, spellings in vocabulary("descriptions")["units"].items():
        text = re.sub(rf"(?<=\d)[ -]?(?:{spellings})(?![a-z])", f"_{unit} ", text)
    return text


def _fits(phrase: str, record: str) -> bool:
    """Whether the record accounts for every word of the phrase."""
    record = _normal(record)
    known = _WORD.findall(record)
    for name in purposes(phrase):
        if any(term in record for term in name.split()):
            phrase = purpose(name).sub(" ", phrase)
    forms = ((word, _pattern("ending").sub("", word)) for word in _WORD.findall(phrase))
    return all(not stem or word in known or _is_in(stem, known) for word, stem in forms)


def _is_in(word: str, known: Sequence[str]) -> bool:
    if said := _AMOUNT.fullmatch(word):
        amounts = filter(None, map(_AMOUNT.fullmatch, known))
        return any(float(said[1]) == float(own[1]) and len({said[2], own[2]} - {None}) < 2 for own in amounts)
    if not word.isalpha() or len(word) < (5 if word.isascii() else 2):
        return word in known
    # A long word may have one slip in it, unless that makes it another drug's name.
    slips = len(word) > 6 and word not in vocabulary("drug_names")
    # A name may be cut short, but "omeprazole" is not "esomeprazole".
    return any(other.startswith(word) or OSA.distance(word, other) <= slips for other in known)


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(vocabulary("descriptions")[name])


@cache
def _entry(role: str) -> re.Pattern[str]:
    """A whole word or phrase of this role, with any ending."""
    listed = vocabulary("descriptions")["roles"][role].split(", ")
    entries = sorted(listed, key=lambda entry: " " not in entry)  # Phrases before their first words.
    whole = r"(?!(?<=[a-z])[a-z']|(?<=[가-힣])[가-힣]|(?<=\d)\d)"
    return re.compile(f"(?:{'|'.join(entries)})(?:{_pattern('ending').pattern})?{whole}")
