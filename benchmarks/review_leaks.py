"""Does review text reach a model, a checkpoint, the audit trail or a transcript?

    python -m benchmarks.review_leaks REVIEWS_JSONL [--json]

Imports the file's `review` fields, asks for every clinic's reviews with a scripted model, and then looks
for any run of twelve characters of any review. The same search must find the text on the cards.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import sqlalchemy as sa
from handrail.app import Chat
from handrail.graphs import Caller, ScriptedModel, Settings
from handrail.graphs.assistants.consult import assistant
from handrail.tools.domains.consult import store
from handrail.tools.storage.tables import metadata

from .review_search import import_reviews, read_reviews

RUN = 12
TOPICS = ("감동", "지루함", "배우 연기", "music")


def runs(text: str) -> set[str]:
    return {text[start : start + RUN] for start in range(len(text) - RUN + 1)}


def leaked(reviews: Iterable[str], haystack: str) -> int:
    """How many reviews have a run in `haystack`. One of mostly digits or punctuation proves nothing."""
    present = runs(haystack)
    return sum(
        any(sum(map(str.isalpha, run)) > RUN // 2 for run in runs(review) & present) for review in reviews
    )


def stored(chat: Chat) -> dict[str, str]:
    """Everything that is kept about conversations, decoded."""
    with chat.store.db.read() as connection:
        tables = sa.MetaData()
        for table in metadata.sorted_tables:  # only their own types can unpack their columns
            table.to_metadata(tables)
        tables.reflect(connection, only=lambda name, _: not name.startswith(("consult_", "checkpoint")))
        rows = {name: repr(connection.execute(table.select()).all()) for name, table in tables.tables.items()}
    audit = [rows.pop(name) for name in list(rows) if "audit" in name]
    return {
        "checkpoints": repr(list(chat.store.saver.list(None))),
        "audit": "".join(audit),
        "other_tables": "".join(rows.values()),
    }


def measure(home: Path, reviews: list[str], clinics: int | None = None) -> dict[str, int]:
    model, caller, cards = ScriptedModel(), Caller("demo", assistant.scopes), []
    with Chat(assistant, model=model, settings=Settings(home=home)) as chat:
        import_reviews(chat.store.db, reviews)
        with chat.store.db.read() as connection:
            names = [clinic.name_ko for clinic in store.catalogue(connection).clinics][:clinics]
        for number, name in enumerate(names):
            topic = TOPICS[number % len(TOPICS)]
            step = {"tool": "search_reviews", "name": name}
            # The model asks to read the results, searches again, and is then asked about them next turn.
            model.add(
                {"steps": [step], "then": "replan"},
                {"steps": [{**step, "query": topic}], "then": "answer"},
                {"steps": [step], "then": "answer"},
            )
            for message in (f"{name} 후기 보여줘", "그 후기 요약해 줘"):
                cards += chat.send(message, caller, thread_id=f"thread-{number}").cards
        model.assert_finished()
        places = {"model_requests": repr(model.requests), **stored(chat), "cards": repr(cards)}
    return {
        "reviews": len(reviews),
        "model_calls": len(model.requests),
        "cards": len(cards),
        "cards_withheld": sum(card["withheld"] for card in cards),
        **{f"reviews_found_in_{place}": leaked(reviews, text) for place, text in places.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        figures = measure(Path(home), read_reviews(options.path))
    print(json.dumps(figures, indent=None if options.json else 2))
    found = [name for name, count in figures.items() if count and name.startswith("reviews_found_in_")]
    sys.exit(found != ["reviews_found_in_cards"])


if __name__ == "__main__":
    main()
