"""Reading every page of a listing, by whichever of the usual conventions its service follows."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx2

from ...definition.outcomes import Partial, reports_error
from ...definition.records import Record
from ..foreign_schemas import Unusable
from ..results import as_declared, error_reply
from .exchange import Answer, Exchange, is_same_origin
from .operations import Operation

MAX_PAGES = 25
MAX_ITEMS = 1_000
MAX_SIZE = 100

# Names are compared in lower case, with nothing but their letters.
ROLES = {
    "cursor": {"cursor", "pagetoken", "nexttoken", "nextpagetoken", "continuationtoken", "pagecursor"}
    | {"after", "pageafter", "startingafter", "startcursor", "marker", "pageinfo"},
    "page": {"page", "pagenumber", "pageno", "pagenum", "pageindex"},
    "offset": {"offset", "skip", "startat", "pageoffset"},
    "size": {"limit", "perpage", "pagesize", "pagelimit", "maxresults", "size"},
}
ITEMS = ("data", "items", "results", "records", "value", "content")
LINKS = ("next", "nexturl", "nextlink", "nextpageurl", "nextpageuri", "odatanextlink", "nextpage")
CURSORS = ("nextcursor", "nextpagetoken", "nexttoken", "continuationtoken", "endcursor", "nextpage", "next")
CURSORS += ("cursor", "after", "marker")
MORE = ("hasmore", "hasnext", "hasnextpage", "more")
TOTALS = ("totalcount", "totalitems", "totalelements", "totalresults")

log = logging.getLogger("handrail")


@dataclass(frozen=True)
class Paging:
    """The query parameters by which an operation pages. Code gives them, so a model never sees them."""

    names: dict[str, str] = field(default_factory=dict)
    """By role."""
    first: dict[str, Any] = field(default_factory=dict)
    """The arguments of the first page."""
    start: int = 0
    """The first page's number, or 0 if that is not stated."""


def paging_of(operation: Operation, mentioned: list[str]) -> Paging:
    names, first, start = {}, {}, 0
    for name, slot in operation.slots.items():
        role = next((role for role, known in ROLES.items() if _plain(name) in known), "")
        schema = operation.properties[name]
        if not role or slot.where != "query" or name in mentioned or not isinstance(schema, dict):
            continue
        schema = next((part for part in schema.get("anyOf", ()) if "type" in part), {}) | schema
        if _plain(name) == "size" and schema.get("type") != "integer":  # it may be that of a shirt
            continue
        if role in names or (role == "cursor" and "date" in schema.get("format", "")):
            continue
        figures = {key: int(value) for key, value in schema.items() if type(value) in (int, float)}
        names[role], lowest = name, figures.get("default", figures.get("minimum"))
        if role == "page":
            start = lowest or 0
        if role == "size" and "maximum" in figures:
            first[name] = min(figures["maximum"], MAX_SIZE)
        elif name in operation.required:
            if role == "cursor" or (role == "page" and lowest is None):
                raise Unusable(f"it does not say which {name!r:.80} the first page has: pin it")
            first[name] = {"page": start, "offset": 0, "size": 20}[role]
    # With no way to the next page, a limit is the customer's to give.
    return Paging(names, first, start) if names.keys() - {"size"} else Paging()


