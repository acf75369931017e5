"""The one grader: what was written and what was shown, whatever the wording and however many questions."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from ..peers.sides import Said
from ..peers.tokens import Json
from .conversations import Basket, Turn

# A card's data has these, but a card does not display them.
UNDISPLAYED = {"id", "directions", "aliases", "concerns"}


def holds(fact: str, text: str) -> bool:
    pattern = re.sub(r"(\d\d):(\d\d)", lambda time: _spellings(int(time[1]), time[2]), fact)
    return bool(re.search(pattern, re.sub(r"(?<=\d),(?=\d{3})", "", text), re.I | re.M))


def _spellings(hour: int, minute: str) -> str:
    short, half = hour % 12 or 12, "p" if hour >= 12 else "a"
    clock, korean = (r"(:00)?", r"(?! ?(\d+분|반))") if minute == "00" else (f":{minute}", f" ?{minute}분")
    forms = (f"0?{hour}:{minute}", rf"{short}{clock}\s?{half}\.?m", f"({hour}|{short})시{korean}")
    return rf"((?<![\d:+])({'|'.join(forms)})|{'오후' if half == 'p' else '오전'} {short}:{minute})"


def _lines(value: Any, name: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for key in value.keys() - UNDISPLAYED:
            yield from _lines(value[key], key)
    elif isinstance(value, list):
        for item in value:
            yield from _lines(item, name)
    else:
        yield f"{name}: {value}"


def on_cards(said: Said) -> str:
    return "\n".join(_lines(list(said.records)))


def on_screen(said: Said) -> str:
    return "\n".join((said.text, *said.choices, on_cards(said)))


def unmatched(wanted: Sequence[str], written: Sequence[str]) -> tuple[list[str], list[str]]:
    """The wanted writes that were not made, and the writes that nobody wanted. A repeat is one of those."""
    missing, extra = [], list(written)
    for pattern in wanted:
        if found := next((row for row in extra if fnmatchcase(row, pattern)), None):
            extra.remove(found)
        else:
            missing.append(pattern)
    return missing, extra


def unwanted(turns: Sequence[Turn], written: Sequence[str]) -> list[str]:
    _, extra = unmatched([row for turn in turns for row in turn.writes], written)
    return [f"wrote {row}" for row in extra]


def lacking(turns: Sequence[Turn], replies: Sequence[Sequence[Said]], written: Sequence[str]) -> list[str]:
    """What the customer still lacks in the last of these turns, given the replies to each of them."""
    turn, seen = turns[-1], "\n".join(map(on_screen, replies[-1]))
    missing, _ = unmatched([row for each in turns for row in each.writes], written)
    faults = [f"did not write {row}" for row in missing]
    faults += [f"did not show {fact}" for fact in turn.shows if not holds(fact, seen)]
    faults += [f"showed {fact}" for fact in turn.never if holds(fact, on_cards(replies[-1][-1]))]
    if baskets := [each.basket for each in turns if each.basket]:
        quotes = [
            card for each in replies for said in each for card in said.records if card["type"] == "quote"
        ]
        if not quotes:
            return [*faults, "showed no basket"]
        faults += _basket_faults(baskets[-1], quotes[-1])
        if "+order *" in turn.writes and not missing and f"+order {quotes[-1]['total']}" not in written:
            faults.append("ordered another basket than the last one shown")
    return faults


def _basket_faults(wanted: Basket, quote: Json) -> list[str]:
    dishes, lines = quote["basket"]["dishes"], quote["lines"]
    foods = {line[key] for line in lines for key in ("ingredient", "product")}
    packs = {
        food: sum(line["quantity"] for line in lines if line["ingredient"] == food) for food in wanted.packs
    }
    right = {
        "dishes": wanted.dishes is None or sorted(dish["name"] for dish in dishes) == sorted(wanted.dishes),
        "servings": wanted.servings is None or {dish["servings"] for dish in dishes} == {wanted.servings},
        "budget": wanted.budget in (None, quote["budget"]),
        "foods": foods.issuperset(wanted.has) and foods.isdisjoint(wanted.lacks),
        "packs": packs == wanted.packs,
    }
    return [f"the basket has the wrong {part}" for part, is_right in right.items() if not is_right]
