"""Amazon Bedrock Guardrails as a further check on text."""

import asyncio
import re
from typing import Any, Literal

from ...tools import SetupError
from ...tools.breaker import Breaker
from ...tools.telemetry import report_fallback
from . import aws
from .messages import clean
from .outage import Outage, counted, outages
from .sdk import SdkClient, in_thread

Verdict = Literal["pass", "blocked", "outage"]


class BedrockGuardrail(SdkClient[Any]):
    """Checks text that is about to be shown. Only the verdict is kept: assessments quote the text."""

    def __init__(self, identifier: str, version: str, *, timeout: float = 5) -> None:
        if not identifier.strip() or not re.fullmatch(r"[1-9][0-9]{0,7}|DRAFT", version):
            raise SetupError("A Bedrock guardrail needs its id or ARN, and a version: a number or DRAFT.")
        self.name = f"guardrail:{identifier}:{version}"
        aws.check_setup(self.name)
        self._target = {"guardrailIdentifier": identifier, "guardrailVersion": version}
        self._timeout = timeout
        self._breaker = Breaker(self.name)

    async def check(self, text: str) -> Verdict:
        """Any intervention, masking included, is `blocked`. After `outage` the text is unchecked."""
        if not text.strip():
            return "pass"
        try:
            with counted(self._breaker):
                return await self.verdict(text)
        except Outage as outage:
            report_fallback(self.name, outage.cause, str(outage), "fixed wording")
            return "outage"

    def _build(self) -> Any:
        with outages("aws_setup"):
            return aws.client("bedrock-runtime", self._timeout)

    async def verdict(self, text: str) -> Verdict:
        """One call, which raises `Outage` if it gets no answer."""
        try:
            async with asyncio.timeout(self._timeout):
                return await in_thread(self._apply, await self.connect(), text)
        except TimeoutError:
            raise Outage("timeout") from None

    def _apply(self, client: Any, text: str) -> Verdict:
        content = [{"text": {"text": clean(text)}}]
        with outages():
            action = client.apply_guardrail(**self._target, source="OUTPUT", content=content)["action"]
        return "pass" if action == "NONE" else "blocked"
