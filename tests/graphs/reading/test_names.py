import pytest
from handrail.graphs.reading import Mention, Names, mentions, named, negated

CATALOGUE = {
    "gangnam": ["강남점", "Gangnam"],
    "stew": ["김치찌개", "kimchi stew"],
    "kimchi": ["김치", "kimchi"],
    "pork": ["돼지고기", "pork"],
    "shrimp": ["새우", "shrimp"],
    "tofu": ["두부", "tofu"],
    "leek": ["파", "green onion"],
    "radish": ["무", "radish"],
    "apple": ["사과", "apples"],
    "eggplant": ["가지", "eggplant"],
    "egg": ["egg"],
    "butter": ["butter"],
    "broccoli": ["broccoli"],
    "berry": ["strawberry"],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("두부랑 김치 찌개, 그리고 두부", ["tofu", "stew"]),
        ("김치찌개에두부넣어주세요", ["stew", "tofu"]),
        ("두부새우사과주세요", ["tofu", "shrimp", "apple"]),
        ("KIMCHI-STEW with Eggs, an apple and strawberries", ["stew", "egg", "apple", "berry"]),
        ("tofu랑 greenonions", ["tofu", "leek"]),
        ("brocoli and egglpant", ["broccoli", "eggplant"]),
        ("파는 빼고 무도", ["leek", "radish"]),
        ("강남 점에서", ["gangnam"]),
        ("강낭점", []),
        ("파스타랑 파이, 양파, 너무 무거워요", []),
        ("회사 과장님이 가지고 온 순두부", []),
        ("두 가지 메뉴, 여러 가지", []),
        ("pineapple batter for veggies", []),
    ],
)
def test_entries_are_found_as_typed_and_never_inside_other_words(text, expected):
    assert mentions(text, CATALOGUE) == expected


def test_a_mention_says_where_it_stands():
    assert Names(CATALOGUE).find("Two kimchi stews") == [Mention("stew", 4, 16)]


def test_a_typo_between_two_entries_is_neither():
    assert mentions("prednisome", {1: ["prednisone"], 2: ["prednisole"]}) == []


@pytest.mark.parametrize(
    ("text", "unwanted"),
    [
        ("kimchi stew, no pork", ["pork"]),
        ("without any pork or shrimp, with tofu", ["pork", "shrimp"]),
        ("no pork, shrimp or eggs", ["pork", "shrimp", "egg"]),
        ("no pork, tofu please", ["pork"]),
        ("no pork and add tofu", ["pork"]),
        ("tofu instead of pork", ["pork"]),
        ("no, pork", []),
        ("an egg-free kimchi stew", ["egg"]),
        ("I'm allergic to shrimp", ["shrimp"]),
        ("I'm not allergic to shrimp", []),
        ("김치찌개 돼지고기 빼고", ["pork"]),
        ("돼지고기랑 새우는 빼주세요", ["pork", "shrimp"]),
        ("새우말고두부", ["shrimp"]),
        ("두부는 빼지 마세요", []),
    ],
)
def test_only_what_is_ruled_out_is_negated(text, unwanted):
    assert [mention.key for mention in Names(CATALOGUE).find(text) if negated(text, mention)] == unwanted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("resend my lisinopril please", [0, 1]),
        ("lisinopril 20mg", [1]),
        ("lisinoprl 10", [0]),
        ("metformin을 보내줘", [2]),
        ("metformin and lisinopril", [0, 1, 2]),
        ("not the lisinopril, the metformin", [2]),
        ("아목시실린 다시 보내주세요", [3]),
        ("my tablet from 10 days ago", []),
        ("resend my aspirin", []),
    ],
)
def test_distinctive_words_single_out_labels(text, expected):
    labels = [
        "lisinopril 10 MG Oral Tablet",
        "lisinopril 20 MG Oral Tablet",
        "24 HR Metformin 500 MG Oral Tablet",
        "아목시실린캡슐 250mg",
    ]
    assert named(text, labels) == expected


@pytest.mark.parametrize(
    ("text", "found"),
    [("양파빼주세요", ["remove"]), ("고기는 안먹습니다", ["never"]), ("안경", [])],
)
def test_a_korean_stem_is_found_with_any_ending(text, found):
    assert mentions(text, {"remove": ["빼-"], "never": ["안 먹-"]}) == found
