"""Loopback stand-ins for OpenAI and Bedrock that reject what those providers reject.

    with OpenAIServer({"then": "answer"}, HttpError(503)) as server:
        server.use(monkeypatch)          # or pass server.env to a subprocess
        ...
        server.requests[0]["messages"]

A reply is a dict (the answer, in wire form), raw text, an `Answer`, an `HttpError`, or a function from the
request's body to one of those. Queued replies go first, then `default`. A request that the provider would
reject gets a 400, uses no reply and is listed in `rejections`. `fill(schema, plan)` adds the nulls that a
strict model would write.
"""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from jsonschema import Draft202012Validator

STRUCTURE = {"type", "properties", "required", "additionalProperties", "items", "anyOf", "enum", "const"}
COMMON = STRUCTURE | {"$ref", "$defs", "description", "title", "format", "pattern", "minItems"}
OPENAI_KEYWORDS = COMMON | {"maxItems", "multipleOf", "minimum", "maximum"}
OPENAI_KEYWORDS |= {"exclusiveMinimum", "exclusiveMaximum"}
BEDROCK_KEYWORDS = COMMON | {"allOf", "default"}
FORMATS = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


class Rejected(AssertionError):
    """The provider would answer this with a 400."""


def need(condition, problem):
    if not condition:
        raise Rejected(problem)


def _nodes(root, node, depth=0, refs=()):
    """Every subschema with its depth, following references."""
    need(isinstance(node, dict), "a schema must be an object")
    depth += node.get("type") in ("object", "array")
    yield node, depth
    if "$ref" in node:
        name = node["$ref"].removeprefix("#/$defs/")
        need(name in root.get("$defs", {}), f"unknown reference {node['$ref']}")
        need(name not in refs, "recursive schema")
        yield from _nodes(root, root["$defs"][name], depth, (*refs, name))
    children = [*node.get("properties", {}).values(), *node.get("anyOf", ()), *node.get("allOf", ())]
    for child in [*children, *([node["items"]] if "items" in node else [])]:
        yield from _nodes(root, child, depth, refs)


def _check_common(schema, keywords, formats):
    need(schema.get("type") == "object" and "anyOf" not in schema, "the root must be an object")
    nodes = list(_nodes(schema, schema))
    for node, _ in nodes:
        need(node.keys() <= keywords, f"unsupported keywords {sorted(node.keys() - keywords)}")
        need(node.keys() & {"type", "anyOf", "allOf", "$ref"}, "a schema must have a type")
        need("format" not in node or node["format"] in formats, "unsupported format")
        need(node.get("type") != "array" or "items" in node, "an array must have items")
        if node.get("type") == "object":
            need(node.get("additionalProperties") is False, "additionalProperties must be false")
    return nodes


def check_openai_schema(schema):
    """Raise Rejected unless OpenAI's strict mode takes this schema. Unlike OpenAI, refuse recursion."""
    nodes = _check_common(schema, OPENAI_KEYWORDS, FORMATS)
    for node, depth in nodes:
        need(depth <= 10, "more than 10 levels")
        need("$ref" not in node or len(node) == 1, "$ref cannot have other keywords")
        need(set(node.get("required", ())) == set(node.get("properties", ())), "all must be required")
    distinct = {id(node): node for node, _ in nodes}.values()
    need(sum(len(node.get("properties", ())) for node in distinct) <= 5000, "more than 5000 properties")
    need(sum(len(node.get("enum", ())) for node in distinct) <= 1000, "more than 1000 enum values")


def check_bedrock_schema(schema):
    """Raise Rejected unless Claude's native output on Bedrock takes this schema."""
    nodes = [node for node, _ in _check_common(schema, BEDROCK_KEYWORDS, FORMATS | {"uri"})]
    need(all(node.get("minItems", 0) <= 1 for node in nodes), "minItems must be 0 or 1")
    unions = sum("anyOf" in node or isinstance(node.get("type"), list) for node in nodes)
    need(unions <= 16, f"{unions} union-typed parameters, and the limit is 16")
    optional = sum(len(node.get("properties", {}).keys() - set(node.get("required", ()))) for node in nodes)
    need(optional <= 24, f"{optional} optional parameters, and the limit is 24")


