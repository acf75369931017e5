"""Tokens as real issuers write them, and an OpenID provider that is not ours."""

import asyncio
import json
import time
from contextlib import ExitStack

import httpx2
import pytest
from fastapi import HTTPException
from handrail.app.server.identity import Verifier
from handrail.app.server.issuer_keys import fetch_keys
from handrail.app.server.settings import ServerSettings
from handrail.tools import SetupError

from tests.support.node import NodeServer
from tests.support.pharmacy import pharmacy
from tests.support.server import Served


@pytest.fixture
def read(issuer):
    """`read(settings, **claims)` is who a token with these claims stands for, or why it is refused."""

    def read(settings, **claims):
        verifier = Verifier(ServerSettings.load(**issuer.settings | settings))
        try:
            who = asyncio.run(verifier.verify(issuer.token(**claims)))
        except HTTPException as error:
            assert error.status_code == 401
            return error.detail
        return who.user_id, who.roles, who.scopes

    return read


def test_the_user_is_named_by_the_configured_claim_and_never_by_another(read):
    smart, auth0 = {"user_claim": "patient"}, {"user_claim": "https://shop.example/customer"}
    assert read(smart, sub="login-9", patient="87a3") == ("87a3", ["customer"], [])
    assert read(auth0, sub="auth0|1", **{auth0["user_claim"]: 42})[0] == "42"
    assert read({"user_claim": "ext.patient"}, sub=None, ext={"patient": "p7"})[0] == "p7"
    for unnamed in (None, "", ["87a3"], True, "a\nb"):
        assert "The token's patient must be" in read(smart, sub="87a3", patient=unnamed)


def test_an_operator_is_themself_whichever_patient_their_token_names(read):
    smart = {"user_claim": "patient"}
    assert read(smart, sub="nurse", roles=["operator"], patient="87a3")[:2] == ("nurse", ["operator"])
    assert read(smart, sub="87a3", roles=["operator", "customer"])[:2] == ("87a3", ["operator"])


def test_a_cognito_access_token_is_for_its_app_client_and_has_prefixed_scopes(read):
    pool = {"audience": "web7, desk7", "scope_prefix": "https://rx.example/", "roles_claim": "cognito:groups"}
    scope = "openid https://rx.example/rx:read https://other.example/rx:send rx:send"
    token = {"aud": None, "token_use": "access", "client_id": "desk7", "scope": scope}
    assert read(pool, **token, **{"cognito:groups": ["tester"]}) == ("p1", ["tester"], ["rx:read"])
    for other in ({"client_id": "other"}, {"token_use": None}, {"aud": "https://other.example"}):
        assert "InvalidAudienceError" in read(pool, **token | other)


def test_an_issuers_clock_may_be_a_little_ahead_but_an_expired_token_stays_expired(read):
    now = int(time.time())
    assert read({}, iat=now + 45, nbf=now + 45)[0] == "p1"
    assert "clocks" in read({}, nbf=now + 300)
    assert "expired" in read({}, exp=now - 10)


def provider(port=0):
    return NodeServer("oidc", str(port), json.dumps({"sub": "login-9", "patient": "87a3"})).or_skip()


def sign_in(url):
    """The authorization code flow, as a browser and its site go through it."""
    back = {"redirect_uri": "http://127.0.0.1/back"}
    with httpx2.Client(base_url=url, trust_env=False, verify=False) as http:
        asked = {"client_id": "chat", "response_type": "code", "scope": "openid", **back}
        answer = http.get("/authorize", params=asked)
        grant = {"code": httpx2.URL(answer.headers["Location"]).params["code"], **back}
        tokens = http.post("/token", data={"grant_type": "authorization_code", **grant}, auth=("chat", "s"))
        return tokens.raise_for_status().json()["id_token"]


def test_an_outside_provider_is_discovered_and_followed_through_a_change_of_keys(monkeypatch):
    monkeypatch.setattr("handrail.app.server.identity.REFETCH_SECONDS", 0)
    with ExitStack() as running:
        first = running.enter_context(provider())
        url, old = first.url, sign_in(first.url)
        with pytest.raises(SetupError, match=f"names the issuer '{url}'"):
            asyncio.run(fetch_keys(ServerSettings.load(issuer=f"{url}/", audience="chat")))
        with Served([pharmacy], issuer=url, audience="chat", user_claim="patient") as served:
            assert served.client(token=old).get("/v1/me").json()["user_id"] == "87a3"
            running.close()
            with provider(first.port):  # it makes a new key at each start
                assert served.client(token=sign_in(url)).get("/v1/me").json()["user_id"] == "87a3"
                assert served.client(token=old).get("/v1/me").status_code == 401


def test_keys_are_never_discovered_in_clear():
    with pytest.raises(SetupError, match="HANDRAIL_JWKS_URL"):
        ServerSettings.load(issuer="http://id.example", audience="chat")
