import re

import pytest
from handrail.app import Chat
from handrail.graphs import ScriptedModel
from handrail.graphs.assistants.grocery import assistant
from handrail.tools.domains.grocery import tables
from handrail.tools.domains.grocery.menu import Condition, Unit

from tests.support.providers import BedrockServer, OpenAIServer
from tests.support.talk import Talk, labels, outcomes, plan

REQUESTS = [
    "일요일에 애들이랑 셋이 먹을 된장찌개, 2만 원 안으로 장 봐줘",
    "Shop for soybean paste stew for three of us on Sunday, with the kids, under 20,000 won",
]
STEW = {"tool": "make_quote", "dish": "된장찌개", "servings": 3, "budget": 20_000, "children": True}
WRITTEN = {"tool": "make_quote", "with": ["dish=된장찌개", "servings=3"]}


def card(reply):
    (quote,) = (card for card in reply.cards if card["type"] == "quote")
    return quote


def bought(reply):
    return {line["ingredient"]: line["quantity"] for line in card(reply)["lines"]}


def change(talk, ingredient, **values):
    with talk.chat.store.db.write() as db:
        db.execute(
            tables.products.update().where(tables.products.c.ingredient == ingredient).values(**values)
        )


def recipe(*rows, **fields):
    ingredients = [{"name": name, "amount": amount, "unit": unit} for name, amount, unit in rows]
    return plan(
        {"tool": "make_quote", "dish": "김치덮밥", "servings": 2, "ingredients": ingredients, **fields}
    )


@pytest.fixture
def talk():
    return Talk(Chat(assistant))


@pytest.mark.parametrize("request_text", REQUESTS)
def test_one_line_gives_the_same_right_quote_in_one_model_call_and_with_no_model(talk, request_text):
    with ScriptedModel(plan(STEW)) as model:
        planned = Talk(Chat(assistant, model=model))(request_text)
    read = talk(request_text)
    assert (planned.usage.model_calls, read.usage.model_calls) == (1, 0)
    assert card(planned)["lines"] == card(read)["lines"]
    quote = card(read)
    assert (quote["servings"], quote["budget"]) == (3, 20_000)
    assert quote["total"] == sum(line["quantity"] * line["unit_price"] for line in quote["lines"]) <= 20_000
    assert {"된장", "두부"} <= bought(read).keys() and "청양고추" not in bought(read)
    assert "가정" in read.text or "assumed" in read.text
    assert "청양고추" in bought(talk(labels(read)[-1]))


def test_the_http_request_is_strict_and_holds_every_keyword_outside_the_users_message(monkeypatch):
    with OpenAIServer(plan(WRITTEN)) as server:
        for name, value in (server.env | {"HANDRAIL_LOCAL_FIRST": "false"}).items():
            monkeypatch.setenv(name, value)
        assert card(Talk(Chat(assistant, model=server.model))(REQUESTS[0]))["servings"] == 3
    (body,) = server.requests
    assert body["response_format"]["json_schema"]["strict"] is True
    system = str([each["content"] for each in body["messages"] if each["role"] != "user"])
    assert all(re.search(rf"\b{keyword}\b", system) for keyword in (*Condition, *Unit))
    (message,) = (each["content"] for each in body["messages"] if each["role"] == "user")
    assert REQUESTS[0] in message
    assert not any(word in message for word in ("{", "servings", *Condition))


def test_bedrock_accepts_the_schema(monkeypatch):
    with BedrockServer({"steps": [], "then": "ask"}) as server:
        for name, value in (server.env | {"HANDRAIL_LOCAL_FIRST": "false"}).items():
            monkeypatch.setenv(name, value)
        reply = Talk(Chat(assistant, model=server.model))(REQUESTS[0])
    assert (reply.status, len(server.requests), server.rejections) == ("needs_input", 1, [])


def test_kimchi_in_millilitres_gets_one_repair_and_no_more():
    wrong, right = recipe(("김치", 300, "ml")), recipe(("김치", 300, "g"), ("토란", 100, "g"))
    with ScriptedModel(wrong, right, wrong, wrong) as model:
        talk = Talk(Chat(assistant, model=model))
        repaired, given_up = talk("김치덮밥 2인분 장 봐줘"), talk("김치덮밥 2인분 장 봐줘")
    assert "measured in g" in model.requests[1].messages[-1][1]
    assert bought(repaired) == {"김치": 1} and "토란" in repaired.text
    assert (given_up.status, given_up.cards) == ("refused", [])


def test_twenty_requests_for_fifty_servings_are_each_told_the_limit_and_the_model_stays_in_use():
    with ScriptedModel(*[plan(STEW | {"servings": 50})] * 20, plan(STEW)) as model:
        chat = Chat(assistant, model=model)
        for number in range(20):
            reply = Talk(chat, f"user{number}")("된장찌개 50인분 장 봐줘")
            assert "1부터 20까지" in reply.text and not reply.cards
        assert Talk(chat)(REQUESTS[0]).usage.model_calls == 1