def fill(schema, value, root=None):
    """`value` with null for each property that it leaves out. For schemas whose unions are not boxed."""
    root = root or schema
    if "$ref" in schema:
        return fill(root["$defs"][schema["$ref"].rpartition("/")[2]], value, root)
    for branch in schema.get("anyOf", ()):
        filled = fill(branch, value, root)
        if Draft202012Validator({**branch, "$defs": root.get("$defs", {})}).is_valid(filled):
            return filled
    if isinstance(value, list) and "items" in schema:
        return [fill(schema["items"], item, root) for item in value]
    if isinstance(value, dict) and "properties" in schema:
        return value | {
            name: fill(part, value.get(name), root) for name, part in schema["properties"].items()
        }
    return value


@dataclass
class Answer:
    """`stop` and `usage` are in the provider's own terms. `usage=None` leaves it out."""

    content: dict | str = ""
    stop: str | None = None
    usage: dict | None = field(default_factory=dict)
    refusal: str | None = None
    delay: float = 0

    @property
    def text(self):
        return self.content if isinstance(self.content, str) else json.dumps(self.content, ensure_ascii=False)


@dataclass
class HttpError:
    """`code` is OpenAI's error code or Bedrock's exception name. `body` replaces the whole body."""

    status: int
    code: str = ""
    headers: dict = field(default_factory=dict)
    message: str = "provider error"
    body: str | None = None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, payload = self.server.provider.handle(unquote(self.path), self.headers, body)
        data = (payload if isinstance(payload, str) else json.dumps(payload)).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class _Listener(ThreadingHTTPServer):
    request_queue_size = 512


class _Server:
    def __init__(self, *replies, default=None):
        self.default = default
        self.requests, self.paths, self.rejections = [], [], []
        self._replies = deque(replies)
        self._closed = threading.Event()
        self._http = _Listener(("127.0.0.1", 0), _Handler)
        self._http.provider = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()

    def add(self, *replies):
        self._replies.extend(replies)

    def use(self, monkeypatch):
        for name, value in self.env.items():
            monkeypatch.setenv(name, value)
        return self

    def handle(self, path, headers, body):
        self.requests.append(body)
        self.paths.append(path)
        if not headers.get("Authorization"):
            return self._error(HttpError(401))
        try:
            self._check(path, body)
        except Rejected as rejection:
            self.rejections.append(str(rejection))
            return self._error(HttpError(400, "ValidationException", message=str(rejection)))
        try:
            reply = self._replies.popleft()
        except IndexError:
            reply = HttpError(500, message="no reply was queued") if self.default is None else self.default
        reply = reply(body) if callable(reply) else reply
        if isinstance(reply, HttpError):
            return self._error(reply)
        answer = reply if isinstance(reply, Answer) else Answer(reply)
        self._closed.wait(answer.delay)
        return 200, {}, self._answer(path, body, answer)


