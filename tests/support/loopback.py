"""An HTTP server on loopback that answers as it is told. The stand-ins for other services are made of it."""

import json
import sys
import threading
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

HANG_UP = object()


@dataclass
class Received:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    def json(self):
        return json.loads(self.body)


class Loopback(ThreadingHTTPServer):
    """`answer(request)` gives a body, or a status, a body and headers, or HANG_UP. It serves until closed.

    A body that is not bytes is sent as JSON. `received` is what arrived.
    """

    request_queue_size = 512

    def __init__(self, answer=lambda request: {}, *, keep_alive=False):
        super().__init__(("127.0.0.1", 0), _KeptAlive if keep_alive else _Handler)
        self.url, self.answer, self.received = f"http://127.0.0.1:{self.server_port}", answer, []
        self.closed = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def server_close(self):
        self.closed.set()
        self.shutdown()
        super().server_close()

    def handle_error(self, *args):
        if not isinstance(sys.exception(), ConnectionError):  # a client may give up, or be killed
            super().handle_error(*args)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        length = int(self.headers.get("Content-Length", 0))
        if len(raw := self.rfile.read(length)) < length:
            raise ConnectionAbortedError
        self.server.received.append(request := Received(self.command, self.path, self.headers, raw))
        if (given := self.server.answer(request)) is HANG_UP:
            self.close_connection = True
            return
        status, body, headers = given if isinstance(given, tuple) else (200, given, {})
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        if self.protocol_version == "HTTP/1.1":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_):
        pass


class _KeptAlive(_Handler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
