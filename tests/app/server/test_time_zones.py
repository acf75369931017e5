"""A client may say which time zone its customer is in."""

from dataclasses import replace
from datetime import timedelta

import pytest
from handrail import Assistant, Context, Intent, tool
from handrail.app.server.identity import issue

from tests.support.people import Customer
from tests.support.server import Served


@tool(scopes=[], effect="read", sensitivity="personal")
def tell_zones(ctx: Context) -> str:
    """Say which zones apply."""
    return f"customer={ctx.timezone} clock={ctx.now.tzinfo}."


ANYWHERE = Assistant(
    "anywhere", "a clock", [Intent("zones", "See the zones.", tools=[tell_zones], examples=["Show my zones"])]
)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    assistants = [ANYWHERE, replace(ANYWHERE, name="madrid", timezone="Europe/Madrid")]
    with Served(assistants, home=tmp_path_factory.mktemp("home")) as served:
        yield served


@pytest.mark.parametrize(
    ("assistant", "claimed", "sent", "told"),
    [
        ("anywhere", "", "Asia/Calcutta", "customer=Asia/Calcutta clock=Asia/Calcutta."),
        ("anywhere", "Asia/Tokyo", "Asia/Calcutta", "customer=Asia/Tokyo clock=Asia/Tokyo."),
        ("anywhere", "", "../etc/passwd", "customer= clock=UTC."),
        ("madrid", "", "Asia/Calcutta", "customer=Asia/Calcutta clock=Europe/Madrid."),
    ],
)
def test_a_clients_zone_yields_to_the_tokens_and_never_moves_a_businesss_clock(
    service, user, assistant, claimed, sent, told
):
    token = issue(service.settings, user, ["customer"], [], timedelta(minutes=5), timezone=claimed)
    customer = Customer(service, user, assistant=assistant, token=token)
    customer.http.headers["Time-Zone"] = sent
    assert told in customer.say("Show my zones")["text"]
