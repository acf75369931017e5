"""Fetching an issuer's signing keys, from their address or by OpenID Connect discovery."""

from typing import Any

import httpx2
import jwt

from ...tools import SetupError
from ...tools.mounting.addresses import is_protected
from .settings import ServerSettings


async def fetch_keys(settings: ServerSettings) -> list[jwt.PyJWK]:
    """The issuer's signing keys, or a SetupError that says why there are none."""
    source = "HANDRAIL_JWKS_URL" if settings.jwks_url else "HANDRAIL_ISSUER's jwks_uri"
    async with httpx2.AsyncClient(timeout=5) as client:
        url = str(settings.jwks_url or await _discovered(client, settings.issuer or ""))
        published = await _fetched(client, url, source)
    try:
        return jwt.PyJWKSet([key for key in published["keys"] if key.get("use", "sig") == "sig"]).keys
    except (jwt.PyJWTError, ValueError, LookupError, TypeError, AttributeError):
        raise SetupError(f"{source} lists no signing key") from None


async def _discovered(client: httpx2.AsyncClient, issuer: str) -> str:
    source = "HANDRAIL_ISSUER's /.well-known/openid-configuration"
    found = await _fetched(client, f"{issuer.rstrip('/')}/.well-known/openid-configuration", source)
    if found.get("issuer") != issuer:
        raise SetupError(f"{source} names the issuer {found.get('issuer')!r:.200}, and the two must be equal")
    if not is_protected(url := str(found.get("jwks_uri"))):
        raise SetupError(f"{source} has no jwks_uri that is https")
    return url


async def _fetched(client: httpx2.AsyncClient, url: str, source: str) -> dict[str, Any]:
    try:
        found = (await client.get(url)).raise_for_status().json()
    except httpx2.HTTPStatusError as error:
        raise SetupError(f"{source} answered HTTP {error.response.status_code}") from None
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise SetupError(f"{source} did not answer ({type(error).__name__})") from None
    except ValueError:
        found = None
    if not isinstance(found, dict):
        raise SetupError(f"{source} did not answer with a JSON object")
    return found
