"""The one way to a model: deadline, retry, breaker, fallback, strict parsing and cost."""

import asyncio
import random
import time
from dataclasses import dataclass, replace
from typing import Any

from ...tools.breaker import Breaker
from ...tools.storage.database import SetupError
from .bedrock import BedrockModel
from .cost import charge, guess_input, guess_tokens, listed_price
from .live import timed_out
from .openai import OpenAIModel
from .text import parse_object
from .types import Completion, Model, ModelOutcome, ModelReply, ModelRequest, Outage, Probe, Tokens, Usage
from .wire import wire_schema

ATTEMPTS = 2
BACKOFF = (0.1, 0.4)
LONGEST_RETRY_AFTER = 60.0
PRIMARY_SHARE = 0.6
PROVIDERS = {"openai": OpenAIModel, "bedrock": BedrockModel}
PROBLEMS = {
    "refusal": "the model refused, or a filter blocked its answer",
    "truncated": "the answer was cut off at the token limit",
    "invalid": "the model stopped without finishing its answer",
}

# The prompt asks for prose and never gives the word, so only an enforced schema yields this answer.
PROBE_ANSWER = {"word": "handrail-47"}
PROBE = ModelRequest(
    system="Reply in plain prose. Never use JSON or braces.",
    messages=(("user", "Say good morning."),),
    schema={
        "type": "object",
        "properties": {"word": {"const": PROBE_ANSWER["word"]}},
        "required": ["word"],
    },
    max_output_tokens=500,
    timeout=30,
)


@dataclass
class _Route:
    model: Model
    breaker: Breaker
    not_before: float = 0.0


@dataclass
class _Tally:
    """What one `ask` has spent, over all its attempts."""

    started: float
    usage: Usage
    calls: int = 0

    def reply(
        self, model: Model, outcome: ModelOutcome, problem: str = "", data: dict[str, Any] | None = None
    ) -> ModelReply:
        return ModelReply(
            outcome=outcome,
            model=model.name,
            data=data,
            usage=self.usage,
            seconds=time.monotonic() - self.started,
            calls=self.calls,
            problem=problem,
        )


class Gateway:
    """Asks `model`, or `fallback` during an outage. Each is `openai:NAME`, `bedrock:ID` or a `Model`."""

    def __init__(self, model: str | Model, fallback: str | Model | None = None) -> None:
        models = [_named(m) if isinstance(m, str) else m for m in (model, fallback) if m is not None]
        self._routes = [_Route(model, Breaker(model.name)) for model in models]
        self.model, self.name = models[0], models[0].name
        for one in models:
            # Loads the price list now, because `estimate` runs on the event loop.
            listed_price(one.name, Tokens(1, 1))

    async def ask(self, request: ModelRequest) -> ModelReply:
        """Trouble with a provider is an outcome. Only our own mistakes raise, like UnsupportedSchema."""
        tally = _Tally(time.monotonic(), Usage())
        end = tally.started + request.timeout
        problems: list[str] = []
        for route in self._routes:
            now = time.monotonic()
            last = self._routes[-1]
            share = 1.0 if route is last or last.breaker.is_open else PRIMARY_SHARE
            try:
                return await _ask_route(route, request, now + (end - now) * share, tally)
            except Outage as outage:
                problems.append(outage.problem)
        return tally.reply(self._routes[0].model, "outage", "; fallback: ".join(problems))

    def estimate(self, request: ModelRequest) -> Usage:
        """What to reserve: the dearer model, caching the whole input and using all its output."""
        reservations = []
        for route in self._routes:
            size = guess_input(route.model, request)
            tokens = Tokens(size, request.max_output_tokens, cache_write=size)
            reservations.append(charge(route.model.name, tokens, estimated=True))
        return max(reservations, key=lambda usage: usage.cost_usd)

    async def warm(self) -> None:
        """Load the SDKs and build the clients, so that the first customer does not wait for that."""
        for route in self._routes:
            try:
                await route.model.connect()
            except Outage:
                continue  # `ask` meets it again, and reports it

    async def probe(self) -> Probe:
        """Send each model one small request. A flag is true only if it holds for the fallback too."""
        probes = await asyncio.gather(*(_probe(route.model) for route in self._routes))
        return Probe(
            reachable=all(probe.reachable for probe in probes),
            enforces_schema=all(probe.enforces_schema for probe in probes),
            detail=" ".join(probe.detail for probe in probes),
        )


