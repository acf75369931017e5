"""A yes is bound to what was shown, and no cancelled run or second device repeats its write."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from handrail import Caller, tool
from handrail.app.desk import Desk
from handrail.graphs import StaleAnswer, ThreadNotFound
from handrail.graphs.runtime.blocking import wait
from langgraph.types import Command

from tests.support import depot
from tests.support.server import until
from tests.support.talk import Talk, as_subgraph, outcomes, plan

KETTLE = "Send me the return label for the blue kettle"
ANA, THREAD = Caller("ana", depot.CUSTOMER), {"configurable": {"thread_id": "t"}}


def charging(fee, where="tools.send_label.confirm"):
    text = f"Send {{{{ parcel.item }}}} for ${fee}?" if "confirm" in where else f"Fee ${fee}"
    return depot.build(texts={where: text})


@pytest.mark.parametrize("where", ["tools.send_label.confirm", "records.parcel.details"])
def test_a_yes_to_other_words_is_asked_again(start, world, where):
    before, after = start(charging(0, where)), start(charging(5, where))
    after.thread_id = before.thread_id
    before(KETTLE)
    again = after("yes")
    assert (again.status, world.effects) == ("needs_confirmation", [])
    assert "$5" in again.text + repr(again.cards) and "Something has changed" in again.text
    assert (outcomes(after("yes")), len(world.effects)) == ([("send_label", "ok")], 1)


def test_an_operator_cannot_approve_terms_that_the_customer_never_saw(start, world):
    world.held, talk = True, start(charging(0))
    ticket = (talk(KETTLE), talk("yes"))[1].ticket_id
    desk = Desk([start(charging(5)).chat])
    wait(desk.claim(ticket, "olga"))
    [write] = wait(desk.read(ticket, "olga")).writes
    assert write.confirmed == "Send blue kettle for $0?"
    wait(desk.approve(ticket, "olga", write.key))
    assert (wait(desk.read(ticket, "olga")).writes[0].state, world.effects) == ("refused", [])


async def cancel_during(graph, world, place, then=lambda: None):
    """Say yes, and cancel that run while it is at `place`."""
    reached, go_on = threading.Event(), threading.Event()
    paused = await graph.ainvoke({"messages": [KETTLE]}, THREAD, context=ANA)
    world.faults[place] = [lambda: [reached.set(), go_on.wait(5), then()].clear()]
    yes = Command(resume={paused["__interrupt__"][0].id: "yes"})
    run = asyncio.create_task(graph.ainvoke(yes, THREAD, context=ANA))
    await asyncio.to_thread(reached.wait, 5)
    run.cancel()
    await asyncio.wait([run])
    go_on.set()


@pytest.mark.parametrize("place", ["check", "send_label"])
@pytest.mark.parametrize("text", [KETTLE, "yes", "Order some boxes"])
async def test_the_write_of_a_cancelled_run_is_reported_and_not_repeated(world, place, text):
    graph = depot.depot.compile()
    await cancel_during(graph, world, place)
    reply = (await graph.ainvoke({"messages": [text]}, THREAD, context=ANA))["reply"]
    assert "Label sent for blue kettle." in reply["text"] and reply["status"] != "needs_confirmation"
    later = (await graph.ainvoke({"messages": ["yes"]}, THREAD, context=ANA))["reply"]
    assert (later["actions"], len(world.effects)) == ([], 1)


async def test_a_cancelled_run_whose_result_is_lost_goes_to_a_person(world):
    graph = depot.depot.compile()
    await cancel_during(graph, world, "send_label", then=lambda: 1 / 0)
    reply = (await graph.ainvoke({"messages": [KETTLE]}, THREAD, context=ANA))["reply"]
    assert (reply["status"], reply["actions"][0]["outcome"]) == ("escalated", "unknown")
    assert "Still waiting: Labels" in reply["text"] and len(world.effects) == 1


def test_a_run_that_stopped_after_a_yes_cannot_be_continued_days_later(world):
    graph = depot.depot.compile()
    graph.invoke({"messages": [KETTLE]}, THREAD, context=ANA)
    graph.invoke({"messages": ["yes"]}, THREAD, context=ANA, interrupt_before=["execute"])
    later = graph.services.now() + timedelta(days=2)
    with pytest.raises(StaleAnswer):
        depot.depot.compile(clock=lambda: later).invoke(None, THREAD, context=ANA)
    assert world.effects == []


def test_a_yes_cannot_answer_a_question_that_was_never_shown(world):
    graph = depot.depot.compile()
    graph.invoke({"messages": [KETTLE]}, THREAD, context=ANA, interrupt_before=["ask_user"])
    reply = graph.invoke({"messages": ["yes"]}, THREAD, context=ANA)["reply"]
    assert (reply["text"].endswith("Send the label for blue kettle?"), world.effects) == (True, [])


def test_chat_cannot_take_over_a_thread_that_another_user_began_in_the_graph(plain, world):
    plain.chat.graph.invoke({"messages": [KETTLE]}, THREAD, context=ANA)
    with pytest.raises(ThreadNotFound):
        plain.chat.send("yes", Caller("ben", depot.CUSTOMER), thread_id="t")
    assert plain.chat.graph.get_state(THREAD).values["memory"]["owner"] == "ana"


def devices(talk, count):
    talks = [Talk(talk.chat, "ana", depot.CUSTOMER) for _ in range(count)]
    assert {each(KETTLE).status for each in talks} == {"needs_confirmation"}
    return talks


def test_a_write_in_flight_on_another_device_is_not_called_unknown(each_database, plain, world):
    (phone, laptop), sent = devices(plain, 2), threading.Event()
    world.faults["send_label"] = [lambda: sent.wait(0.9) and None]
    with ThreadPoolExecutor() as pool:
        first = pool.submit(phone, "yes")
        until(lambda: world.effects)
        second = laptop("yes")
        sent.set()
    assert second.actions[0].reason in ("in_progress", "just_done") and outcomes(first.result())[0][1] == "ok"
    assert (laptop.tickets(), len(world.effects)) == ([], 1)


@pytest.mark.parametrize("held", [False, True])
def test_four_devices_at_once_make_one_write_or_one_approval(each_database, plain, world, held):
    world.held, talks = held, devices(plain, 4)
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda talk: talk("yes"), talks))
    reasons = [reply.actions[0].reason for reply in replies]
    assert reasons.count("needs_approval" if held else "") == 1 and "unsettled" not in reasons
    assert (len(world.effects), sum(len(talk.tickets()) for talk in talks)) == (not held, held)


def test_asking_anew_after_the_other_device_has_finished_is_a_new_request(plain, world):
    for _ in range(2):
        devices(plain, 1)[0]("yes")
    assert len(world.effects) == 2


def test_the_turn_after_one_that_was_given_up_can_write(plain, world, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(plain.chat.services, "route", lambda *_: 1 / 0)
        assert plain.chat.send(KETTLE, ANA, thread_id="t").status == "escalated"
    for text in (KETTLE, "yes"):
        plain.chat.graph.invoke({"messages": [text]}, THREAD, context=ANA)
    assert len(world.effects) == 1


def test_a_write_in_doubt_is_blocked_in_any_order_of_its_list(start, model, world):
    @tool(
        scopes=["send"], effect="write", sensitivity="personal", confirm="Pay {{ parcels }}?", receipt="Paid."
    )
    def pay(parcels: list[depot.Parcel]) -> None:
        """Pay for parcels."""
        world.effects.append("pay")
        raise TimeoutError

    talk = start(depot.assistant(depot.list_parcels, pay), model=model)
    model.add(*(plan({"tool": "pay", "parcels": both}) for both in (["kettle", "lamp"], ["lamp", "kettle"])))
    talk(KETTLE), talk("yes")
    assert (talk(KETTLE).actions[0].reason, world.effects) == ("unsettled", ["pay"])


async def test_as_a_subgraph_too_the_write_of_a_cancelled_run_is_reported(world):
    graph = as_subgraph(depot.depot)
    await cancel_during(graph, world, "send_label")
    done = await graph.ainvoke({"messages": [KETTLE]}, THREAD, context=ANA)
    assert "Label sent for blue kettle." in done["messages"][-1].content and "__interrupt__" not in done
