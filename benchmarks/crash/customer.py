"""One conversation over HTTP, held as a client that follows the API's advice would hold it."""

import itertools
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import httpx2

from tests.support.server import events

from .outside import add_patient
from .site import Site
from .trial import AFTERWARDS, REQUESTS, Trial

PATIENCE_SECONDS = 90

T = TypeVar("T")


class Stuck(Exception):
    """The thread gave no answer, long after the fault had passed."""


class Customer:
    def __init__(self, site: Site, http: httpx2.Client, trial: Trial, lengths: Mapping[str, int]) -> None:
        self.site, self.trial, self._http, self._expected = site, trial, http, lengths
        self._workers = itertools.cycle(site.workers)
        self.thread_id = ""
        self.lengths: dict[str, int] = {}
        """How many points each step passed."""
        self.acknowledged: set[str] = set()
        self.replies: dict[str, dict[str, Any]] = {}
        self.transcript: list[dict[str, Any]] = []
        self.allowed = self.ignored = self.stuck = False

    def talk(self) -> None:
        if self.site.clinic:
            self.site.clinic.add_patient(self.trial)
        else:
            add_patient(self.site.store, self.trial.patient)
        try:
            self.thread_id = self._insist("POST", "/v1/threads", json={"assistant": "care"})["id"]
            with self.site.stalling(self.trial):
                self._ask_and_answer()
            self.stuck = not self._say(AFTERWARDS)["cards"]
            self.transcript = self._messages()
        except Stuck:
            self.stuck = True

    def _ask_and_answer(self) -> None:
        trial = self.trial
        with self._step("request"):
            reply = self._say(REQUESTS[trial.talk])
        if reply["status"] == "needs_input" and reply["choices"]:
            with self._step("choice"):
                reply = self._answer(reply, reply["choices"][0]["label"])
        if reply["status"] != "needs_confirmation" or trial.answer is None:
            return
        self.allowed = trial.answer != "no" and trial.talk != "approval"
        with self._step("answer"):
            outcome = self._answer(reply, trial.answer)
        if trial.double_click:
            self._say(trial.answer, reply["question_id"])
        if any(action["reason"] == "needs_approval" for action in outcome["actions"]):
            self._approve(f"/v1/tickets/{outcome['ticket_id']}")

    def _answer(self, question: dict[str, Any], text: str) -> dict[str, Any]:
        reply = self._say(text, question["question_id"])
        self.ignored |= reply["question_id"] == question["question_id"]
        return reply

    def _approve(self, ticket: str) -> None:
        [write] = self._insist("POST", f"{ticket}/claim", "operator")["writes"]
        self.allowed = not self.site.receiver.sent[self.trial.patient]  # nothing may go before this

        def settled() -> bool:
            with suppress(httpx2.TransportError):
                self._request("POST", f"{ticket}/writes/{write['key']}/approve", "operator")
            return self._insist("GET", ticket, "operator")["writes"][0]["state"] not in (
                "awaiting",
                "running",
            )

        with self._step("approval"):
            self._until(settled)
        self._until(lambda: sum(message["role"] == "notice" for message in self._messages()) > 1)
        self._insist("POST", f"{ticket}/release", "operator")

    def _say(self, text: str, question_id: str | None = None) -> dict[str, Any]:
        key, body = uuid.uuid4().hex, {"text": text, "question_id": question_id}

        def attempt() -> dict[str, Any] | None:
            if key in self.acknowledged and not self.trial.resends:
                found = (m["reply"] for m in self._messages() if (m["id"], m["role"]) == (key, "assistant"))
                return next(found, None)
            url = f"{next(self._workers).url}/v1/threads/{self.thread_id}/messages/stream"
            with self._http.stream(
                "POST", url, json=body, headers=self._headers("customer", key)
            ) as response:
                for name, data in events(response):
                    if name in ("progress", "reply"):
                        self.acknowledged.add(key)
                    if name == "reply":
                        return data
            return None

        self.replies[key] = self._until(attempt)
        return self.replies[key]

    def _messages(self) -> list[dict[str, Any]]:
        return self._insist("GET", f"/v1/threads/{self.thread_id}")["messages"]

    @contextmanager
    def _step(self, name: str) -> Iterator[None]:
        before = self.site.points.passed
        if name == self.trial.step and self.trial.fault:
            with self.site.striking(self.trial, self._expected[name]):
                yield
        else:
            yield
        self.lengths[name] = self.site.points.passed - before

    def _insist(self, method: str, path: str, role: str = "customer", **options: Any) -> Any:
        def attempt() -> Any:
            response = self._request(method, path, role, **options)
            return None if response.is_server_error else response.raise_for_status().json()

        return self._until(attempt)

    def _request(self, method: str, path: str, role: str, **options: Any) -> httpx2.Response:
        headers = self._headers(role, self.trial.patient if method == "POST" else None)
        return self._http.request(method, next(self._workers).url + path, headers=headers, **options)

    def _headers(self, role: str, key: str | None) -> dict[str, str]:
        token = self.site.token(self.trial.patient if role == "customer" else "nurse", role)
        return {"Authorization": f"Bearer {token}", **({"Idempotency-Key": key} if key else {})}

    def _until(self, attempt: Callable[[], T | None]) -> T:
        end = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < end:
            with suppress(httpx2.TransportError):
                if found := attempt():
                    return found
            time.sleep(0.1)
        raise Stuck