class OpenAIServer(_Server):
    """Chat completions. Like OpenAI, it checks a schema only in strict mode."""

    model = "openai:gpt-6-luna"

    @property
    def env(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": "sk-test-key"}

    @staticmethod
    def schema(body):
        return body["response_format"]["json_schema"]["schema"]

    def _check(self, path, body):
        need(path == "/v1/chat/completions", f"unknown path {path}")
        need(body.get("model") and body.get("messages"), "model and messages are required")
        need(not body.get("stream"), "this server does not stream")
        if re.match(r"o\d|gpt-[5-9]", body["model"]):
            need("max_tokens" not in body, "use max_completion_tokens")
            need(body.get("temperature", 1) == 1, "a reasoning model takes no temperature")
        else:
            need("reasoning_effort" not in body, "this model does not reason")
        if spec := body.get("response_format", {}).get("json_schema"):
            need(NAME.fullmatch(spec.get("name", "")), "bad schema name")
            if spec.get("strict"):
                check_openai_schema(spec["schema"])

    def _error(self, error):
        detail = {"message": error.message, "type": error.code, "code": error.code, "param": None}
        return error.status, error.headers, {"error": detail} if error.body is None else error.body

    def _answer(self, path, body, answer):
        message = {"role": "assistant", "content": answer.text or None, "refusal": answer.refusal}
        choice = {"index": 0, "message": message, "finish_reason": answer.stop or "stop"}
        reply = {"id": "c", "object": "chat.completion", "created": 0, "model": body["model"]}
        if answer.usage is not None:
            reply["usage"] = {"prompt_tokens": 100, "completion_tokens": 20, **answer.usage}
        return {**reply, "choices": [choice]}


class BedrockServer(_Server):
    """Converse and ApplyGuardrail. A guardrail's reply is its action: "NONE" or "GUARDRAIL_INTERVENED"."""

    model = "bedrock:us.anthropic.claude-haiku-4-5-20251001-v1:0"

    @property
    def env(self):
        return {
            "AWS_ENDPOINT_URL": self.url,
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    @staticmethod
    def schema(body):
        if "toolConfig" in body:
            return body["toolConfig"]["tools"][0]["toolSpec"]["inputSchema"]["json"]
        return json.loads(body["outputConfig"]["textFormat"]["structure"]["jsonSchema"]["schema"])

    def _check(self, path, body):
        if re.fullmatch(r"/guardrail/.+/version/.+/apply", path):
            need(body.get("source") in ("INPUT", "OUTPUT") and body.get("content"), "bad guardrail request")
            return
        need(re.fullmatch(r"/model/.+/converse", path), f"unknown path {path}")
        roles = [message["role"] for message in body.get("messages", ())]
        need(roles == ["user", "assistant"] * (len(roles) // 2) + ["user"], "turns must go user to user")
        blocks = [*body.get("system", ()), *(b for message in body["messages"] for b in message["content"])]
        need(all(block["text"].strip() for block in blocks if "text" in block), "blank text")
        cache_points = sum("cachePoint" in block for block in blocks)
        need(cache_points <= (4 if re.search("claude|nova", path) else 0), "too many cache points")
        newest_claude = re.search(r"claude-\w+-5-5", path)
        need(not (newest_claude and "temperature" in body.get("inferenceConfig", {})), "no temperature")
        if "outputConfig" in body:
            need(not re.search("nova|llama", path), "this model has no native structured output")
            check_bedrock_schema(self.schema(body))
        if tools := body.get("toolConfig"):
            need(all(NAME.fullmatch(tool["toolSpec"]["name"]) for tool in tools["tools"]), "bad tool name")
            forced = "tool" in tools.get("toolChoice", {})
            need(not (forced and (newest_claude or "llama" in path)), "no forced tool choice")
            plain = self.schema(body).keys() <= {"type", "properties", "required"}
            need(plain or "nova" not in path, "unsupported keyword at the top of a tool's schema")

    def _error(self, error):
        headers = {"x-amzn-ErrorType": error.code or "InternalServerException", **error.headers}
        return error.status, headers, {"message": error.message} if error.body is None else error.body

    def _answer(self, path, body, answer):
        if path.startswith("/guardrail/"):
            match = {"match": body["content"][0]["text"]["text"], "action": "BLOCKED"}
            found = [] if answer.text == "NONE" else [{"wordPolicy": {"customWords": [match]}}]
            return {"action": answer.text, "outputs": [], "assessments": found, "usage": {}}
        block, stop = {"text": answer.text}, "end_turn"
        if "toolConfig" in body and isinstance(answer.content, dict):
            name = body["toolConfig"]["tools"][0]["toolSpec"]["name"]
            block, stop = {"toolUse": {"toolUseId": "t", "name": name, "input": answer.content}}, "tool_use"
        reply = {"output": {"message": {"role": "assistant", "content": [block]}}}
        if answer.usage is not None:
            reply["usage"] = {"inputTokens": 100, "outputTokens": 20, **answer.usage}
        return {**reply, "stopReason": answer.stop or stop, "metrics": {"latencyMs": 1}}