def test_an_allergy_given_with_the_head_count_reaches_the_model():
    with ScriptedModel(plan(STEW | {"servings": None}), plan(STEW | {"conditions": ["no_seafood"]})) as model:
        talk = Talk(Chat(assistant, model=model))
        assert talk("된장찌개 재료 장 봐줘").status == "needs_input"
        assert "멸치" not in bought(talk("3명 새우 알레르기"))


def test_several_edits_in_one_message_report_only_the_final_total():
    edits = plan({"tool": "set_servings", "servings": 8}, {"tool": "remove_items", "names": ["pantry"]})
    with ScriptedModel(plan(STEW), edits) as model:
        talk = Talk(Chat(assistant, model=model))
        talk(REQUESTS[0])
        reply = talk("여덟 명으로 바꾸고 양념은 빼줘")
    assert reply.text.count("8인분") == 1 and f"{card(reply)['total']:,}원" in reply.text
    assert "된장" not in bought(reply)


def test_over_budget_says_by_how_much_and_a_tap_fits_it(talk):
    over = talk("불고기 6인분 2만5천원")
    assert f"{card(over)['total'] - 25_000:,}원 많습니다" in over.text
    assert card(talk("1"))["total"] <= 25_000


def test_an_order_is_confirmed_recorded_once_seen_by_its_owner_and_cancelled(talk):
    total = card(talk("kimchi stew for 2"))["total"]
    assert talk("order it").status == "needs_confirmation"
    placed = talk("yes")
    assert outcomes(placed) == [("checkout", "ok")] and "No payment" in placed.text
    talk("add milk")
    assert outcomes(talk("order it")) == [("checkout", "refused")]
    assert [order["total"] for order in talk("show my orders").cards] == [total]
    assert Talk(talk.chat, "other")(f"cancel order {placed.cards[0]['id']}").cards == []
    talk("cancel my order")
    assert talk("yes").cards[0]["status"] == "cancelled"


@pytest.mark.parametrize("values", [{"price": 9000}, {"stock": 0}])
def test_a_change_after_the_question_asks_again_with_the_new_total(talk, values):
    first = card(talk("김치찌개 2인분"))
    talk("주문해줘")
    change(talk, "두부", **values)
    again = talk("네")
    assert (again.status, again.actions) == ("needs_confirmation", [])
    assert card(again)["total"] != first["total"]
    assert talk("네").cards[0]["total"] == card(again)["total"]


def test_what_was_said_before_the_dish_and_after_a_limit_still_holds(talk):
    talk("우리 애가 계란 알레르기가 있어")
    assert talk("김밥").status == "needs_input"
    assert talk("50명").status == "refused"
    assert "달걀" not in bought(talk("6"))
    assert "달걀" not in bought(talk("오므라이스 2인분"))


def test_an_unknown_dish_is_not_taken_for_a_change_of_servings(talk):
    talk("잡채 2인분")
    reply = talk("라자냐 4인분")
    assert (reply.status, reply.cards) == ("needs_input", []) and "라자냐" in reply.text


def test_an_allergy_with_no_keyword_is_left_out_and_repeated_at_checkout(talk):
    assert "참기름" not in bought(talk("bibimbap for 2, I'm allergic to sesame"))
    assert "allergic to sesame" in talk("order it").text


def test_products_are_swapped_counted_added_and_replaced_without_a_model(talk):
    talk("된장찌개 2인분")
    talk("두부 다른 걸로 바꿔줘")
    assert any(line["size"] == 800 for line in card(talk("2"))["lines"])
    assert bought(talk("감자 3개로 하고 달걀 10개 추가")).items() >= {"감자": 3, "달걀": 2}.items()
    after = bought(talk("애호박 대신 가지"))
    assert "가지" in after and "애호박" not in after
    assert "계란말이" not in talk("계란말이도 추가해줘").text and "당근" in bought(talk("장바구니 보여줘"))


@pytest.mark.parametrize(
    ("texts", "calls"),
    [
        (["kimchi stew for 4, under 30,000 won", "I already have onions", "6인분으로 바꿔줘", "order it"], 0),
        (["kimchi stew for 4, garlic upsets him"], 1),
        (["kimchi stew for 4, my son is allergic to eggs", "omurice for 2"], 2),
    ],
)
def test_only_a_turn_that_is_wholly_read_and_has_no_allergy_to_mind_spares_the_model(
    monkeypatch, texts, calls
):
    with OpenAIServer(plan(WRITTEN)) as server:
        for name, value in (server.env | {"HANDRAIL_LOCAL_FIRST": "true"}).items():
            monkeypatch.setenv(name, value)
        talk = Talk(Chat(assistant, model=server.model))
        assert sum(talk(text).usage.model_calls > 0 for text in texts) == calls
