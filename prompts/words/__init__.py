"""Small Korean and English vocabularies for the readers that work without a model."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def vocabulary(name: str) -> dict[str, Any]:
    """The named file's lists and tables. Every value stays a string, so `yes` and `no` are just words."""
    source = files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(source, Loader=yaml.CBaseLoader)
