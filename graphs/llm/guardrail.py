"""Amazon Bedrock Guardrails as a further check on text."""

import asyncio
import re
from typing import Any, Literal

from ...tools.breaker import Breaker
from ...tools.storage.database import SetupError
from . import aws
from .live import LazyClient, in_thread, unreadable
from .text import clean
from .types import Outage

Verdict = Literal["pass", "blocked", "outage"]


class BedrockGuardrail:
    """Checks text that is about to be shown. Only the verdict is kept: assessments quote the text."""

    def __init__(self, identifier: str, version: str, *, timeout: float = 5) -> None:
        if not identifier.strip() or not re.fullmatch(r"[1-9][0-9]{0,7}|DRAFT", version):
            raise SetupError("A Bedrock guardrail needs its id or ARN, and a version: a number or DRAFT.")
        self.name = f"guardrail:{identifier}:{version}"
        aws.check_setup(self.name)
        self._target = {"guardrailIdentifier": identifier, "guardrailVersion": version}
        self._timeout = timeout
        self._breaker = Breaker(self.name)
        self._client = LazyClient(self.name, self._build)

    async def check(self, text: str) -> Verdict:
        """Any intervention, masking included, is `blocked`. After `outage` the text is unchecked."""
        if not text.strip():
            return "pass"
        if not self._breaker.allow():
            return "outage"
        try:
            async with asyncio.timeout(self._timeout):
                client = await self._client.get()
                verdict: Verdict = await in_thread(lambda: self._apply(client, text))
        except (Outage, TimeoutError) as error:
            if not (isinstance(error, Outage) and error.request_at_fault):
                self._breaker.failure()
            return "outage"
        self._breaker.success()
        return verdict

    def _build(self) -> Any:
        with aws.outages():
            return aws.client("bedrock-runtime", self._timeout)

    def _apply(self, client: Any, text: str) -> Verdict:
        content = [{"text": {"text": clean(text)}}]
        try:
            with aws.outages():
                action = client.apply_guardrail(**self._target, source="OUTPUT", content=content)["action"]
        except (LookupError, TypeError, AttributeError):
            raise unreadable() from None
        return "pass" if action == "NONE" else "blocked"
