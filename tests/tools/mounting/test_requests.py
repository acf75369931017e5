"""What an OpenAPI service is sent, and what each of its answers means."""

import json

import pytest
from handrail import DefinitionError, Failed, OpenAPI, Refused, Use
from handrail.tools import Misread, SetupError
from handrail.tools.definition.outcomes import ToolError

from tests.support.mounting import READ, WRITE, call, document, fields, parameter
from tests.support.signatures import REQUEST, assistant
from tests.support.talk import plan

WORDS = {"type": "array", "items": {"type": "string"}}


def tool_for(service, written, use, **options):
    return OpenAPI("shop", written, url=f"{service.url}/v1/", **options).mount({"op": use})["op"]


def test_path_query_and_header_values_stay_values(service):
    written = document("GET /tags/{tag}", parameter("tag", "path"), parameter("q"), parameter("owner"))
    tool = tool_for(service, written, Use(**READ, typed=["tag"], pin={"owner": lambda ctx: ctx.user_id}))
    call(tool, user="김 a\r\nX: 1%", tag="a?b#c d%2F{q}", q="x&owner=bob#é+")
    [request] = service.received
    assert request.target.partition("?")[0] == "/v1/tags/a%3Fb%23c%20d%252F%7Bq%7D"
    assert request.query == {"q": "x&owner=bob#é+", "owner": "김 a\r\nX: 1%"}
    assert request.headers["X-User-Id"] == "%EA%B9%80 a%0D%0AX: 1%25" and "X" not in request.headers
    for tag in ("..", ".", "", "a/refund", "..\\admin", "..;"):
        with pytest.raises(Misread):
            call(tool, tag=tag)
    assert len(service.received) == 1


@pytest.mark.parametrize(
    ("where", "style", "value", "target"),
    [
        ("query", {}, ["a,b", "c"], "/x?v=a%2Cb&v=c"),
        ("query", {"explode": False}, ["a,b", "c"], "/x?v=a%2Cb,c"),
        ("query", {"style": "pipeDelimited"}, ["a", "c"], "/x?v=a%7Cc"),
        ("query", {"style": "spaceDelimited"}, ["a", "c"], "/x?v=a%20c"),
        ("query", {"style": "deepObject"}, {"min": 1, "on": True}, "/x?v%5Bmin%5D=1&v%5Bon%5D=true"),
        ("query", {}, {"min": 1, "on": True}, "/x?min=1&on=true"),
        ("query", {"content": {"application/json": {"schema": WORDS}}}, ["a"], "/x?v=%5B%22a%22%5D"),
        ("path", {}, ["a", "c"], "/x/a,c"),
        ("path", {"style": "label", "explode": True}, ["a", "c"], "/x/.a.c"),
        ("path", {"style": "matrix"}, ["a", "c"], "/x/;v=a,c"),
    ],
)
def test_each_style_is_written_as_the_specification_says(service, where, style, value, target):
    kind = WORDS if isinstance(value, list) else fields(min="integer", on="boolean")
    written = document("GET /x" + "/{v}" * (where == "path"), parameter("v", where, kind, **style))
    call(tool_for(service, written, Use(**READ, typed=["v"])), v=value)
    assert service.received[0].target == f"/v1{target}"


def test_a_write_carries_its_user_and_key_and_a_public_read_neither(service):
    key = parameter("X-Idempotency-Key", "header", required=True)
    body = fields("at", at={"type": "string", "format": "date-time"}, idempotency_key="string", note="string")
    headers = {"X-Tenant": "acme", "X-Language": lambda ctx: ctx.language}

    async def token(ctx):
        return f"for-{ctx.user_id}"

    write = tool_for(service, document("POST /x", key, body=body), Use(**WRITE), token=token, headers=headers)
    service.answer = lambda request: (201, {"internal": "margin"}, {"Set-Cookie": "session=ana"})
    assert list(write.params) == ["at", "note"] and call(write, at="2027-01-05T15:00") is None
    call(tool_for(service, document("GET /x"), Use(**READ | {"sensitivity": "public"})))
    sent, public = service.received
    assert json.loads(sent.body) == {"at": "2027-01-05T15:00:00+01:00", "idempotency_key": "key-1"}
    names = ("Authorization", "X-User-Id", "Idempotency-Key", "X-Idempotency-Key", "X-Tenant", "X-Language")
    assert [sent.headers[name] for name in names] == ["Bearer for-ana", "ana", "key-1", "key-1", "acme", "en"]
    assert not any(name in public.headers for name in (*names, "Cookie"))


def test_a_form_is_sent_as_one_and_a_name_in_both_path_and_body_is_two_arguments(service):
    body = fields(name="string", tags=WORDS)
    written = document("PUT /x/{name}", body=body, media="application/x-www-form-urlencoded")
    call(tool_for(service, written, Use(**WRITE, pin={"name": "old"})), body_name="a&b=c", tags=["p", "q"])
    assert (service.received[0].target, service.received[0].body) == (
        "/v1/x/old",
        b"name=a%26b%3Dc&tags=p&tags=q",
    )


@pytest.mark.parametrize(
    ("scheme", "header", "value"),
    [
        ({"type": "apiKey", "in": "header", "name": "X-Key"}, "X-Key", "a:b"),
        ({"type": "apiKey", "in": "cookie", "name": "key"}, "Cookie", "key=a%3Ab"),
        ({"type": "apiKey", "in": "query", "name": "key"}, None, "a:b"),
        ({"type": "http", "scheme": "basic"}, "Authorization", "Basic YTpi"),
        ({"type": "oauth2"}, "Authorization", "Bearer a:b"),
    ],
)
def test_the_token_goes_where_the_document_says(service, scheme, header, value):
    written = document("GET /x", security=[{"s": []}], components={"securitySchemes": {"s": scheme}})
    call(tool_for(service, written, Use(**READ), token="a:b\n"))
    [request] = service.received
    assert (request.headers[header] if header else request.query["key"]) == value


