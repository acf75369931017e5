"""What every request passes through: the size limit, a log line, a span, and the last catch for errors."""

import logging
import re
import time
import uuid

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...tools.telemetry import observe
from .bodies import SCOPE_KEY, Upload
from .errors import MAX_BODY_BYTES, respond
from .logs import request_id

# An AG-UI client sends the whole conversation with every run, and a long paste may hold an emergency.
MAX_MESSAGE_BODY_BYTES = 1024 * 1024
_TAKES_MESSAGES = re.compile(r"/v1/(ag-ui/|threads/[^/]+/messages)")
PROBES = ("GET /healthz", "GET /readyz", "GET /metrics")

log = logging.getLogger("handrail.requests")


class Edge:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, started, status = Headers(scope=scope), time.monotonic(), 0
        takes_message = scope["method"] == "POST" and _TAKES_MESSAGES.search(scope["path"])
        limit = MAX_MESSAGE_BODY_BYTES if takes_message else MAX_BODY_BYTES
        request_id.set(name := uuid.uuid4().hex[:16])

        async def marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, outgoing = message["status"], MutableHeaders(scope=message)
                outgoing.update({"X-Request-Id": name, "X-Content-Type-Options": "nosniff"})
                outgoing.setdefault("Cache-Control", "no-store")
            await send(message)

        with observe("request", "unmatched", headers, request_id=name) as work:
            try:
                upload = scope[SCOPE_KEY] = Upload(receive, limit, int(headers.get("content-length", 0)))
                if not takes_message:  # a message is refused by its route, where it is screened
                    upload.check()
                await self.app(scope, upload.receive, marked)
            except Exception as error:
                # Not raised again, since the server would log its message.
                response = await respond(None, error)
                if not status:
                    await response(scope, receive, marked)
            # The route's pattern, never the path: a client chooses that, and so could put anything in it.
            if (route := scope.get("route")) and scope["method"] in (getattr(route, "methods", None) or ()):
                work.name = f"{scope['method']} {route.path}"
            work.outcome = str(status)
        if status != 200 or work.name not in PROBES:
            fields = {"route": work.name, "status": status, "seconds": round(time.monotonic() - started, 4)}
            log.info("request", extra={"fields": fields})
        return None
