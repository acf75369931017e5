import errno
import unicodedata

import numpy as np
import pytest
from handrail.graphs.routing import cache, scorer
from handrail.graphs.routing.clauses import known_verbs, request_clauses
from handrail.graphs.routing.router import MAX_EXAMPLES, Router
from handrail.tools.embedder import Embedder, default_embedder
from langchain_core.embeddings import DeterministicFakeEmbedding

LIBRARY = {
    "renew": ["renew my book", "extend my loan", "can I keep this book longer"],
    "loans": ["what books do I have", "show my loans", "list my borrowed books"],
    "hours": ["when are you open", "opening hours", "what time do you close"],
}
CLINIC = {
    "resend": [
        *("Please resend my prescription", "I lost my prescription", "Send the prescription again"),
        *("처방전 다시 보내주세요", "처방전 재전송해줘", "처방전 문자가 안 왔어요"),
    ],
    "cancel": [
        *("Cancel my appointment", "I can't make it on Friday", "Call off tomorrow's visit"),
        *("예약 취소해 주세요", "금요일 진료 취소하고 싶어요", "잡아둔 예약 없애줘"),
    ],
    "book": [
        *("I'd like to book an appointment", "Can I see a doctor tomorrow?", "Any free slots on Monday"),
        *("진료 예약하고 싶어요", "내일 오후에 예약 잡아줘", "다음 주 월요일 진료 가능한가요"),
    ],
}


@pytest.fixture(scope="module")
def library():
    return Router.train(LIBRARY, default_embedder())


@pytest.fixture(scope="module")
def clinic():
    return Router.train(CLINIC, default_embedder())


@pytest.fixture
def weights(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache" / "classifiers"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("please renew my books", "renew"),
        ("I'd like to extend the loan", "renew"),
        ("which books have I borrowed?", "loans"),
        ("are you open on Sunday", "hours"),
        ("몇 시에 문 닫아요?", "hours"),
    ],
)
def test_three_examples_an_intent_are_enough_for_paraphrases(library, text, intent):
    route = library.route(text)
    assert (route.intent, route.sure, route.in_scope, route.also) == (intent, True, True, ())
    assert route.ranked[0] == intent
    assert sorted(route.ranked) == sorted(LIBRARY)
    assert 0.5 <= route.confidence <= 1


@pytest.mark.parametrize(
    "text",
    [
        *("resend my perscription", "RESEND MY PRESCRIPTION", "resendmyprescription"),
        *("처방전다시보내줘", "처방젼 다시 보내조", unicodedata.normalize("NFD", "처방전 다시 보내줘")),
    ],
)
def test_typos_capitals_and_missing_spaces_are_understood(clinic, text):
    route = clinic.route(text)
    assert (route.intent, route.sure) == ("resend", True)


@pytest.mark.parametrize(
    "text",
    [
        "the second one",
        "make it six",
        "그거 말고",
        "who is the tallest man alive",
        "배고프다",
        "",
        " ",
        "👍",
        "\ud83d",
    ],
)
def test_fragments_and_other_topics_are_out_of_scope(clinic, text):
    route = clinic.route(text)
    assert (route.in_scope, route.sure) == (False, False)


def test_a_lone_intent_does_not_take_every_message():
    router = Router.train({"renew": LIBRARY["renew"]}, default_embedder())
    assert router.route("please renew my books").sure
    assert not router.route("order a large pizza").in_scope


def test_an_intent_may_be_about_what_is_usually_small_talk():
    examples = {"greet": ["hello", "hi", "good evening"], "weather": ["will it rain", "is it cold today"]}
    router = Router.train(examples, default_embedder())
    routes = [router.route(text) for text in ("hi there", "will it snow this weekend")]
    assert [(route.intent, route.sure) for route in routes] == [("greet", True), ("weather", True)]


def test_an_example_shared_by_two_intents_is_not_decided_alone():
    examples = {name: [*texts, "help with my account"] for name, texts in LIBRARY.items()}
    route = Router.train(examples, default_embedder()).route("help with my account")
    assert (route.in_scope, route.sure) == (True, False)


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("resend my prescription and cancel Friday's appointment", ("resend", "cancel")),
        ("Cancel my appointment. Also, please resend my prescription.", ("cancel", "resend")),
        ("처방전 다시 보내주고 예약도 취소해줘", ("resend", "cancel")),
        ("예약 취소하고 처방전 다시 보내주세요", ("cancel", "resend")),
    ],
)
def test_two_requests_are_both_found_in_order(clinic, text, intents):
    route = clinic.route(text)
    assert (route.intent, *route.also) == route.ranked[:2] == intents


