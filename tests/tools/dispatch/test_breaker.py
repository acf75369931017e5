"""Only an outage stops a tool for everyone."""

import pytest
import stamina
from handrail import Failed

from tests.support import depot
from tests.support.talk import Talk

ASK = "Send me the return label"


@pytest.fixture(autouse=True)
def no_waiting():
    with stamina.set_testing(True, attempts=3, cap=True):
        yield


def fail(chat, world, users, error):
    for user in users:
        world.faults["list_parcels"] = [error] * 3
        assert "did not go through" in Talk(chat, user, depot.CUSTOMER)(ASK).text
    world.faults.clear()


@pytest.mark.parametrize(
    "error", [KeyError(), ValueError(), RuntimeError(), TimeoutError(), Failed()], ids=repr
)
def test_one_users_failures_leave_the_tool_open_to_others(plain, world, error):
    fail(plain.chat, world, ["ben"] * 7, error)
    assert plain(ASK).status == "needs_input"


def test_bad_data_is_no_outage_however_many_users_have_it(plain, world):
    fail(plain.chat, world, "abcdefg", KeyError())
    assert plain(ASK).status == "needs_input"


@pytest.mark.parametrize("error", [TimeoutError(), RuntimeError(), Failed()], ids=repr)
def test_a_tool_that_fails_for_five_users_in_a_row_is_left_alone(plain, world, error):
    fail(plain.chat, world, "abcde", error)
    assert "unavailable right now" in plain(ASK).text


@pytest.mark.parametrize("has_own_hook", [False, True])
def test_a_retry_prints_nothing_and_leaves_a_programs_own_hooks_alone(request, world, capsys, has_own_hook):
    seen = []
    stamina.instrumentation.set_on_retry_hooks([seen.append] if has_own_hook else None)
    try:
        fail(request.getfixturevalue("plain").chat, world, ["ben"], ConnectionError())
    finally:
        stamina.instrumentation.set_on_retry_hooks([])
    assert (capsys.readouterr().out, bool(seen)) == ("", has_own_hook)
