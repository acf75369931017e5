"""Reading the languages beyond English and Korean. Every sentence is model-written."""

from datetime import date, time
from decimal import Decimal

import pytest
from handrail.graphs.reading import courtesy, dates, in_english, phones, pick, times, yes_or_no
from handrail.graphs.reading.languages import language_among
from handrail.graphs.understanding.message import tagged
from handrail.graphs.understanding.unread import unread_in

TODAY = date(2027, 1, 2)  # a Saturday
SHIPPED = ["en", "ko", "es", "fr", "de", "pt", "ja", "zh"]


@pytest.mark.parametrize(
    ("language", "yes", "no", "neither"),
    [
        (
            "es",
            "Sí|si, por favor|¡Vale, adelante!|yes",
            "no|No, gracias",
            "¿sí?|si es gratis|si es correcto|y|ya",
        ),
        (
            "fr",
            "Oui|oui, merci|D’accord",
            "non|non merci",
            "si|oui mais demain|oui ?|peut-être|merci|oui non",
        ),
        ("de", "Ja, bitte|genau", "nein danke|lieber nicht", "ja, wenn es geht|danke|ja nicht|vielleicht"),
        ("pt", "sim|Sim, pode", "não|nao, obrigado", "no|já|pode ser que sim|sim, se for grátis|talvez"),
        (
            "ja",
            "はい|はい、お願いします。",
            "いいえ|やめてください",
            "結構です|大丈夫です|いいですか|はい、でも明日",
        ),
        ("zh", "是|好的，谢谢|确认", "不|不要|不可以", "可以吗|是不是|不确定|好，但是明天|好不好|对不起"),
        ("en", "yes", "no", "sí|ja|oui|sim|はい"),
    ],
)
def test_only_plain_assent_in_the_conversations_language_is_a_yes(language, yes, no, neither):
    expected = {
        text: kind for kind, texts in ((True, yes), (False, no), (None, neither)) for text in texts.split("|")
    }
    assert {text: yes_or_no(text, "", language) for text in expected} == expected


def test_an_echoed_verb_agrees_only_to_its_own_question():
    assert yes_or_no("sí, cancélalo", "¿Cancelar el pedido?", "es") is True
    assert yes_or_no("cancélalo", "¿Reservar la mesa?", "es") is False
    assert yes_or_no("sí, cancélalo", "¿Reservar la mesa?", "es") is None


@pytest.mark.parametrize(
    ("language", "text", "day", "clock"),
    [
        ("es", "el próximo martes a las ocho y media de la noche", (1, 5), (20, 30)),
        ("es", "el lunes no, el 3/4 a las tres menos cuarto", (4, 3), (14, 45)),
        ("fr", "pas lundi mais jeudi à 15h30", (1, 7), (15, 30)),
        ("fr", "mon colis, le 1er mai à neuf heures", (5, 1), (9, 0)),
        ("de", "morgen um halb drei", (1, 3), (14, 30)),
        ("de", "nicht am Montag, sondern am 3.5. um 15.30 Uhr", (5, 3), (15, 30)),
        ("pt", "na quinta-feira às três e meia da tarde", (1, 7), (15, 30)),
        ("es", "el 3/4 a las 16h", (4, 3), (16, 0)),
        ("de", "übernächsten Montag um 2:30 Uhr nachts", (1, 11), (2, 30)),
        ("pt", "na 6ª feira às quinze para as três", (1, 8), (14, 45)),
        ("zh", "明天下午差一刻三点", (1, 3), (14, 45)),
        ("ja", "来週の火曜日の午後三時半", (1, 5), (15, 30)),
        ("ja", "月曜日ではなく3月5日の10時", (3, 5), (10, 0)),
        ("zh", "不要周一，下周三晚上七点一刻", (1, 6), (19, 15)),
    ],
)
def test_dates_and_times_are_read_without_those_ruled_out(language, text, day, clock):
    text = in_english(text, language)
    assert (dates(text, TODAY), times(text)) == ([date(2027, *day)], [time(*clock)])


@pytest.mark.parametrize(
    ("language", "text", "amount", "currency"),
    [
        ("es", "1.250,50 €", "1250.50", "EUR"),
        ("es", "medio millón de pesos", "500000", "MXN"),
        ("es-MX", "$1,250.50", "1250.50", "MXN"),
        ("fr", "quatre-vingt-dix-neuf euros", "99", "EUR"),
        ("de", "zweihundertfünfzig Euro", "250", "EUR"),
        ("pt", "R$ 1.250", "1250", "BRL"),
        ("fr", "12€50", "12.50", "EUR"),
        ("es", "12'50 €", "12.50", "EUR"),
        ("zh", "两百五欧", "250", "EUR"),
        ("ja", "100元", "100", "CNY"),
        ("ja", "1万2000円", "12000", "JPY"),
        ("zh", "三百五十元", "350", "CNY"),
    ],
)
def test_amounts_are_read_as_the_language_writes_them(language, text, amount, currency):
    [tag] = tagged(text, TODAY, "", language, "MXN").values
    assert (tag.value, tag.unit) == (Decimal(amount), currency)


