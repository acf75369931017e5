"""Every hook that is declared runs, sync or async, and anything but a clear pass stops the call."""

import asyncio
import functools
import threading

import pytest
import sqlalchemy as sa
from handrail import Context, DefinitionError, Failed, Offer, Refused, tool
from handrail.tools import Partial, Unknown
from pydantic import BaseModel

from tests.support import depot
from tests.support.depot import Parcel
from tests.support.talk import labels, outcomes, plan

ASK = "Send me the return label"
KETTLE = plan({"tool": "pay", "parcel": "kettle"})
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal", "receipt": "Paid."}


@pytest.fixture(params=["plain", "transaction"])
def pay(request, world):
    def plain(parcel: Parcel) -> None:
        world.effects.append(parcel.id)

    def transaction(connection: sa.Connection, parcel: Parcel) -> None:
        world.effects.append(parcel.id)

    function = locals()[request.param]
    function.__name__, function.__doc__ = "pay", "Pay for a parcel."
    return tool(**WRITE, confirm="Pay for {{ parcel.item }}?")(function)


@pytest.fixture(params=["sync", "async", "async under a sync decorator"])
def hook(request):
    """Makes a hook that gives this answer, or raises it."""

    def make(answer):
        def sync():
            if isinstance(answer, Exception):
                raise answer
            return answer

        async def later():
            return sync()

        return {"sync": sync, "async": later}.get(request.param) or functools.wraps(later)(lambda: later())

    return make


@pytest.fixture
def agreed(start, model, pay):
    def agreed():
        model.add(KETTLE)
        talk = start(depot.assistant(depot.list_parcels, pay), model=model)
        reply = talk(ASK)
        return talk("yes") if reply.question_id else reply

    return agreed


@pytest.mark.parametrize("kind", ["check", "rule"])
def test_no_test_before_the_call_is_passed_by_anything_unclear(pay, hook, agreed, world, kind):
    declare = pay.check if kind == "check" else pay.rule("parcel")
    for answer in (False, 0, "no", Refused, {"other": 1}, Refused("No."), KeyError(), Partial()):
        pay.hooks.clear()
        declare(hook(None)), declare(hook(answer)), declare(hook(True))
        assert agreed().actions[0].outcome in ("refused", "failed"), answer
    assert world.effects == []


def test_clear_passes_let_the_call_through(pay, hook, agreed, world):
    for answer in (None, True):
        pay.check(hook(answer)), pay.rule("parcel")(hook(answer))
    pay.approval(hook(False)), pay.ensure(hook(True))
    assert (outcomes(agreed()), world.effects) == ([("pay", "ok")], ["p1"])


@pytest.mark.parametrize("answer", [True, None, "no"])
def test_only_false_from_every_approval_hook_spares_the_approval(pay, hook, agreed, world, answer):
    pay.approval(hook(answer)), pay.approval(hook(False))
    assert (agreed().actions[0].reason, world.effects) == ("needs_approval", [])


@pytest.mark.parametrize("answer", [False, None, Refused("No."), Failed()], ids=repr)
def test_a_write_that_fails_any_postcondition_is_in_doubt(pay, hook, agreed, answer):
    pay.ensure(hook(answer)), pay.ensure(hook(True))
    assert outcomes(agreed()) == [("pay", "unknown")]


def test_the_offers_of_every_hook_are_shown(pay, hook, agreed):
    pay.offers(hook([Offer("One")])), pay.offers(hook(None)), pay.offers(hook([Offer("Two")]))
    assert labels(agreed()) == ["One", "Two"]


class Fee(BaseModel):
    amount: int


