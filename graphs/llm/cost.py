"""Token counts and what they cost."""

import math
import string
from contextlib import suppress
from typing import Any

from .model import Completion, Model, ModelRequest, Tokens
from .wire import wire_schema

# Dollars per million tokens for a model with no listed price: about those of a large hosted one.
ASSUMED_INPUT, ASSUMED_OUTPUT = 3.0, 15.0
PRICE_LISTS = {
    "azure_openai": "azure",
    "bedrock": "aws",
    "bedrock_converse": "aws",
    "google_genai": "google",
    "google_vertexai": "google",
    "mistralai": "mistral",
    "xai": "x-ai",
}
"""The providers that genai-prices knows by another name."""
TOKENS_PER_MESSAGE = 8
WORDS = (string.ascii_letters + " ").encode()
NOT_ASCII = bytes(range(128, 256))


def guess_tokens(text: str) -> int:
    """A count on the high side, with no tokenizer. A Hangul syllable is three bytes, so 1.5 tokens."""
    encoded = text.encode(errors="replace")
    rest = encoded.translate(None, WORDS)
    digits_and_marks = len(rest.translate(None, NOT_ASCII))
    words, other_scripts = len(encoded) - len(rest), len(rest) - digits_and_marks
    return math.ceil(words / 3.5 + digits_and_marks * 0.75 + other_scripts / 2)


def guess_input(model: Model, request: ModelRequest) -> int:
    schema = wire_schema(request.schema, model.provider or "openai").text
    texts = (request.system, schema, *(text for _, text in request.messages))
    return sum(guess_tokens(text) + TOKENS_PER_MESSAGE for text in texts)


def guess(model: Model, request: ModelRequest, completion: Completion) -> Tokens:
    """The counts of a call for which the provider gave none."""
    most = request.max_output_tokens
    output = most if completion.ending == "truncated" else min(guess_tokens(completion.text), most)
    return Tokens(input_tokens=guess_input(model, request), output_tokens=output, estimated=True)


def priced(model: str, tokens: Tokens, served_by: str = "") -> Tokens:
    """`served_by` prices a name of the user's own, such as an Azure deployment's."""
    provider = model.partition(":")[0]
    if listed := listed_price(model, tokens) or listed_price(f"{provider}:{served_by}", tokens):
        return tokens.model_copy(update={"cost_usd": listed})
    assumed = (tokens.input_tokens * ASSUMED_INPUT + tokens.output_tokens * ASSUMED_OUTPUT) / 1e6
    return tokens.model_copy(update={"cost_usd": assumed, "estimated": True})


def listed_price(model: str, tokens: Tokens) -> float | None:
    provider, _, name = model.partition(":")
    if not name:
        return None
    import genai_prices

    usage = genai_prices.Usage(
        input_tokens=tokens.input_tokens,
        cache_read_tokens=tokens.cached_tokens,
        cache_write_tokens=tokens.cache_write_tokens,
        output_tokens=tokens.output_tokens,
    )
    for known_as in (name, name.rpartition("/")[2]):  # an ARN ends in the model's id
        with suppress(LookupError):
            price = genai_prices.calc_price(usage, known_as, provider_id=PRICE_LISTS.get(provider, provider))
            return float(price.total_price)
    return None


def reported(total: Any, output: Any, cached: Any, written: Any) -> Tokens | None:
    """A provider's counts, or None if they are missing or cannot be right."""
    cached, written = cached or 0, written or 0
    if not all(isinstance(count, int) and count >= 0 for count in (total, output, cached, written)):
        return None
    tokens = Tokens(
        input_tokens=total, output_tokens=output, cached_tokens=cached, cache_write_tokens=written
    )
    return tokens if total >= max(1, cached + written) else None
