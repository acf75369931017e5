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
    """What `serve` serves and `token` grants scopes for. Your own is `path/to/file.py:name`."""
    issuer: str | None = None
    """Your own issuer of tokens. It needs an audience too."""
    audience: Names = Field([])
    """The audiences that you accept, with commas between."""
    jwks_url: AnyHttpUrl | None = None
    """The issuer's keys, if discovery does not find them. It must be https, unless it is on loopback."""
    user_claim: str = "sub"
    """The claim of the issuer's tokens that holds the user's id, or a path to it."""
    roles_claim: str = "roles"
    """The claim that lists roles, or a path such as `realm_access.roles`."""
    scope_prefix: str = ""
    """Only the issuer's scopes that start with this count, and it is taken off them."""
    demo: bool | None = None
    """Print the demo sign-in link. Unset means only on loopback, since many can read a service's logs."""
    cors_origins: Names = Field([])
    """The origins whose pages may call the API or show the widget, with commas between."""
    message_rate: Rate = "60/minute"
    """The limit on a customer's messages, on each worker."""
    request_rate: Rate = "600/minute"
    """The limit on a user's requests of any kind, on each worker."""
    ticket_webhook_url: AnyHttpUrl | None = None
    """Where tickets are announced."""
    ticket_webhook_secret: SecretStr | None = None
    """Signs those posts."""
    metrics_token: SecretStr | None = Field(None, min_length=16)
    """A fixed bearer token for `/metrics`, of at least 16 characters."""
    claim_minutes: float = Field(30, gt=0)
    """A claimed ticket that is idle this long returns to the queue."""
    reminder_minutes: float = Field(2, gt=0)
    """An urgent ticket that is unclaimed this long is announced again."""
    recovery_seconds: float = Field(5, gt=0)
    """How often a worker looks for turns that another left unfinished."""
    one_core: bool = True
    """On Linux, a busy worker keeps its Python threads on one core, where they take turns faster."""
    shutdown_seconds: int = Field(25, gt=0)
    """How long a shutdown waits for requests, and then for turns whose client has gone."""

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
