"""The one way to a model: deadline, retry, breaker, fallback, strict parsing and cost."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, replace

from ...tools.breaker import Breaker
from ...tools.retries import retried
from ...tools.telemetry import MODEL_COUNTS, log, observe, report_fallback
from .chat_model import ChatModel
from .cost import guess, guess_input, listed_price, priced
from .model import OUTPUT_CAP, Completion, Model, ModelReply, ModelRequest, Tokens, Tuning
from .outage import PASSING, UNSENT, Outage, counted
from .providers import AnyModel, as_model
from .spans import gen_ai_attributes
from .strict_json import parse_object
from .wire import wire_schema

BACKOFF = (0.1, 0.4)
LONGEST_RETRY_AFTER = 60.0
PRIMARY_SHARE = 0.6
UNUSABLE = {
    "refusal": "the model refused, or a filter blocked its answer",
    "truncated": "the answer was cut off at the token limit",
    "invalid": "the model stopped without finishing its answer",
}

# The prompt asks for prose and never gives the word, so only an enforced schema yields this answer.
PROBE_WORD = "handrail-47"
PROBE = ModelRequest(
    system="Reply in plain prose. Never use JSON or braces.",
    messages=(("user", "Say good morning."),),
    schema={"type": "object", "properties": {"word": {"const": PROBE_WORD}}, "required": ["word"]},
    timeout=30,
)


@dataclass(frozen=True)
class Probe:
    reachable: bool
    enforces_schema: bool
    detail: str


class Gateway:
    """Asks `model`, or `fallback` during an outage. Each is `PROVIDER:NAME`, a chat model or a `Model`."""

    def __init__(
        self, model: AnyModel, fallback: AnyModel | None = None, tuning: Tuning | None = None
    ) -> None:
        tuning = tuning or Tuning()
        self._models = [as_model(given, tuning) for given in (model, fallback) if given is not None]
        self._lines = [_Line(one, tuning.max_tokens) for one in self._models]
        self.model, self.name = self._models[0], self._models[0].name

    async def ask(self, request: ModelRequest) -> ModelReply:
        """Trouble with a provider is an outcome. Only our own mistakes raise, like UnsupportedSchema."""
        with observe("model", self.name) as work:
            reply, line, cause = await self._ask(request)
            work.name, work.outcome = reply.model, reply.outcome
            work.counts = {name: getattr(reply.usage, name) for name in MODEL_COUNTS}
            work.conventional = gen_ai_attributes(line.capped(request), reply, cause)
        return reply

    async def _ask(self, request: ModelRequest) -> tuple[ModelReply, "_Line", str]:
        """The reply, the line that it names, and the cause of the first outage."""
        reply, started, last = ModelReply(model=self.name), time.monotonic(), self._lines[-1]
        outages: list[tuple[str, Outage]] = []
        for line in self._lines:
            now = time.monotonic()
            share = 1.0 if line is last or last.breaker.is_open else PRIMARY_SHARE
            try:
                await line.ask(request, now + (started + request.timeout - now) * share, reply)
                break
            except Outage as outage:
                outages.append((line.model.name, outage))
        else:
            line = self._lines[0]
            reply.problem = "; fallback: ".join(str(outage) for _, outage in outages)
        if reply.filtered:
            outages.append((reply.model, Outage("filtered")))
        instead = "declared plans" if reply.outcome == "outage" or reply.filtered else reply.model
        for name, outage in outages:
            report_fallback(name, outage.cause, str(outage), instead)
        reply.seconds = time.monotonic() - started
        return reply, line, outages[0][1].cause if outages else ""

    def estimate(self, request: ModelRequest) -> Tokens:
        """What to reserve: the dearer model, caching the whole input and using all its output."""
        reservations = []
        for line in self._lines:
            size, most = guess_input(line.model, request), line.capped(request).max_output_tokens
            tokens = Tokens(input_tokens=size, cache_write_tokens=size, output_tokens=most, estimated=True)
            reservations.append(priced(line.model.name, tokens))
        return max(reservations, key=lambda tokens: tokens.cost_usd)

    async def warm(self) -> None:
        """Load the SDKs and build the clients, so that the first customer does not wait for that."""
        for model in self._models:
            with suppress(Outage):  # `ask` meets it again, and reports it
                await model.connect()
            if notice := retirement(model):
                log.warning("%s", notice)

    async def probe(self, timeout: float = PROBE.timeout) -> Probe:
        """Send the first model one small request."""
        reply = ModelReply(model=self.name)
        try:
            await self._lines[0].attempt(PROBE, time.monotonic() + timeout, reply)
        except Outage as outage:
            return Probe(False, False, f"{self.name} is out of reach: {outage.explained()}.")
        if isinstance(self.model, ChatModel) and not self.model.enforces(PROBE):
            finding = "has no native structured output"
        elif reply.data == {"word": PROBE_WORD}:
            return Probe(True, True, f"{self.name} answers and enforces schemas.")
        else:
            finding = f"did not keep to the schema ({reply.problem or 'it gave other JSON'})"
        return Probe(True, False, f"{self.name} answers but {finding}. Expect more plans to be rejected.")


def retirement(model: Model) -> str:
    """A warning if the SDK of a connected model marks it as retiring, or else ""."""
    notice = getattr(model, "retirement", "")
    return notice and f"{model.name} is retiring: {notice}. Choose another model."


class _Line:
    """The way to one model. Its methods add what they spend and get to `reply`, or raise `Outage`."""

    def __init__(self, model: Model, cap: int | None) -> None:
        self.model, self.breaker, self._cap = model, Breaker(model.name), cap
        self._not_before = 0.0
        listed_price(model.name, Tokens())  # loads the price list now: `estimate` runs on the event loop

    def capped(self, request: ModelRequest) -> ModelRequest:
        usual = self.model.output_cap if isinstance(self.model, ChatModel) else OUTPUT_CAP
        cap = request.max_output_tokens or self._cap or usual * (2 if request.cut_off else 1)
        return replace(request, max_output_tokens=cap)

    async def ask(self, request: ModelRequest, end: float, reply: ModelReply) -> None:
        def worth_retrying(error: BaseException) -> bool:
            passing = isinstance(error, Outage) and error.cause in PASSING
            return passing and max(time.monotonic() + longest, self._not_before) < end

        async def when_allowed() -> None:
            await asyncio.sleep(min(self._not_before, end) - time.monotonic())
            await self.attempt(request, end, reply)

        if time.monotonic() >= end:
            raise Outage("no_time")
        if self._not_before >= end:
            raise Outage("held_back")
        shortest, longest = BACKOFF
        waits = {"wait_initial": shortest, "wait_jitter": longest - shortest}
        with counted(self.breaker):
            await retried(when_allowed, worth_retrying, attempts=2, timeout=None, **waits)

    async def attempt(self, request: ModelRequest, end: float, reply: ModelReply) -> None:
        model = self.model
        try:
            completion = await self._complete(request, end)
        except Outage as outage:
            reply.calls += outage.cause not in UNSENT
            if outage.cause == "timeout":  # the provider may have read the request, and billed it
                reply.usage += priced(model.name, guess(model, self.capped(request), Completion("")))
            if outage.retry_after is not None:
                self._not_before = time.monotonic() + min(outage.retry_after, LONGEST_RETRY_AFTER)
            raise
        reply.calls += 1
        tokens = completion.tokens or guess(model, self.capped(request), completion)
        reply.usage += priced(model.name, tokens, completion.served_by)
        reply.filtered, reply.served_by = completion.filtered, completion.served_by
        reply.model, reply.outcome = model.name, completion.ending
        if completion.ending != "ok":
            reply.problem = UNUSABLE[completion.ending]
            return
        wire = wire_schema(request.schema, model.provider) if model.provider else None
        try:
            data = parse_object(completion.text)
            reply.data = wire.decode(data) if wire else data
        except ValueError as error:
            reply.outcome, reply.problem = "invalid", str(error)

    async def _complete(self, request: ModelRequest, end: float) -> Completion:
        model, late = self.model, Outage("no_time", "its client was not ready")
        try:
            async with asyncio.timeout(end - time.monotonic()):
                await model.connect()
                if (left := end - time.monotonic()) <= 0:
                    raise late
                late = Outage("timeout")
                if isinstance(model, ChatModel) and model.may_compile(request):
                    late = Outage("timeout", "it may be compiling a new schema", excused=True)
                return await model.complete(replace(self.capped(request), timeout=left))
        except TimeoutError:
            raise late from None
