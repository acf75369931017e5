"""Records and endings across the wire, with the server in this process."""

from contextlib import closing
from datetime import datetime

from handrail.graphs import Settings
from handrail.graphs.runtime.services import open_store
from handrail.tools import HandOver, Record, tool
from handrail.tools.dispatch.backend import Backend
from handrail.tools.dispatch.results import ResultUse
from handrail.tools.mcp.protocol import META, copy_of
from handrail.tools.mcp.server import Offering, build_server
from mcp import Client
from mcp.server.auth.provider import AccessToken

public = tool(scopes=[], effect="read", sensitivity="public")


class Price(Record):
    won: int


class Order(Record):
    pass


@public
def quote(won: int) -> Price:
    """Give a price."""
    if won < 0:
        raise RuntimeError("password=hunter2")
    if won > 100:
        raise HandOver("too_dear", queue="sales", limit=100)
    return Price(id="p", won=won)


@public
def show(price: Price) -> int:
    """Show a price again."""
    return price.won


@public
def track(order: Order) -> str:
    """No served tool returns an order."""
    return order.id


async def test_a_caller_gets_the_copy_that_it_holds_and_every_ending_whole(each_database, caplog):
    async def identify(request):
        return AccessToken(token="", client_id="ana", scopes=[])

    with closing(open_store(Settings())) as store:
        toolsets = {"v1": {each.name: each for each in (quote, show, track)}}
        offering = Offering(
            "shop", toolsets, store, Backend(store, ResultUse()), lambda _: datetime.now(), lambda *_: "no"
        )
        async with Client(build_server(offering, identify)) as client:
            assert [each.name for each in (await client.list_tools()).tools] == ["quote", "show"]
            for won in (1, 2, 2):
                await client.call_tool("quote", {"won": won})
            held = {META: {"copies": [copy_of(Price(id="p", won=1))]}}
            shown = [await client.call_tool("show", {"price": "p"}, meta=meta) for meta in (held, None)]
            assert [each.structured_content["result"] for each in shown] == [1, 2]

            ending = (await client.call_tool("quote", {"won": 101})).meta[META]
            assert (ending["reason"], ending["queue"], ending["values"]) == (
                "too_dear",
                "sales",
                {"limit": 100},
            )
            stale = await client.call_tool("quote", {"won": 1}, meta={META: {"version": "older"}})
            assert stale.meta[META]["reason"] == "other_version"
            broken = await client.call_tool("quote", {"won": -1})
            assert broken.meta[META]["outcome"] == "failed" and "hunter2" not in f"{broken} {caplog.text}"
