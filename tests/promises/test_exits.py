"""No function of a developer's can end the event loop that every customer shares."""

import asyncio
import sys
from dataclasses import replace

import pytest
from handrail import Caller, Chat
from handrail.graphs.runtime import blocking
from handrail.tools.faults import Exited, contained_async

from tests.support import depot

ANA, THREAD = Caller("ana", depot.CUSTOMER), {"configurable": {"thread_id": "t"}}
ASK = "I need a label"


class Unusual(BaseException):
    pass


@pytest.fixture(params=[SystemExit, GeneratorExit, asyncio.CancelledError, Unusual])
def leave(request, world):
    def leave(*_):
        raise request.param

    return leave


def listing():
    return depot.tool(scopes=["read"], effect="read", sensitivity="personal")(depot.list_parcels.function)


def with_hook(leave):
    tool = listing()
    tool.offers(lambda: leave())
    return depot.assistant(tool)


def send(assistant, **options):
    with Chat(assistant) as chat:
        return blocking.start(chat.asend(ASK, ANA, **options)).result(60)


def test_a_plan_that_exits_ends_in_a_ticket(leave):
    assistant = depot.assistant(listing(), plan=leave)
    assert send(assistant).ticket_id
    assert assistant.compile().invoke({"messages": [ASK]}, THREAD, context=ANA)["reply"]["ticket_id"]


def test_a_hook_that_exits_gets_a_reply_and_spares_the_programs_own_loop(leave):
    with Chat(with_hook(leave)) as chat:
        assert asyncio.run(chat.asend(ASK, ANA)).text


def test_a_tool_that_exits_gets_an_apology(leave, world):
    world.faults["list_parcels"] = [leave] * 20
    assert send(depot.assistant(listing())).text.startswith("Sorry")


def test_a_progress_callback_that_exits_ends_in_a_ticket(leave):
    assert send(depot.assistant(listing()), on_progress=leave).ticket_id


def test_a_fill_that_exits_does_not_hide_the_reply(leave):
    assistant = depot.assistant(listing())
    cards = send(assistant).cards
    assert send(replace(assistant, fill={cards[0]["type"]: leave})).cards == cards


def test_a_caller_function_that_exits_does_not_hold_guidance_back(leave):
    graph = depot.depot.compile(caller=leave)
    assert graph.invoke({"messages": ["I can't breathe"]}, THREAD, context="ana")["reply"]["urgent"]
    with pytest.raises(Exited):
        graph.invoke({"messages": [ASK]}, THREAD, context="ana")


@pytest.mark.parametrize("end", [sys.exit, lambda: asyncio.get_running_loop().stop()])
def test_the_loop_outlives_a_callback_that_ends_it(end):
    async def schedule():
        asyncio.get_running_loop().call_soon(end)
        return await asyncio.sleep(0.01, "alive")

    assert blocking.start(schedule()).result(10) == "alive"


async def test_a_real_cancellation_is_no_fault():
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(contained_async(asyncio.sleep)(10), 0.01)
