"""Every route in the OpenAPI document, tried as nobody, in the wrong role and as another user."""

import json
import time
from functools import partial

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from handrail.app.cli import cli
from handrail.app.server.settings import ServerSettings
from handrail.tools import SetupError
from typer.testing import CliRunner

from tests.support.people import Customer, Operator
from tests.support.pharmacy import pharmacy
from tests.support.server import Served

PUBLIC = {"/healthz", "/readyz"}
ROLES = {"customer", "operator", "tester"}
# The roles that each tag's routes admit. A route under a new tag fails the tests until it is listed here.
ADMITTED = {
    "Service": ROLES,
    "Threads": {"customer", "tester"},
    "AG-UI": {"customer", "tester"},
    "Testing": {"tester"},
    "Desk": {"operator"},
}


@pytest.fixture(scope="module")
def routes(service):
    """Each guarded route, aimed at one customer's real thread, ticket and write."""
    owner = Customer(service, "owner")
    operator = Operator(service, ticket := owner.lose_a_resend())
    key, last = operator.claim().split("/")[1], owner.thread()["messages"][1]
    names = {
        "thread_id": owner.id,
        "ticket_id": ticket,
        "key": key,
        "seq": last["seq"],
        "turn_id": last["reply"]["turn_id"],
        "assistant": "pharmacy",
        "fork_id": "fork~000000000000",
    }
    run = {"threadId": owner.id, "runId": "r", "messages": [{"id": "m", "role": "user", "content": "hi"}]}
    bodies = {"NewThread": {"assistant": "pharmacy"}, "Settlement": {"happened": True}, "RunInput": run}
    bodies |= {"NewMessage": {"text": "hi"}, "OperatorMessage": {"text": "hi"}}
    found = []
    for path, methods in service.client(None).get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items() if path not in PUBLIC else ():
            assert operation["security"], path
            content = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            body = bodies.get(
                content.get("schema", {}).get("$ref", "").rpartition("/")[2], {} if content else None
            )
            admitted = {"operator"} if path == "/metrics" else ADMITTED[operation["tags"][0]]
            found.append((method, path.format(**names), body, admitted))
    assert len(found) >= 25
    before = owner.thread(), operator.read()
    yield owner, found
    assert (owner.thread(), operator.read()) == before


def refusal(http, method, path, body):
    with http.stream(method, path, json=body) as response:
        return response.status_code < 400 or json.loads(response.read())["error"]["status"]


def test_every_route_refuses_nobody(service, routes):
    for http in (
        service.client(None),
        service.client(token="x.y.z"),
        service.client("owner", *ROLES, seconds=-60),
    ):
        for method, path, body, _ in routes[1]:
            assert refusal(http, method, path, body) == 401, (method, path)


def test_every_route_refuses_the_wrong_role(service, routes):
    for method, path, body, admitted in routes[1]:
        for role in ROLES - admitted:
            assert refusal(service.client("owner", role), method, path, body) == 403, (method, path, role)


def test_someone_elses_thread_is_not_found_on_any_route(service, routes):
    owner, found = routes
    stranger = service.client("stranger", *ROLES)
    aimed = [route for route in found if owner.id in json.dumps(route[1:3])]
    aimed = [route for route in aimed if not route[1].startswith("/v1/replays/")]  # open to any tester
    assert len(aimed) >= 9
    for method, path, body, _ in aimed:
        assert refusal(stranger, method, path, body) == 404, (method, path)
    assert stranger.get("/v1/threads").json() == []
    assert stranger.get(owner.path).json() == stranger.get("/v1/threads/none").json()


def test_another_operator_can_change_nothing_on_a_claimed_ticket(service, routes):
    for method, path, body, _ in routes[1]:
        if method == "post" and path.startswith("/v1/tickets") and not path.endswith(("/release", "/notes")):
            assert refusal(service.client("colleague", "operator"), method, path, body) == 409, path


