from handrail.graphs.llm import Gateway
from opentelemetry.semconv._incubating.attributes import gen_ai_attributes as names
from opentelemetry.trace import SpanKind, StatusCode

from tests.graphs.llm.plans import request
from tests.support.providers import Answer, HttpError


async def test_a_model_span_has_the_gen_ai_attributes_and_no_content(serve, spans):
    azure = serve("azure")
    cached = {"prompt_tokens_details": {"cached_tokens": 60}}
    azure.add(Answer({"then": "metformin"}, usage=cached), HttpError(404, message="metformin"))
    gateway = Gateway(azure.model)
    for _ in range(2):
        await gateway.ask(request(("user", "my metformin")))
    answered, failed = spans()
    assert {name: value for name, value in answered.attributes.items() if name.startswith("gen_ai")} == {
        names.GEN_AI_OPERATION_NAME: "chat",
        names.GEN_AI_PROVIDER_NAME: names.GenAiProviderNameValues.AZURE_AI_OPENAI.value,
        names.GEN_AI_REQUEST_MODEL: "support-desk",
        names.GEN_AI_REQUEST_MAX_TOKENS: 3000,
        names.GEN_AI_OUTPUT_TYPE: "json",
        names.GEN_AI_RESPONSE_MODEL: "gpt-5.4-mini-2026-03-17",
        names.GEN_AI_RESPONSE_FINISH_REASONS: ("stop",),
        names.GEN_AI_USAGE_INPUT_TOKENS: 100,
        names.GEN_AI_USAGE_OUTPUT_TOKENS: 20,
        names.GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS: 60,
        names.GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS: 0,
    }
    assert answered.kind == SpanKind.CLIENT
    assert (failed.status.status_code, failed.attributes["error.type"]) == (StatusCode.ERROR, "not_found")
    assert not any(word in span.to_json() for span in spans() for word in ("metformin", "Plan the steps"))