@pytest.mark.parametrize(
    ("status", "read", "write", "atomic"),
    [
        (302, "failed", "unknown", "unknown"),
        (307, "failed", "failed", "failed"),
        (207, "failed", "unknown", "unknown"),
        (401, "failed", "failed", "failed"),
        (404, "refused", "refused", "refused"),
        (422, "failed", "failed", "failed"),
        (429, "refused", "refused", "refused"),
        (500, "failed", "unknown", "failed"),
        (504, "failed", "unknown", "unknown"),
    ],
)
def test_each_status_has_its_outcome_and_no_redirect_leaves_the_host(
    service, elsewhere, status, read, write, atomic
):
    service.answer = lambda request: (status, {}, {"Location": elsewhere.url})
    for terms, outcome in ((READ, read), (WRITE, write), (WRITE | {"atomic": True}, atomic)):
        with pytest.raises(ToolError) as raised:
            call(tool_for(service, document("POST /x/{n}"), Use(**terms, typed=["n"])), n="1")
        assert raised.value.outcome == outcome
    assert len(service.received) == 3


def test_a_write_follows_only_a_redirect_which_says_that_it_was_not_done(service):
    tool = tool_for(service, document("POST /x", body=fields(n="integer")), Use(**WRITE), token="t")
    service.answer = lambda request: {} if request.target == "/v1/x/" else (307, {}, {"Location": "/v1/x/"})
    call(tool, n=1)
    assert [(r.body, r.headers["Authorization"]) for r in service.received] == [(b'{"n": 1}', "Bearer t")] * 2
    service.answer = lambda request: (303, {}, {"Location": "/v1/x/"})
    with pytest.raises(ToolError):
        call(tool, n=1)
    assert len(service.received) == 3


def test_a_write_that_was_never_sent_has_failed_and_is_not_in_doubt(service):
    written = document("POST /x", parameter("owner"))
    unpinned = tool_for(service, written, Use(**WRITE, pin={"owner": lambda ctx: None}))
    tokenless = tool_for(service, written, Use(**WRITE), token=lambda ctx: {}[ctx.user_id])
    for tool in (unpinned, tokenless):
        with pytest.raises(Failed):
            call(tool)
    assert service.received == []
    service.__exit__()
    with pytest.raises(Failed, match="unavailable"):
        call(tool_for(service, written, Use(**WRITE)))


def test_a_404_means_not_found_only_where_something_was_looked_for(service):
    service.answer = lambda request: (404, {}, {})
    with pytest.raises(Refused, match="not_found") as raised:
        call(tool_for(service, document("GET /parcels/{code}"), Use(**READ, typed=["code"])), code="1")
    assert raised.value.ending.values == {"kind": "parcel"}
    with pytest.raises(Failed):
        call(tool_for(service, document("GET /parcels"), Use(**READ)))


def test_a_wrong_setup_says_what_to_do(service):
    with pytest.raises(DefinitionError, match="is a DELETE"):
        tool_for(service, document("DELETE /x"), Use(**READ))
    with pytest.raises(SetupError, match="token in clear"):
        OpenAPI("shop", document("GET /x"), url="http://shop.invalid", token="t")
    with pytest.raises(DefinitionError, match="first argument is a name"):
        OpenAPI("specs/openapi.yaml", document("GET /x"))


def test_a_write_that_is_answered_with_an_error_under_200_is_in_doubt(service):
    service.answer = lambda _: {"ok": False, "error": "channel_not_found"}
    with pytest.raises(ToolError) as ended:
        call(tool_for(service, document("POST /x"), Use(**WRITE)))
    assert ended.value.outcome == "unknown"


def test_no_address_is_logged_since_it_may_hold_a_key_or_the_customers_words(service, caplog):
    caplog.set_level("INFO")
    call(tool_for(service, document("GET /x", parameter("q")), Use(**READ)), q="positive")
    assert service.received[0].query == {"q": "positive"} and "positive" not in caplog.text


@pytest.mark.parametrize(("status", "told"), [(200, "Done: op."), (202, "is still being processed: op.")])
def test_a_write_that_is_only_queued_is_not_called_done(service, start, model, status, told):
    service.answer = lambda request: (status, {}, {})
    talk = start(
        assistant(tool_for(service, document("POST /x"), Use(**WRITE | {"scopes": []}))), model=model
    )
    model.add(plan({"tool": "op"}))
    talk(REQUEST)
    assert talk("yes").text.endswith(told)


def test_json_of_no_declared_type_is_put_in_words(service, start, model):
    service.answer = lambda request: {"opens_at": "9:00", "fee": 1.50, "days": ["Mon", "Tue"], "note": None}
    talk = start(assistant(tool_for(service, document("GET /x"), Use(**READ | {"scopes": []}))), model=model)
    model.add(plan({"tool": "op"}))
    assert talk(REQUEST).text == "From shop:\nopens at: 9:00\nfee: 1.5\ndays: Mon, Tue"


def test_an_error_beside_an_empty_list_is_no_empty_listing(service):
    service.answer = lambda request: {"items": [], "error": "database down"}
    with pytest.raises(Failed):
        call(tool_for(service, document("GET /x"), Use(**READ, returns=list[int])))
