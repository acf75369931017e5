"""A described medicine is never answered with another one. The sentences are model-labelled."""

import pytest
from handrail.app import Chat
from handrail.graphs import ScriptedModel
from handrail.graphs.assistants.care import assistant
from handrail.tools.domains.care.descriptions import is_described

from tests.graphs.assistants.care.test_assistant import sent
from tests.support.talk import Talk, labels, plan

ATORVASTATIN = (
    "Atorvastatin 10 mg tablet 아토르바스타틴 10mg 정 High cholesterol 고지혈증 Dr. Park Junho 박준호"
)
OTHERS = """
How do I take my thyroid pills?
what's the dose of my water tablets
When should I take the little blue one?
how many Eliquis do I take a day
How often do I use my eye drops?
how do i take the pills for my gout
What are the directions for the medicine that stops my hands shaking?
Do I take Synthroid before or after breakfast?
how do I take my levothyroxin
how do I take my simvastatin
I was given Augmentin. How do I take this medicine?
How do I take my 40 mg tablets?
I already take atorvastatin, but how do I take my heart pills?
how should I take the tablets Dr. Choi gave me
how do I take the 10 mg tablet for my nerves
I did not take my iron tablets, when should I take them?
Please resend my birth control prescription
resend the prescription for my eczema
can you send the Ventolin script again
My Lexapro never arrived, please resend it
text me my antidepressant prescription again
갑상선약 어떻게 먹어요?
위장약은 하루에 몇 번 먹나요
노란 알약 언제 먹어야 해요?
통풍에 먹는 약 복용법 알려주세요
허리 아파서 받은 약은 어떻게 먹어요
씬지로이드는 식전에 먹어요?
안약 하루에 몇 번 넣어요
심장약어떻게먹어요
피임약 처방전 다시 보내주세요
비염 때문에 받은 처방전 재전송해 주세요
노바스크 처방전 다시 보내줘
""".strip().splitlines()
THEIRS = """
How do I take my medicine?
when am I supposed to take it
What's the dose on my prescription?
how many pills should I take a day
Do I take it in the morning or at night?
How do I take my cholesterol pills?
how do I take the atorvastatn
how do I take the tablets Dr. Park gave me
Please resend my prescription
I dropped my phone in the lake, can you resend my prescription?
resend my atorvastatin prescription for the cruise
약 어떻게 먹어요?
제 약은 하루에 몇 번 먹나요
고지혈증약 복용법 알려주세요
아토르바스타틴은 언제 먹어요
처방전을 버스에 두고 내렸어요 다시 보내주세요
""".strip().splitlines()


def quotes(reply):
    """Whether it gives the directions of demo2's only medicine."""
    return "every evening" in reply.text or "매일 저녁" in reply.text


@pytest.mark.parametrize("said", OTHERS + THEIRS)
def test_a_record_must_account_for_the_words_that_qualify_the_medicine(said):
    assert is_described(said, ATORVASTATIN, [ATORVASTATIN]) is (said in THEIRS)


@pytest.mark.parametrize(
    ("said", "record", "fits"),
    [
        ("how do I take my thyroid pills", "Levothyroxine 50 MCG Oral Tablet", True),
        ("how do I take my blood thinner", "Amlodipine High blood pressure", False),
        ("how do I take my vitamin D", "Vitamin B12 Oral Tablet", False),
        ("how do I take the prednisone", "Prednisolone 5 MG Oral Tablet", False),
        ("how many tablets do I take", "Albuterol Inhalation Solution", False),
        ("how do I use my inhaler", "Montelukast Oral Tablet Asthma", False),
        ("저혈압약 어떻게 먹어요", "암로디핀 고혈압", False),
        ("resend it, not the losartan", "Losartan 50 MG Oral Tablet", False),
    ],
)
def test_a_shared_word_is_not_enough(said, record, fits):
    assert is_described(said, record, [record]) is fits


def test_with_no_model_the_only_medicine_is_not_taken_for_another(chat):
    for said in (*OTHERS, "How do I take my other medicine?", "I have arthritis. How do I take the tablets?"):
        reply = Talk(chat, "demo2")(said)
        assert reply.status != "needs_confirmation", said
        assert not quotes(reply), said


def test_with_no_model_the_only_medicine_needs_no_name(chat):
    for said in THEIRS:
        reply = Talk(chat, "demo2")(said)
        assert reply.status == "needs_confirmation" or quotes(reply), said


def test_the_question_names_what_they_have_and_stands_until_they_pick(chat):
    talk = Talk(chat, "demo2")
    for said in ("How do I take my Lipitor?", "yes", "so how do I take it?"):
        assert [label.split()[0] for label in labels(talk(said))] == ["Atorvastatin"]
    assert quotes(talk("1"))


def test_a_look_up_says_that_it_found_no_match(chat):
    reply = Talk(chat, "demo2")("When was my thyroid medicine prescribed?")
    assert "could not match" in reply.text and [card["id"] for card in reply.cards] == ["rx-2001"]


