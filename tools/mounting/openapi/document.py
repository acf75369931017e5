"""Reading an OpenAPI document: JSON or YAML, from a file, an address or a dict."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import httpx2
import yaml

from ...errors import SetupError
from .exchange import MAX_REDIRECTS, is_same_origin

MAX_BYTES = 50_000_000

Document = dict[str, Any]


class _Yaml(yaml.CSafeLoader):
    """YAML 1.2, which OpenAPI asks for. In PyYAML's 1.1, NO is false and 12:30 is 750."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        self.flatten_mapping(node)
        return {str(key.value): self.construct_object(value, deep) for key, value in node.value}


_Yaml.yaml_implicit_resolvers = {}
for _tag, _pattern, _first in (
    ("null", "~|null|Null|NULL|", ["~", "n", "N", ""]),
    ("bool", "true|True|TRUE|false|False|FALSE", "tTfF"),
    ("int", r"[-+]?(0|[1-9]\d*)", "-+0123456789"),
    ("float", r"[-+]?(\.\d+|(0|[1-9]\d*)(\.\d*)?)([eE][-+]?\d+)?", "-+.0123456789"),
    ("merge", "<<", "<"),
):
    _Yaml.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), list(_first))


def is_address(source: Any) -> bool:
    return isinstance(source, str) and bool(re.match(r"https?://", source, re.I))


def load(source: str | Path | Mapping[str, Any], headers: Mapping[str, str]) -> Document:
    """The document, or a SetupError that says what is wrong with it. An address is sent `headers`."""
    where = "The OpenAPI document"
    if isinstance(source, Mapping):
        document: Any = dict(source)
    elif is_address(source):
        where += f" at {httpx2.URL(str(source)).copy_with(userinfo=b'', query=None)}"
        document = _parsed(_fetched(str(source), headers, where), where)
    else:
        where += f" {str(source)[:200]}"
        document = _parsed(_opened(Path(source).expanduser(), where), where)
    if isinstance(document, dict) and "swagger" in document:
        raise SetupError(f"{where} is Swagger 2. Convert it to OpenAPI 3 first.")
    if not (isinstance(document, dict) and re.match(r"3(\.|$)", str(document.get("openapi")))):
        raise SetupError(f"{where} has no `openapi: 3.x` at its top, so it is some other kind of file.")
    if not (isinstance(document.get("paths"), dict) and document["paths"]):
        raise SetupError(f"{where} has no paths, so there is nothing to mount.")
    return document


def _opened(path: Path, where: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SetupError(f"{where} cannot be read: {error.strerror}.") from None


def _fetched(url: str, headers: Mapping[str, str], where: str, redirects: int = MAX_REDIRECTS) -> bytes:
    content = bytearray()
    try:
        with httpx2.stream("GET", url, headers=dict(headers), timeout=15) as response:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_BYTES:
                    break
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        advice = "Start the service, or save the document and give its path"
        raise SetupError(f"{where} could not be fetched ({type(error).__name__}). {advice}.") from None
    if response.is_success:
        return bytes(content)
    if redirects and (moved := response.next_request) and is_same_origin(moved.url, response.url):
        return _fetched(str(moved.url), headers, where, redirects - 1)
    elsewhere = ", and a redirect to another host is not followed" * response.is_redirect
    raise SetupError(f"{where} answered HTTP {response.status_code}{elsewhere}.")


def _parsed(content: bytes, where: str) -> Any:
    if len(content) > MAX_BYTES:
        raise SetupError(f"{where} is over {MAX_BYTES // 10**6} MB. Keep only the paths that you mount.")
    try:
        text = content.decode(json.detect_encoding(content))
        return json.loads(text) if text.lstrip().startswith("{") else yaml.load(text, _Yaml)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise SetupError(f"{where} is not UTF-8, at line {line}. Save it as UTF-8.") from None
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        problem = " ".join(str(error).replace('"<unicode string>", ', "").split())
        raise SetupError(f"{where} is neither valid JSON nor valid YAML: {problem:.300}.") from None
