"""Reading OpenAPI documents as people write and save them."""

import json
from datetime import date

import pytest
import yaml
from handrail import OpenAPI, Use
from handrail.tools import SetupError

from tests.support.mounting import READ, WRITE, call, document, fields, parameter

YAML = """\
openapi: 3.0.3
servers:
  - url: https://{region}.shop.example/v1
    variables: {region: {default: eu}}
paths:
  /parcels:
    parameters:
      - $ref: '#/components/parameters/Country'
    post:
      operationId: sendParcel
      summary: Envía un paquete
      requestBody:
        content:
          application/json; charset=utf-8:
            schema:
              allOf:
                - $ref: '#/components/schemas/Parcel'
                - {required: [day], properties: {day: {type: string, format: date, example: 2027-01-05}}}
      responses: {200: {description: Sent}}
components:
  parameters:
    Country: {name: country, in: query, description: Where it goes, schema: {enum: [NO, SE, 012]}}
  schemas:
    Parcel:
      required: [id, weight]
      properties:
        id: {type: string, readOnly: true}
        weight: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 1e2, multipleOf: 0.01}
        slot: {type: string, nullable: true, enum: [12:30, on]}
        inner: {$ref: '#/components/schemas/Parcel'}
        extra: {$ref: 'other.yaml#/Extra'}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_is_read_as_openapi_means_it(tmp_path, encoding):
    (path := tmp_path / "shop.yaml").write_text(YAML, encoding, newline="\r\n")
    mounted = OpenAPI("shop", path).mount({"sendParcel": Use(**WRITE)})
    tool = mounted["sendParcel"]
    country, weight, slot, day = tool.params.values()
    assert (tool.name, tool.description) == ("send_parcel", "Envía un paquete.")
    assert (country.options, country.schema["description"]) == (("NO", "SE", "012"), "Where it goes")
    assert (slot.options, day.parse("2027-01-05"), weight.parse(19.99)) == (
        ("12:30", "on"),
        date(2027, 1, 5),
        19.99,
    )
    for param, wrong in ((weight, 0), (weight, 101), (weight, 1.001), (day, "tomorrow")):
        with pytest.raises(ValueError, match="validation error"):
            param.parse(wrong)
    assert "recursive" in mounted.left_out["sendParcel"]["inner"]
    assert "never fetched" in mounted.left_out["sendParcel"]["extra"]


def test_a_path_an_address_and_a_dict_give_the_same_tool(service, tmp_path):
    written = document("GET /x", parameter("q"), servers=[{"url": "/v2"}])
    (tmp_path / "a.json").write_text(json.dumps(written), "utf-8-sig")
    (tmp_path / "a.yaml").write_text(yaml.safe_dump(written))
    service.answer = lambda request: written if request.target == "/new" else (301, {}, {"Location": "/new"})
    sources = (written, tmp_path / "a.json", str(tmp_path / "a.yaml"))
    apis = [
        *(OpenAPI("shop", source, url=service.url) for source in sources),
        OpenAPI("shop", service.url, token="t"),
    ]
    tools = [api.mount({"GET /x": Use(**READ)})["GET /x"] for api in apis]
    assert len({tool.version for tool in tools}) == 1
    call(tools[-1])
    assert [(r.target, r.headers["Authorization"]) for r in service.received[1:3]] == [
        ("/new", "Bearer t"),
        ("/v2/x", "Bearer t"),
    ]


def test_a_fetched_document_cannot_send_the_token_to_another_host(service, elsewhere):
    service.answer = lambda request: document("GET /x", servers=[{"url": elsewhere.url}])
    with pytest.raises(SetupError, match="Give 'shop' a url"):
        OpenAPI("shop", service.url, token="t").mount({"op": Use(**READ)})
    OpenAPI("shop", service.url, url=elsewhere.url, token="t")
    assert "Authorization" not in service.received[-1].headers
    service.answer = lambda request: (302, {}, {"Location": elsewhere.url})
    with pytest.raises(SetupError, match="another host is not followed"):
        OpenAPI("shop", service.url, token="t")


def test_nobody_is_given_one_of_several_servers_by_chance():
    servers = [{"url": "https://shop.example"}, {"url": "https://sandbox.shop.example"}]
    with pytest.raises(SetupError, match=r"sandbox\.shop\.example"):
        OpenAPI("shop", document("GET /x", servers=servers)).mount({"op": Use(**READ)})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read"),
        (b"", "some other kind of file"),
        (b"<html>Sign in</html>", "some other kind of file"),
        (b'{"swagger": "2.0"}', "Swagger 2"),
        (b"openapi: 3.1.0", "no paths"),
        (b'{\n"openapi": "3.1.0",\n// paths\n}', "line 3"),
        (b"openapi: 3.1.0\npaths:\n\t/x: {}", "line 3"),
        ("openapi: 3.1.0\ninfo: é".encode("cp1252"), "not UTF-8, at line 2"),
    ],
)
def test_a_file_that_is_no_document_is_refused_with_the_cause(tmp_path, content, message):
    if content is not None:
        (tmp_path / "a").write_bytes(content)
    with pytest.raises(SetupError, match=message):
        OpenAPI("shop", tmp_path / "a")


def test_an_operation_that_cannot_be_used_is_named_and_the_rest_load(service):
    looped = fields()
    looped["properties"]["again"] = looped
    broken = {
        "upload": (document("POST /a", body=fields(), media="multipart/form-data"), "only JSON or a form"),
        "dangling": (document("GET /b", {"$ref": "#/components/gone"}), "the document lacks"),
        "misplaced": (document("GET /f", parameter("q", "Query")), "is in 'Query'"),
        "nameless": (document("GET /c", {"in": "query"}), "not valid OpenAPI"),
        "looped": (document("POST /d", body=looped), "not valid OpenAPI"),
        "headed": (document("GET /e", parameter("X-Shard", "header", required=True)), "pin it"),
    }
    paths = {path: item for written, _ in broken.values() for path, item in written["paths"].items()}
    api = OpenAPI(
        "shop", {"openapi": "3.1.0", "paths": paths | {"/ok": {"get": {}}, "x-note": 1}}, url=service.url
    )
    reasons = dict(zip(api.operations(), (reason for _, reason in broken.values()), strict=False))
    reasons |= {"op": "several operations", "GET /okay": "nearest: GET /ok"}
    mounted = api.mount(dict.fromkeys([*reasons, "GET /ok"], Use(**READ)))
    assert [tool.name for tool in mounted.values()] == ["get_ok"]
    assert {name: reason for name, reason in mounted.declined.items() if reasons[name] not in reason} == {}
