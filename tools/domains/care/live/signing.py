"""SMART Backend Services: a token for the server, in exchange for an assertion signed with our key."""

import json
import threading
from typing import Any

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.httpx_client import OAuth2Client
from authlib.oauth2.rfc7523 import PrivateKeyJWT
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from joserfc import jwk
from joserfc.errors import JoseError
from pydantic import HttpUrl

from .... import SetupError
from .settings import PREFIX, FhirSettings, is_private

ASSERTION_SECONDS = 240
"""SMART allows five minutes, by the server's clock."""
RENEW_SECONDS = 30


class SignIn:
    def __init__(self, settings: FhirSettings) -> None:
        self._settings, self._lock = settings, threading.Lock()
        self._key, self._algorithm = _read_key(settings)
        self._client: OAuth2Client | None = None

    def token(self, scopes: str, seconds: float, refused: str | None = None) -> str:
        """A token other than the one that the server has `refused`. Raises SetupError, with the cause."""
        with self._lock:
            try:
                client = self._client = self._client or self._connect(scopes, seconds)
                held = client.token
                if not held or held.is_expired(leeway=RENEW_SECONDS) or held["access_token"] == refused:
                    held = client.fetch_token(grant_type="client_credentials", timeout=seconds)
                return held["access_token"]
            except AuthlibBaseError as error:
                cause = f"it was refused ({str(error.error)[:80]}). Check the client's id, key and scopes"
            except httpx2.HTTPError as error:
                cause = f"the authorization server is out of reach ({type(error).__name__})"
            except (ValueError, KeyError, TypeError):
                cause = "the authorization server's answer is not what SMART describes"
        raise SetupError(f"Signing in failed: {cause}.")

    @property
    def granted(self) -> str:
        """The scopes of the token in hand. An answer that names none grants what was asked for."""
        client = self._client
        return str((client.token or {}).get("scope") or client.scope or "") if client else ""

    def _connect(self, scopes: str, seconds: float) -> OAuth2Client:
        settings = self._settings
        endpoint = str(settings.token_url or self._discover(seconds))
        # SMART names the key in the assertion's header. Its thumbprint is the usual name.
        headers = {"typ": "JWT", "kid": settings.key_id or self._key.kid or self._key.thumbprint()}
        method = PrivateKeyJWT(endpoint, headers=headers, alg=self._algorithm, expires_in=ASSERTION_SECONDS)
        return OAuth2Client(
            settings.client_id,
            self._key,
            token_endpoint_auth_method=method,
            scope=settings.scopes or scopes,
            token_endpoint=endpoint,
        )

    def _discover(self, seconds: float) -> HttpUrl:
        url = f"{str(self._settings.url).rstrip('/')}/.well-known/smart-configuration"
        response = httpx2.get(url, headers={"Accept": "application/json"}, timeout=seconds)
        if not response.is_success:
            raise SetupError(f"{url} answered {response.status_code}. Set {PREFIX}TOKEN_URL.")
        if not is_private(endpoint := HttpUrl(response.json()["token_endpoint"])):
            raise SetupError(f"The server's token endpoint, {endpoint}, is not https://.")
        return endpoint


def _read_key(settings: FhirSettings) -> tuple[Any, str]:
    """The key, and whichever of SMART's two algorithms it serves."""
    assert settings.key_file
    try:
        text = settings.key_file.read_bytes().strip()
        if text.startswith(b"{"):
            key = jwk.import_key(json.loads(text))
        else:
            is_rsa = isinstance(load_pem_private_key(text, None), rsa.RSAPrivateKey)
            key = jwk.RSAKey.import_key(text) if is_rsa else jwk.ECKey.import_key(text)
        if key.is_private and (key.key_type == "RSA" or key.get("crv") == "P-384"):
            return key, "RS384" if key.key_type == "RSA" else "ES384"
    except OSError as error:
        raise SetupError(f"{PREFIX}KEY_FILE cannot be read: {error.strerror}.") from None
    except (ValueError, TypeError, KeyError, JoseError):
        pass
    raise SetupError(f"{PREFIX}KEY_FILE should hold one private RSA or P-384 key, as unencrypted PEM or JWK.")
