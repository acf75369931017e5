"""A model that says what a test tells it to."""

import json
from collections import deque
from collections.abc import Callable
from typing import Any, Self

from .model import Completion, ModelRequest, UnexpectedCall
from .outage import Outage

Answer = dict[str, Any] | str | Completion | Outage
ScriptedReply = Answer | Callable[[ModelRequest], Answer]


class ScriptedModel:
    """Gives its replies in order, one for each request.

    A reply is a dict (the plan), raw text, one of the three faults, or a function from the request to any
    of those. Asking for too many raises AssertionError, and so does leaving a `with` block with some unused.
    """

    OUTAGE = Outage("scripted")
    REFUSAL = Completion("", "refusal")
    TRUNCATED = Completion('{"steps": [{"tool": "', "truncated")

    provider = None

    def __init__(self, *replies: ScriptedReply, name: str = "scripted") -> None:
        self.name = name
        self.requests: list[ModelRequest] = []
        self._replies = deque(replies)
        self._unanswered = 0

    def add(self, *replies: ScriptedReply) -> None:
        """Queue more replies."""
        self._replies.extend(replies)

    def assert_finished(self) -> None:
        """Raise AssertionError if a request had no reply, or a reply is unused."""
        if self._unanswered:
            raise AssertionError(f"The scripted model had no reply for {self._unanswered} request(s).")
        if self._replies:
            raise AssertionError(
                f"The scripted model has {len(self._replies)} unused reply(s), from {self._replies[0]!r}."
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is None:
            self.assert_finished()

    async def connect(self) -> None:
        return None

    async def complete(self, request: ModelRequest) -> Completion:
        self.requests.append(request)
        if not self._replies:
            self._unanswered += 1
            raise UnexpectedCall(
                f"The scripted model has no reply for request {len(self.requests)}, "
                f"which ends with {request.messages[-1:]!r}. Add one with .add()."
            )
        reply = self._replies.popleft()
        try:
            answer = reply(request) if callable(reply) else reply
        except AssertionError as error:
            raise UnexpectedCall(*error.args) from error
        if isinstance(answer, Outage):
            raise Outage(**vars(answer))
        if isinstance(answer, Completion):
            return answer
        return Completion(answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False))
