"""Loopback stand-ins for OpenAI, Azure, Bedrock, Anthropic, Gemini and Ollama that reject what those reject.

    with OpenAIServer({"then": "answer"}, HttpError(503)) as server:
        server.use(monkeypatch)          # or pass server.env to a subprocess
        Chat(assistant, model=server.model).send(...)
        server.requests[0]["messages"]

A reply is a dict (the answer, in wire form), raw text, an `Answer`, an `HttpError`, or a function from the
request's body to one of those. Queued replies go first, then `default`. A request that the provider would
reject gets a 400, uses no reply and is listed in `rejections`. `fill(schema, plan)` adds the nulls that a
strict model would write.
"""

import json
import re
from collections import deque
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from handrail.graphs.planning.notation import Notation
from jsonschema import Draft202012Validator

from tests.support.loopback import Loopback
from tests.support.provider_schemas import (
    Rejected,
    check_bedrock_schema,
    check_gemini_schema,
    check_openai_schema,
    need,
    subschemas,
)

DEPLOYMENTS = {"support-desk": "gpt-5.4-mini-2026-03-17", "legacy": "gpt-4.1-2025-04-14"}
NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")


def only(body, known, problem="Unrecognized request argument supplied: {}"):
    unknown = sorted(body.keys() - set(known.split()))
    need(not unknown, problem.format(", ".join(unknown)))


def check_claude(model, temperature, effort):
    """Models after 4.6 have a fixed temperature, and Sonnet and Haiku 4.5 have no effort."""
    takes_temperature = re.search(r"claude-\w+-4-[1-6]", model)
    need(temperature in (None, 1) or takes_temperature, "`temperature` is deprecated for this model.")
    if effort is not None:
        need(not re.search("(haiku|sonnet)-4-5", model), "This model does not support the effort parameter.")
        need(effort in ("low", "medium", "high", "xhigh", "max"), "output_config.effort: invalid value")


def in_entries(step):
    """A step with arguments, as a model writes it: a list of what was said."""
    signs = {"ne": "!=", "lt": "<", "lte": "<=", "gt": ">", "gte": ">=", "contains": "~"}

    def entries(path, value):
        if isinstance(value, list) and value and not any(isinstance(item, list) for item in value):
            places = (f"{path}.{at}" if isinstance(item, dict) else path for at, item in enumerate(value))
            return [
                entry for place, item in zip(places, value, strict=True) for entry in entries(place, item)
            ]
        if isinstance(value, dict) and "where" in value:
            tests = [
                f"{path}.{c['field']}{signs.get(c['op'], '=')}{c.get('value') or c['op']}"
                for c in value["where"]
            ]
            return tests + [f"{path}=all"] * bool(value.get("all"))
        if isinstance(value, dict):
            return [entry for name, item in value.items() for entry in entries(f"{path}.{name}", item)]
        return [] if value is None else [f"{path}={value if isinstance(value, str) else json.dumps(value)}"]

    said = [entry for name, value in step.items() if name != "tool" for entry in entries(name, value)]
    return step if "with" in step else {"tool": step["tool"], "with": said}


def words_of(schema):
    """The words that a plan's schema allows."""
    return schema["properties"]["plan"]["items"]["anyOf"][0]["enum"]


def may_talk(schema):
    return len(schema["properties"]["plan"]["items"]["anyOf"]) > 2


def intents_in(words):
    """The other intents that a plan may name, which are listed last."""
    return [word.rstrip("_") for word in words[words.index("drop-pending") + 1 :]]


def on_the_wire(plan, words):
    """A plan with steps and an ending, as a model that is allowed these words writes it."""
    steps, then = [*map(in_entries, plan.get("steps", ()))], plan.get("then", "answer")
    then = max((word for word in words if word.rstrip("_") == then), key=len, default=then)
    return Notation(()).write(plan | {"steps": steps, "then": then})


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
    if isinstance(value, dict) and "plan" in schema.get("properties", ()):
        return on_the_wire(value, words_of(schema))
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