def test_a_printed_token_works_only_where_it_was_made(service, monkeypatch):
    def printed():
        command = ["token", "--user", "환자1", "--assistant", "tests/support/pharmacy.py:pharmacy"]
        return service.client(token=CliRunner().invoke(cli, command).stdout.strip()).get("/v1/me")

    assert printed().status_code == 401
    monkeypatch.setenv("HANDRAIL_HOME", str(service.settings.home))
    me = printed().json()
    assert (me["user_id"], me["roles"], me["scopes"]) == ("환자1", ["customer"], ["rx:read", "rx:send"])


def test_an_issuers_tokens_are_checked_in_full(issuer, service, monkeypatch):
    home, stranger = service.settings.home, ec.generate_private_key(ec.SECP256R1())
    with Served([pharmacy], home=home, roles_claim="realm.roles", **issuer.settings) as served:

        def me(token):
            return served.client(token=token).get("/v1/me")

        assert me(issuer.token(scope="rx:read openid")).json()["roles"] == ["customer"]
        assert me(issuer.token(realm={"roles": ["operator", "admin"]})).json()["roles"] == ["operator"]
        wrong = [
            *(issuer.token(**{claim: "other"}) for claim in ("iss", "aud")),
            *(issuer.token(**{claim: None}) for claim in ("iss", "aud", "exp", "sub")),
            issuer.token(exp=time.time() - 60),
            issuer.token(sub=""),
            issuer.token(key=stranger),
            issuer.token("unlisted", stranger),
            issuer.token(algorithm="none"),
            issuer.token(key="k" * 32, algorithm="HS256"),
            service.token("p1"),
        ]
        assert [me(token).status_code for token in wrong] == [401] * len(wrong)
        assert len(issuer.received) <= 2

        monkeypatch.setattr("handrail.app.server.identity.REFETCH_SECONDS", 0)
        issuer.keys["two"] = stranger
        assert me(issuer.token("two")).status_code == 200
        with pytest.raises(SetupError, match="HANDRAIL_ISSUER"):
            served.token()


def test_serving_on_cached_keys_is_logged_and_counted(issuer, monkeypatch, caplog):
    with Served([pharmacy], **issuer.settings) as served:
        client = served.client(token=issuer.token(roles=["operator"]))
        assert client.get("/v1/me").status_code == 200
        issuer.keys = {}
        for name in ("KEYS_FRESH_SECONDS", "REFETCH_SECONDS"):
            monkeypatch.setattr(f"handrail.app.server.identity.{name}", 0)
        metrics = client.get("/metrics").text
    assert 'handrail_fallbacks_total{cause="no_keys",dependency="issuer",to="cached keys"}' in metrics
    assert "HANDRAIL_JWKS_URL lists no signing key. Falling back to cached keys." in caplog.text


def test_nobody_gets_in_while_the_issuers_keys_cannot_be_read(issuer):
    token, issuer.keys = issuer.token(), {}
    with Served([pharmacy], **issuer.settings) as served:
        assert served.client(token=token).get("/v1/me").status_code == 503


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"issuer": "https://id.example"}, "HANDRAIL_AUDIENCE and HANDRAIL_JWKS_URL"),
        ({"jwks_url": "http://id.example/keys"}, "must be https"),
        ({"message_rate": "fast"}, "HANDRAIL_MESSAGE_RATE"),
    ],
)
def test_a_wrong_setting_is_named(settings, named):
    with pytest.raises(SetupError, match=named):
        ServerSettings.load(**settings)


def test_an_emergency_gets_guidance_while_no_token_can_be_checked(issuer):
    with Served([pharmacy], **issuer.settings) as served:
        client, issuer.keys = served.client(token=issuer.token()), {}
        send = partial(client.post, "/v1/threads/t/messages")
        assert send(json={"text": "Show my prescriptions"}).status_code == 503
        assert send(json={"text": "My husband is not breathing"}).json()["urgent"]
