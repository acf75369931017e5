"""What Bedrock's models and its guardrails share: the set-up check and the client."""

import os
from pathlib import Path
from typing import Any

from ...tools import SetupError
from .outage import Outage

CREDENTIAL_VARIABLES = (
    "AWS_ACCESS_KEY_ID",
    "AWS_BEARER_TOKEN_BEDROCK",
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
)


def check_setup(name: str) -> None:
    """Refuse what cannot work. An instance role could only be found over the network, so it is assumed."""
    env = os.environ
    has_config = Path(env.get("AWS_CONFIG_FILE", "~/.aws/config")).expanduser().is_file()
    has_keys = Path(env.get("AWS_SHARED_CREDENTIALS_FILE", "~/.aws/credentials")).expanduser().is_file()
    if has_config or has_keys:
        return
    if not _region():
        raise SetupError(f"{name} needs a region. Set AWS_REGION, for example to ap-northeast-2.")
    no_role = env.get("AWS_EC2_METADATA_DISABLED", "").lower() == "true"
    if no_role and not any(map(env.get, CREDENTIAL_VARIABLES)):
        raise SetupError(
            f"{name} needs credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
            "or AWS_BEARER_TOKEN_BEDROCK, or run `aws configure`."
        )


def _region() -> str | None:
    return os.environ.get("AWS_REGION") or os.environ.get("AWS_DEFAULT_REGION")


def client(service: str, read_timeout: float) -> Any:
    """A client that tries once. It may look for credentials, so build it off the event loop."""
    import boto3
    from botocore.config import Config

    config = Config(
        connect_timeout=3,
        read_timeout=read_timeout,
        retries={"total_max_attempts": 1},
        max_pool_connections=100,
    )
    session = boto3.Session(region_name=_region())
    # A client keeps the credentials that it was built with, so one built with none would never recover.
    if not os.environ.get("AWS_BEARER_TOKEN_BEDROCK") and session.get_credentials() is None:
        raise Outage("aws_setup", "no credentials were found")
    return session.client(service, config=config)
