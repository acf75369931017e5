"""An assistant's languages and place, and a caller's."""

from datetime import UTC, date, datetime

import pytest
from handrail import Assistant, Caller, Chat, DefinitionError, Intent, Money, tool
from handrail.app.assistants import BUNDLED, load_assistant
from handrail.graphs.definition.place import Place

NOW = datetime(2027, 1, 2, 2, 30, tzinfo=UTC)
SPANISH = ["Quiero reservar una mesa", "Reserva una mesa para mañana", "¿Tienen mesa libre?"]


def restaurant(examples=SPANISH, confirm="¿Reservar el {{ day }} con {{ deposit | money }}?", **options):
    booked = []

    @tool(scopes=["book"], effect="write", sensitivity="personal", confirm=confirm, receipt="OK: {{ day }}")
    def book_table(day: date, deposit: Money) -> None:
        """Book a table."""
        booked.append((day, deposit))

    intent = Intent("book", "Book a table.", tools=[book_table], examples=examples)
    return Assistant("restaurant", "a restaurant", [intent], **options), booked


def test_an_assistant_speaks_what_it_is_written_in_and_the_bundled_ones_english_and_korean():
    assert restaurant()[0].spoken == ("es",)
    assert restaurant(["I want to book a table"])[0].spoken == ("en", "ko")
    assert restaurant({"en": ["Book a table"], "fr": ["Réserver une table"]})[0].spoken == ("en", "fr")
    assert {load_assistant(name).spoken for name in BUNDLED} == {("en", "ko")}


def test_a_caller_has_their_own_today_and_formats_and_keeps_their_language():
    assistant, booked = restaurant(currency="MXN", languages=["es", "en"])
    with Chat(assistant, clock=lambda: NOW) as chat:
        talk = chat.conversation(Caller("ana", ["book"], timezone="America/Mexico_City", locale="es-MX"))
        asked = talk.send("Quiero reservar una mesa para mañana con 1,250 pesos")
        assert "2 de ene" in asked.text
        assert "$1,250.00" in asked.text
        assert [choice.label for choice in asked.choices] == ["Sí", "No"]
        talk.send("sí, por favor")
        assert booked == [(date(2027, 1, 2), 1250)]
        assert talk.send("thanks").text.startswith("De nada")


def test_a_ninth_language_is_data_alone(tmp_path, monkeypatch):
    (folder := tmp_path / "languages" / "it").mkdir(parents=True)
    (folder / "texts.yaml").write_text('questions: {"yes": Sì, "no": "No"}', "utf-8")
    (folder / "words.yaml").write_text(
        "numerals: text2num\ndictionary: simplemma\nanswers: {yes: [sì], no: [no], please: [per favore]}\n"
        "words: {want: [vorrei], a: [un], for: [per], with: [con], euros: [euro], book: [prenotare]}",
        "utf-8",
    )
    monkeypatch.setenv("HANDRAIL_LANGUAGES_DIR", str(folder.parent))
    examples = ["Vorrei prenotare un tavolo", "Avete un tavolo libero per la cena?"]
    assistant, booked = restaurant(examples, "Prenotare {{ day }}, {{ deposit | money }}?", currency="EUR")
    with Chat(assistant, clock=lambda: NOW) as chat:
        talk = chat.conversation(Caller("ana", ["book"]))
        asked = talk.send("Vorrei prenotare un tavolo per martedì con venticinque euro")
        assert (asked.language, asked.choices[0].label) == ("it", "Sì")
        talk.send("sì, per favore")
    assert booked == [(date(2027, 1, 5), 25)]


@pytest.mark.parametrize("language", ["en", "ko", "es", "fr", "de", "pt", "ja", "zh"])
def test_guidance_gives_only_the_assistants_own_numbers(language):
    def guidance(**options):
        words = restaurant(languages=[language], **options)[0].words(language)
        names = ["urgent.medical", "urgent.self_harm", "urgent.unspecified", "ticket.because.fault"]
        return " ".join(map(words.say, names))

    assert not any(map(str.isdigit, guidance()))
    own = guidance(emergency={"medical": "061", "police": "091", "crisis": "024"})
    assert all(number in own for number in ("061", "091", "024"))


def test_a_time_names_its_zone_unless_it_is_known_to_be_the_customers():
    assistant, _ = restaurant(languages=["en"])
    assert assistant.words("en").show(NOW) == "Sat 2 Jan 2027 2:30 AM (UTC)"
    assert (
        assistant.words("en", place=Place("America/New_York", "en-US")).show(NOW)
        == "Fri, Jan 1, 2027 9:30 PM"
    )


@pytest.mark.parametrize(
    "wrong",
    [
        {"timezone": "Madrid"},
        {"currency": "euro"},
        {"region": "Spain"},
        {"languages": "es"},
        {"emergency": {"fire": "1"}},
    ],
)
def test_a_wrong_place_is_refused_by_name(wrong):
    with pytest.raises(DefinitionError, match=next(iter(wrong))):
        restaurant(**wrong)


def test_a_wrong_caller_is_refused_and_a_wrong_claim_left_out(plain):
    with pytest.raises(ValueError, match="timezone"):
        plain.chat.send("Hello", Caller("ana", timezone="../etc"))
    assert Place.of(["x"], "es_mx") == Place("", "es-MX")
