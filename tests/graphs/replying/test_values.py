"""How values of any type reach the customer and the model, and how they are asked for."""

from dataclasses import replace
from datetime import timedelta

import pytest
from handrail.graphs import ScriptedModel

from tests.support.signatures import REQUEST, assistant, module, talking
from tests.support.talk import labels, outcomes, plan

STEP = {"tool": "errand"}
CONTACTS = """
class Contact(BaseModel):
    name: str
    note: Private[str]
@dataclass
class Slip:
    name: str
    note: Private[str]
class Memo(TypedDict):
    name: str
    note: Private[str]
JO = {"name": "Jo", "note": "secret"}
"""


def reading(returns, body, decorator="read"):
    return assistant(module(f'{CONTACTS}@{decorator}\ndef errand() -> {returns}:\n "Do it."\n {body}').errand)


def writing(annotation):
    made = module(f'@write()\ndef errand(value: {annotation}) -> None:\n "Do it."\n calls.append(value)')
    return assistant(made.errand), made.calls


def replanned(shop):
    """All that the model is told after the read."""
    with ScriptedModel(plan(STEP, then="replan"), plan()) as model, talking(shop, model) as talk:
        talk(REQUEST)
    return model.requests[1].messages[0][1]


@pytest.mark.parametrize(
    ("returns", "value", "text", "for_model"),
    [
        ("str", "'Open until six.'", "Open until six.", '"Open until six."'),
        ("int", "0", "0", "-> 0"),
        ("bool", "False", "no", "-> false"),
        ("list[str]", "['Seoul', 'Busan']", "Seoul, Busan", '["Seoul","Busan"]'),
        ("set[str]", "{'Seoul', 'Busan'}", "Busan, Seoul", '["Busan","Seoul"]'),
        (
            "dict",
            "{'opens_at': 9, 'days': ['Mon']}",
            "opens at: 9\ndays: Mon",
            '{"opens_at":9,"days":["Mon"]}',
        ),
        (
            "dict[date, Size]",
            "{date(2031, 3, 4): 'small'}",
            "Tue 4 Mar 2031: small",
            '{"2031-03-04":"small"}',
        ),
        ("Address", "Address(street='Elm')", "street: Elm\nfloor: 1", '{"street":"Elm","floor":1}'),
        ("list[Wish]", "[{'colour': 'red'}] * 2", "(colour: red), (colour: red)", '[{"colour":"red"},'),
        ("RootModel[list[int]]", "[1, 2]", "1, 2", "[1,2]"),
        ("dict[str, int]", "{}", "I found nothing that matches.", "-> {}"),
    ],
)
def test_a_result_that_is_no_record_is_put_in_words_and_shown_to_the_model(returns, value, text, for_model):
    shop = reading(returns, f"return {value}")
    with talking(shop, ScriptedModel(plan(STEP))) as talk:
        assert talk(REQUEST).text == text
    assert for_model in replanned(shop)


@pytest.mark.parametrize(
    ("returns", "value", "named"),
    [
        ("Contact", "JO", True),
        ("Slip", "JO", True),
        ("list[Memo] | None", "[JO]", True),
        ("dict[str, Contact]", "{'home': JO}", True),
        ("dict[str, Any]", "{'name': 'Jo', 'home': Contact(**JO)}", True),
        ("Memo | int", "JO", False),
        ("list", "[Contact(**JO)]", False),
        ("Any", "Contact(**JO)", False),
        ("Private[str]", "'secret'", False),
        ("list[TypeAliasType('Note', Private[str])]", "['secret']", False),
    ],
)
def test_the_model_sees_no_private_part_of_a_result(returns, value, named):
    told = replanned(reading(returns, f"return {value}"))
    assert "secret" not in told and ('"Jo"' in told) == named


def test_the_model_sees_nothing_of_a_private_tool():
    private = "tool(scopes=[], effect='read', sensitivity='private')"
    assert "secret" not in replanned(reading("str", "return 'secret'", private))


def test_the_model_sees_only_the_head_of_a_long_result_with_its_addresses_masked():
    told = replanned(reading("list[str]", "return [f'person{n}@example.com' for n in range(5000)]"))
    assert len(told) < 2500 and "…" in told and "person" not in told


