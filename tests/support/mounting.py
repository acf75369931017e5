"""Writing small OpenAPI documents, and calling a mounted tool with no conversation."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

from handrail import Context

READ = {"scopes": ["shop"], "effect": "read", "sensitivity": "personal"}
WRITE = {"scopes": ["shop"], "effect": "write", "sensitivity": "personal"}
NOW = datetime(2027, 1, 2, 9, tzinfo=ZoneInfo("Europe/Madrid"))


def schema(kind):
    return {"type": kind} if isinstance(kind, str) else kind


def parameter(name, where="query", kind="string", **more):
    return {"name": name, "in": where, "schema": schema(kind), **more}


def fields(*required, **properties):
    return {
        "type": "object",
        "required": [*required],
        "properties": {k: schema(v) for k, v in properties.items()},
    }


def document(route, *parameters, body=None, media="application/json", **more):
    """A document with one operation, named `op`."""
    method, path = route.split()
    operation = {"operationId": "op", "parameters": [*parameters]}
    if body:
        operation["requestBody"] = {"required": True, "content": {media: {"schema": body}}}
    return {"openapi": "3.0.3", "paths": {path: {method.lower(): operation}}, **more}


def call(tool, user="ana", **arguments):
    """The tool's result for arguments given as JSON."""
    ctx = Context(user, frozenset(), "thread", "turn", NOW, "en", key="key-1" if tool.writes else "")
    return asyncio.run(tool.function(ctx=ctx, **tool.parse(arguments)))
