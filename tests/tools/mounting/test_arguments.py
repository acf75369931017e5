"""Foreign arguments become ordinary parameters, and an id comes only from a record."""

import json
from datetime import date, datetime
from decimal import Decimal
from typing import Literal

import pytest
from handrail import DefinitionError, Money, OpenAPI, Record, Use
from pydantic import BaseModel

from tests.support.mounting import READ, WRITE, call, document, fields, parameter
from tests.support.talk import labels, outcomes, plan


class Product(Record):
    size: Literal["small", "large"]
    number: int = 0


LISTING = {"/products": {"get": {"operationId": "list_products"}}}
PRODUCTS = [{"id": 7, "size": "small", "number": 70}, {"id": 8, "size": "large", "number": 80}]


def mounted(service, written, **use):
    service.answer = lambda request: PRODUCTS if request.method == "GET" else {}
    api = OpenAPI("shop", written | {"paths": written["paths"] | LISTING}, url=service.url)
    return api.mount({"list_products": Use(**READ, returns=list[Product]), "op": Use(**WRITE, **use)})


def sent(service):
    return [json.loads(request.body) for request in service.received if request.method == "POST"]


def test_parameters_have_the_types_and_descriptions_that_an_author_would_write(service):
    body = fields(
        day={"type": "string", "format": "date", "description": "When it is wanted"},
        at={"anyOf": [{"type": "string", "format": "date-time"}, {"type": "null"}]},
        amount={"anyOf": [{"type": "number"}, {"type": "string"}]},
        fee="integer",
        extras={"type": "array", "items": {"enum": ["bag", "card"]}},
        contact_email="string",
        phone_number="string",
    )
    params = mounted(service, document("POST /x", body=body))["op"].params
    assert [(param.base, param.mark) for param in params.values()] == [
        (date, ""),
        (datetime, ""),
        (Decimal, "money"),
        (int, ""),
        (list[Literal["bag", "card"]], ""),
        (str, "email"),
        (str, "phone"),
    ]
    assert params["day"].schema["description"] == "When it is wanted"


@pytest.mark.parametrize(
    ("route", "body", "wanted"),
    [
        ("POST /products/{id}/return", None, "/products/7/return"),
        ("POST /x/{productNumber}", None, "/x/70"),
        ("POST /x", fields(productId="integer"), '{"productId": 7}'),
        (
            "POST /x",
            fields(product_ids={"type": "array", "items": {"type": "string"}}),
            '{"product_ids": ["7"]}',
        ),
    ],
)
def test_an_id_that_is_named_after_a_returned_record_takes_that_record(service, route, body, wanted):
    tool = mounted(service, document(route, body=body))["op"]
    [param] = tool.params.values()
    assert param.record is Product
    call(tool, **{param.name: PRODUCTS[:1] if param.many else PRODUCTS[0]})
    assert (service.received[0].body.decode() or service.received[0].target) == wanted


@pytest.mark.parametrize(
    ("written", "reason"),
    [
        (document("POST /invoices/{slug}"), "'slug' is an id"),
        (document("POST /x", body=fields("invoice_id", invoice_id="string")), "'invoice_id' is an id"),
        (
            document("POST /x", body=fields("a", a=fields("ref", ref={"format": "uuid"}))),
            "'ref' that is an id",
        ),
        (
            document("POST /x", body={"oneOf": [fields(card_id="string"), fields(iban="string")]}),
            "holds 'card_id'",
        ),
        (document("POST /x", parameter("customerId")), "pin it to ctx.user_id, or omit it"),
        (document("POST /x", parameter("X-Customer", "header")), "pin it to ctx.user_id"),
        (
            document("POST /x", body=fields(filter=fields(user_id="string", q="string"))),
            "pin it to ctx.user_id",
        ),
        (document("POST /x", body=fields("data", data="object")), "give its type in types"),
    ],
)
def test_any_other_id_or_a_free_form_object_is_declined_with_the_way_in(service, written, reason):
    assert reason in mounted(service, written).declined["op"]


def test_an_id_is_taken_from_the_customers_words_only_where_the_author_says_so(service, talking):
    tools = mounted(
        service, document("POST /x", body=fields("coupon_id", coupon_id="string")), typed=["coupon_id"]
    )
    talk = talking(tools, plan({"tool": "op", "coupon_id": "A-1"}), plan({"tool": "op", "coupon_id": "A-12"}))
    talk("Close the issue with coupon A-12"), talk("yes")
    assert sent(service) == [{"coupon_id": "A-12"}] and "destination" in talk.guards()


def test_a_nested_body_is_asked_for_field_by_field_with_no_model(service, talking):
    line = fields("sku", "quantity", sku="integer", quantity={"type": "integer", "maximum": 9}, tags="object")
    delivery = fields("day", day={"type": "string", "format": "date"}, country="string", copy="boolean")
    body = fields("lines", "delivery", lines={"type": "array", "items": line}, delivery=delivery)
    tools = mounted(
        service,
        document("POST /x", body=body),
        records={"lines.sku": Product},
        pin={"delivery.country": "ES"},
    )
    assert list(tools.left_out["op"]) == ["lines.tags"]
    talk = talking(tools)
    assert [label.split()[0] for label in labels(talk("Close the issue"))] == ["small", "large"]
    talk("large")
    assert "at most 9" in talk("12").text
    talk("3")
    assert "quantity: 3" in talk("2031-03-04").text
    assert outcomes(talk("yes")) == [("op", "ok")]
    assert sent(service) == [
        {"lines": [{"sku": 8, "quantity": 3}], "delivery": {"country": "ES", "day": "2031-03-04"}}
    ]


def test_a_free_form_object_takes_the_authors_model_whose_records_are_sent_as_ids(service, talking):
    class Claim(BaseModel):
        product: Product
        paid: Money

    written = document("POST /x", body={"type": "object", "additionalProperties": True})
    steps = [plan({"tool": "op", "body": {"product": words, "paid": 12.5}}) for words in ("huge", "small")]
    talk = talking(mounted(service, written, types={"body": Claim}), *steps)
    assert talk("Close the issue, I paid 12.50").status == "refused"
    talk("Close the issue, I paid 12.50"), talk("yes")
    assert sent(service) == [{"product": "7", "paid": 12.5}]


@pytest.mark.parametrize(
    "annotation", [dict, type("Loose", (BaseModel,), {"__annotations__": {"order_id": str}})]
)
def test_the_authors_type_is_held_to_the_rules_for_any_parameter(service, annotation):
    with pytest.raises(DefinitionError, match=r"types\['data'\]"):
        mounted(service, document("POST /x", body=fields(data="object")), types={"data": annotation})


def test_a_misspelt_path_is_named(service):
    with pytest.raises(DefinitionError, match=r"no argument 'a\.c'. It has: a, a\.b"):
        mounted(service, document("POST /x", body=fields(a=fields(b="string"))), pin={"a.c": 1})
