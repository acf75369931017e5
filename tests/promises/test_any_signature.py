"""Any signature either works from the plan to the replay, or raises DefinitionError with advice."""

import re
from dataclasses import dataclass

import pytest
from handrail.app.replay import replay
from handrail.graphs import ScriptedModel
from handrail.tools import DefinitionError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.signatures import REQUEST, assistant, module, over_the_wire, talking
from tests.support.talk import outcomes


@dataclass(frozen=True)
class Kind:
    """A type; one value of it as Python source, as JSON and as shown; and an answer that states it."""

    annotation: str
    python: str = ""
    json: object = None
    shown: str = ""
    answer: str = ""


SCALARS = [
    Kind("str", "'blue'", "blue", "blue", "blue"),
    Kind("Nickname", "'blue'", "blue", "blue", "blue"),
    Kind("int", "7", 7, "7", "seven"),
    Kind("Count", "7", 7, "7", "7"),
    Kind("float", "0.00005", 0.00005, "0.00005", "0.00005"),
    Kind("Decimal", "Decimal('19.99')", 19.99, "19.99", "$19.99"),
    Kind("bool", "True", True, "yes", "yes"),
    Kind("date", "date(2031, 3, 4)", "2031-03-04", "Tue 4 Mar 2031", "2031-03-04"),
    Kind("time", "time(15, 30)", "15:30", "3:30 PM", "3:30pm"),
    Kind("datetime", "datetime(2031, 3, 4, 15)", "2031-03-04T15:00", "2031 3:00 PM", "2031-03-04 at 3pm"),
    Kind("timedelta", "timedelta(minutes=90)", "PT1H30M", "1 hour 30 minutes", "90 minutes"),
    Kind("Size", "Size.LARGE", "large", "large", "large"),
    Kind("Literal['ham', 'egg']", "'egg'", "egg", "egg", "egg"),
    Kind("int | Literal['all']", "7", 7, "7", "7"),
    Kind("Phone", "'+821022223333'", "010-2222-3333", "+821022223333", "010-2222-3333"),
]
ADDRESS = "(street: blue, floor: 1)"
MODELS = [
    Kind("Address", "Address(street='blue')", {"street": "blue"}, "street: blue, floor: 1", "blue"),
    Kind(
        "Parcel",
        "Parcel(to=Address(street='blue'), fee=Decimal('2.5'))",
        {"to": {"street": "blue"}, "fee": 2.5},
        f"to: {ADDRESS}, fee: 2.5",
        "blue / 2.5",
    ),
    Kind("Named", "Named(firstName='blue')", {"firstName": "blue"}, "first name: blue", "blue"),
    Kind("Box", "Box(3, Size.SMALL)", {"width": 3, "size": "small"}, "width: 3, size: small"),
    Kind("Wish", "{'colour': 'blue'}", {"colour": "blue"}, "colour: blue"),
    Kind("Point", "Point(1, 2)", [1, 2], "x: 1, y: 2"),
    Kind("tuple[int, str]", "(1, 'blue')", [1, "blue"], "1, blue"),
    Kind(
        "Annotated[Cash | Card, Field(discriminator='way')]",
        "Card(way='card', months=3)",
        {"way": "card", "months": 3},
        "way: card, months: 3",
    ),
]
UNSTATABLE = "dict[str, str]|dict|Any|object|list|tuple|bytes|Path|UUID|SecretStr|Tree|complex|Iterator[int]"
REFUSED = [Kind(name) for name in (*UNSTATABLE.split("|"), "Callable[[], int]", "type[int]", "'Nowhere'")]
COLLECTIONS = {"list[{}]": "[{}]", "tuple[{}, ...]": "({},)", "Sequence[{}]": "[{}]", "set[{}]": "{{{}}}"}
WRAPPERS = ["{}", "Optional[{}]", "Annotated[{}, Field(description='It.')]"]
PARAMETERS = [
    "{}",
    "*, {}",
    "{}, /",
    "context: Context, {}",
    "ctx, /, {}",
    "*, {}, now: 'Context | None' = None",
]
BODY = '''
{kind}def errand({parameters}) -> {returns}:
    """Do the errand."""
    calls.append(value)
    return value
'''
FORMS = {
    "plain": "{}",
    "decorated": "{}\nerrand = functools.wraps(errand)(lambda *a, f=errand, **k: f(*a, **k))",
    "partial": "{}\nerrand = functools.partial(errand)",
}


