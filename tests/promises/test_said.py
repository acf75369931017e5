"""A check can hold a chosen record against the user's own words, whoever planned the step."""

from handrail.app import Chat
from handrail.graphs import Assistant, Intent, ScriptedModel
from handrail.tools import Context, Missing, Record, tool

from tests.support.talk import Talk, labels, plan


class Locker(Record):
    colour: str


@tool(scopes=[], effect="read", sensitivity="personal")
def list_lockers() -> list[Locker]:
    """The member's lockers."""
    return [Locker(id="1", colour="red")]


@tool(scopes=[], effect="read", sensitivity="personal")
def locker_code(locker: Locker) -> str:
    """A locker's code."""
    return "The code is 4711."


@locker_code.check
def is_the_one_named(ctx: Context, locker: Locker) -> None:
    if ctx.said and locker.colour not in ctx.said:
        raise Missing("locker")


def test_the_request_stays_with_its_step_until_the_user_picks_the_record():
    code = Intent("code", "A locker's code.", [list_lockers, locker_code], ["what is my locker's code?"])
    script = plan({"tool": "locker_code", "locker": None}), plan(then="ask")
    with ScriptedModel(*script) as model, Chat(Assistant("gym", "a gym", [code]), model=model) as chat:
        talk = Talk(chat)
        for message in ("what is my blue locker's code?", "hm, is red the colour of that locker's code?"):
            assert labels(talk(message)) == ["red"]
        assert "4711" in talk("1").text