@pytest.mark.parametrize(
    ("language", "text", "unread"),
    [
        ("es", "Reembolsa el pedido, si es gratis", "si es gratis"),
        ("fr", "Remboursez-la, pas sur ma carte", "pas sur ma carte"),
        ("de", "Bitte erstatten, falls es nichts kostet", "falls es nichts kostet"),
        ("pt", "Devolva, nunca no cartão", "nunca no cartão"),
        ("ja", "無料なら返金して", "無料なら"),
        ("zh", "退款，如果免费", "如果免费"),
    ],
)
def test_a_condition_or_denial_that_is_not_used_is_quoted(language, text, unread):
    assert unread_in(tagged(text, TODAY, "", language), []) == [unread]


def test_a_code_stays_whole_and_a_choice_is_picked_by_its_place_or_name():
    assert "a-123" in in_english("el pedido A-123", "es")
    labels = ["Manta de lana", "Lámpara de mesa"]
    assert [pick(text, labels, "es") for text in ("el segundo", "la manta", "la manta no")] == [1, 0, None]
    assert [courtesy(text, "es") for text in ("Muchas gracias", "eso es todo")] == ["thanked", "farewell"]


def test_a_sentence_sets_the_language_and_a_short_answer_keeps_it():
    texts = ["Where is my order?", "주문 확인", "Quiero un reembolso", "Je veux un remboursement"]
    texts += ["Wo ist meine Bestellung?", "Onde está o meu pedido?", "返金してください", "我想查一下我的订单"]
    assert [language_among(text, SHIPPED) for text in texts] == SHIPPED
    for current in ("ko", "es", "ja"):
        assert not any(
            language_among(text, SHIPPED, current) for text in ("ok", "thanks", "thank you so much")
        )


def test_a_foreign_phone_number_is_never_given_the_local_code():
    assert phones("+44 02 9374 4000", "KR") == []
    assert phones("612 345 678", "ES") == ["+34612345678"]
    assert phones("010-1234-5678 or +1 415 555 2671, on 2027-01-02", "") == ["01012345678", "+14155552671"]


@pytest.mark.parametrize(
    ("language", "text", "kind"),
    [
        ("es", "veinte euros y medio", "amount"),
        ("pt", "dez euros e meio", "amount"),
        ("de", "zweieinhalb tausend Euro", "amount"),
        ("fr", "vendredi en huit à 10h", "date"),
        ("fr", "mardi en quinze", "date"),
        ("es", "mañana a las 10, hora canaria", "time"),
        ("fr", "demain à 10h heure de Montréal", "time"),
        ("de", "morgen um 10 Uhr New Yorker Zeit", "time"),
        ("pt", "amanhã às 10h horário de Brasília", "time"),
        ("ja", "日本時間の明日10時", "time"),
        ("zh", "纽约时间明天上午10点", "time"),
    ],
)
def test_a_value_that_is_only_partly_read_or_in_another_zone_has_none(language, text, kind):
    assert [tag.value for tag in tagged(text, TODAY, "", language).values if tag.kind == kind] == [None]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "una mesa para 4 mañana a las 8"),
        ("es", "mañana a las 8 para 4"),
        ("fr", "demain à 20h, 4 personnes"),
        ("de", "morgen um 8 Uhr mit 4 Personen"),
        ("ja", "配達時間は明日の10時"),
        ("zh", "送货时间明天上午10点"),
    ],
)
def test_a_count_or_a_word_for_time_beside_a_moment_leaves_it_whole(language, text):
    moments = [tag.value for tag in tagged(text, TODAY, "", language).values if tag.kind in ("date", "time")]
    assert len(moments) == 2 and all(moments)


def test_a_few_words_that_the_conversations_language_has_do_not_change_it():
    kept = [("fr", "ça ira, merci"), ("fr", "bon, ça va alors"), ("es", "la de seda"), ("pt", "a de seda")]
    assert [text for current, text in kept if language_among(text, SHIPPED, current)] == []
    assert language_among("Quero comprar um cartão presente", SHIPPED, "es") == "pt"
    assert language_among("Where is my order?", SHIPPED, "de") == "en"


def test_a_yes_may_repeat_the_verb_of_a_mounted_tools_english_title():
    assert yes_or_no("Ja, bitte kündigen", "Soll ich das ausführen: cancel abo?", "de") is True
    assert yes_or_no("はい、解約してください", "実行しますか: cancel abo?", "ja") is True
    assert yes_or_no("Ja, bitte kündigen", "Soll ich das ausführen: book table?", "de") is None
