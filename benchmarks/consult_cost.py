"""The input cost of a five-turn consultation, beside the tuned peer, by each provider's caching rules."""

import argparse
import json
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Any

import sqlalchemy as sa
from handrail.graphs.assistants.consult import assistant
from handrail.tools import Database
from handrail.tools.domains.consult import tables
from handrail.tools.domains.consult.records import Review

from .peers.caching import CACHES, bill, size
from .peers.functions import Toolbox
from .peers.server import ModelServer
from .peers.sides import Handrail, LangChain, Side
from .peers.stage import PEER, open_side, play, read_script, seeded, stage
from .peers.tokens import ENCODING, Json
from .review_search import import_reviews, read_reviews

CONSULTATION = Path(__file__).parent / "data" / "consultation.yaml"
MOST_REVIEWS = 2500  # of a data set: quick to index
LOOP = "loop_text"
"""An agent with no tuning and no cache, whose model reads each review that it finds."""
PRICINGS = {
    f"{name}_{state}": (cache, state == "warm")
    for name, cache in CACHES.items()
    for state in ("warm", "cold")
}


class ReadsReviews(Toolbox):
    def shown(self, value: Any) -> Any:
        if not isinstance(value, Review):
            return super().shown(value)
        with self.db.read() as db:
            return {
                "text": db.scalar(sa.select(tables.reviews.c.text).where(tables.reviews.c.id == value.id))
            }


def consult(side: Side, server: ModelServer, scripts: dict[str, list[Json]], label: str) -> Json:
    """One consultation's figures, as the mean over the languages. Costs are in fresh input tokens."""
    runs, reviews = [], 0
    for language, turns in scripts.items():
        played = [play(side, server, turn, f"{label}-{language}") for turn in turns]
        runs.append([call for turn in played for call in turn.calls])
        reviews += sum(card["type"] == "review" for turn in played for card in turn.said[-1].records)
    if not reviews:
        raise RuntimeError(f"{label} found no reviews, so there is nothing to compare.")
    prompts = [[call["blocks"] for call in run] for run in runs]
    figures = {
        "model_calls": fmean(map(len, runs)),
        "reviews": reviews / len(runs),
        "output_tokens": fmean(sum(call["output"] for call in run) for run in runs),
        "uncached": fmean(sum(map(size, run)) for run in prompts),
    }
    # Handrail marks only its prefix. A peer marks its history too, wherever that is cheaper.
    ways = (False,) if isinstance(side, Handrail) else (False, True)
    for name, (cache, warm) in PRICINGS.items():
        costs = (
            fmean(bill(run, cache, warm=warm, marks_history=way).cost(cache) for run in prompts)
            for way in ways
        )
        figures[name] = round(min(costs))
    return figures


def measure(reviews: list[str] | None) -> Json:
    scripts, costs = read_script(CONSULTATION), {}
    with stage() as (server, home):
        with closing(seeded(assistant, home)) as db:  # one catalogue and one review index for all
            if reviews:
                import_reviews(db, reviews)
        for kind in ("handrail", PEER):
            with closing(open_side(kind, assistant, home, server.url)) as side:
                costs[kind] = consult(side, server, scripts, kind)
        with closing(LangChain(ReadsReviews(assistant, Database(home)), server.url)) as side:
            costs[LOOP] = consult(side, server, scripts, LOOP)
    ours, names = costs["handrail"], ("uncached", *PRICINGS)
    return {
        "ratio": {name: round(costs[PEER][name] / ours[name], 2) for name in names},
        "ratio_to_an_uncached_loop": {name: round(costs[LOOP]["uncached"] / ours[name], 2) for name in names},
        "cost_in_fresh_tokens": costs,
        "tokenizer": ENCODING,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "path", nargs="?", type=Path, help="a reviews.jsonl, or its folder; default: the sample"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.path and not options.path.exists():
        parser.error(f"{options.path} does not exist.")
    reviews = read_reviews(options.path)[:MOST_REVIEWS] if options.path else None
    print(json.dumps(measure(reviews), indent=None if options.json else 2))


if __name__ == "__main__":
    main()
