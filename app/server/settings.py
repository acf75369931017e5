"""The service's own HANDRAIL_* settings, beside the runtime's."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, AnyHttpUrl, BeforeValidator, Field, SecretStr, field_validator
from pydantic_settings import NoDecode

from ...graphs import Settings
from ...tools import SetupError
from ...tools.mounting.addresses import is_protected
from ..assistants import BUNDLED
from .rates import RateLimit

ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def _split(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


Names = Annotated[list[str], NoDecode, BeforeValidator(_split)]
Rate = Annotated[str, AfterValidator(lambda rate: RateLimit(rate) and rate)]


class ServerSettings(Settings):
    assistants: Names = Field(list(BUNDLED), min_length=1)
    issuer: str | None = None
    audience: Names = Field([])
    jwks_url: AnyHttpUrl | None = None
    user_claim: str = "sub"
    roles_claim: str = "roles"
    scope_prefix: str = ""
    demo: bool | None = None
    """Unset means only on loopback, since a deployed service's output goes to logs that many can read."""
    cors_origins: Names = Field([])
    message_rate: Rate = "60/minute"
    request_rate: Rate = "600/minute"
    ticket_webhook_url: AnyHttpUrl | None = None
    ticket_webhook_secret: SecretStr | None = None
    metrics_token: SecretStr | None = Field(None, min_length=16)
    claim_minutes: float = Field(30, gt=0)
    reminder_minutes: float = Field(2, gt=0)
    recovery_seconds: float = Field(5, gt=0)
    shutdown_seconds: int = Field(25, gt=0)

    @field_validator("cors_origins")
    @classmethod
    def _origins(cls, given: list[str]) -> list[str]:
        """As a browser writes them, since they are compared as text and go into the widget's policy."""
        origins = [origin.lower().removesuffix("/") for origin in given]
        if wrong := [origin for origin in origins if not ORIGIN.fullmatch(origin)]:
            raise ValueError(
                f"{wrong[0]!r} is not an origin, such as https://shop.example or http://localhost:3000"
            )
        return [re.sub(r"^(https://.*):443$|^(http://.*):80$", r"\1\2", origin) for origin in origins]

    @field_validator("jwks_url")
    @classmethod
    def _protected(cls, url: AnyHttpUrl | None) -> AnyHttpUrl | None:
        if url and not is_protected(str(url)):
            raise ValueError("it must be https, since whoever can change its keys can sign in as anyone")
        return url

    @classmethod
    def load(cls, **overrides: Any) -> Self:
        settings = super().load(**overrides)
        trio = {name: getattr(settings, name.lower()) for name in ("ISSUER", "AUDIENCE", "JWKS_URL")}
        missing = [f"HANDRAIL_{name}" for name in trio if not trio[name]]
        usable = settings.audience and is_protected(settings.issuer or "")
        if any(trio.values()) and missing and not usable:
            unless = " An https issuer with OpenID discovery needs no JWKS URL." * (not settings.jwks_url)
            raise SetupError(f"To use your own issuer, also set {' and '.join(missing)}.{unless}")
        return settings
