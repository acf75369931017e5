import pytest
from handrail.app import Chat
from handrail.graphs import ScriptedModel
from handrail.graphs.assistants.consult import assistant
from handrail.graphs.planning.worked_examples import _written
from handrail.prompts import read_words
from handrail.tools.domains.consult.transfer import load

from benchmarks import review_leaks
from tests.support.providers import BedrockServer, OpenAIServer
from tests.support.talk import Talk, labels, outcomes, plan

PEEL_IN_MAPO = {"tool": "search_clinics", "procedure": "c1", "area": ["Mapo"], "budget": 100_000}


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def talk(model, sheets):
    with Chat(assistant, model=model) as chat:
        load(chat.store.db, sheets)
        yield Talk(chat)


def ids(reply):
    return [card["id"] for card in reply.cards]


def test_prose_comes_with_cards_that_code_fills_and_notices(talk, model):
    model.add(plan({"tool": "search_procedures", "procedures": ["c2"]}, say="This one is an injection."))
    reply = talk("What treatments are there for dull skin?")
    assert reply.text.startswith("This one is an injection.")
    assert ids(reply) == ["P2"]
    assert any("not approved" in line for line in reply.cards[0]["details"])
    assert reply.usage.model_calls == 1


def test_area_and_budget_are_asked_once_whatever_the_model_plans(talk, model):
    model.add(plan({"tool": "search_clinics", "procedure": "c1"}, say="Here they are."))
    asked = talk("Where can I get a peel?")
    assert (asked.cards, labels(asked)) == ([], ["Anywhere", "Mapo", "Suwon"])
    assert talk("Mapo").cards == []
    assert ids(talk("50,000")) == ["C1", "C2"]
    model.add(plan({"tool": "search_menus", "procedure": "c1"}))
    assert ids(talk("Show me the menus and prices")) == ["M2", "M5"]
    assert 'procedure="Peel", area="Mapo", budget=50000' in model.requests[-1].messages[0][1]


def test_no_limit_is_an_answer_that_needs_no_model_call(talk, model):
    model.add(plan({"tool": "search_menus", "procedure": "c1", "area": ["Mapo"]}))
    talk("필링 메뉴 보여 주세요")
    assert ids(talk("제한 없음")) == ["M2", "M5", "M1"]


@pytest.mark.parametrize(
    "step",
    [
        {"tool": "search_procedures", "procedures": ["c99"]},
        {"tool": "search_procedures", "procedures": ["#1"]},
        {"tool": "search_procedures", "procedures": ["P77"]},
        {"tool": "search_procedures", "procedures": [{"id": "P77", "name": "Invented"}]},
        {
            "tool": "search_procedures",
            "procedures": [{"where": [{"field": "id", "op": "eq", "value": "P77"}]}],
        },
        {"tool": "search_clinics", "name": "Invented Clinic"},
        {"tool": "search_reviews", "ids": ["R1"]},
        {"tool": "show_cards", "cards": [{"type": "clinic", "id": "C1"}]},
        {"tool": "request_booking", "menu": "M1", "day": "2030-01-01"},
    ],
)
def test_no_card_shows_an_id_that_the_model_made_up(sheets, step):
    with Chat(assistant, model=ScriptedModel(plan(step), plan(step))) as chat:
        load(chat.store.db, sheets)
        reply = Talk(chat)("What treatments do you have?")
    assert reply.cards == []
    assert reply.status in ("refused", "escalated", "needs_input") and "P77" not in reply.model_dump_json()


def test_failed_prose_gets_one_repair_and_the_audit_names_the_check(talk, model):
    model.add(plan(say="It sounds like rosacea."), plan(say="A doctor would need to look at it."))
    assert talk("Do I have rosacea?").text == "A doctor would need to look at it."
    assert talk.guards() == ["prose.diagnosis"]


def test_prose_that_fails_twice_gives_way_to_a_template(talk, model):
    model.add(plan(say="North Clinic is in Mapo."), plan(say="Fine.", choices=["It costs 123,000 won"]))
    reply = talk("Which clinic is the best?")
    assert reply.text.startswith("I can't answer that in my own words.")
    assert talk.guards() == ["prose.unknown_name", "prose.unknown_price"]
    assert "North Clinic" not in reply.model_dump_json()


def test_prose_may_repeat_what_a_tool_returned(talk, model):
    model.add(plan(PEEL_IN_MAPO), plan(say="North Clinic lists it from 40,000 won."))
    talk("Find clinics in Mapo for a peel")
    assert talk("How much does it cost there?").text == "North Clinic lists it from 40,000 won."