class _Server:
    BAD_KEY = HttpError(401)

    def __init__(self, *replies, default=None):
        self.default = default
        self.requests, self.paths, self.rejections = [], [], []
        self._replies = deque(replies)
        self._http = Loopback(self._respond, keep_alive=True)
        self.url = self._http.url

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._http.server_close()

    def add(self, *replies):
        self._replies.extend(replies)

    def use(self, monkeypatch):
        monkeypatch.setenv("HANDRAIL_LOCAL_FIRST", "false")  # whoever sets a provider up means it to be asked
        for name, value in self.env.items():
            monkeypatch.setenv(name, value)
        return self

    def _authorised(self, headers):
        return headers.get("Authorization")

    def _check_headers(self, headers):
        need(headers.get("Content-Type", "").startswith("application/json"), "the body must be JSON")

    def _respond(self, request):
        if request.method != "POST":
            return 501, b"", {}
        status, headers, payload = self.handle(unquote(request.target), request.headers, request.json())
        body = payload.encode() if isinstance(payload, str) else payload
        return status, body, {"Content-Type": "application/json", **headers}

    def handle(self, path, headers, body):
        self.requests.append(body)
        self.paths.append(path)
        if not self._authorised(headers):
            return self._error(self.BAD_KEY)
        try:
            self._check_headers(headers)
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
        self._http.closed.wait(answer.delay)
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
        self._check_body(body.get("model"), body)

    def _check_body(self, model, body):
        need(model and body.get("messages"), "model and messages are required")
        need(not body.get("stream"), "this server does not stream")
        if re.match(r"o\d|gpt-[5-9]", model):
            need("max_tokens" not in body, "Unsupported parameter: 'max_tokens'. Use max_completion_tokens.")
            sampled = body.get("temperature", 1) != 1 and body.get("reasoning_effort") != "none"
            need(not sampled, "Unsupported value: 'temperature'. Only the default (1) value is supported.")
        elif "gemini" in model:
            need("store" not in body, 'Invalid JSON payload received. Unknown name "store".')
            both = body.keys() >= {"max_tokens", "max_completion_tokens"}
            need(not both, "max_tokens and max_completion_tokens cannot both be set")
        else:
            need("reasoning_effort" not in body, "Unrecognized request argument supplied: reasoning_effort")
        marked = "prompt_cache_options" in body or "prompt_cache_breakpoint" in json.dumps(body["messages"])
        need(not marked or re.match(r"gpt-(5\.[6-9]|[6-9])", model), "prompt_cache_options is not supported")
        if spec := body.get("response_format", {}).get("json_schema"):
            need(NAME.fullmatch(spec.get("name", "")), "bad schema name")
            if spec.get("strict"):
                check_openai_schema(spec["schema"])

    def _error(self, error):
        detail = {"message": error.message, "type": error.code, "code": error.code, "param": None}
        return error.status, error.headers, {"error": detail} if error.body is None else error.body

    def _answer(self, path, body, answer):
        message = {"role": "assistant", "content": answer.text or None, "refusal": answer.refusal}
        if body.get("tools") and isinstance(answer.content, dict):
            function = {"name": body["tools"][0]["function"]["name"], "arguments": answer.text}
            call = {"id": "t", "type": "function", "function": function}
            message |= {"content": None, "tool_calls": [call]}
            answer = replace(answer, stop=answer.stop or "tool_calls")
        choice = {"index": 0, "message": message, "finish_reason": answer.stop or "stop"}
        reply = {"id": "c", "object": "chat.completion", "created": 0, "model": body["model"]}
        if answer.usage is not None:
            reply["usage"] = {"prompt_tokens": 100, "completion_tokens": 20, **answer.usage}
        return {**reply, "choices": [choice]}


