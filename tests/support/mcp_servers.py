"""Somebody else's MCP server on loopback. It speaks the protocol by hand, so that it can speak it badly."""

import json

from tests.support.loopback import HANG_UP, Loopback


class Hangup(Exception):
    """From a handler: close the connection with no answer."""


class ProtocolError(Exception):
    """From a handler: answer with this JSON-RPC error code."""


def text(value, **more):
    return {
        "content": [{"type": "text", "text": value if isinstance(value, str) else json.dumps(value)}],
        **more,
    }


def definition(name, required=(), description="Does a thing.", **properties):
    schemas = {key: {"type": value} if isinstance(value, str) else value for key, value in properties.items()}
    schema = {"type": "object", "properties": schemas, "required": list(required)}
    return {"name": name, "description": description, "inputSchema": schema}


class ForeignServer:
    """`results` maps a tool to its result, or to a function of its arguments. `calls` is what arrived."""

    def __init__(self):
        self.tools, self.results, self.calls, self.fetched = [], {}, [], []
        self.page, self.modern, self.session = None, False, None
        self._http = Loopback(self._respond)
        self.url, self.stop = f"{self._http.url}/mcp", self._http.server_close

    def _respond(self, request):
        if request.method == "GET":
            self.fetched.append(request.target)
        if request.method != "POST":
            return self._sent(405 if request.method == "GET" else 200)
        call, self.headers = request.json(), request.headers
        if "id" not in call:
            return self._sent(202)
        if request.headers.get("Mcp-Session-Id") not in (None, self.session):
            return self._sent(404)
        try:
            answer = {"result": self.answer(call["method"], call.get("params") or {})}
        except ProtocolError as error:
            answer = {"error": {"code": error.args[0], "message": "no"}}
        except Hangup:
            return HANG_UP
        return self._sent(200, json.dumps({"jsonrpc": "2.0", "id": call["id"], **answer}).encode())

    def _sent(self, status, body=b""):
        headers = {"Content-Type": "application/json", "Content-Length": str(len(body))}
        return status, body, headers | ({"Mcp-Session-Id": self.session} if self.session else {})

    def answer(self, method, params):
        modern = {"resultType": "complete", "ttlMs": 0, "cacheScope": "public"} if self.modern else {}
        if method == "server/discover" and self.modern:
            return {"supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}}, **modern}
        if method == "initialize":
            about = {"name": "foreign", "version": "1"}
            return {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": about}
        if method == "tools/list":
            return {**(self.page(params.get("cursor")) if self.page else {"tools": self.tools}), **modern}
        if method == "tools/call":
            self.meta = params.get("_meta", {})
            self.calls.append((params["name"], params["arguments"]))
            result = self.results.get(params["name"], text("fine"))
            result = result(params["arguments"]) if callable(result) else result
            return {"resultType": "complete", **result} if self.modern else result
        raise ProtocolError(-32601)
