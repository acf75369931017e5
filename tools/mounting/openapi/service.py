"""A service that an OpenAPI document describes, as a source of tools."""

import inspect
import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2

from ...definition.outcomes import Failed, Queued, purpose_of
from ...definition.signature import Context
from ...dispatch.running import in_thread
from ...errors import DefinitionError, SetupError
from ...faults import log_fault
from ..addresses import check_address
from ..foreign import Foreign
from ..meanings import words_of
from ..mount import Mounted, mount, source_name
from ..results import as_declared, as_text, must_report_no_error
from ..use import Use
from .document import is_address, load
from .encoding import header_text, path_problem, request_for
from .exchange import Exchange, is_same_origin
from .operations import Operation, Operations
from .paging import Paging, paging_of, read_pages

USER_HEADER, KEY_HEADER = "X-User-Id", "Idempotency-Key"

Given = str | Callable[[Context], Any]
"""A text, or a function of the `Context`, sync or async, that gives one for each call."""


class OpenAPI:
    """An HTTP service, described by an OpenAPI 3 `document`: a path, an address or a dict.

    `url` is where its paths start, if that is not the document's one server. `token` goes where the document
    says, and by default as a bearer token. Each call also names its user, and a write its idempotency key.
    """

    def __init__(
        self,
        name: str,
        document: str | Path | Mapping[str, Any],
        *,
        url: str | None = None,
        token: Given | None = None,
        headers: Mapping[str, Given] | None = None,
    ) -> None:
        self.name, self._url, self._token = source_name(name), url, token
        self._headers = dict(headers or {})
        self._origin = httpx2.URL(str(document)) if is_address(document) else None
        for key, value in {**self._headers, "token": token or ""}.items():
            if not callable(value) and not (
                isinstance(value, str) and re.fullmatch(r"[ -~]*", value.strip())
            ):
                raise SetupError(f"The {key} of {name!r} must be one line of ASCII text, or a function.")
        if url:
            self._check(url)
        self._operations = Operations(load(document, self._document_headers()))

    def operations(self) -> list[str]:
        """The names under which its operations can be mounted. `GET /orders` works for any of them too."""
        return list(self._operations)

    def mount(self, uses: Mapping[str, Use]) -> Mounted:
        """The named operations. One that cannot be used safely is declined and logged, and the rest load."""
        return mount("openapi", self.name, uses, self._foreign)

    def _check(self, url: str) -> None:
        check_address(url, f"Service {self.name!r}", has_secret=bool(self._token or self._headers))

    def _document_headers(self) -> dict[str, str]:
        """A document that is kept on another host is sent no credential."""
        if not self._origin or (self._url and not is_same_origin(httpx2.URL(self._url), self._origin)):
            return {}
        self._check(str(self._origin))
        bearer = {"Authorization": f"Bearer {self._token}"} if isinstance(self._token, str) else {}
        return {
            key: value.strip() for key, value in (bearer | self._headers).items() if isinstance(value, str)
        }

    def _base(self, operation: Operation) -> str:
        if self._url:
            return self._url
        servers = operation.servers or ["/"]
        if self._origin:  # whoever serves the document may not send our token elsewhere
            joined = (self._origin.join(server) for server in servers if "{" not in server)
            servers = [str(url) for url in joined if is_same_origin(url, self._origin)]
        if len(servers) != 1 or not is_address(servers[0]) or "{" in servers[0]:
            named = ", ".join(operation.servers) or "none"
            raise SetupError(f"Give {self.name!r} a url. The servers in its document are: {named:.300}.")
        self._check(servers[0])
        return servers[0]

    def _foreign(self, name: str, use: Use) -> Foreign:
        supplied = {*self._headers, *self._own_headers(use, "", "")}
        operation = self._operations.read(name, {header.lower() for header in supplied})
        if not use.writes and operation.method in ("PUT", "PATCH", "DELETE"):
            raise DefinitionError(f'{name!r} is a {operation.method}, so its effect cannot be "read".')
        lists = use.returns_many and not use.writes
        if use.next_page and not lists:
            raise DefinitionError(f"{name!r} has next_page, so it must be a read that returns a list.")
        base, paging = self._base(operation), paging_of(operation, use.mentioned) if lists else Paging()
        paged, slots = paging.names.values(), operation.slots
        schema = {
            "properties": {key: part for key, part in operation.properties.items() if key not in paged},
            "required": [key for key in operation.required if key not in paged],
            "$defs": operation.definitions,
        }
        route = {"route": [operation.method, operation.path], "slots": [*map(asdict, slots.values())]}
        owners = {
            key: _owner(operation.path, slot.name) for key, slot in slots.items() if slot.where == "path"
        }
        # With only pins in its path, a 404 is likelier to be a wrong address than a missing record.
        looked_for = next((owner for key, owner in reversed(owners.items()) if key not in use.pin), "")

        async def send(arguments: dict[str, Any], ctx: Context) -> Any:
            try:
                request = request_for(operation, base, paging.first | arguments)
                exchange = await self._exchange(operation, use, ctx)
            except Exception as error:  # nothing has been sent, so not even a write is in doubt
                log_fault(f"preparing {name} of {self.name}", error)
                raise Failed from None
            async with exchange.client:
                answer = await exchange.send(request, request.url)
                if not answer.response.is_success or answer.response.status_code == 207:
                    raise exchange.failure(answer, looked_for.removesuffix("s"))
                if lists:
                    return await read_pages(exchange, request, paging, answer)
            must_report_no_error(use, answer.data, purpose_of(f"{operation.method} {name}", arguments))
            if use.returns is not None:
                result = as_declared(use, answer.data, answer.text)
            else:
                result = None if use.writes else as_text(answer.text)
            return Queued(result) if use.writes and answer.response.status_code == 202 else result

        return Foreign(
            operation.name,
            {"description": operation.description, "inputSchema": schema, **route},
            send,
            partial(path_problem, operation),
            coded=[key for key, slot in slots.items() if slot.where in ("header", "cookie")],
            ids=owners,
        )

    def _own_headers(self, use: Use, user_id: str, key: str) -> dict[str, str]:
        """What is the same for everyone has no need to know who asks."""
        user = {USER_HEADER: header_text(user_id)} if use.writes or use.sensitivity != "public" else {}
        return user | ({KEY_HEADER: key} if use.writes else {})

    async def _exchange(self, operation: Operation, use: Use, ctx: Context) -> Exchange:
        headers, query = httpx2.Headers(self._own_headers(use, ctx.user_id, ctx.key)), {}
        if self._token:
            token, scheme = (await _given(self._token, ctx)).strip(), operation.scheme
            if scheme.get("in") == "query":
                query[scheme["name"]] = token
            elif scheme.get("in") == "cookie":
                headers["Cookie"] = f"{scheme['name']}={quote(token, safe='=+/')}"
            elif scheme.get("in") == "header":
                headers[scheme["name"]] = token
            else:
                basic = f"Basic {b64encode(token.encode()).decode()}"
                headers["Authorization"] = basic if scheme else f"Bearer {token}"
        for key, value in self._headers.items():
            headers[key] = header_text(await _given(value, ctx)) if callable(value) else value.strip()
        return Exchange(f"{operation.method} {operation.path} of {self.name!r}", use, dict(headers), query)


async def _given(value: Given, ctx: Context) -> str:
    answer = await in_thread(value, ctx) if callable(value) else value
    if (answer := await answer if inspect.isawaitable(answer) else answer) is None:
        raise ValueError("a function gave no token or header")
    return str(answer)


def _owner(path: str, name: str) -> str:
    """The word before a path's parameter, as `orders` is before the id in /orders/{id}."""
    before = re.findall(r"/([^/{}]+)(?=/)", path.partition(f"{{{name}}}")[0])
    return words_of(before[-1] if before else name)
