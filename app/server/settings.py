"""The service's own HANDRAIL_* settings, beside the runtime's."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, AnyHttpUrl, BeforeValidator, Field, SecretStr, field_validator
from pydantic_settings import NoDecode

from ...graphs import Settings
from ...tools import SetupError
from ...tools.mounting.addresses import is_protected
from ..assistants import BUNDLED
from .rates import RateLimit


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
    recovery_seconds: float = Field(5, gt=0)
    shutdown_seconds: int = Field(25, gt=0)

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
