"""The HANDRAIL_FHIR_* variables."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Self

from pydantic import Field, FilePath, HttpUrl, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from .... import SetupError

PREFIX = "HANDRAIL_FHIR_"


class FhirSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    url: HttpUrl
    """The server's base address. Unset, care uses its embedded clinic."""
    client_id: str | None = None
    """The client's id. Unset, requests carry no token."""
    key_file: FilePath | None = None
    """A private RSA or P-384 key, as PEM or JWK. It signs with RS384 or ES384."""
    key_id: str | None = None
    """The `kid` that you registered. The default is the JWK's own, or else the key's thumbprint."""
    token_url: HttpUrl | None = None
    """The token endpoint, if `.well-known/smart-configuration` does not give it."""
    scopes: str | None = None
    """The scopes to ask for. The default is SMART 2 `system/` scopes for just what care does."""
    timeout: float = Field(5, gt=0, le=10)
    """Seconds to wait for one answer, and 10 at most."""

    @classmethod
    def load(cls) -> Self:
        try:
            self = cls()  # pyright: ignore[reportCallIssue]
        except ValidationError as error:
            problems = (f"{PREFIX}{str(e['loc'][0]).upper()} is wrong: {e['msg']}." for e in error.errors())
            raise SetupError(" ".join(problems)) from None
        if self.url.query or self.url.fragment or self.url.username:
            raise SetupError(f"{PREFIX}URL should be the server's base address, with no query or password.")
        signing = (self.client_id, self.key_file, self.key_id, self.token_url, self.scopes)
        if any(signing) and not (self.client_id and self.key_file):
            raise SetupError(f"Signing in needs both {PREFIX}CLIENT_ID and {PREFIX}KEY_FILE.")
        if self.client_id and not all(is_private(url) for url in (self.url, self.token_url) if url):
            raise SetupError(f"Signing in needs https:// in {PREFIX}URL and {PREFIX}TOKEN_URL.")
        return self


def is_private(url: HttpUrl) -> bool:
    """Whether what is sent there is encrypted, or stays on this machine."""
    with suppress(ValueError):
        return (
            url.scheme == "https"
            or url.host == "localhost"
            or ip_address(str(url.host).strip("[]")).is_loopback
        )
    return False
