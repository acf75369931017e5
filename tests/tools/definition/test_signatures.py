"""What a tool or a hook may be, and what it is given."""

import json
from datetime import date
from typing import Annotated

import pytest
import sqlalchemy as sa
from handrail.graphs import ScriptedModel
from handrail.tools import Context, Database, DefinitionError, Money, WholeMoney
from handrail.tools.definition.params import Param
from pydantic import Field

from tests.support.signatures import REQUEST, assistant, module, talking
from tests.support.talk import outcomes, plan


def declared(parameters, returns="None", before="", decorator="read", body="calls.append(locals())"):
    return module(
        f'{before}\n@{decorator}\ndef track({parameters}) -> {returns}:\n "Track an order."\n {body}'
    )


def run(made, **args):
    """The reply to a plan that calls the module's `track`."""
    with talking(assistant(made.track), ScriptedModel(plan({"tool": made.track.name, **args}))) as talk:
        return talk(REQUEST)


@pytest.mark.parametrize(
    ("parameter", "kind"),
    [
        ("context: Context", Context),
        ("context: 'Context'", Context),
        ("context: Annotated[Context, 'who']", Context),
        ("context: Optional[Context] = None", Context),
        ("context: TypeAliasType('Who', Context)", Context),
        ("ctx", Context),
        ("ctx: Any", Context),
        ("ctx: 'OnlyForTypeCheckers'", Context),
        ("connection: sa.Connection", sa.Connection),
        ("db", sa.Connection),
        ("store: Database", Database),
    ],
)
def test_what_is_injected_is_never_in_the_plan(parameter, kind):
    made = declared(parameter)
    run(made)
    [[got]] = (call.values() for call in made.calls)
    assert isinstance(got, kind) and made.track.params == {}


@pytest.mark.parametrize(
    ("parameters", "before", "advice"),
    [
        ("db: str", "", "another name"),
        ("database: str", "", "another name"),
        ("ctx: int", "", "another name"),
        ("who: Mine", "class Mine(Context): ...", "`ctx: Context`"),
        ("who: list[Context]", "", "`ctx: Context`"),
        ("who: Context | str", "", "`ctx: Context`"),
        ("who: Held", "class Held(BaseModel): inner: Context", "ctx.user_id"),
        ("*names: str", "", "Name each parameter"),
        ("**options: str", "", "Name each parameter"),
        ("count: int = 'two'", "", "default or option 'two'"),
        ("count: int = Field(9, le=5)", "", "default or option 9"),
        ("count: int = object()", "", "does not fit"),
        ("day: date = Field(default_factory=date.today)", "", "ctx.now"),
        ("contact: Phone | Email", "", "a parameter of its own"),
        ("note: Latest[str]", "", "Latest[YourRecord]"),
        ("loans: tuple[Loan, ...]", "", "a list of records"),
        ("groups: list[set[int]]", "", "Use a list"),
        ("deep: " + "list[" * 8 + "int" + "]" * 8, "", "Flatten it"),
        ("odd: Odd", "class Odd(BaseModel): a: int = Field(validation_alias='b')", "Field(alias=...)"),
        ("odd: Odd", "import typing\nclass Odd(typing.TypedDict): a: int", "typing_extensions.TypedDict"),
        ("odd: Odd", "@dataclass\nclass Odd: a: 'Nowhere'", "Nowhere"),
        ("odd: Odd", "class Odd(BaseModel): a: 'Nowhere'", "not fully defined"),
    ],
)
def test_a_parameter_that_cannot_work_raises_with_advice(parameters, before, advice):
    with pytest.raises(DefinitionError, match="'track'") as raised:
        declared(parameters, before=before)
    assert advice in str(raised.value)


def test_a_write_cannot_take_both_the_transaction_and_the_database():
    with pytest.raises(DefinitionError, match="only one"):
        declared("db, database", decorator="write('Go?', 'Done.')")


IDS = "order_id orderId orderID OrderIds orderIDs ORDER_ID orderid order_uuid orderGuid uid order_pk"
IDS += " id id_ order_id2 ids_to_drop user_id patientId userid invoiceid TICKETIDS pid"


