"""What a provider's prompt cache saves, by one set of rules for every side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from .tokens import Blocks


@dataclass(frozen=True)
class Cache:
    """A provider's published rules. Prices are shares of the price of a fresh input token."""

    write: float
    step: int = 1
    least: int = 1024
    read: float = 0.1
    automatic: bool = False
    """Whether any prefix that was sent before is found. Otherwise only one that ends at a mark is."""


CACHES = {
    "automatic": Cache(write=1, step=128, automatic=True),  # GPT-5 to GPT-5.5
    "marked_from_512": Cache(write=1.25, least=512),  # Claude Opus 5, Sonnet 5.5 and Haiku 5.5
    "marked_from_1024": Cache(write=1.25),  # GPT-5.6 and later; Claude Sonnet 4.5 to 5
    "marked_from_4096": Cache(write=1.25, least=4096),  # Claude Haiku 4.5
}


@dataclass
class Bill:
    """Input tokens, by how they are charged."""

    read: int = 0
    written: int = 0
    plain: int = 0

    def cost(self, cache: Cache) -> float:
        """In fresh input tokens."""
        return self.read * cache.read + self.written * cache.write + self.plain


def bill(prompts: Sequence[Blocks], cache: Cache, *, warm: bool, marks_history: bool) -> Bill:
    """One conversation's requests. With `warm`, another customer has just sent the same first block."""
    total, kept = Bill(), list[Blocks]()
    for prompt in prompts:
        marked = prompt if cache.automatic or marks_history else prompt[:1]
        hit = max((_found(prompt, each, cache) for each in kept + [prompt[:1]] * warm), default=0)
        hit = hit // cache.step * cache.step if hit >= cache.least else 0
        written = size(marked) - hit if size(marked) >= cache.least else 0
        total.read += hit
        total.written += written
        total.plain += size(prompt) - hit - written
        kept += [prompt[:1], marked]
    return total


def size(blocks: Blocks) -> int:
    return sum(tokens for _, tokens in blocks)


def _found(prompt: Blocks, kept: Blocks, cache: Cache) -> int:
    same = [a for a, _ in takewhile(lambda pair: pair[0] == pair[1], zip(prompt, kept, strict=False))]
    return size(same) if cache.automatic or len(same) == len(kept) else 0