@pytest.mark.parametrize(
    ("kind", "ending"),
    [("check", ("failed", "")), ("approval", ("refused", "needs_approval")), ("ensure", ("ok", ""))],
)
def test_a_hook_has_the_terms_or_fails_on_them(pay, agreed, kind, ending):
    @pay.preview
    def fee() -> Fee:
        return Fee(amount=900)

    getattr(pay, kind)(lambda ctx: ctx.terms is not None and ctx.terms.amount > 500)
    pay.offers(lambda ctx: [Offer(f"Claim {ctx.terms.amount}")])
    reply = agreed()
    assert (reply.actions[0].outcome, reply.actions[0].reason) == ending
    assert ("Claim 900" in labels(reply)) == (kind == "ensure")


def test_a_check_sees_what_the_one_before_it_has_refreshed(pay, agreed):
    pay.check(lambda parcel: {"parcel": parcel.model_copy(update={"item": "broken kettle"})})
    pay.check(lambda parcel: not parcel.item.startswith("broken"))
    assert outcomes(agreed()) == [("pay", "refused")]


def test_a_check_cannot_leave_a_write_that_never_ran_in_doubt(pay, hook, agreed):
    pay.check(hook(Unknown()))
    assert outcomes(agreed()) == [("pay", "failed")]


def test_an_async_hook_cannot_take_the_blocking_connection(pay):
    async def check(db): ...

    with pytest.raises(DefinitionError, match="cannot be async"):
        pay.check(check)


def test_the_context_is_injected_by_type_and_never_planned(start, model):
    @tool(scopes=["read"], effect="read", sensitivity="personal")
    def whoami(context: Context) -> str:
        """Say who is speaking."""
        return f"You are {context.user_id}."

    model.add(plan({"tool": "whoami", "context": {"user_id": "ben"}}), plan({"tool": "whoami"}))
    assert start(depot.assistant(whoami), model=model)(ASK).text == "You are ana."
    assert "context" not in repr(model.requests[0].schema)


def forgetful(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        function(*args, **kwargs).close()

    return wrapper


@pytest.mark.parametrize("kind", ["check", "rule"])
def test_an_async_hook_that_its_decorator_drops_is_no_pass(pay, agreed, world, kind):
    async def never():
        raise Refused

    (pay.check if kind == "check" else pay.rule("parcel"))(forgetful(never))
    agreed()
    assert world.effects == []


def test_an_async_write_that_its_decorator_drops_is_not_called_done(start, model):
    @tool(**WRITE, confirm="Pay?")
    @forgetful
    async def pay() -> None:
        """Pay."""

    model.add(plan({"tool": "pay"}))
    talk = start(depot.assistant(pay), model=model)
    talk(ASK)
    assert outcomes(talk("yes")) == [("pay", "unknown")]


@pytest.mark.parametrize("blocks", [False, True], ids=["async", "sync"])
def test_a_rule_that_stalls_after_the_yes_times_out_and_holds_up_nothing_else(start, model, world, blocks):
    freed, calls = threading.Event(), []

    @tool(**WRITE, confirm="Pay for {{ parcel.item }}?", timeout=1)
    def pay(parcel: Parcel) -> None:
        """Pay."""
        world.effects.append(parcel.id)

    async def waiting():
        await asyncio.sleep(60 * len(calls))

    pay.rule("parcel")((lambda: not calls or freed.wait(60)) if blocks else waiting)
    model.add(KETTLE)
    talk = start(depot.assistant(depot.list_parcels, pay), model=model)
    talk(ASK)
    calls.append("stall")
    assert outcomes(talk("yes")) == [("pay", "failed")] and world.effects == []
    freed.set()


def test_a_rule_gets_a_parameter_that_happens_to_be_named_partner(start, model):
    @tool(**WRITE, confirm="Pay {{ partner }} for {{ parcel.item }}?")
    def pay(partner: bool, parcel: Parcel) -> None:
        """Pay."""

    pay.rule("parcel")(lambda record, partner: not partner)
    model.add(plan({"tool": "pay", "partner": True, "parcel": "kettle"}))
    assert start(depot.assistant(depot.list_parcels, pay), model=model)(ASK).status == "refused"
