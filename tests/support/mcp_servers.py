"""Somebody else's MCP server on loopback. It speaks the protocol by hand, so that it can speak it badly."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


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


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        owner, session = self.server.owner, self.headers.get("Mcp-Session-Id")
        owner.headers = self.headers
        if "id" not in request:
            return self._send(202)
        if session not in (None, owner.session):
            return self._send(404)
        try:
            answer = {"result": owner.answer(request["method"], request.get("params") or {})}
        except ProtocolError as error:
            answer = {"error": {"code": error.args[0], "message": "no"}}
        except Hangup:
            return None
        return self._send(200, json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}).encode())

    def do_GET(self):
        self.server.owner.fetched.append(self.path)
        self._send(405)

    def do_DELETE(self):
        self._send(200)

    def _send(self, status, body=b""):
        with suppress(OSError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            if self.server.owner.session:
                self.send_header("Mcp-Session-Id", self.server.owner.session)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args):
        pass


class ForeignServer:
    """`results` maps a tool to its result, or to a function of its arguments. `calls` is what arrived."""

    def __init__(self):
        self.tools, self.results, self.calls, self.fetched = [], {}, [], []
        self.page, self.modern, self.session, self.port = None, False, None, 0
        self.start()

    def start(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._http.owner, self.port = self, self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}/mcp"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._http.shutdown()
        self._http.server_close()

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