def test_korean_words_are_used_for_a_model_and_a_length_of_time():
    shop = reading("dict[str, timedelta]", "return {'wait': timedelta(minutes=90)}")
    words = replace(shop, texts={"params.wait": {"en": "Wait", "ko": "대기"}}).words("ko")
    assert words.show({"wait": timedelta(minutes=90), "open": True}) == "대기: 1시간 30분, open: 예"


@pytest.mark.parametrize("sentence", ["Closed.", "품절입니다."])
def test_a_refusal_of_one_word_is_shown(sentence):
    with talking(reading("str", f"raise Refused({sentence!r})"), ScriptedModel(plan(STEP))) as talk:
        assert talk(REQUEST).text == sentence


@pytest.mark.parametrize(
    ("annotation", "given", "shown", "received"),
    [
        ("time", "15:00Z", "3:00 PM (UTC)", "15:00:00+00:00"),
        ("time", "15:00+09:00", "3:00 PM", "15:00:00+09:00"),
        ("time", "15:00:30", "3:00:30 PM", "15:00:30"),
        (
            "datetime",
            "2031-03-04T14:00-05:00",
            "Tue 4 Mar 2031 2:00 PM (UTC-05:00)",
            "2031-03-04 14:00:00-05:00",
        ),
        ("float", 1e21, "1000000000000000000000", "1e+21"),
        ("Decimal", "19.90", "19.90", "19.90"),
        ("Decimal", "1E+3", "1000", "1E+3"),
        ("timedelta", "P1DT45S", "1 day 45 seconds", "1 day, 0:00:45"),
    ],
)
def test_a_value_is_confirmed_as_the_tool_will_get_it(annotation, given, shown, received):
    shop, calls = writing(annotation)
    with talking(shop, ScriptedModel(plan(STEP | {"value": given}))) as talk:
        assert talk(REQUEST).text == f"Use {shown}?"
        assert talk("yes").text == f"Used {shown}."
    assert [str(call) for call in calls] == [received]


def test_the_limit_of_a_date_is_told():
    shop, calls = writing("Annotated[date, Field(le=date(2031, 3, 4))]")
    with talking(shop) as talk:
        talk(REQUEST)
        assert "at most 2031-03-04" in talk("2031-03-05").text and not calls


def test_digits_in_a_text_beside_a_decimal_must_still_be_the_customers():
    shop, _ = writing("Parcel")
    invented = plan(STEP | {"value": {"to": {"street": "12345"}, "fee": 2}})
    with talking(shop, ScriptedModel(invented, invented)) as talk:
        assert talk(REQUEST).status == "escalated" and "destination" in talk.guards()


@pytest.mark.parametrize(
    ("annotation", "answer", "wanted"),
    [
        ("list[Literal['ham', 'egg', 'corn']]", "corn and ham, but no egg", ["corn", "ham"]),
        ("list[Literal['ham', 'egg', 'corn']]", "2", ["egg"]),
        ("list[str]", "soap, dish cloth", ["soap", "dish cloth"]),
        ("tuple[int, ...]", "4, 4 and 9", (4, 4, 9)),
        ("int | float", "2.5", 2.5),
        ("int | str", "12b", "12b"),
        ("date | Literal['anytime']", "anytime", "anytime"),
    ],
)
def test_an_answer_is_read_with_no_model(annotation, answer, wanted):
    shop, calls = writing(annotation)
    with talking(shop) as talk:
        assert labels(talk(REQUEST)) == (["ham", "egg", "corn"] if "ham" in annotation else [])
        talk(answer)
        assert outcomes(talk("yes")) == [("errand", "ok")] and calls == [wanted]


@pytest.mark.parametrize("with_model", [False, True])
def test_a_value_is_not_asked_for_for_ever(with_model):
    shop, calls = writing("timedelta" if with_model else "date")
    with talking(shop, ScriptedModel(*[plan(STEP)] * 4) if with_model else None) as talk:
        statuses = [talk(REQUEST).status for _ in range(4)]
        assert statuses == ["needs_input"] * 3 + ["escalated"] and len(talk.tickets()) == 1 and not calls
