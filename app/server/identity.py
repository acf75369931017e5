"""Bearer tokens: checking them against an issuer's keys or our own, and making our own."""

import asyncio
import base64
import hmac
import time
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, Literal, get_args

import jwt
from fastapi import HTTPException
from pydantic import BaseModel

from ...graphs import Caller
from ...graphs.definition.place import Place, place_problem
from ...tools import SetupError
from ...tools.storage.store import generated_secret
from ...tools.telemetry import report_fallback
from .issuer_keys import fetch_keys
from .settings import ServerSettings

Role = Literal["customer", "operator", "tester"]

OURS = "handrail"
PUBLIC_KEY_ALGORITHMS = ["EdDSA", *(f"{kind}{n}" for kind in ("RS", "PS", "ES") for n in (256, 384, 512))]
SKEW_SECONDS = 60
"""How far ahead of ours the issuer's clock may be."""
GRACE_SECONDS = 5
"""How long a token outlives its expiry. A clock that is behind only shortens its life, so this is brief."""
KEYS_FRESH_SECONDS = 300
KEYS_USABLE_SECONDS = 3600
REFETCH_SECONDS = 10


class Identity(BaseModel):
    user_id: str
    name: str = ""
    """What colleagues see on the desk."""
    roles: list[Role]
    scopes: list[str]
    expires: int
    """Seconds since 1970."""
    timezone: str = ""
    locale: str = ""

    def caller(self, **versions: str) -> Caller:
        return Caller(self.user_id, self.scopes, timezone=self.timezone, locale=self.locale, **versions)


def issue(
    settings: ServerSettings,
    user_id: str,
    roles: Iterable[str],
    scopes: Iterable[str],
    lifetime: timedelta,
    name: str = "",
    *,
    timezone: str = "",
    locale: str = "",
) -> str:
    """A bearer token for the service, signed with Handrail's own key."""
    if problem := place_problem(timezone, locale):
        raise SetupError(f"A token's {problem}.")
    if settings.issuer:
        raise SetupError(
            "HANDRAIL_ISSUER is set, so the service takes only that issuer's tokens. Get one there."
        )
    claims = {"sub": user_id, settings.roles_claim: list(roles), "scope": " ".join(sorted(set(scopes)))}
    claims |= {
        key: value for key, value in {"name": name, "zoneinfo": timezone, "locale": locale}.items() if value
    }
    expires = int(time.time() + lifetime.total_seconds())
    return jwt.encode({"iss": OURS, "aud": OURS, "exp": expires, **claims}, _own_key(settings), "HS256")


def unauthenticated(message: str) -> HTTPException:
    return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


class Verifier:
    def __init__(self, settings: ServerSettings) -> None:
        self._settings = settings
        self._keys: list[jwt.PyJWK] = []
        self._fetched = self._tried = float("-inf")
        self._fetching = asyncio.Lock()
        self._own = None if settings.issuer else _own_key(settings)

    async def verify(self, token: str) -> Identity:
        settings, claims = self._settings, await self._claims(token)
        named = _words(_claim(claims, settings.roles_claim))
        roles: list[Any] = [role for role in get_args(Role) if role in named] or ["customer"]
        claim, prefix = ("sub", "") if self._own else (settings.user_claim, settings.scope_prefix)
        # Staff are no customer, and a customer that their token names is only someone they have looked up.
        if "operator" in roles and (len(roles) == 1 or _claim(claims, claim) is None):
            claim, roles = "sub", ["operator"]
        user_id = str(found) if type(found := _claim(claims, claim)) in (str, int) else ""
        if not is_user_id(user_id):
            raise unauthenticated(f"The token's {claim} must be 1 to 255 printable characters.")
        scopes = _words(claims.get("scope", claims.get("scp")))
        return Identity(
            user_id=user_id,
            name=" ".join(_words(claims.get("name") or claims.get("preferred_username")))[:100],
            roles=roles,
            scopes=[scope.removeprefix(prefix) for scope in scopes if scope.startswith(prefix)],
            expires=int(claims["exp"]),
            **vars(Place.of(claims.get("zoneinfo"), claims.get("locale"))),
        )

    async def _claims(self, token: str) -> dict[str, Any]:
        try:
            claims = jwt.decode(
                token,
                self._own or await self._issuer_key(token),
                ["HS256"] if self._own else PUBLIC_KEY_ALGORITHMS,
                options={"require": ["exp", "iss"], "verify_aud": False},
                issuer=self._settings.issuer or OURS,
                leeway=SKEW_SECONDS,
            )
            if int(claims["exp"]) <= time.time() - GRACE_SECONDS:
                raise jwt.ExpiredSignatureError
            if not any(name in _audiences(claims) for name in self._settings.audience or [OURS]):
                raise jwt.InvalidAudienceError
        except jwt.ExpiredSignatureError:
            raise unauthenticated("The token has expired. Sign in again.") from None
        except jwt.ImmatureSignatureError:
            raise unauthenticated("The token is not valid yet. Check both machines' clocks.") from None
        except jwt.PyJWTError as error:
            raise unauthenticated(f"The token is not valid here ({type(error).__name__}).") from None
        return claims

    async def _issuer_key(self, token: str) -> Any:
        header = jwt.get_unverified_header(token)
        if not self._matching(header) or time.monotonic() - self._fetched > KEYS_FRESH_SECONDS:
            await self._refresh()
        if time.monotonic() - self._fetched > KEYS_USABLE_SECONDS:
            raise HTTPException(503, "The issuer's keys could not be fetched. `handrail doctor` says why.")
        if not (found := self._matching(header)):
            raise jwt.InvalidKeyError
        return found[0]

    def _matching(self, header: Mapping[str, Any]) -> list[jwt.PyJWK]:
        return [key for key in self._keys if header.get("kid") in (None, key.key_id)]

    async def _refresh(self) -> None:
        """A new key is picked up within seconds, yet made-up key ids cannot make us flood the issuer."""
        async with self._fetching:
            if time.monotonic() - self._tried < REFETCH_SECONDS:
                return
            try:
                self._keys = await fetch_keys(self._settings)
                self._fetched = time.monotonic()
            except SetupError as error:
                usable = time.monotonic() - self._fetched <= KEYS_USABLE_SECONDS
                report_fallback("issuer", "no_keys", str(error), "cached keys" if usable else "HTTP 503")
            self._tried = time.monotonic()


def is_user_id(value: str) -> bool:
    return 0 < len(value) <= 255 and value.isprintable()


def _own_key(settings: ServerSettings) -> jwt.PyJWK:
    given = settings.secret_key
    secret = given.get_secret_value() if given else generated_secret(settings.home)
    key = hmac.digest(secret.encode(), b"bearer tokens", "sha256")
    return jwt.PyJWK({"kty": "oct", "k": base64.urlsafe_b64encode(key).decode()}, "HS256")


def _audiences(claims: Mapping[str, Any]) -> list[Any]:
    """Cognito's access tokens have no `aud` unless one is asked for, and name their app client instead."""
    named = claims.get("aud", claims.get("client_id") if claims.get("token_use") == "access" else None)
    return named if isinstance(named, list) else [named]


def _claim(claims: Any, name: str) -> Any:
    """A claim by its name, which may be a URL, or by a path such as realm_access.roles."""
    for part in [name] if name in claims else name.split("."):
        claims = claims.get(part) if isinstance(claims, dict) else None
    return claims


def _words(value: Any) -> list[str]:
    found = value.split() if isinstance(value, str) else value if isinstance(value, list) else []
    return [word for word in found if isinstance(word, str) and word.isprintable()]