async def read_pages(
    exchange: Exchange, request: httpx2.Request, paging: Paging, answer: Answer
) -> list[Any]:
    """The items of the first page and all others. Raises Partial with them if some pages are out of reach."""
    use, found, pages = exchange.use, dict[Any, Any](), list[Any]()
    for number in range(1, MAX_PAGES + 1):
        listed = _items(answer.data)
        if not (listed or use.pick) and reports_error(answer.data):  # it is no empty list
            raise error_reply(use)
        items = as_declared(use, answer.data if use.pick else listed) or ()
        page = listed if isinstance(listed, list) else list(items)  # `pick` may leave some out
        if not (repeated := page in pages):
            pages.append(page)
            # A record comes twice when the listing has moved on meanwhile.
            found |= {
                (i.kind, i.id) if isinstance(i, Record) else (number, n): i for n, i in enumerate(items)
            }
        fetched = sum(map(len, pages))
        stated, url = _stated_next(answer, paging, use.next_page, page)
        # Where pages might count from 0, page 1 is asked for second, and may be the first again.
        stuck = repeated and not (number == 2 and "page" in paging.names and not paging.start)
        if not (stated or stuck) and page and len(page) >= len(pages[0]):
            url = _counted_next(answer, paging, paging.start + number, fetched)
        if url is None and not _has_more(answer, paging, fetched):
            return list(found.values())
        spent = len(found) >= MAX_ITEMS or number == MAX_PAGES or exchange.is_late
        if url is None or url == answer.response.url or spent:
            break
        if not is_same_origin(url, request.url):
            log.warning("%s has its next page on another host, where it is not followed.", exchange.about)
            break
        # A link that left out a pinned filter could bring other people's records.
        pinned = {name: request.url.params.get_list(name) for name in use.pin if name in request.url.params}
        answer = await exchange.send(request, url.copy_merge_params(pinned) if pinned else url)
        if not answer.response.is_success:
            if not stated and answer.response.status_code == 404:  # as some say that there is no such page
                return list(found.values())
            raise exchange.failure(answer, "")
    raise Partial("more_pages", result=list(found.values()))


def _items(data: Any) -> Any:
    """The list inside a page."""
    if not isinstance(data, dict):
        return [] if data is None else data
    lists = {key: value for key, value in data.items() if isinstance(value, list)}
    return next((lists[key] for key in (lists if len(lists) == 1 else ITEMS) if key in lists), data)


def _stated_next(answer: Answer, paging: Paging, own: Any, page: list[Any]) -> tuple[bool, httpx2.URL | None]:
    """Whether the page says what follows it, and if so the next one's address."""
    url, notes, cursor = answer.response.url, _notes(answer.data), paging.names.get("cursor")
    if own:
        return True, url.copy_merge_params(query) if (query := own(answer.data)) else None
    if any(notes.get(name) is False for name in MORE):
        return True, None
    links = [answer.response.links.get("next", {}).get("url"), *(notes.get(name) for name in LINKS)]
    for link in (link.get("href") if isinstance(link, dict) else link for link in links):
        # A cursor in base64 can start with a slash too.
        if isinstance(link, str) and re.match(r"https?://|[\w/.-]*\?" + "|/" * (not cursor), link):
            return True, url.join(link)
    given = [notes[name] for name in CURSORS if name in notes and type(notes[name]) in (str, int, type(None))]
    if given and (name := cursor or paging.names.get("page")):
        return True, url.copy_merge_params({name: given[0]}) if given[0] not in (None, "") else None
    if cursor and any(notes.get(name) is True for name in MORE) and page and "id" in page[-1]:
        return True, url.copy_merge_params({cursor: page[-1]["id"]})
    return any(name in notes and notes[name] is None for name in LINKS), None


def _counted_next(answer: Answer, paging: Paging, page: int, fetched: int) -> httpx2.URL | None:
    values = {"page": page, "offset": fetched}
    query = [{paging.names[role]: value} for role, value in values.items() if role in paging.names]
    return (
        answer.response.url.copy_merge_params(query[0])
        if query and _total(answer, paging) != fetched
        else None
    )


def _has_more(answer: Answer, paging: Paging, fetched: int) -> bool:
    notes = _notes(answer.data)
    said = [notes[name] for name in MORE if isinstance(notes.get(name), bool)]
    return said[0] if said else (_total(answer, paging) or 0) > fetched


def _total(answer: Answer, paging: Paging) -> int | None:
    """Beside a list that has no pages, a bare `total` is likelier to be a price."""
    counts = map(_notes(answer.data).get, (*TOTALS, "total") if paging.names else TOTALS)
    return next((count for count in counts if type(count) is int), None)


def _notes(data: Any) -> dict[str, Any]:
    """What a page says beside its items, at the top or under a key such as `meta`. The outermost wins."""
    return dict(reversed(list(_entries(data, 3))))


def _entries(data: Any, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(data, Mapping) and depth:
        yield from ((_plain(key), value) for key, value in data.items())
        for value in data.values():
            yield from _entries(value, depth - 1)


def _plain(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))
