"""FHIR's REST API: searches with their pages, writes with their conditions, and what each failure means."""

import logging
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin

import httpx2
from pydantic import ValidationError

from .... import Failed, SetupError
from .capabilities import Capabilities
from .settings import PREFIX, FhirSettings

Json = dict[str, Any]
PAGE, MAX_PAGES = 1000, 200
_FHIR = "application/fhir+json"
# Some servers answer a repeated search from a cache, unless told not to.
_HEADERS = {"Accept": _FHIR, "Cache-Control": "no-cache", "Prefer": "return=representation"}
_CUT_SHORT = ("incomplete", "too-costly", "timeout", "throttled")
"""Issues that mean a search was cut short, even as warnings."""

log = logging.getLogger("handrail")


class Unavailable(Failed):
    """Nothing was done, and nothing can be for now. `cause` is for staff, and holds no patient's data."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable")
        self.cause = cause
        log.warning("The FHIR server is unavailable: %s", cause)


class Rejected(Failed):
    """The server answered that it will not do this."""

    def __init__(self, status: int, body: Json) -> None:
        super().__init__("error_reply")
        # An issue's own words may quote a patient's data, so only its code is kept.
        codes = ", ".join(str(issue.get("code"))[:30] for issue in _errors(body))
        self.status, self.cause = status, f"it answered {status}{f' ({codes})' if codes else ''}."


class Lost(Exception):
    """No answer says how the request ended. If it is `pending`, it may yet take effect."""

    def __init__(self, cause: str, *, pending: bool) -> None:
        self.cause, self.pending = cause, pending


class Query(NamedTuple):
    kind: str
    parameters: tuple[tuple[str, str], ...] = ()
    id: str = ""
    """Makes it a read of one resource."""
    optional: bool = False
    """If the server rejects it, it finds nothing."""
    brief: bool = False
    """It can only match a few, so more pages would mean that the server has ignored it."""

    def url(self, *, counted: bool = True) -> str:
        parameters = [*self.parameters, *[("_count", str(50 if self.brief else PAGE))] * counted]
        return f"{self.kind}/{self.id}" if self.id else f"{self.kind}?{urlencode(parameters, safe='/,:')}"


class Change(NamedTuple):
    """An update of the version that was read or, if `unless` is a search, a create unless that matches."""

    resource: Json
    unless: str = ""

    @property
    def request(self) -> Json:
        kind = self.resource["resourceType"]
        if self.unless:
            return {"method": "POST", "url": kind, "ifNoneExist": self.unless}
        version = f'W/"{self.resource["meta"]["versionId"]}"'
        return {"method": "PUT", "url": f"{kind}/{self.resource['id']}", "ifMatch": version}


class Answer(NamedTuple):
    status: int
    body: Json
    location: str = ""

    def checked(self) -> "Answer":
        if 400 <= self.status < 500 and self.status not in (408, 429):
            raise Rejected(self.status, self.body)
        if not 200 <= self.status < 300 or _errors(self.body):
            # A gateway gives up while the server behind it may still be at work.
            raise Lost(Rejected(self.status, self.body).cause, pending=self.status in (202, 502, 504))
        return self


class Server:
    """One for the process. `until` is always a moment of `time.monotonic`."""

    def __init__(self, settings: FhirSettings) -> None:
        self.settings, self.base = settings, f"{str(settings.url).rstrip('/')}/"
        self.sign_in = None
        if settings.client_id:
            # Authlib is slow to import, and the embedded clinic has no use for it.
            from .signing import SignIn

            self.sign_in = SignIn(settings)
        self.is_atomic = True
        """False once it has kept a part of a transaction that failed."""
        self.has_logical = False
        """True once it has held a resource that names its patient by an identifier alone."""
        self.schedules = 0
        """How many it had when they were last read."""
        self._http = httpx2.Client(headers=_HEADERS)
        self._capabilities: Capabilities | None = None
        self._resume_at = 0.0

    @staticmethod
    def configured() -> "Server | None":
        if not os.environ.get(f"{PREFIX}URL", "").strip():
            return None
        return _server(tuple(os.environ.get(PREFIX + name.upper()) for name in FhirSettings.model_fields))

    def capabilities(self, until: float, *, afresh: bool = False) -> Capabilities:
        if self._capabilities is None or afresh:
            answer = self._read("metadata", until, signed=False)
            if answer.status in (401, 403) and self.sign_in:
                answer = self._read("metadata", until)
            try:
                self._capabilities = Capabilities.model_validate(answer.body if answer.status == 200 else {})
            except ValidationError:
                raise Unavailable("its CapabilityStatement is malformed.") from None
        return self._capabilities

    def bundle_for_reads(self, until: float) -> str | None:
        return next(filter(self.capabilities(until).takes, ("batch", "transaction")), None)

    def find(self, queries: Sequence[Query], until: float) -> dict[Query, list[Json] | Failed]:
        """Every page of each, with the first pages in one request if the server allows."""
        firsts: list[Answer | None] = [None] * len(queries)
        if queries[1:] and (kind := self.bundle_for_reads(until)):
            entries = [{"request": {"method": "GET", "url": query.url()}} for query in queries]
            answer = self._read("", until, _bundle(kind, entries))
            if answer.status == 200 and len(answers := _answers(answer.body)) == len(queries):
                # Whatever failed for a passing reason is asked again by itself.
                firsts = [
                    one if one.status < 500 and one.status not in (401, 429) else None for one in answers
                ]
        found: dict[Query, list[Json] | Failed] = {}
        for query, first in zip(queries, firsts, strict=True):
            try:
                found[query] = self._collect(query, first or self._read(query.url(), until), until)
            except Rejected as refusal:
                log.warning("The FHIR server would not give %s: %s", query.kind, refusal.cause)
                found[query] = [] if query.optional else refusal
        return found

    def write(self, change: Change, until: float) -> Answer:
        request = change.request
        headers = {"If-None-Exist": change.unless} if change.unless else {"If-Match": request["ifMatch"]}
        return self._send(request["method"], request["url"], until, change.resource, headers).checked()

    def transact(self, changes: Sequence[Change], until: float) -> list[Answer]:
        entries = [{"resource": change.resource, "request": change.request} for change in changes]
        for entry, change in zip(entries, changes, strict=True):
            entry |= {} if change.unless else {"fullUrl": self.base + change.request["url"]}
        answers = _answers(self._send("POST", "", until, _bundle("transaction", entries)).checked().body)
        if len(answers) != len(changes):
            raise Lost("its answer to a transaction is not one.", pending=False)
        return [answer.checked() for answer in answers]

    def _collect(self, query: Query, page: Answer, until: float, *, counted: bool = True) -> list[Json]:
        if query.id:
            if page.status in (404, 410):
                return []
            return [self._expect(page, query.kind)]
        found, totals = [], []
        for _ in range(MAX_PAGES):
            bundle = self._expect(page, "Bundle")
            found += [entry["resource"] for entry in bundle.get("entry", []) if entry.get("resource")]
            totals += [bundle["total"]] if "total" in bundle else []
            if any(_errors(one, _CUT_SHORT) for one in found):
                raise Unavailable(f"it reports that a search for {query.kind} is not complete.")
            link = next((one["url"] for one in bundle.get("link", []) if one.get("relation") == "next"), None)
            if query.brief or not link:
                break
            page = self._read(self._own(urljoin(self.base + query.kind, link)), until)
        else:
            raise Unavailable(f"a search for {query.kind} has over {MAX_PAGES} pages.")
        if query.brief or len(found) >= min(totals, default=0):
            return found
        if counted:  # A server that does not page may still give everything when no page size is named.
            return self._collect(query, self._read(query.url(counted=False), until), until, counted=False)
        raise Unavailable(f"it gave only a part of a search for {query.kind}, and no link to the rest.")

    def _expect(self, answer: Answer, kind: str) -> Json:
        if answer.status >= 400 or _errors(answer.body):
            raise Rejected(answer.status, answer.body)
        if answer.body.get("resourceType") != kind:
            raise Unavailable(f"it answered {answer.status} with no {kind}. Check {PREFIX}URL.")
        return answer.body

    def _own(self, link: str) -> str:
        """The token, and our trust, go to the configured server only."""
        with suppress(httpx2.InvalidURL):
            there, here = httpx2.URL(link), httpx2.URL(self.base)
            if (there.scheme, there.netloc, there.userinfo) == (here.scheme, here.netloc, b""):
                return link
        raise Unavailable(f"its link to the next page leads to another host than that of {PREFIX}URL.")

    def _read(self, url: str, until: float, bundle: Json | None = None, *, signed: bool = True) -> Answer:
        try:
            answer = self._send("POST" if bundle else "GET", url, until, bundle, signed=signed)
            return answer.checked() if answer.status >= 500 else answer
        except Lost as lost:
            raise Unavailable(lost.cause) from None

    def _send(
        self,
        method: str,
        url: str,
        until: float,
        body: Json | None = None,
        headers: dict[str, str] | None = None,
        *,
        signed: bool = True,
    ) -> Answer:
        """A 401 or 429 means that nothing was done, so the request is safe to make again."""
        headers, refused = {**(headers or {}), **({"Content-Type": _FHIR} if body else {})}, None
        target = urljoin(self.base, url) if url else self.base.rstrip("/")
        while True:
            if max(self._resume_at, time.monotonic()) >= until:
                raise Unavailable("it has asked for a pause, or is too slow.")
            time.sleep(max(self._resume_at - time.monotonic(), 0))
            token = self._token(until, refused) if signed else None
            bearer = {"Authorization": f"Bearer {token}"} if token else {}
            try:
                response = self._http.request(
                    method, target, json=body, headers=headers | bearer, timeout=self._seconds(until)
                )
            except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout) as error:
                raise Unavailable(f"it cannot be reached ({type(error).__name__}).") from None
            except httpx2.HTTPError as error:
                raise Lost(f"it did not answer ({type(error).__name__}).", pending=True) from None
            if response.status_code == 429:
                self._resume_at = time.monotonic() + _pause(response.headers.get("Retry-After", ""))
            elif response.status_code == 401 and signed:
                if refused or not token:
                    raise Unavailable(f"it answered 401. Check {PREFIX}CLIENT_ID, its key and its scopes.")
                refused = token
            else:
                return Answer(response.status_code, _json(response), response.headers.get("Location", ""))

    def _token(self, until: float, refused: str | None) -> str | None:
        scopes = (self._capabilities or Capabilities()).scopes
        try:
            return self.sign_in and self.sign_in.token(scopes, self._seconds(until), refused)
        except SetupError as error:
            raise Unavailable(str(error)) from None

    def _seconds(self, until: float) -> float:
        return max(min(self.settings.timeout, until - time.monotonic()), 0.01)


@lru_cache(maxsize=1)
def _server(_variables: tuple[str | None, ...]) -> Server:
    return Server(FhirSettings.load())


def _bundle(kind: str, entries: list[Json]) -> Json:
    return {"resourceType": "Bundle", "type": kind, "entry": entries}


def _answers(bundle: Json) -> list[Answer]:
    def answer(entry: Json) -> Answer:
        response = entry.get("response", {})
        status = str(response.get("status", ""))[:3]
        body = entry.get("resource") or response.get("outcome") or {}
        return Answer(int(status) if status.isdecimal() else 500, body, response.get("location", ""))

    return [answer(entry) for entry in bundle.get("entry", [])]


def _json(response: httpx2.Response) -> Json:
    with suppress(ValueError):
        return body if isinstance(body := response.json(), dict) else {}
    return {}


def _errors(body: Json, codes: tuple[str, ...] = ()) -> list[Json]:
    issues = body.get("issue", []) if body.get("resourceType") == "OperationOutcome" else []
    return [one for one in issues if one.get("severity") in ("error", "fatal") or one.get("code") in codes]


def _pause(retry_after: str) -> float:
    """In seconds. One answer must not stop the assistant for hours, nor have it ask again at once."""
    seconds = float(retry_after) if retry_after.isdecimal() else 1
    with suppress(ValueError):
        seconds = parsedate_to_datetime(retry_after).timestamp() - time.time()
    return min(max(seconds, 0.25), 300)
