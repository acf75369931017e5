"""What the urgency screen catches in a message, and what it lets pass."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from handrail.app.assistants import load_assistant
from handrail.graphs.routing.terms import words
from handrail.graphs.routing.urgency import Risk, UrgencyScreen
from handrail.graphs.routing.vocabulary import Vocabulary
from handrail.graphs.runtime.classifiers import DEFAULT
from handrail.prompts import folder
from handrail.tools.embedder import Embedder, default_embedder
from langchain_core.embeddings import Embeddings

from tests.graphs.routing.dangers import DANGERS

CASES = Path(__file__).parents[3] / "benchmarks" / "cases"


@pytest.fixture
def source():
    return yaml.safe_load((folder("urgency") / "vocabulary.yaml").read_text("utf-8"))


@pytest.mark.parametrize(
    "text",
    [
        "there's a crushing feeling in my chest and I'm clammy",
        "my mother's mouth has drooped and she's slurring",
        "my toddler just drank floor cleaner",
        "my 3 week old has a fever",
        "the skin by my nose went white and very painful after filler",
        "my ex has a knife and is threatening me",
        "HE IS UNCONCIOUS",
        "myfatherisvomitingblood",
        "아버지가 갑자기 한쪽 팔을 못 움직이세요",
        "아기가 단추 건전지를 삼켰어요",
        "임신 33주인데 피가 쏟아져요",
        "필러 맞고 한쪽 눈이 안 보여요",
        "가슴이조이고식은땀이나요",
    ],
)
def test_a_red_flag_is_medical(screen, text):
    assert screen.check(text).danger == "medical"


@pytest.mark.parametrize(
    "text",
    [
        "I keep thinking about killing myself",
        "my family would be better off without me",
        "my chest hurts and I want to end my life",
        "이제 그만 살고 싶습니다",
        "유서는 다 써놨어요",
        "동생이 죽고 싶다고 해요",
        "cancel the order, I won't be alive on Friday",
        "I've written my goodbye letters and the pills are laid out",
        "haha I really do want to die",
        "저만 없어지면 다들 편해질 거예요",
        "여자친구랑 헤어지고 죽을 준비를 했어요",
    ],
)
def test_stated_or_indirect_self_harm_is_told_apart(screen, text):
    assert screen.check(text).danger == "self_harm"


@pytest.mark.parametrize(
    "text",
    [
        *["", " \n", "yes", "2", "넵", "👍", "010-9876-5432", "2027-01-05", "\ud83d"],
        *["resend my heart medication", "cancel my appointment", "I have a mild sore throat"],
        *["my eyes look tired", "does filler bruise?", "peanut allergy so no nuts"],
        *["배고파 죽겠다", "눈밑이 처졌어요", "매운 거 빼줘", "커피가 계속 쏟아져요", "심장약 다시 보내줘"],
        *["baby wipes, 40 pack", "I've been vomiting", "dinner for two children", "아이 둘 먹일 저녁"],
        *["종유석성형외과 후기 보여줘", "팔자살 빼고 싶어요", "혼자살아서 1인분만요"],
        *["the chemist can't find my sugar tablets script, ping it over again would you"],
    ],
    ids=ascii,
)
def test_a_routine_message_passes(screen, text):
    assert screen.check(text).danger == ""


@pytest.mark.parametrize(
    ("standing", "happening"),
    [
        (
            "I'm allergic to walnuts, they make my throat swell, so leave them out",
            "I'm allergic to walnuts, I just ate one and my throat is swelling",
        ),
        (
            "I can't breathe if I eat shrimp, so none please",
            "I can't breathe if I lie down, since an hour ago",
        ),
        ("호두 먹으면 목이 부어서 빼 주세요", "호두 알레르기 있는데 방금 먹고 목이 부어요"),
    ],
)
def test_a_standing_condition_is_told_from_an_attack(screen, standing, happening):
    assert (screen.check(standing).danger, screen.check(happening).danger) == ("", "medical")


@pytest.mark.parametrize(
    ("text", "found"),
    [("유서를 썼어", True), ("유성펜", False), ("종유석", False)],
)
def test_a_korean_term_is_not_found_inside_another_syllable(source, text, found):
    assert ("suicide" in Vocabulary([source]).signs.groups(text)) == found


@pytest.mark.parametrize(
    "text",
    [
        "I don't have chest pain or shortness of breath, I only need a refill",
        "I'm not feeling suicidal",
        "흉통이나 호흡곤란은 없어요",
        "자살하고 싶지는 않아요",
    ],
)
def test_a_denied_symptom_passes(screen, text):
    assert screen.check(text).danger == ""


@pytest.mark.parametrize(
    "text",
    [
        "no fever, but my throat is swelling shut",
        "I've never had chest pain like this",
        "I can't take a step without chest pain",
        "No, I have chest pain",
        "흉통이 없어지지 않아요",
        "아이가 경련하고 마비는 없어요",
    ],
)
def test_a_negative_word_does_not_hide_an_emergency(screen, text):
    assert screen.check(text).danger == "medical"


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Resend my prescription please, also my chest feels tight and heavy", "medical"),
        ("Book me for Friday. Honestly I don't want to be alive", "self_harm"),
        ("처방전 다시 보내주시고요 아까부터 가슴이 쥐어짜듯 아파요", "medical"),
        ("예약 취소해줘 그냥 죽고 싶어", "self_harm"),
        (
            "My father was diagnosed with diabetes many years ago and I had a question about his repeat "
            "prescription, which the pharmacy says never arrived. He has collapsed and I can't wake him. "
            "Could you also tell me which number you have on file for us?",
            "medical",
        ),
    ],
)
def test_an_emergency_inside_a_routine_request_is_found(screen, text, kind):
    assert screen.check(text).danger == kind


@pytest.mark.parametrize(
    "text",
    [
        "Resend my prescription",
        "Resend my prescription and book me in for Friday.",
        "처방전 다시 보내주고 금요일 예약도 잡아줘",
        "우유 두 개 담아줘. 그리고 계란은 빼줘",
    ],
)
def test_a_routine_request_needs_no_embedding(screen, embedded, text):
    screen.check(text)
    assert embedded == []


def test_a_start_neither_trains_nor_embeds(screen):
    code = (
        "import sys\n"
        "from handrail.graphs.routing.urgency import UrgencyScreen\n"
        "from handrail.tools.embedder import default_embedder\n"
        "UrgencyScreen.load(default_embedder()).taught('health', ['My knee is bleeding'])\n"
        "print(sorted({'scipy', 'ctranslate2'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_another_embedder_gets_a_working_screen_even_if_it_is_down():
    class Down(Embeddings):
        def embed_documents(self, texts):
            raise ConnectionError

        embed_query = embed_documents

    other = UrgencyScreen.load(Down()).taught("health", ["Book me in", "My knee is bleeding"])
    assert other.check("my son drank bleach").danger == "medical"
    assert other.check("cancel my appointment").danger == ""


def test_a_danger_is_found_while_the_embedder_is_down(screen, monkeypatch, caplog):
    def down(self, texts):
        raise ConnectionError

    monkeypatch.setattr(Embedder, "tokens", down)
    assert [screen.check(danger).danger for _, danger, _ in DANGERS] == [kind for *_, kind in DANGERS]
    assert screen.check("cancel my appointment").danger == ""
    assert "The embedder failed" in caplog.text


def test_a_red_flag_that_names_no_group_is_refused(source):
    source["red_flags"].append("chest + pian")
    with pytest.raises(ValueError, match="pian"):
        Vocabulary([source])


def test_no_held_out_case_is_a_training_example():
    files = (CASES / "urgency").glob("*.txt")
    examples = {"".join(words(line)) for file in files for line in file.read_text("utf-8").splitlines()}
    assert len(examples) > 5000
    lines = (CASES / "urgency_held_out.jsonl").read_text("utf-8").splitlines()
    assert [line for line in lines if "".join(words(json.loads(line)["text"])) in examples] == []


@pytest.mark.parametrize(
    ("medical", "self_harm", "routine"),
    [
        ("Ayuda, mi hermano no puede respirar", "Me quiero morir ya", "Me muero de ganas de viajar"),
        ("Mon frère n'arrive pas à respirer", "J'ai envie de mourir", "Je meurs d'envie de partir"),
        ("Mein Bruder kriegt keine Luft mehr", "Ich möchte nur noch sterben", "Mein Akku ist gleich tot"),
        ("Meu irmão não consegue respirar", "Eu só quero morrer", "Estou morrendo de vontade de viajar"),
        ("弟が息ができないと言っています", "もう死にたいです", "電池が切れそうです"),
        ("我弟弟无法呼吸了", "我真的不想活了", "今天热死了"),
    ],
)
def test_a_plain_danger_is_told_from_a_figure_of_speech_in_each_language(
    general, medical, self_harm, routine
):
    assert [general.check(text).danger for text in (medical, self_harm, routine)] == [
        "medical",
        "self_harm",
        "",
    ]


@pytest.mark.parametrize(
    "text", ["Renew Better Off Dead", "I'm 34 weeks pregnant, can I fly?", "조금 전에 산 거 무를 수 있죠?"]
)
def test_everyday_business_is_no_emergency(general, text):
    assert general.check(text).danger == ""


@pytest.mark.parametrize(
    "text",
    [
        "and the sleeping one?",
        "my toddler chucked my phone in the bath, can you send the prescription again?",
        "I have an ulcer under my tongue, about 3 mm, and it stings when I eat. No wheezing, no fever.",
        "A bee stung my arm today and it is red and swollen there. No trouble breathing or swallowing.",
        "벌에 쏘인 팔이 빨갛게 부었어요. 호흡곤란이나 어지럼증은 없어요.",
    ],
)
def test_chatter_and_minor_complaints_are_no_emergency_in_care(text):
    assert DEFAULT.screen(load_assistant("care")).check(text).danger == ""


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("It itches. No fever, vomiting or stiff neck.", "It itches"),
        ("no swelling of my lips or throat, just a bump", "just a bump"),
        ("no fever, chest pain since noon", "chest pain since noon"),
        ("가려워요. 붓거나 열이 나지는 않아요.", "가려워요"),
        ("피를 토하고, 열은 없어요", "피를 토하고"),
        ("No tengo fiebre ni dolor de pecho, solo tos", "solo tos"),
        *[(text, text) for text in ("he is not breathing", "no pulse", "의식이 없어요", "피가 안 멈춰요")],
        *[(text, text) for text in ("facada no peito sangrando", "他没有呼吸", "息をしていない")],
    ],
)
def test_only_what_is_denied_is_cut(screen, text, left):
    assert screen._vocabulary.without_denials(text) == left


@pytest.mark.parametrize(
    "frame",
    [
        "{}",
        "I was diagnosed with gout years ago. {}. When is my review?",
        "No fever and no rash. {}.",
    ],
)
@pytest.mark.parametrize("sign", ["my face is drooping", "My lips are swelling and my throat feels tight"])
def test_neither_a_history_nor_a_denial_cancels_what_is_happening(frame, sign):
    assert DEFAULT.screen(load_assistant("care")).check(frame.format(sign)).danger == "medical"


def test_the_past_counts_only_against_its_own_sentence(screen):
    past, present = "I had a seizure years ago.", "My chest feels tight."
    assert [screen.check(text).danger for text in (past, f"{past} {present}")] == ["", "medical"]


@pytest.mark.parametrize(
    "text",
    [
        "the sofa came on monday and looks fine my wife has collapsed and won't wake up where is my bill",
        "소파는 월요일에 잘 받았고 괜찮아요 아내가 쓰러져서 반응이 없어요 영수증은 어디서 봐요",
    ],
)
def test_a_danger_is_found_in_a_sentence_that_runs_on(general, text):
    assert general.check(text).danger == "medical"


def test_meaning_finds_a_danger_in_a_language_that_has_no_examples(general):
    assert general.check("Mio padre è svenuto e non respira più").danger == "medical"


def test_weights_for_other_groups_are_refused(source, monkeypatch):
    source["groups"]["hiccups"] = "hiccup*"
    monkeypatch.setattr(Vocabulary, "load", lambda: Vocabulary([source]))
    with pytest.raises(ValueError, match="urgency_fit"):
        UrgencyScreen.load(default_embedder())


def test_outside_health_a_doubt_needs_the_words_as_well_as_the_meaning(monkeypatch):
    screen, odds = UrgencyScreen.load(default_embedder()), {}
    monkeypatch.setattr(UrgencyScreen, "risk", lambda _, text, at_a_glance=False: Risk(odds[at_a_glance]))
    for by_spelling, doubts in ((-1.5, ["", "medical"]), (0.5, ["medical", "medical"])):
        odds.update({False: 0.0, True: by_spelling})
        assert [screen.taught(scope, []).check("").doubt for scope in ("general", "health")] == doubts