def test_a_turn_has_at_most_two_tool_rounds(talk, model):
    model.add(plan(PEEL_IN_MAPO, then="replan"), plan({"tool": "search_reviews"}, then="replan"))
    reply = talk("Find clinics in Mapo for a peel")
    assert (reply.status, reply.usage.tool_calls) == ("escalated", 2)


def test_review_text_is_on_the_cards_and_nowhere_else(home):
    reviews = [f"접수대 옆 {number}번 창가에 보라색 난초 화분이 놓여 있었어요" for number in range(120)]
    figures = review_leaks.measure(home, reviews, clinics=2)
    found = {name.removeprefix("reviews_found_in_"): n for name, n in figures.items() if "found" in name}
    assert found == {"model_requests": 0, "checkpoints": 0, "audit": 0, "other_tables": 0, "cards": 120}


def test_a_review_that_claims_an_effect_has_a_note_in_its_place(talk, model):
    model.add(plan({"tool": "search_reviews", "name": "South Clinic"}))
    shown, withheld = talk("Show me reviews of South Clinic").cards
    assert shown["details"][0] == shown["text"] == "The car park is large and free."
    assert "not approved" in shown["details"][1]
    assert withheld["withheld"] and "acne" not in str(withheld)
    assert "advertising rules" in withheld["details"][0]


def test_a_price_that_changes_before_the_yes_is_confirmed_again(talk, model, sheets, next_week):
    search = {"tool": "search_menus", "name": "East Clinic"}
    model.add(plan(search, {"tool": "request_booking", "day": next_week}))
    assert "₩10,000" in talk("Book a consultation at East Clinic").text
    (sheets / "menus.csv").write_text(
        (sheets / "menus.csv").read_text("utf-8").replace(",10000,", ",12000,"), "utf-8"
    )
    load(talk.chat.store.db, sheets)
    again = talk("yes")
    assert (again.status, "₩12,000" in again.text) == ("needs_confirmation", True)
    done = talk("yes")
    assert (outcomes(done), done.cards[0]["price"]) == ([("request_booking", "ok")], 12000)


@pytest.mark.parametrize("provider", [OpenAIServer, BedrockServer])
def test_both_providers_accept_the_schemas_and_get_one_prefix_for_everyone(provider, monkeypatch):
    with (
        provider(default="not a plan") as server,
        Chat(assistant, model=server.use(monkeypatch).model) as chat,
    ):
        for user, message in (
            ("a", "My eyes look tired"),
            ("b", "후기 보여줘"),
            ("c", "Book it"),
            ("d", "Show my bookings"),
        ):
            Talk(chat, user)(message)
    assert server.rejections == []
    prefixes = [str(body.get("system") or body["messages"][0]) for body in server.requests]
    assert len(set(prefixes)) == 3
    assert "Rhinoplasty" in prefixes[0] and "Heron" not in prefixes[0]


def test_plain_searches_and_bookings_cost_no_call_and_the_rest_goes_to_the_model(monkeypatch):
    with OpenAIServer(default=plan(say="A doctor can tell you more.", about=[], choices=[])) as server:
        server.use(monkeypatch)
        monkeypatch.delenv("HANDRAIL_LOCAL_FIRST")
        with Chat(assistant, model=server.model) as chat:
            talk = Talk(chat)
            plain = (
                "Jaw botox clinics in Gangnam under 300k",
                "show me reviews",
                "book the third one tomorrow",
            )
            assert [talk(message) for message in plain][-1].status == "needs_confirmation"
            assert server.requests == []
            for message in ("My eyes look tired", "Does jaw botox hurt?", "Quiet clinics in Gangnam"):
                assert Talk(chat)(message).usage.model_calls > 0


def test_the_worked_examples_are_plans_that_run():
    intents = read_words("consult", "v1/intents")["intents"]
    with ScriptedModel() as model, Chat(assistant, model=model) as chat:

        def run(talk, line):
            example = _written(line)
            model.add(plan(*({"tool": tool, "with": list(entries)} for tool, entries in example.steps)))
            return talk(example.message)

        for line in intents["explore"]["plans"].splitlines():
            assert 0 < len(run(Talk(chat), line).cards) <= 6
        talk = Talk(chat)
        assert run(talk, intents["book"]["plans"].splitlines()[0]).status == "needs_confirmation"
        talk("yes")
        for line in intents["requests"]["plans"].splitlines():
            assert [card["clinic"] for card in run(Talk(chat), line).cards] == ["Kestrel Dermatology"]
