"""The input cost of a five-turn consultation, beside an uncached tool loop that reads reviews."""

import argparse
import json
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import Any
from unittest.mock import patch

import sqlalchemy as sa
from handrail.graphs.assistants.consult import assistant
from handrail.tools.domains.consult import searches, tables
from handrail.tools.domains.consult.records import Review

from .peers.functions import Toolbox
from .peers.server import ModelServer
from .peers.sides import Handrail, LangChain, Side
from .peers.stage import play, read_script, seeded, stage
from .peers.tokens import ENCODING, PER_MESSAGE, Json, compact, count, is_instruction, message_tokens, schemas
from .review_search import import_reviews, read_reviews

CONSULTATION = Path(__file__).parent / "data" / "consultation.yaml"
TARGET = 10
MORE_REVIEWS = (10, 20, 50)
MOST_REVIEWS = 2500  # of a data set: enough for the deepest search, and quick to index

Blocks = list[tuple[str, int]]


@dataclass(frozen=True)
class Cache:
    """A provider's published rules. Prices are shares of the price of a fresh input token."""

    read: float
    write: float
    step: int
    automatic: bool
    least: int = 1024


CACHES = {
    "openai": Cache(read=0.1, write=1, step=128, automatic=True),  # at GPT-5's prices
    "bedrock": Cache(read=0.1, write=1.25, step=1, automatic=False),  # Claude Sonnet 4.5, for five minutes
    "gpt_6": Cache(read=0.1, write=1.25, step=1, automatic=False),  # GPT-5.6 and later, at a breakpoint
    "haiku_4_5": Cache(read=0.1, write=1.25, step=1, automatic=False, least=4096),
}


class ReadsReviews(Toolbox):
    def shown(self, value: Any) -> Any:
        if not isinstance(value, Review):
            return super().shown(value)
        with self.db.read() as db:
            return {
                "text": db.scalar(sa.select(tables.reviews.c.text).where(tables.reviews.c.id == value.id))
            }


class ReadsIds(Toolbox):
    def shown(self, value: Any) -> Any:
        return value.id if isinstance(value, Review) else super().shown(value)


def blocks(request: Json) -> Blocks:
    """A request in the order that a cache reads it, with each block's tokens."""
    heads = [(text, count(text)) for text in map(compact, schemas(request))]
    return heads + [(compact(m), PER_MESSAGE + message_tokens(m)) for m in request["messages"]]


def cost(requests: Sequence[Json], cache: Cache, *, warm: bool, marks_history: bool) -> float:
    """In fresh input tokens. With `warm`, another customer has just cached the schemas and instructions."""
    total, kept = 0.0, []
    for request in requests:
        parts = blocks(request)
        shared = parts[: len(schemas(request)) + len(list(takewhile(is_instruction, request["messages"])))]
        marked = parts if cache.automatic or marks_history else shared
        hit = max((common(parts, k) for k in kept + [shared] * warm), default=0)
        hit = hit // cache.step * cache.step if hit >= cache.least else 0
        written = size(marked) - hit if size(marked) >= cache.least else 0
        total += hit * cache.read + written * cache.write + size(parts) - hit - written
        kept.append(marked)
    return total


def common(first: Blocks, second: Blocks) -> int:
    """The tokens in the blocks with which both begin."""
    return size([a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(first, second, strict=False))])


def size(parts: Blocks) -> int:
    return sum(tokens for _, tokens in parts)


def consult(side: Side, server: ModelServer, scripts: dict[str, list[Json]], label: str) -> Json:
    """One consultation's figures, as the mean over the languages."""
    runs, reviews = [], 0
    for language, turns in scripts.items():
        played = [play(side, server, turn, f"{label}-{language}") for turn in turns]
        runs.append([call["request"] for turn in played for call in turn.calls])
        reviews += sum(card["type"] == "review" for turn in played for card in turn.said[-1].records)
    if not reviews:
        raise RuntimeError(f"{label} found no reviews, so there is nothing to compare.")
    figures = {
        "model_calls": fmean(map(len, runs)),
        "reviews": reviews / len(runs),
        "uncached": fmean(sum(size(blocks(request)) for request in run) for run in runs),
    }
    loop = isinstance(side, LangChain)
    for name, cache in CACHES.items():
        for state in ("cold", "warm"):
            costs = (cost(run, cache, warm=state == "warm", marks_history=loop) for run in runs)
            figures[f"{name}_{state}"] = round(fmean(costs))
    return figures


def measure(reviews: list[str] | None) -> Json:
    scripts, costs = read_script(CONSULTATION), {}
    with stage() as (server, home):
        db = seeded(assistant, home)  # one catalogue and one review index for all
        if reviews:
            import_reviews(db, reviews)
        with closing(Handrail(assistant, home, server.url)) as side:
            costs["handrail"] = consult(side, server, scripts, "handrail")
        loops = [("loop_ids", ReadsIds, searches.REVIEWS), ("loop_text", ReadsReviews, searches.REVIEWS)]
        for label, toolbox, depth in loops + [(f"loop_text_{n}", ReadsReviews, n) for n in MORE_REVIEWS]:
            with (
                closing(LangChain(toolbox(assistant, db), server.url)) as side,
                patch.object(searches, "REVIEWS", depth),
            ):
                costs[label] = consult(side, server, scripts, label)
    baseline, ours = costs["loop_text"]["uncached"], costs["handrail"]
    cached = [f"{name}_{state}" for name in CACHES for state in ("warm", "cold")]

    def saving(cost: float, against: float = baseline) -> float:
        return round(against / cost, 2)

    return {
        "target": TARGET,
        "ratio": {name: saving(ours[name]) for name in cached},
        "effects": {
            "ids_alone": saving(costs["loop_ids"]["uncached"]),
            "caching_alone": saving(costs["loop_text"]["openai_warm"]),
            "ids_and_caching": saving(costs["loop_ids"]["openai_warm"]),
            "handrail_uncached": saving(ours["uncached"]),
        },
        "ratio_if_the_loop_reads_more": {
            f"up_to_{n}_a_search": saving(ours["openai_warm"], costs[f"loop_text_{n}"]["uncached"])
            for n in MORE_REVIEWS
        },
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