@pytest.mark.parametrize(
    ("parameter", "before"),
    [
        *((f"{name}: str", "") for name in IDS.split()),
        ("order: UUID", ""),
        ("orders: list[UUID] | None = None", ""),
        ("order: NewType('OrderId', str)", ""),
        ("order: str = Field(alias='orderId')", ""),
        ("lines: list[Line]", "class Line(BaseModel): productId: int"),
        ("line: Line", "class Line(BaseModel): product: str = Field(alias='product_id')"),
        ("line: Line", "@dataclass\nclass Line: id: str"),
        ("line: Line", "class Line(TypedDict): sku_id: str"),
    ],
)
def test_a_plain_id_is_refused_in_any_spelling(parameter, before):
    with pytest.raises(DefinitionError, match="Take the Record"):
        declared(parameter, before=before)


def test_a_word_that_only_looks_like_an_id_is_taken():
    names = [
        "paid",
        "valid",
        "prepaid",
        "amountpaid",
        "kids",
        "liquid",
        "fluid",
        "squid",
        "idea",
        "id_type",
        "order_number",
    ]
    parameters = ", ".join(f"{name}: str" for name in names)
    assert list(declared(f"{parameters}, hasId: bool").track.params) == [*names, "hasId"]


@pytest.mark.parametrize(
    "written", ["int = Field(2, ge=1, le=5)", "Annotated[int, Field(default=2, ge=1, le=5)]"]
)
def test_a_field_gives_its_default_and_its_limits(written):
    made = declared(f"quantity: {written}")
    run(made)
    with talking(assistant(made.track), ScriptedModel(plan({"tool": "track", "quantity": 99}))) as talk:
        assert "from 1 to 5" in talk(f"{REQUEST} 99 times").text
    assert made.calls == [{"quantity": 2}]


@pytest.mark.parametrize("default", ["[]", "Field(default_factory=list)"])
def test_each_call_gets_its_own_copy_of_a_default(default):
    made = declared(f"tags: list[str] = {default}", body="tags.append('x'); calls.append(tags)")
    run(made), run(made)
    assert made.calls == [["x"], ["x"]]


def test_a_default_of_none_needs_no_optional():
    made = declared("day: date = None")
    run(made), run(made, day="2031-03-04")
    assert made.calls == [{"day": None}, {"day": date(2031, 3, 4)}]


SHOP = '''
@dataclass
class Shop:
    """Ask the shop."""
    city: str
    def hours(self, ctx: Context, day: str) -> str:
        """Give the hours."""
        return f"{self.city} {ctx.user_id} {day}"
    async def __call__(self, who: Context, day: str) -> str:
        return self.hours(who, day)
def hours(ctx: Context, day: str, city: str) -> str:
    """Give the hours."""
    return Shop(city).hours(ctx, day)
'''


@pytest.mark.parametrize(
    ("function", "name"),
    [
        ("Shop('Seoul').hours", "hours"),
        ("Shop('Seoul')", "shop"),
        ("functools.partial(hours, city='Seoul')", "hours"),
        ("functools.partial(Shop.hours, Shop('Seoul'))", "hours"),
        ("functools.update_wrapper(functools.partial(hours, city='Seoul'), hours)", "hours"),
        ("functools.cache(Shop('Seoul').hours)", "hours"),
    ],
)
def test_any_callable_can_be_a_tool(function, name):
    made = module(f"{SHOP}\ntrack = read({function})")
    assert (made.track.name, list(made.track.params)) == (name, ["day"])
    assert run(made, day="Monday").text == "Seoul demo Monday"


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("tool(hours)", "Write @tool(scopes="),
        ("tool(scopes=[], effect='read')", "sensitivity"),
        ("read(lambda: 1)", "Put it on a def"),
        ("read(Shop)", "Put it on a def"),
        ("read(read(hours))", "Put it on a def"),
        ("def wrapper(*args, **kwargs): ...\nread(wrapper)", "functools.wraps"),
        ("read(functools.wraps(hours)(lambda ctx, day: hours(ctx, day, 'Seoul')))", "plain def"),
        ("@read\ndef each() -> list[str]: yield 'a'", "generator"),
        ("@read\nasync def each() -> list[str]: yield 'a'", "generator"),
        (
            "async def slow(db) -> None: ...\nread(functools.wraps(slow)(lambda db: slow(db)))",
            "cannot be async",
        ),
        ("read(hours).check(lambda **values: None)", "Name each parameter"),
        ("read(hours).check(lambda day: (yield))", "generator"),
        ("read(hours).check('day')", "on a def"),
        ("@read(hours).check\ndef open_then(db: str): ...", "another name"),
    ],
)
def test_a_callable_that_cannot_work_raises_with_advice(source, advice):
    with pytest.raises(DefinitionError) as raised:
        module(SHOP + source)
    assert advice in str(raised.value)


