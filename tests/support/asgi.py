"""Somebody else's ASGI application, on loopback."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from tests.support.server import until


@contextmanager
def serving(app):
    """Runs an ASGI application, and gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        until(lambda: server.started)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = server.force_exit = True
            thread.join(10)
