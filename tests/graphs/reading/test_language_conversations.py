"""Conversations with no model in the languages beyond English and Korean. All is model-written."""

from datetime import date

import pytest
from handrail import Assistant, Caller, Chat, Intent, Money, Record, tool
from handrail.graphs.reading import languages, phrasebook
from handrail.prompts import languages as packs

BUY = {
    "es": "Quiero comprar una tarjeta regalo",
    "de": "Ich möchte einen Gutschein kaufen",
    "ja": "ギフトカードを買いたいです",
}


@tool(scopes=[], effect="write", sensitivity="personal", confirm="{{ amount | money }}?", receipt="OK")
def buy_gift_card(amount: Money) -> None:
    """Buy a gift card."""


def shop(examples, **options):
    gift = Intent("gift", "Buy a gift card.", tools=[buy_gift_card], examples=examples)
    return Assistant("shop", "a shop", [gift, Intent("person", handover=True)], **options)


SHOP = shop([*BUY.values()], languages=[*BUY], currency="JPY")


@pytest.fixture
def chat():
    with Chat(SHOP) as chat:
        yield chat


def last_reply(chat, language, *texts):
    talk = chat.conversation(Caller("ana", locale=language))
    return [talk.send(text) for text in texts][-1]


def test_a_hesitation_leaves_the_confirmation_open(chat):
    for language, text in [("es", "bueno..."), ("de", "na ja"), ("ja", "結構です")]:
        reply = last_reply(chat, language, f"{BUY[language]} ¥500", text)
        assert (reply.status, reply.language, reply.actions) == ("needs_confirmation", language, [])


def test_an_idle_remark_calls_nobody_and_a_request_for_a_person_does(chat):
    for language, text in [("es", "Madre mía, qué día"), ("de", "Ich lach mich tot"), ("ja", "なるほどね")]:
        reply = last_reply(chat, language, text)
        assert (reply.ticket_id, reply.actions) == (None, [])
    assert last_reply(chat, "es", "Necesito que me atienda un humano").ticket_id


def test_a_request_that_is_denied_is_not_proposed(chat):
    denials = {
        "es": "No quiero comprar una tarjeta regalo de ¥500",
        "de": "Bitte keinen Gutschein für ¥500 kaufen",
        "ja": "500円のギフトカードは買いたくないです",
    }
    assert [text for code, text in denials.items() if last_reply(chat, code, text).question_id] == []


def test_a_sum_that_the_currency_cannot_be_is_asked_for_again(chat):
    for language, text in [("ja", "1500.5円"), ("es", "500 kwanzas")]:
        assert last_reply(chat, language, BUY[language], text).status != "needs_confirmation"


def test_english_and_korean_load_no_other_language(monkeypatch):
    def never(*_):
        pytest.fail("Another language was loaded.")

    for module, name in [(languages, "_identifier"), (phrasebook, "Phrasebook"), (packs, "read_texts")]:
        monkeypatch.setattr(module, name, never)
    with Chat(shop(["Buy gift card", "Purchase voucher", "New gift certificate"])) as chat:
        said = ["Buy gift card for 20 dollars tomorrow", "상품권을 사고 싶어요"]
        assert [last_reply(chat, "", text).language for text in said] == ["en", "ko"]


class Order(Record):
    item: str


@tool(scopes=[], effect="read", sensitivity="personal")
def list_orders(since: date | None = None) -> list[Order]:
    """List orders."""
    return [Order(id="1", item="Tetera lenta"), Order(id="2", item="Mantel de lino")]


@tool(scopes=[], effect="write", sensitivity="personal", confirm="¿{{ order }}?", receipt="OK")
def refund(order: Order) -> None:
    """Refund an order."""


def test_a_record_is_named_though_its_listing_takes_a_filter():
    examples = ["Quiero un reembolso", "Devuélveme el dinero", "Quiero devolver un pedido"]
    intent = Intent("refund", "Refund an order.", tools=[list_orders, refund], examples=examples)
    with Chat(Assistant("shop", "a shop", [intent])) as chat:
        assert last_reply(chat, "es", "Quiero un reembolso del mantel").text.startswith("¿Mantel de lino?")
        assert len(last_reply(chat, "es", "Quiero un reembolso, vaya desastre").choices) == 2
