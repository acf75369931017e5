"""Quotes for real recipes: `python -m benchmarks.recipes recipes.jsonl [--json] [--matches]`.

Each line of the file has a `recipe_id`, a `name` and `ingredients`, as untidy lines for one serving.
A small parser stands in for the model. It splits names from amounts and leaves the names as written.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from handrail.tools import Refused
from handrail.tools.domains.grocery import files
from handrail.tools.domains.grocery.menu import Amount, Unit
from handrail.tools.domains.grocery.pricing import Shelf, names_of
from handrail.tools.domains.grocery.quoting import make_quote
from handrail.tools.storage.database import Database

SERVINGS = 2
UNWEIGHED = 5  # grams a serving, for "a pinch" or a spoonful


def parse(dish: str, lines: list[str]) -> tuple[Amount, ...]:
    amounts = []
    for line in lines:
        line = re.sub(r"\[[^\]]*\]|<[^>]*>|^\([^)]*\)", " ", line).rpartition(":")[2]
        name, *rest = re.split(r"[\d(½⅓⅔¼¾①②]|약간|적당량|조금|소량", line, maxsplit=1)
        name = re.sub(r"^(?:재료|양념|양념장|소스|육수|고명)\s+", "", name.strip(" -●•·"))
        if not rest or not name or name.replace(" ", "") == dish.replace(" ", ""):
            continue  # a heading, or a line with no amount of any kind
        found = re.search(r"(\d+(?:\.\d+)?)\s*(g|ml)", line)
        amount, unit = (float(found[1]), Unit(found[2])) if found else (UNWEIGHED, Unit.G)
        amounts.append(Amount(name=name, amount=amount * SERVINGS, unit=unit))
    return tuple(amounts)


def measure(shelf: Shelf, recipes: list[dict[str, Any]], matches: Counter[str]) -> dict[str, Any]:
    counts: Counter[str] = Counter()
    for recipe in recipes:
        needs = parse(recipe["name"], recipe["ingredients"])
        try:
            quote = make_quote.function(shelf.connection, recipe["name"], SERVINGS, ingredients=needs)
        except Refused:
            counts["refused"] += 1
            continue
        counts["quoted"] += 1
        counts["lines_not_parsed"] += len(recipe["ingredients"]) - len(needs)
        bought, noted = (
            {line.ingredient for line in quote.lines},
            {note.name: note.why for note in quote.notes},
        )
        for need in needs:
            name = names_of(shelf.ingredient(need.name), need.name)["name"]
            counts["matched" if name in bought else noted.get(name, "dropped")] += 1
            if name in bought and name != need.name:
                matches[f"{need.name} -> {name}"] += 1
    to_buy = sum(counts[each] for each in ("matched", "not_sold", "no_stock", "dropped"))
    shown = ("quoted", "refused", "matched", "not_sold", "no_stock", "tap", "dropped", "lines_not_parsed")
    return {
        "recipes": len(recipes),
        **{each: counts[each] for each in shown},
        "match_rate": round(counts["matched"] / max(1, to_buy), 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--matches", action="store_true", help="list every match between different names")
    options = parser.parse_args()
    path = options.path / "recipes.jsonl" if options.path.is_dir() else options.path
    recipes = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    matches: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        db = Database(Path(folder))
        files.prepare(db)
        with db.read() as connection:
            # The sample catalogue was written with the even ids' commonest ingredients in view.
            odd = [recipe for recipe in recipes if int(recipe["recipe_id"]) % 2]
            figures = {
                "all": measure(Shelf(connection), recipes, matches),
                "odd_ids": measure(Shelf(connection), odd, Counter()),
            }
        db.close()
    print(json.dumps(figures, indent=None if options.json else 2))
    if options.matches:
        print(*(f"{pair} ({count})" for pair, count in matches.most_common()), sep="\n")


if __name__ == "__main__":
    main()
