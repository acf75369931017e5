"""A webhook's receiver on a loopback port."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

HANG = None


@contextmanager
def receiver(answer=lambda post: 204):
    """It keeps each post, and answers with the status that `answer(post)` gives, or for HANG not at all."""
    posts, over = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers["Content-Length"]))
            key = self.headers["Idempotency-Key"]
            posts.append(
                post := SimpleNamespace(headers=self.headers, raw=raw, body=json.loads(raw), key=key)
            )
            if (status := answer(post)) is HANG:
                over.wait()
            else:
                self.send_response(status)
                self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", posts=posts)
        finally:
            over.set()
            server.shutdown()
