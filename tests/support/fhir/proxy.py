"""An empty store on the FHIR server, behind a proxy that counts requests, adds faults and issues tokens."""

import json
import time
import uuid
from dataclasses import dataclass
from urllib.parse import parse_qsl

import httpx2
import jwt

from tests.support.loopback import HANG_UP, Loopback

KINDS = ["Patient", "MedicationRequest", "Medication", "Appointment", "Slot", "Schedule"]
KINDS += ["Practitioner", "PractitionerRole", "CommunicationRequest", "Task", "Encounter"]


def statement(bundles=("batch", "transaction"), without=()):
    """The router has no CapabilityStatement, so this says what it does."""
    supports = {
        "interaction": [{"code": code} for code in ("read", "search-type", "create", "update")],
        "versioning": "versioned-update",
        "conditionalCreate": True,
    }
    resources = [{"type": kind, **supports} for kind in KINDS if kind not in without]
    rest = {"mode": "server", "resource": resources, "interaction": [{"code": code} for code in bundles]}
    return {"resourceType": "CapabilityStatement", "fhirVersion": "4.0.1", "rest": [rest]}


def outcome(status, code="processing", **named):
    headers = {name.replace("_", "-"): value for name, value in named.items()}
    issue = {"severity": "error", "code": code, "diagnostics": "SECRET of the server"}
    return status, {"resourceType": "OperationOutcome", "issue": [issue]}, headers


@dataclass
class Request:
    method: str
    url: str
    body: dict | None
    headers: dict

    @property
    def parts(self):
        """Its own method and address, or those of each entry of its Bundle."""
        if self.url or not self.body:
            return [(self.method, self.url)]
        return [(entry["request"]["method"], entry["request"]["url"]) for entry in self.body["entry"]]

    def writes(self, kind=""):
        return any(method != "GET" and url.startswith(kind) for method, url in self.parts)

    @property
    def is_page(self):
        return "_offset=" in self.url


class Proxy(Loopback):
    def __init__(self, medplum, **how):
        super().__init__(self._respond)
        self._name = uuid.uuid4().hex
        self.url = f"{self.url}/{self._name}"
        self.statement, self.requests = statement(**how), []
        self.fault = None
        """`fault(request, forward)` gives the status, body and headers, or None to hang up."""
        self.public_key, self.tokens, self.sign_ins = None, set(), []
        self._http = httpx2.Client(
            base_url=f"{medplum.url}/{self._name}", verify=False, trust_env=False, timeout=60
        )

    def __exit__(self, *args):
        super().__exit__(*args)
        self._http.close()

    def put(self, *resources, **options):
        """Change the server's records as the clinic would."""
        self._http.post("$set", json={"resources": resources, "options": options}).raise_for_status()

    def get(self, kind, id):
        return self._http.get(f"{kind}/{id}").raise_for_status().json()

    def versions(self, kind, id):
        return len(self._http.get(f"{kind}/{id}/_history").json()["entry"])

    def change(self, kind, id, **members):
        self.put(self.get(kind, id) | members)

    def all(self, kind, **parameters):
        found = []
        while (
            page := self._http.get(kind, params={"_count": 500, "_offset": len(found), **parameters})
            .json()
            .get("entry")
        ):
            found += [entry["resource"] for entry in page]
        return found

    def on(self, matches, answer, times=1):
        """The next requests that match get `answer(request, forward)`."""
        left = [answer] * times
        self.fault = lambda request, forward: (
            left.pop()(request, forward) if left and matches(request) else forward()
        )

    def _respond(self, received):
        method, raw = received.method, received.body
        headers = {name.lower(): value for name, value in received.headers.items()}
        url = received.target.removeprefix(f"/{self._name}").lstrip("/")
        if url == ".well-known/smart-configuration":
            return 200, {"token_endpoint": f"{self.url}/token"}, {}
        if url == "token":
            return self._sign_in(dict(parse_qsl(raw.decode())))
        request = Request(method, url, json.loads(raw) if raw else None, headers)
        self.requests.append(request)
        if url == "metadata":
            return (200, self.statement, {}) if self.statement else outcome(404, "not-found")
        if self.public_key and headers.get("authorization", "").removeprefix("Bearer ") not in self.tokens:
            return outcome(401, "login")

        def forward():
            passed = {name: value for name, value in headers.items() if name.startswith(("if-", "host"))}
            response = self._http.request(method, request.url, json=request.body, headers=passed)
            return response.status_code, response.json(), {}

        return (self.fault(request, forward) or HANG_UP) if self.fault else forward()

    def _sign_in(self, form):
        """Check what SMART Backend Services asks of a client."""
        assertion = form["client_assertion"]
        try:
            claims = jwt.decode(assertion, self.public_key, ["RS384", "ES384"], audience=f"{self.url}/token")
        except jwt.PyJWTError:
            return 400, {"error": "invalid_client"}, {}
        header = jwt.get_unverified_header(assertion)
        assert form["grant_type"] == "client_credentials" and header["kid"] and header["typ"] == "JWT"
        assert form["client_assertion_type"] == "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        assert claims["iss"] == claims["sub"] and claims["exp"] <= time.time() + 300
        assert claims["jti"] not in [earlier["jti"] for earlier in self.sign_ins]
        self.sign_ins.append(claims | header | {"scope": form["scope"]})
        self.tokens.add(token := uuid.uuid4().hex)
        return (
            200,
            {"access_token": token, "token_type": "bearer", "expires_in": 300, "scope": form["scope"]},
            {},
        )
