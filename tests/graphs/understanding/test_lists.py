"""A shop with no plan code takes lists of things, each with its amount and its verb."""

from typing import Literal

import pytest
from handrail import Assistant, Chat, Intent, Record, tool
from handrail.tools import Money
from pydantic import BaseModel

from tests.support.talk import Talk, labels

read = tool(scopes=["shop"], effect="read", sensitivity="public")


def write(confirm):
    return tool(scopes=["shop"], effect="write", sensitivity="personal", confirm=confirm, receipt="Done.")


class Product(Record):
    name: str
    aliases: tuple[str, ...] = ()


class Recipe(Record):
    name: str


class Review(Record):
    name: str


class Line(BaseModel):
    product: Product
    quantity: float = 1
    unit: Literal["kg", "bottle"] | None = None
    size: Literal["small", "large"] | None = None


NAMES = {"Apple": "사과", "Bread": "빵", "Rice": "쌀", "Peanuts": "땅콩", "Cola": "콜라"}
NAMES |= {"Oat milk": "귀리 우유", "Whole milk": "흰 우유"}
PRODUCTS = [Product(id=name.lower(), name=name, aliases=(korean,)) for name, korean in NAMES.items()]
CALLS = []


@read
def list_products() -> list[Product]:
    """What the shop sells."""
    return PRODUCTS


@write("Add {{ items }}?")
def add_items(items: list[Line]) -> None:
    """Put things in the basket."""
    for line in items:
        CALLS.append(" ".join(filter(None, (f"+{line.quantity:g}", line.unit, line.size, line.product.id))))


@write("Remove {{ product }}?")
def remove_item(product: Product) -> None:
    """Take a thing out of the basket."""
    CALLS.append(f"-{product.id}")


@write("Swap {{ old }} for {{ new }}?")
def swap_item(old: Product, new: Product) -> None:
    """Take one thing for another."""
    CALLS.append(f"{old.id}>{new.id}")


@write("Avoid {{ products }}?")
def note_allergy(products: list[Product]) -> None:
    """Keep these out of every order."""
    CALLS.extend(f"!{product.id}" for product in products)


@write("Wrap {{ product }}?")
def wrap_item(product: Product) -> None:
    """Wrap a thing as a gift."""
    CALLS.append(f"wrap {product.id}")


@read
def find_recipes(
    using: list[Product] | None = None, without: list[Product] | None = None, budget: Money | None = None
) -> list[Recipe]:
    """Recipes."""
    CALLS.append(([each.id for each in using or ()], [each.id for each in without or ()], budget))
    return [Recipe(id="1", name="Stew"), Recipe(id="2", name="Pie")]


@read
def find_reviews() -> list[Review]:
    """What cooks say."""
    CALLS.append("reviews")
    return []


@write("Save {{ recipe }}?")
def save_recipe(recipe: Recipe) -> None:
    """Keep a recipe."""
    CALLS.append(recipe.name)


def chat_with(*tools, **declared):
    examples = ["add two apples", "사과 담아줘", "빵 빼줘", "find recipes", "레시피 찾아줘"]
    intent = Intent("shop", "Shopping", examples=examples, tools=tools, **declared)
    aliases = {"Cola": ["coke"], "wrap_item": ["포장-"]}
    return Chat(Assistant("shop", "a shop", [intent], aliases=aliases, currency="KRW"))


@pytest.fixture(scope="module")
def shop():
    with chat_with(
        add_items, remove_item, swap_item, note_allergy, wrap_item, catalogue=[list_products]
    ) as chat:
        yield chat


@pytest.fixture(scope="module")
def kitchen():
    with chat_with(find_recipes, find_reviews, catalogue=[list_products]) as chat:
        yield chat


@pytest.fixture(scope="module")
def cookbook():
    find = Intent(
        "find", "Find recipes", examples=["find recipes"], tools=[find_recipes], catalogue=[list_products]
    )
    saving = ["save the first one", "save it", "1번 저장해줘", "첫째 거 저장"]
    save = Intent(
        "save", "Save a recipe", examples=saving, tools=[find_recipes, save_recipe], catalogue=[list_products]
    )
    with Chat(Assistant("cookbook", "a cookbook", [find, save])) as chat:
        yield chat


def done(chat, said):
    CALLS.clear()
    talk = Talk(chat)
    replies = [talk(message) for message in said.split("|")]
    if replies[-1].status == "needs_confirmation":
        talk("yes")
    return list(CALLS), replies[-1]


