"""The runtime's settings, read from HANDRAIL_* variables."""

from pathlib import Path
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from ..tools import SetupError
from ..tools.storage.audit_rows import Axis
from .llm import Tuning


class Settings(BaseSettings):
    """What the HANDRAIL_ variables say. Pass one to `Chat` or `compile` to set them in code."""

    model_config = SettingsConfigDict(
        env_prefix="HANDRAIL_", env_ignore_empty=True, hide_input_in_errors=True
    )

    home: Path = Field(default_factory=lambda: user_data_path("handrail"))
    """The folder for the SQLite files, search indexes and generated key. By default, the platform's own."""
    database_url: SecretStr | None = None
    """Any `postgresql://` URL that libpq accepts, with several hosts or a socket too. Unset means SQLite."""
    secret_key: SecretStr | None = Field(None, min_length=32)
    """At least 32 characters, which sign the audit trail and tokens. Unset, one is generated in the home."""
    model: str | None = None
    """`PROVIDER:NAME`. Unset, declared plans serve every message."""
    fallback_model: str | None = None
    """The model that plans while the first is out of reach."""
    model_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    """The model's reasoning effort. This and the next two get defaults that suit the model."""
    model_temperature: float | None = Field(None, ge=0, le=2)
    """The model's temperature."""
    model_max_tokens: PositiveInt | None = None
    """The most tokens in one answer of the model."""
    local_first: bool = True
    """A message that the reader wholly accounts for is served with no model call."""
    turn_seconds: float | None = Field(None, gt=0, allow_inf_nan=False)
    """Replaces the `seconds` of every assistant's budget."""
    model_timeout: float | None = Field(None, gt=0, allow_inf_nan=False)
    """Seconds for one model call, with its retry and fallback. Unset gives it what the turn can spare."""
    versions: dict[Axis, dict[str, NonNegativeInt]] = {}
    """The versions on offer, each with its share of users, as in `{"prompts": {"v1": 90, "v2": 10}}`."""
    guardrail: str | None = Field(None, pattern=r"^.+:(\d+|DRAFT)$")
    """A Bedrock guardrail for model prose, as IDENTIFIER:VERSION."""
    mcp_url: str | None = None
    """A `handrail mcp` server that serves the public reads. It must be https, unless it is on loopback."""
    mcp_command: str | None = None
    """Or else a command that starts such a server on stdio. It inherits the environment."""
    mcp_token: SecretStr | None = None
    """The token for that server, which is required with either."""
    mcp_assistant: str = "consult"
    """The assistant whose public reads go there."""
    timezone: ZoneInfo | None = None
    """Replaces every assistant's own time zone. Commands for staff count days in it, or else in theirs."""
    language: str | None = Field(None, pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")
    """Used until a message shows which language the user writes, if the assistant speaks it."""
    confirmation_minutes: float = Field(15, gt=0)
    """How long a confirmation stays open."""
    retention_days: float | None = Field(None, gt=0, le=36_500)
    """A thread is erased once it has been idle this long. Unset keeps every thread."""

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.model_effort, self.model_temperature, self.model_max_tokens)

    @field_validator("home")
    @classmethod
    def _expand(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("database_url")
    @classmethod
    def _postgres_only(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not url.get_secret_value().startswith(("postgresql://", "postgres://", "postgresql+")):
            raise ValueError("it must start with postgresql://; leave it unset to use SQLite")
        return url

    @classmethod
    def load(cls, **overrides: Any) -> Self:
        """Read the settings, raising SetupError with the name of any variable that is wrong."""
        try:
            return cls(**overrides)
        except ValidationError as error:
            problems = (f"HANDRAIL_{str(e['loc'][0]).upper()} is wrong: {e['msg']}." for e in error.errors())
            raise SetupError(" ".join(problems).replace("Value error, ", "")) from None
        except SettingsError as error:
            raise SetupError(f"A HANDRAIL_ setting must be JSON: {error}.") from None