def test_a_hook_may_be_any_callable_with_annotations_that_do_not_resolve():
    made = declared("value: int", decorator="write()", before=SHOP)
    source = """
def at_most(limit, value: 'Nowhere', /, who: 'Context'):
    if value > limit:
        raise Refused(f"No more than {limit}, {who.user_id}.")
track.check(functools.partial(at_most, 3))
"""
    exec(source, vars(made))
    reply = run(made, value=4)
    assert (reply.text, outcomes(reply)) == ("No more than 3, demo.", [("track", "refused")])


@pytest.mark.parametrize(
    ("returns", "before", "advice"),
    [
        ("Iterator[Loan]", "", "Use a list"),
        ("Iterable[Loan]", "", "Use a list"),
        ("bytes", "", "Use a list, a str"),
        ("Callable[[], int]", "", "cannot be used"),
        ("Odd", "class Odd: ...", "cannot be used"),
        ("'Nowhere'", "", "defined above"),
        ("Odd", "class Odd(Record): pin: SecretStr", "Private[str]"),
        ("Odd", "class Odd(Loan, strict=True): ...", "Remove strict=True"),
        ("Odd", "class Odd(Record): id: UUID", "id: str"),
        ("Odd", "class Odd(Record): kind: str", "Rename the field"),
        ("Odd", "class Odd(Record): a: int = Field(serialization_alias='b')", "Field(alias=...)"),
        ("Odd", "class Odd(Record): a: int = Field(exclude=True)", "Private[...]"),
        ("Odd", "class Odd(Named, extra='forbid'): ...", "plain property"),
    ],
)
@pytest.mark.filterwarnings("ignore:Field name")
def test_a_result_that_cannot_be_stored_raises_with_advice(returns, before, advice):
    with pytest.raises(DefinitionError, match="'track'") as raised:
        declared("", returns, before)
    assert advice in str(raised.value)


@pytest.mark.parametrize("returns", ["tuple[Fine, ...]", "frozenset[Fine]", "Sequence[Fine]", "Fines"])
def test_records_with_any_storable_fields_become_cards(returns):
    before = """
class Fine(Record, populate_by_name=True):
    fee: Decimal = Field(validation_alias="amount")
    late: timedelta
    ref: Private[UUID]
Fines = TypeAliasType("Fines", list[Fine])
"""
    body = "return [Fine(id=1, fee='2.50', late=timedelta(days=2), ref=UUID(int=1))]"
    assert [card["label"] for card in run(declared("", returns, before, body=body)).cards] == [
        "2.50 · 2 days"
    ]


@pytest.mark.parametrize("kind", [Money, WholeMoney, Money | None])
def test_an_amount_is_never_negative_unless_its_own_limit_allows_it(kind):
    with pytest.raises(ValueError, match="greater than or equal to 0"):
        Param.declared("amount", kind, None).parse(-20)
    assert Param.declared("amount", kind, None).parse(20) == 20
    assert Param.declared("amount", Annotated[kind, Field(ge=-50)], None).parse(-20) == -20


@pytest.mark.parametrize(
    ("kind", "shape"),
    [
        ("list[Money]", "[5, N]"),
        ("tuple[str, WholeMoney] | None", '["a", N]'),
        ("Line", '{"amount": N, "change": -5, "count": -1}'),
        ("list[Split]", '[{"lines": [{"amount": 5}, {"amount": N}]}]'),
        ("Tip", '{"amounts": [N]}'),
    ],
)
def test_a_nested_amount_is_never_negative_unless_its_own_limit_allows_it(kind, shape):
    before = """
import typing_extensions
from handrail.tools import Money, WholeMoney
class Line(BaseModel):
    amount: Money | None
    change: Money = Field(0, ge=-50)
    count: int = 0
@dataclass
class Split:
    lines: list[Line]
class Tip(typing_extensions.TypedDict):
    amounts: list[Money]
"""
    param = declared(f"paid: {kind}", before=before).track.params["paid"]
    assert "20" in repr(param.parse(json.loads(shape.replace("N", "20"))))
    with pytest.raises(ValueError, match="greater than or equal to 0"):
        param.parse(json.loads(shape.replace("N", "-20")))


def test_a_field_that_would_not_reach_the_tool_is_refused():
    with pytest.raises(DefinitionError, match="Remove exclude"):
        declared("room: Room", before="class Room(BaseModel): floor: int = Field(1, exclude=True)")