class AzureServer(OpenAIServer):
    """One Azure OpenAI resource, whose deployments have names of their own."""

    model = "azure_openai:support-desk"

    @property
    def env(self):
        return {
            "AZURE_OPENAI_ENDPOINT": self.url,
            "AZURE_OPENAI_API_KEY": "sk-test-key",
            "OPENAI_API_VERSION": "2025-04-01-preview",
        }

    def _authorised(self, headers):
        return headers.get("api-key")

    def _deployed(self, path):
        found = re.fullmatch(r"/openai/deployments/([^/]+)/chat/completions\?api-version=[\w-]+", path)
        need(found and found[1] in DEPLOYMENTS, f"unknown path {path}")
        return DEPLOYMENTS[found[1]]

    def _check(self, path, body):
        tuning = "temperature reasoning_effort max_tokens max_completion_tokens"
        only(body, f"model messages stream response_format tools tool_choice {tuning}")
        self._check_body(self._deployed(path), body)
        if "response_format" in body:
            nodes = subschemas(self.schema(body), self.schema(body))
            need(not any("format" in node for node, _ in nodes), "Invalid schema: 'format' is not permitted")

    def _answer(self, path, body, answer):
        return super()._answer(path, body, answer) | {"model": self._deployed(path)}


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
        if "claude" in path:
            temperature = body.get("inferenceConfig", {}).get("temperature")
            check_claude(path, temperature, body.get("outputConfig", {}).get("effort"))
        if "textFormat" in body.get("outputConfig", {}):
            need(not re.search("nova|llama", path), "this model has no native structured output")
            check_bedrock_schema(self.schema(body))
        if tools := body.get("toolConfig"):
            need(all(NAME.fullmatch(tool["toolSpec"]["name"]) for tool in tools["tools"]), "bad tool name")
            forced = "tool" in tools.get("toolChoice", {})
            need(not (forced and (newest_claude or "llama" in path)), "toolChoice.tool is not supported")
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


