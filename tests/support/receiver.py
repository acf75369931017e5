"""A webhook's receiver on a loopback port."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

HANG, DROP = "hang", "drop"


@contextmanager
def receiver(answer=lambda post: 204):
    """It keeps each post, and answers with the status that `answer(post)` gives. It may HANG or DROP."""
    posts, over = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers["Content-Length"]))
            key = self.headers["Idempotency-Key"]
            posts.append(
                post := SimpleNamespace(headers=self.headers, raw=raw, body=json.loads(raw), key=key)
            )
            if (status := answer(post)) == HANG:
                over.wait()
            elif status != DROP:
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


def by_channel(**answers):
    """Care's gateway, with each channel's answers in turn, and then 200."""
    return receiver(lambda post: (answers.get(post.body["channel"]) or [200]).pop(0))
