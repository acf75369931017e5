import pytest
from handrail.graphs.assistants.grocery.wishes import read
from handrail.tools.domains.grocery.quoting import describe_shop
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.fixture(scope="module")
def store(shelf):
    return describe_shop.function(shelf.connection)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("된장찌개3인분만오천원이내", {"dishes": ["된장찌개"], "servings": 3, "budget": 15000}),
        ("not too spicy", {"conditions": ["not_spicy"]}),
        ("I don't want it to be spicy", {"conditions": ["not_spicy"]}),
        ("맵게 하지 마세요", {"conditions": ["not_spicy"]}),
        ("no onions, spicy please", {"conditions": ["spicy"], "without": ["onions"]}),
        ("매워도 괜찮아", {"lifted": ["not_spicy"]}),
        ("no nuts, dairy or gluten", {"conditions": ["no_nuts", "no_dairy", "no_gluten"]}),
        ("no onions, peanut allergy", {"conditions": ["no_nuts"], "without": ["onions"]}),
        ("remove the non-vegan things", {"conditions": ["vegan"]}),
        ("새우, 키위 알레르기", {"conditions": ["no_seafood"], "other_conditions": ["키위 알레르기"]}),
        ("저탄수로 부탁해", {"other_conditions": ["저탄수로 부탁해"]}),
        ("I have 3 kids", {"children": True}),
        ("두부는 있고 양파는 없어", {"without": ["두부"], "kept": ["양파"]}),
        (
            "두부 2개 양파 빼줘",
            {"without": ["양파"], "items": [{"name": "두부", "more": False, "quantity": 2}]},
        ),
        ("두부 있어?", {"unread": ["두부"]}),
        ("김치찌개 말고 잡채", {"dishes": ["잡채"], "dropped_dishes": ["김치찌개"]}),
        ("beef instead of pork", {"replaced": [["pork", "beef"]]}),
        ("참치김치찌개", {"dishes": ["김치찌개"], "unread": ["참치"]}),
        ("2~3만원", {}),
        ("잡채 3만원 넘으면 안 돼", {"dishes": ["잡채"], "budget": 30000}),
        ("고수는 빼줘", {"other_conditions": ["고수는 빼줘"]}),
    ],
)
def test_a_message_is_read_as_meant(store, text, expected):
    assert read(text, store).model_dump(mode="json", exclude_defaults=True, exclude={"signals"}) == expected


PIECES = [
    "두부",
    "김밥",
    "삼겹살",
    "빼고",
    "알레르기",
    "말고",
    "no",
    "add",
    "swap",
    "spicy",
    "2",
    "1.5",
    "kg",
    "개",
    "명",
    "-",
    ",",
    ".",
    "?",
    "§",
    "0",
    "halal",
    "고기",
]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " ", " ", " "]), max_size=10).map("".join))
def test_no_allergy_is_read_without_a_trace(store, text):
    wishes = read(f"{text}. 망고 알레르기", store)
    assert "망고 알레르기" in wishes.other_conditions