@pytest.mark.parametrize(
    "text",
    [
        "I can't make it on Friday, please book Monday",
        "don't cancel my appointment and resend my prescription",
        "do not cancel my appointment, resend my prescription",
        "cancel Friday's appointment and Monday's appointment",
        "cancel my appointment and cancel tomorrow's visit",
        "예약 취소하지 말고 처방전 다시 보내줘",
        "예약 취소하고 싶어요",
    ],
)
def test_reasons_refusals_and_lists_are_not_further_requests(clinic, text):
    assert clinic.route(text).also == ()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("remove the milk and two cartons of juice", 1),
        ("remove the milk and add juice", 2),
        ("우유 두 개하고 계란 빼줘", 1),
        ("두부 빼고 찌개 레시피 알려줘", 1),
        ("계란 추가하고 결제해줘", 2),
        ("계란담아주고결제해줘", 2),
    ],
)
def test_an_item_of_a_list_is_not_a_clause(text, count):
    assert len(request_clauses(text, known_verbs(["우유 추가해줘", "two apples"]))) == count


def test_a_second_start_reads_the_weights_in_whatever_order_the_examples_come(weights, monkeypatch):
    embedder = DeterministicFakeEmbedding(size=32)
    first = Router.train(LIBRARY, embedder).route("renew my books")
    monkeypatch.setattr(scorer, "_fit", None)
    reordered = {name: texts[::-1] for name, texts in reversed(LIBRARY.items())}
    assert Router.train(reordered, embedder).route("renew my books") == first


def test_other_examples_or_another_embedder_are_trained_afresh(weights):
    Router.train(LIBRARY, DeterministicFakeEmbedding(size=32))
    assert Router.train(LIBRARY, DeterministicFakeEmbedding(size=64)).route("opening hours").intent == "hours"
    swapped = LIBRARY | {"renew": LIBRARY["hours"], "hours": LIBRARY["renew"]}
    assert Router.train(swapped, DeterministicFakeEmbedding(size=64)).route("opening hours").intent == "renew"


def test_embedders_that_differ_a_little_do_not_share_weights(weights):
    class Cut(DeterministicFakeEmbedding):
        reads: int

        def embed_documents(self, texts):
            return super().embed_documents([text[: self.reads] for text in texts])

    class Reversed(Embedder):
        def embed_documents(self, texts):
            return [row[::-1] for row in super().embed_documents(texts)]

    for embedder in (Cut(size=32, reads=100), Cut(size=32, reads=200), default_embedder(), Reversed()):
        assert Router.train(LIBRARY, embedder).route("opening hours").intent == "hours"
    assert len(list(weights.iterdir())) == 4


def test_a_full_disk_leaves_nothing_behind(weights, monkeypatch):
    def fill(path, **arrays):
        path.write_bytes(b"PK")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "savez", fill)
    assert Router.train(LIBRARY, DeterministicFakeEmbedding(size=32)).route("opening hours").intent == "hours"
    assert list(weights.iterdir()) == []


def test_no_damaged_byte_of_the_cache_changes_what_is_loaded(weights):
    def load():
        arrays = cache.cached_arrays(lambda: {"a": np.arange(3), "b": np.ones(2)}, default_embedder(), "in")
        return {name: array.tolist() for name, array in arrays.items()}

    expected = load()
    (file,) = weights.iterdir()
    whole = file.read_bytes()
    for at, byte in enumerate(whole):
        file.write_bytes(whole[:at] + bytes([byte ^ 0x41]) + whole[at + 1 :])
        assert load() == expected


def test_a_damaged_or_unwritable_cache_only_costs_time(weights, monkeypatch):
    embedder = DeterministicFakeEmbedding(size=32)
    expected = Router.train(LIBRARY, embedder).route("renew my books")
    (file,) = weights.iterdir()
    file.write_bytes(file.read_bytes()[:1000])
    assert Router.train(LIBRARY, embedder).route("renew my books") == expected
    monkeypatch.setattr(cache, "cache_folder", lambda: file)
    assert Router.train(LIBRARY, embedder).route("renew my books") == expected


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ({}, "at least one intent"),
        ({"renew": [" "]}, "'renew' needs a list"),
        ({"renew": "renew my book"}, "'renew' needs a list"),
        ({"renew": ["renew"] * (MAX_EXAMPLES + 1)}, "at most"),
    ],
)
def test_unusable_examples_are_refused(examples, message):
    with pytest.raises(ValueError, match=message):
        Router.train(examples, default_embedder())