def collected(kind, collection):
    python = COLLECTIONS[collection].format(kind.python)
    return Kind(collection.format(kind.annotation), python, [kind.json], kind.shown, kind.answer)


def holds(kind, parameters="{}", default="", form="plain", waits=False, postponed=False, provider="openai"):
    """Assert the rule for one signature, and return whether it was accepted."""
    parameter = f"value: {kind.annotation}{default.format(kind.python)}"
    body = BODY.format(
        kind="async " * waits, parameters=parameters.format(parameter), returns=kind.annotation
    )
    confirmed = "write(receipt='Used {{ result }}.')(errand)"
    try:
        made = module(f"{FORMS[form].format(body)}\nerrand = {confirmed}", postponed=postponed)
        shop = assistant(made.errand)
    except DefinitionError as error:
        assert re.search(r"'errand'.*([.:] (Use|use|Take|write)|defined above)", str(error))
        return False
    wanted = eval(kind.python, vars(made))

    def finish(talk, question):
        assert question.status == "needs_confirmation" and kind.shown in question.text, question.text
        done = talk("yes")
        assert outcomes(done) == [("errand", "ok")] and kind.shown in done.text
        assert not re.search(r"[{}\[\]='\"]", question.text + done.text)
        [got] = made.calls
        assert (got, type(got)) == (wanted, type(wanted))
        assert replay(talk.thread_id, shop, store=talk.chat.store).identical
        made.calls.clear()

    step = {"tool": "errand"} | ({} if default else {"value": kind.json})
    with talking(shop, ScriptedModel(over_the_wire(provider, step))) as talk:
        finish(talk, talk(f"{REQUEST}: blue, 010-2222-3333"))
    with talking(shop) as talk:
        reply = talk(REQUEST)
        if default or kind.answer:
            for answer in [] if default else kind.answer.split(" / "):
                reply = talk(answer)
            finish(talk, reply)
        else:
            assert (reply.status, made.calls) == ("escalated", [])
    return True


@pytest.mark.parametrize("kind", [*SCALARS, *MODELS], ids=lambda kind: kind.annotation)
def test_a_supported_type_works_from_the_plan_to_the_replay(kind):
    assert holds(kind)


@pytest.mark.parametrize("kind", REFUSED, ids=lambda kind: kind.annotation)
def test_a_type_that_no_plan_can_state_is_refused(kind):
    assert not holds(kind)


@st.composite
def kinds(draw):
    kind = draw(st.sampled_from([*SCALARS, *MODELS, *SCALARS, *REFUSED[::4]]))
    collections = [name for name in COLLECTIONS if kind in SCALARS or not name.startswith("set")]
    if collection := draw(st.sampled_from(["", *collections])):
        kind = collected(kind, collection)
    return Kind(draw(st.sampled_from(WRAPPERS)).format(kind.annotation), *list(vars(kind).values())[1:])


@settings(
    max_examples=40, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(
    kind=kinds(),
    parameters=st.sampled_from(PARAMETERS),
    default=st.sampled_from(["", " = {}", " = Field({})"]),
    form=st.sampled_from(list(FORMS)),
    waits=st.booleans(),
    postponed=st.booleans(),
    provider=st.sampled_from(["openai", "bedrock"]),
)
def test_a_generated_signature_works_or_is_refused(
    kind, parameters, default, form, waits, postponed, provider
):
    supported = not any(
        re.search(rf"(^|\[){re.escape(k.annotation)}($|[],])", kind.annotation) for k in REFUSED
    )
    assert holds(kind, parameters, default * supported, form, waits, postponed, provider) == supported
