"""The runtime's settings, read from HANDRAIL_* variables."""

from pathlib import Path
from typing import Any, Literal, Self
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from ..tools import SetupError
from .llm import Tuning


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="HANDRAIL_", env_ignore_empty=True, hide_input_in_errors=True
    )

    home: Path = Field(default_factory=lambda: user_data_path("handrail"))
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = Field(None, min_length=32)
    model: str | None = None
    fallback_model: str | None = None
    model_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    model_temperature: float | None = Field(None, ge=0, le=2)
    model_max_tokens: PositiveInt | None = None
    """Each of these three, if unset, gets a default that suits the model."""
    local_first: bool = True
    """A message that the reader wholly accounts for is served with no model call."""
    turn_seconds: float | None = Field(None, gt=0, allow_inf_nan=False)
    """Replaces the `seconds` of every assistant's budget."""
    model_timeout: float | None = Field(None, gt=0, allow_inf_nan=False)
    """Seconds for one model call, with its retry and fallback. Unset gives it what the turn can spare."""
    versions: dict[Literal["model", "prompts", "tools"], dict[str, NonNegativeInt]] = {}
    """For each of the three, the versions on offer and the share of users that each gets by default."""
    guardrail: str | None = Field(None, pattern=r"^.+:(\d+|DRAFT)$")
    """A Bedrock guardrail for model prose, as IDENTIFIER:VERSION."""
    mcp_url: str | None = None
    mcp_command: str | None = None
    """Either of these sends the public reads of `mcp_assistant` to a `handrail mcp` server."""
    mcp_token: SecretStr | None = None
    mcp_assistant: str = "consult"
    timezone: ZoneInfo | None = None
    """Replaces every assistant's own."""
    language: str | None = Field(None, pattern=r"^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$")
    """Used until a message shows which language the user writes, if the assistant speaks it."""
    confirmation_minutes: float = Field(15, gt=0)
    retention_days: float | None = Field(None, gt=0, le=36_500)
    """A thread is erased once it has been idle this long. Unset keeps every thread."""

    @property
    def staff_zone(self) -> ZoneInfo:
        """For the commands that read every assistant's records."""
        return self.timezone or ZoneInfo("UTC")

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
