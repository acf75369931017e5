"""A listing is read to its end, or says that it was not."""

import time

import pytest
from handrail import OpenAPI, Record, Use
from handrail.tools import Partial

from tests.support.mounting import READ, call, document, parameter

ROWS = [{"id": n} for n in range(5)]
ALL = [str(n) for n in range(5)]


class Row(Record):
    pass


def listing(service, answer, *parameters, **use):
    service.answer = answer
    written = document("GET /rows", *(parameter(p) if isinstance(p, str) else p for p in parameters))
    return OpenAPI("shop", written, url=service.url).mount(
        {"op": Use(**READ, returns=list[Row], **{"timeout": 60, **use})}
    )["op"]


def rows(start):
    return ROWS[start : start + 2]


def at(request, name, default=0):
    return int(request.query.get(name, default))


def following(request, name, form="{}"):
    return form.format(at(request, name) + 2) if at(request, name) + 2 < len(ROWS) else None


def link_header(request):
    link = following(request, "at", '</rows?at={}>; rel="next"')
    return 200, rows(at(request, "at")), {"Link": link} if link else {}


def last_id(request):
    start = at(request, "starting_after", -1) + 1
    return {"data": rows(start), "has_more": start + 2 < len(ROWS)}


CONVENTIONS = {
    "link header": (link_header, [], 3),
    "link": (lambda r: {"results": rows(at(r, "at")), "next": following(r, "at", "/rows?at={}")}, [], 3),
    "hal": (
        lambda r: {"rows": rows(at(r, "at")), "_links": {"next": {"href": following(r, "at", "?at={}")}}},
        [],
        3,
    ),
    "token": (
        lambda r: {"rows": rows(at(r, "pageToken")), "nextPageToken": following(r, "pageToken")},
        ["pageToken"],
        3,
    ),
    "last id": (last_id, ["starting_after", "limit"], 3),
    "offset": (lambda r: rows(at(r, "skip")), ["skip", "limit"], 3),
    "from 1": (lambda r: rows(2 * at(r, "page", 1) - 2), [parameter("page", kind={"default": 1})], 3),
    "from 1, unsaid": (lambda r: {"items": rows(2 * at(r, "page", 1) - 2), "total": 5}, ["page"], 4),
    "from 0, unsaid": (lambda r: rows(2 * at(r, "page")), [parameter("page", kind={"default": "first"})], 3),
    "page and size": (
        lambda r: rows(2 * at(r, "page", 1) - 2),
        [parameter("page", kind={"default": 1}), parameter("size", kind={"type": "integer"})],
        3,
    ),
    "ignored": (lambda r: ROWS, ["offset"], 2),
    "404 at the end": (lambda r: (404, {}, {}) if r.query else ROWS, ["offset"], 2),
    "no pages": (lambda r: {"items": ROWS, "errors": [], "total": 4200}, [], 1),
}


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_every_page_is_read_and_a_plan_never_sees_the_paging(service, convention):
    answer, parameters, requests = CONVENTIONS[convention]
    tool = listing(service, answer, *parameters)
    assert [row.id for row in call(tool)] == ALL and not tool.params
    assert len(service.received) == requests


def test_any_other_convention_takes_one_function(service):
    def answer(request):
        return {"body": {"rows": rows(at(request, "from"))}, "resume": following(request, "from")}

    own = {
        "pick": lambda data: data["body"]["rows"],
        "next_page": lambda data: data["resume"] and {"from": data["resume"]},
    }
    assert [row.id for row in call(listing(service, answer, "from", omit=["from"], **own))] == ALL


def test_a_pinned_filter_is_kept_when_a_link_drops_it(service):
    call(listing(service, link_header, "customer_id", pin={"customer_id": lambda ctx: ctx.user_id}))
    assert [request.query["customer_id"] for request in service.received] == ["ana"] * 3


@pytest.mark.parametrize("more", ["another host", "same page", "endless", "unreachable"])
def test_a_listing_that_cannot_be_finished_is_partial(service, elsewhere, more):
    notes = {
        "another host": lambda r: {"next": f"{elsewhere.url}/rows?at=2"},
        "same page": lambda r: {"next": "/rows"},
        "endless": lambda r: {"next": f"/rows?at={at(r, 'at') + 1}"},
        "unreachable": lambda r: {"total_count": 5},
    }[more]
    with pytest.raises(Partial, match="more_pages") as raised:
        call(listing(service, lambda request: {"items": rows(0), **notes(request)}))
    assert [row.id for row in raised.value.result] == ["0", "1"] and len(service.received) <= 25


def test_a_slow_listing_keeps_the_pages_that_came_in_time(service):
    with pytest.raises(Partial) as raised:
        call(listing(service, lambda request: time.sleep(0.35) or link_header(request), timeout=0.5))
    assert [row.id for row in raised.value.result] == ["0", "1"]


def test_a_result_of_another_shape_is_logged_by_its_place_and_not_its_values(service, caplog):
    with pytest.raises(ValueError, match="id"):
        call(listing(service, lambda request: [{"key": "hunter2"}]))
    assert "(id: missing)" in caplog.text and "hunter2" not in caplog.text