def _named(name: str) -> Model:
    provider, _, model = name.strip().partition(":")
    if provider not in PROVIDERS or model.split() != [model]:
        raise SetupError(
            f"{name!r} is not a model's name. Write openai:NAME or bedrock:ID, such as openai:gpt-4.1-mini, "
            "or unset HANDRAIL_MODEL to run without a model."
        )
    return PROVIDERS[provider](model)


async def _ask_route(route: _Route, request: ModelRequest, end: float, tally: _Tally) -> ModelReply:
    if time.monotonic() >= end:
        raise Outage("no time was left to ask the model")
    if route.not_before >= end:
        raise Outage("the provider asked for a longer wait than there is time for")
    if not route.breaker.allow():
        raise Outage("the circuit is open after repeated outages")
    start, attempts = route.not_before, 0
    while True:
        if (wait := start - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        attempts += 1
        try:
            reply = await _attempt(route.model, request, end, tally)
        except Outage as outage:
            now = time.monotonic()
            if outage.retry_after is not None:
                route.not_before = now + min(outage.retry_after, LONGEST_RETRY_AFTER)
            start = now + (random.uniform(*BACKOFF) if outage.retry_after is None else outage.retry_after)
            if outage.retry and attempts < ATTEMPTS and start < end:
                continue
            # One customer's oversized request must not take the model away from everyone.
            if not outage.request_at_fault:
                route.breaker.failure()
            raise
        route.breaker.success()
        return reply


async def _attempt(model: Model, request: ModelRequest, end: float, tally: _Tally) -> ModelReply:
    try:
        completion = await _complete(model, request, end)
    except Outage as outage:
        tally.calls += outage.sent
        if outage.maybe_billed:
            tally.usage += charge(model.name, Tokens(guess_input(model, request), 0), estimated=True)
        raise
    tally.calls += 1
    tokens = completion.tokens
    if tokens is None:
        cut = completion.ending == "truncated"
        output = request.max_output_tokens if cut else guess_tokens(completion.text)
        tokens = Tokens(guess_input(model, request), min(output, request.max_output_tokens))
    tally.usage += charge(model.name, tokens, estimated=completion.tokens is None)
    if completion.ending != "ok":
        return tally.reply(model, completion.ending, PROBLEMS[completion.ending])
    wire = wire_schema(request.schema, model.provider) if model.provider else None
    try:
        data = parse_object(completion.text)
        data = wire.decode(data) if wire else data
    except ValueError as error:
        return tally.reply(model, "invalid", str(error))
    return tally.reply(model, "ok", data=data)


async def _complete(model: Model, request: ModelRequest, end: float) -> Completion:
    late = Outage("the provider's client was not ready in time", sent=False)
    try:
        async with asyncio.timeout(end - time.monotonic()):
            await model.connect()
            if (left := end - time.monotonic()) <= 0:
                raise late
            late = timed_out()
            return await model.complete(replace(request, timeout=left))
    except TimeoutError:
        raise late from None


async def _probe(model: Model) -> Probe:
    tally = _Tally(time.monotonic(), Usage())
    try:
        reply = await _attempt(model, PROBE, tally.started + PROBE.timeout, tally)
    except Outage as outage:
        return Probe(outage.request_at_fault, False, f"{model.name}: {outage.problem}.")
    if model.provider == "bedrock-tool":
        finding = "has no native structured output"
    elif reply.data == PROBE_ANSWER:
        return Probe(True, True, f"{model.name} answers and enforces schemas.")
    else:
        finding = f"did not keep to the schema ({reply.problem or 'it gave other JSON'})"
    return Probe(True, False, f"{model.name} answers but {finding}. Expect more plans to be rejected.")