@pytest.mark.parametrize(
    ("said", "calls"),
    [
        ("add 3 apples, bread and 2 bottles of coke", ["+3 apple", "+1 bread", "+2 bottle cola"]),
        ("1.5 kg of rice and two large cokes please", ["+1.5 kg rice", "+2 large cola"]),
        ("사과 3개랑 콜라 두 병 담고 빵은 빼줘", ["+3 apple", "+2 bottle cola", "-bread"]),
        ("remove the bread and rice, and add 2 oat milk", ["-bread", "-rice", "+2 oat milk"]),
        ("don't remove the bread, remove the rice", ["-rice"]),
        ("빵은 빼지 말고 쌀 빼줘", ["-rice"]),
        ("add apples but not bread", ["+1 apple"]),
        ("don't add peanuts", []),
        ("swap the whole milk for oat milk", ["whole milk>oat milk"]),
        ("빵 대신 쌀", ["bread>rice"]),
        (
            "add bread, my son is allergic to peanuts and milk",
            ["+1 bread", "!peanuts", "!oat milk", "!whole milk"],
        ),
        ("땅콩 알레르기 있어요 사과 2개 담아줘", ["!peanuts", "+2 apple"]),
        ("wrap the apples and remove the cola", ["wrap apple", "-cola"]),
        ("사과는 포장하고 콜라는 빼줘", ["wrap apple", "-cola"]),
        ("add 2 apples|and 3 cokes", ["+2 apple", "+3 cola"]),
        ("add 2 apples and bread|no bread", ["+2 apple"]),
        ("add apples and peanuts|oh, I'm allergic to peanuts", ["+1 apple", "!peanuts"]),
        ("add 2 apples|make it 5", ["+5 apple"]),
        ("add 2 apples|no apples", []),
        ("add 2 milk|oat milk", ["+2 oat milk"]),
    ],
)
def test_each_thing_goes_to_the_tool_of_its_own_verb_with_its_own_amount(shop, said, calls):
    assert done(shop, said)[0] == calls


@pytest.mark.parametrize(
    ("said", "calls", "quoted"),
    [
        ("add apples and dragon fruit", ["+1 apple"], "dragon fruit"),
        ("I already have rice, add bread", ["+1 bread"], "rice"),
        ("add two apples, peanuts make him swell up", ["+2 apple"], "peanuts"),
        ("add 2 lb of rice", [], "2 lb"),
    ],
)
def test_what_no_tool_takes_is_quoted_and_never_added(shop, said, calls, quoted):
    called, reply = done(shop, said)
    assert called == calls and f"“{quoted}”" in reply.text


def test_a_word_that_several_products_share_is_asked_about(shop):
    assert len(labels(done(shop, "add milk")[1])) == 2


def test_the_products_may_come_from_a_listing_of_the_intent():
    with chat_with(list_products, add_items, remove_item) as chat:
        assert done(chat, "add 2 apples and take the bread out")[0] == ["+2 apple", "-bread"]


@pytest.mark.parametrize(
    ("said", "call"),
    [
        ("recipes with rice and apples but no peanuts", (["rice", "apple"], ["peanuts"], None)),
        ("땅콩이랑 빵 빼고 사과, 2만 원 이하", (["apple"], ["peanuts", "bread"], 20_000)),
        (
            "recipes with rice, I'm allergic to peanuts|no bread either",
            (["rice"], ["peanuts", "bread"], None),
        ),
        ("recipes between 20,000 and 30,000 won", ([], [], 30_000)),
        ("2만 원대 레시피", ([], [], 29_999)),
        ("recipes over 20,000 won", ([], [], None)),
        ("recipes for 4", ([], [], None)),
    ],
)
def test_a_search_takes_what_is_wanted_what_is_ruled_out_and_a_budget(kitchen, said, call):
    assert done(kitchen, said)[0][-1] == call


def test_several_reads_in_one_message_all_run(kitchen):
    assert done(kitchen, "show me recipes and reviews")[0] == [([], [], None), "reviews"]


@pytest.mark.parametrize("said", ["2번 저장해줘", "둘째 거 저장해줘", "save the second one"])
def test_a_place_is_in_the_list_on_screen(cookbook, said):
    assert done(cookbook, f"find recipes|{said}")[0][-1] == "Pie"
