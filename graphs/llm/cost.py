"""Token counts and what they cost."""

import math
import string
from contextlib import suppress

from .types import Model, ModelRequest, Tokens, Usage
from .wire import wire_schema

# Dollars per million tokens for a model with no listed price: about those of a large hosted one.
ASSUMED_INPUT, ASSUMED_OUTPUT = 3.0, 15.0
PRICE_LISTS = {"openai": "openai", "bedrock": "aws"}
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


def charge(model: str, tokens: Tokens, *, estimated: bool = False) -> Usage:
    listed = listed_price(model, tokens)
    assumed = (tokens.input * ASSUMED_INPUT + tokens.output * ASSUMED_OUTPUT) / 1e6
    return Usage(
        input_tokens=tokens.input,
        cached_tokens=tokens.cached,
        cache_write_tokens=tokens.cache_write,
        output_tokens=tokens.output,
        cost_usd=assumed if listed is None else listed,
        estimated=estimated or listed is None,
    )


def listed_price(model: str, tokens: Tokens) -> float | None:
    provider, _, name = model.partition(":")
    if provider not in PRICE_LISTS:
        return None
    import genai_prices

    usage = genai_prices.Usage(
        input_tokens=tokens.input,
        cache_read_tokens=tokens.cached,
        cache_write_tokens=tokens.cache_write,
        output_tokens=tokens.output,
    )
    with suppress(LookupError):
        price = genai_prices.calc_price(usage, name.rpartition("/")[2], provider_id=PRICE_LISTS[provider])
        return float(price.total_price) or None
    return None


def reported(total: object, output: object, cached: object, written: object) -> Tokens | None:
    """A provider's counts, or None if they are missing or cannot be right."""
    match total, output, cached or 0, written or 0:
        case int(total), int(output), int(cached), int(written) if min(
            output, cached, written
        ) >= 0 and total >= max(1, cached + written):
            return Tokens(total, output, cached, written)
    return None