class AnthropicServer(_Server):
    """The Messages API."""

    model = "anthropic:claude-sonnet-5-5"

    @property
    def env(self):
        return {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": "sk-test-key"}

    @staticmethod
    def schema(body):
        return body["output_config"]["format"]["schema"]

    def _authorised(self, headers):
        return headers.get("x-api-key") or headers.get("Authorization")

    def _check_headers(self, headers):
        need(headers.get("anthropic-version") == "2023-06-01", "anthropic-version: header is required")
        need(not headers.get("anthropic-beta"), "Unexpected value(s) for the `anthropic-beta` header")

    def _check(self, path, body):
        need(path == "/v1/messages", f"unknown path {path}")
        known = "model max_tokens messages system temperature output_config thinking tools tool_choice"
        only(body, known, "{}: Extra inputs are not permitted")
        need(body.get("max_tokens", 0) > 0, "max_tokens: Field required")
        messages, output = body["messages"], body.get("output_config", {})
        need({m["role"] for m in messages} <= {"user", "assistant"}, "Unexpected role")
        need(messages[-1]["role"] == "user", "The conversation must end with a user message")
        for content in (body.get("system", []), *(message["content"] for message in messages)):
            texts = [content] if isinstance(content, str) else [block["text"] for block in content]
            need(all(text.strip() for text in texts), "text content blocks must contain non-whitespace text")
        need(json.dumps(body).count('"cache_control"') <= 4, "A maximum of 4 blocks with cache_control")
        check_claude(body["model"], body.get("temperature"), output.get("effort"))
        if budget := body.get("thinking", {}).get("budget_tokens"):
            need(body["max_tokens"] > budget, "`max_tokens` must be greater than `thinking.budget_tokens`")
            need(body.get("temperature", 1) == 1, "`temperature` may only be set to 1 when thinking")
        if "format" in output:
            only(output["format"], "type schema", "output_config.format.{}: Extra inputs are not permitted")
            check_bedrock_schema(output["format"]["schema"])
        if re.search(r"(opus|sonnet)-5-[5-9]", body["model"]):
            need(body.get("tool_choice", {}).get("type") not in ("tool", "any"), "tool_choice: not supported")

    def _error(self, error):
        detail = {"type": "error", "error": {"type": error.code or "api_error", "message": error.message}}
        return error.status, error.headers, detail if error.body is None else error.body

    def _answer(self, path, body, answer):
        blocks, stop = [{"type": "text", "text": answer.text}], "end_turn"
        if "tools" in body and isinstance(answer.content, dict):
            call = {"type": "tool_use", "id": "t", "name": body["tools"][0]["name"], "input": answer.content}
            blocks, stop = [call], "tool_use"
        if "-5-5" in body["model"]:
            blocks.insert(0, {"type": "thinking", "thinking": "Let me see.", "signature": "s"})
        reply = {"id": "m", "type": "message", "role": "assistant", "model": body["model"], "content": blocks}
        if answer.usage is not None:
            reply["usage"] = {"input_tokens": 100, "output_tokens": 20, **answer.usage}
        return {**reply, "stop_reason": answer.stop or stop}


class GeminiServer(_Server):
    """generateContent. An answer with a `refusal` is a prompt that was blocked for that reason."""

    model = "google_genai:gemini-3.6-flash"
    BAD_KEY = HttpError(400, "API_KEY_INVALID", message="API key not valid. Please pass a valid API key.")

    @property
    def env(self):
        return {"GOOGLE_GEMINI_BASE_URL": self.url, "GOOGLE_API_KEY": "sk-test-key"}

    @staticmethod
    def schema(body):
        return body["generationConfig"]["responseJsonSchema"]

    def _authorised(self, headers):
        return headers.get("x-goog-api-key") == self.env["GOOGLE_API_KEY"]

    def _check_headers(self, headers):
        need(int(headers.get("X-Server-Timeout", 10)) >= 10, "Minimum allowed deadline is 10s.")

    def _check(self, path, body):
        need(re.fullmatch(r"/v1(beta)?/models/[\w.-]+:generateContent", path), f"unknown path {path}")
        unknown, config = 'Invalid JSON payload received. Unknown name "{}"', body.get("generationConfig", {})
        only(body, "contents systemInstruction generationConfig safetySettings", unknown)
        tuning = "candidateCount temperature maxOutputTokens thinkingConfig"
        only(config, f"responseMimeType responseJsonSchema {tuning}", unknown)
        roles = [content["role"] for content in body["contents"]]
        need(set(roles) <= {"user", "model"} and roles[-1] == "user", "Please use a valid role: user, model.")
        if re.search("gemini-2|gemma", path):
            need("thinkingConfig" not in config, "Thinking level is not supported for this model.")
        if "responseJsonSchema" in config:
            need(config.get("responseMimeType") == "application/json", "a schema needs its MIME type")
            check_gemini_schema(self.schema(body))

    def _error(self, error):
        details = [{"@type": "type.googleapis.com/google.rpc.ErrorInfo", "reason": error.code}]
        if delay := error.headers.get("Retry-After"):  # Gemini says it in the body
            details.append({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{delay}s"})
        detail = {"code": error.status, "message": error.message, "status": "FAILED", "details": details}
        return error.status, {}, {"error": detail} if error.body is None else error.body

    def _answer(self, path, body, answer):
        if answer.refusal:
            return {"promptFeedback": {"blockReason": answer.refusal}}
        content = {"role": "model", "parts": [{"text": answer.text}]}
        reply = {"candidates": [{"content": content, "finishReason": answer.stop or "STOP"}]}
        if answer.usage is not None:
            reply["usageMetadata"] = {"promptTokenCount": 100, "candidatesTokenCount": 20, **answer.usage}
        return {**reply, "modelVersion": path.rpartition("/")[2].partition(":")[0]}


class OllamaServer(_Server):
    """Ollama's own chat API. A prompt past the window, which Ollama would cut in silence, is rejected."""

    model = "ollama:granite3.3:2b"

    @property
    def env(self):
        return {"OLLAMA_HOST": self.url}

    @staticmethod
    def schema(body):
        return body["format"]

    def _authorised(self, headers):
        return True

    def _check(self, path, body):
        need(path == "/api/chat", f"unknown path {path}")
        thinker = re.match("qwen3|gpt-oss", body["model"])
        need(thinker or not body.get("think"), f'"{body["model"]}" does not support thinking')
        need(body.get("format", "json") == "json" or isinstance(body["format"], dict), "invalid format")
        tokens = sum(len(message["content"]) for message in body["messages"]) / 4
        need(tokens < body.get("options", {}).get("num_ctx", 4096), "the prompt would be cut")

    def _error(self, error):
        return error.status, error.headers, {"error": error.message} if error.body is None else error.body

    def _answer(self, path, body, answer):
        reply = {"model": body["model"], "message": {"role": "assistant", "content": answer.text}}
        if answer.usage is not None:
            reply |= {"prompt_eval_count": 100, "eval_count": 20, **answer.usage}
        return {**reply, "done": True, "done_reason": answer.stop or "stop"}