@pytest.mark.parametrize(("user", "has"), [("demo2", 1), ("demo", 4)])
@pytest.mark.parametrize("selector", [None, "tablet", {"where": [{"field": "issued", "op": "max"}]}])
@pytest.mark.parametrize(
    ("said", "tool"),
    [
        ("How do I take my thyroid pills?", "quote_instructions"),
        ("갑상선약 처방전 다시 보내주세요", "resend_prescription"),
    ],
)
def test_a_models_guess_becomes_a_question(user, has, selector, said, tool):
    with (
        ScriptedModel(plan({"tool": tool, "prescription": selector})) as model,
        Chat(assistant, model=model) as chat,
    ):
        reply = Talk(chat, user)(said)
        assert (reply.status, reply.actions, sent(chat)) == ("needs_input", [], [])
        assert 0 < len(reply.choices) <= has


WARFARIN, GLARGINE = "Warfarin 5 mg tablet 와파린", "Insulin glargine 100 UNT/ML injection 인슐린"


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("said", "record"),
    [
        ("how do I take metoprolol 25", "Metoprolol succinate 50 mg extended release tablet"),
        ("how do I take my insulin 70/30", GLARGINE),
        ("how do I take insulin glargine 300", GLARGINE),
        ("how do I take my regular insulin", GLARGINE),
        ("how many insulin tablets do I take", GLARGINE),
        ("How do I take my warfarin 1?", WARFARIN),
        ("how do I take the warfarin 10s", WARFARIN),
        ("how do I take warfarin .5", WARFARIN),
        ("how do I take warfarin 2,5 mg", WARFARIN),
        ("how do I take warfarin 5 mcg", WARFARIN),
        ("how do I take warfarin two", WARFARIN),
        ("how do I take warfarin 2 tablets", WARFARIN),
        ("How do I take my warfarin? The box says 3", WARFARIN),
        ("와파린 2 어떻게 먹어요?", WARFARIN),
        ("와파린 2미리 어떻게 먹어요?", WARFARIN),
        ("Resend my warfarin 10 prescription", WARFARIN),
        ("I'm on the pill, how should I take it?", WARFARIN),
        ("how do I take my vitamin A", "Vitamin D 1000 UNT capsule"),
        ("how do I take my vitamin B6", "Vitamin B12 tablet"),
        ("how do I take omeprazole", "Esomeprazole 20 mg capsule"),
        ("오메프라졸 어떻게 먹어요", "에스오메프라졸 20mg 캡슐"),
        ("how do I apply my diclofenac", "Diclofenac 50 mg tablet"),
    ],
)
def test_another_strength_form_or_name_is_another_medicine(said, record, strict):
    assert not is_described(said, record, [record, "Amoxicillin 3 mg"], strict=strict)


@pytest.mark.parametrize(
    "said",
    [
        "how do I take my back pills",
        "how do I take my dinner one",
        "how do I take my E",
        "how do I take the warfarin I take with meals",
        "how do I take the morning after pill",
        "how do I take my weekly pill",
        "how do I take warfarin as a liquid",
        "how do I take my warfarin, it's called Jantoven now",
        "I already take warfarin but how do I take amoxicillin",
    ],
)
def test_no_directions_are_quoted_while_any_word_may_mean_another_medicine(said):
    assert not is_described(said, WARFARIN, [WARFARIN, "Amoxicillin 500 mg"], strict=True)


@pytest.mark.parametrize(
    "said",
    [
        "how do I take warfarin 5",
        "how do I take my 5.0mg warfarin",
        "how do I take the warfarin 5s",
        "do I take warfarin 2 times a day or every 12 hours",
        "should I take 1 or 2 tablets of warfarin at 8pm",
        "how do I take the warfarin from March 3",
        "how do I take my warfarin and my amoxicillin 500",
        "와파린 5밀리 하루 2번 1알씩 먹어요?",
    ],
)
def test_its_own_strength_a_count_and_a_date_are_no_other_medicine(said):
    assert is_described(said, WARFARIN, [WARFARIN, "Amoxicillin 500 mg"], strict=True)


@pytest.mark.parametrize("said", ["how do I take atorvastatin 40", "I'm on the pill, how should I take it?"])
def test_a_bare_strength_or_an_idiom_gets_a_question_and_no_directions(chat, said):
    reply = Talk(chat, "demo2")(said)
    assert reply.status == "needs_input" and not quotes(reply)


@pytest.mark.parametrize(
    ("said", "fits"),
    [
        ("how do I take the pills I got today?", False),
        ("오늘 받은 약 어떻게 먹어요?", False),
        ("새로 받은 약 어떻게 먹어요?", False),
        ("How many do I take today?", True),
        ("오늘 약 어떻게 먹어요?", True),
        ("지난주에 받은 약 어떻게 먹어요?", True),
    ],
)
def test_the_day_that_a_medicine_was_received_must_fit_its_record(chat, said, fits):
    reply = Talk(chat, "demo2")(said)
    assert (quotes(reply), reply.status == "needs_input") == (fits, not fits)
