import gc
import logging
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from handrail.prompts import folder
from handrail.tools import DefinitionError
from handrail.tools.documents import Library, Passage
from handrail.tools.documents import library as library_module
from handrail.tools.embedder import Embedder, cache, default_embedder

from tests.support.pdf import PICTURE, text, write_pdf

POOL = {
    "Opening times": "The pool is open from 6:00 to 21:00 on weekdays and from 8:00 to 18:00 at weekends.",
    "Prices": "A swim costs $7 for adults and $4 for children.",
    "Lockers": "Lockers take a $1 coin, which you get back.",
    "Parking": "The car park behind the building is free for three hours.",
    "Lessons": "Swimming lessons for beginners run on Saturday mornings.",
}
PARKING_KO = "# 주차\n\n건물 뒤 주차장은 세 시간 동안 무료입니다."
TOWELS = "# Towels\n\nYou can rent a towel at the desk for $2."


@pytest.fixture
def pool(tmp_path):
    path = tmp_path / "pool"
    path.mkdir()
    (path / "pool.md").write_text("".join(f"# {heading}\n\n{said}\n\n" for heading, said in POOL.items()))
    return path


class Watched(Embedder):
    """The real vectors, with a note of what was embedded."""

    def __init__(self):
        self.embedded, self.broken = [], None

    def embed_documents(self, texts):
        if self.broken and any(self.broken in text for text in texts):
            raise ConnectionError("The embedder is down.")
        self.embedded += texts
        return default_embedder().embed_documents(texts)


def headings(passages):
    return [passage.heading for passage in passages]


@pytest.mark.parametrize("path", ["nowhere", ""])
def test_a_path_that_does_not_exist_is_refused_at_once(path):
    with pytest.raises(DefinitionError, match=f"no documents at '{path}'"):
        Library(path)


def test_declaring_a_library_does_no_work(pool):
    embedder = Watched()
    Library(pool, embedder)
    assert embedder.embedded == []


@pytest.mark.parametrize(
    ("question", "heading"),
    [
        ("When are you open on weekends?", "Opening times"),
        ("how much does it cost for kids", "Prices"),
        ("Where can I park?", "Parking"),
        ("Do you have lockers?", "Lockers"),
        ("주차장 있나요?", "Parking"),
        ("초보자 수영 강습 있어요?", "Lessons"),
    ],
)
def test_five_passages_answer_what_they_cover_in_either_language(pool, question, heading):
    library = Library(pool)
    best = library.search(question)[0]
    assert best == Passage(id=best.id, source="pool.md", heading=heading, text=POOL[heading])
    assert library.match(question) >= 0.5


@pytest.mark.parametrize(
    "question",
    ["Who won the World Cup?", "Is there a sauna?", "thanks", "오늘 너무 우울해", "\ud83d x", "word " * 9000],
    ids=range(6),
)
def test_five_passages_decline_the_rest_but_still_have_a_nearest(pool, question):
    library = Library(pool)
    assert library.search(question) == []
    assert 0 <= library.match(question) < 0.5
    assert len(library.nearest(question, 2)) == 2


def test_a_message_with_no_words_finds_nothing(pool):
    library = Library(pool)
    assert (library.search(" ?"), library.match(""), library.nearest("", 3)) == ([], 0, [])


def test_one_file_with_one_passage_answers(tmp_path):
    (tmp_path / "주차.md").write_text(PARKING_KO)
    library = Library(str(tmp_path / "주차.md"))
    assert [passage.source for passage in library.search("Is parking free?")] == ["주차.md"]
    assert library.search("Tell me a joke") == []


def test_the_questions_own_language_is_preferred(pool):
    (pool / "ko.md").write_text(PARKING_KO)
    library = Library(pool)
    assert headings(library.search("주차는 무료인가요?")) == ["주차"]
    assert headings(library.search("Is parking free?")) == ["Parking"]


def test_a_long_answer_is_quoted_from_its_start_unless_a_later_part_is_asked_for(pool):
    filler = "Our staff explain the rules to every member who asks about them. " * 10
    (pool / "guests.md").write_text(
        f"# Can I bring a guest?\n\nYes, one. {filler}\n\nWristbands are sold at the kiosk for $3 each."
    )
    library = Library(pool)
    assert library.search("May I bring a guest?")[0].text.startswith("Yes, one.")
    assert library.search("Where are wristbands sold?")[0].text.startswith("Wristbands")


def test_the_same_words_in_two_files_are_given_once(pool):
    shutil.copy(pool / "pool.md", pool / "copy.md")
    assert headings(Library(pool).search("Where can I park?")) == ["Parking"]


def test_the_next_search_sees_added_changed_and_removed_files(pool, monkeypatch):
    monkeypatch.setattr(library_module, "PATIENCE_SECONDS", 60)
    library, question = Library(pool), "Can I rent a towel?"
    assert library.search(question) == []
    (pool / "more").mkdir()
    (pool / "more" / "towels.md").write_text(TOWELS)
    assert [(found.source, found.text[-3:]) for found in library.search(question)] == [("towels.md", "$2.")]
    (pool / "more" / "towels.md").write_text(TOWELS.replace("$2", "$3"))
    assert library.search(question)[0].text.endswith("$3.")
    shutil.rmtree(pool)
    assert library.nearest(question, 3) == []
    assert "No such file" in library.unreadable["pool"]


def test_a_large_folder_is_watched_by_a_thread_that_ends_with_its_library(pool, monkeypatch):
    monkeypatch.setattr(library_module, "FEW", 0)
    monkeypatch.setattr(library_module, "WATCH_SECONDS", 0.02)
    library, before = Library(pool), set(threading.enumerate())
    library.prepare()
    [watcher] = set(threading.enumerate()) - before
    (pool / "towels.md").write_text(TOWELS)
    deadline = time.monotonic() + 60
    while not (found := library.search("Can I rent a towel?")) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert headings(found) == ["Towels"]
    del library
    gc.collect()
    watcher.join(10)
    assert not watcher.is_alive()


def test_a_change_that_cannot_be_embedded_leaves_the_rest_serving_and_is_tried_again(
    pool, caplog, monkeypatch, tmp_path
):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(library_module, "PATIENCE_SECONDS", 60)
    embedder = Watched()
    library = Library(pool, embedder)
    library.prepare()
    (pool / "towels.md").write_text(TOWELS)
    embedder.broken = "at the desk"
    assert headings(library.search("Where can I park?")) == ["Parking"]
    assert "could not be indexed" in caplog.text
    embedder.broken = None
    assert headings(library.search("Can I rent a towel?")) == ["Towels"]


def test_after_a_restart_only_changed_passages_are_embedded(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    first, second = Watched(), Watched()
    Library(pool, first).prepare()
    (pool / "pool.md").write_text((pool / "pool.md").read_text().replace("$7", "$8"))
    Library(pool, second).prepare()
    assert all(said in first.embedded for said in POOL.values())
    assert "A swim costs $8 for adults and $4 for children." in second.embedded
    assert not any(said in embedded for said in POOL.values() for embedded in second.embedded)


def test_a_damaged_cache_costs_only_time(pool, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    (tmp_path / "vectors").mkdir()
    (tmp_path / "vectors" / "vectors.sqlite").write_text("not a database " * 100)
    assert headings(Library(pool).search("Where can I park?")) == ["Parking"]


def test_each_unreadable_file_is_named_once_with_its_cause_and_the_rest_load(pool, caplog):
    write_pdf(pool / "locked.pdf", [text("Secret.", 700)], password="secret")
    write_pdf(pool / "scan.pdf", [PICTURE])
    (pool / "sub").mkdir()
    for name, content in {
        "cut.pdf": b"%PDF-1.7\n1 0 obj",
        "sub/empty.md": b"",
        "blank.html": b"<script>x()</script>",
        "rules.docx": b"PK",
        "old.txt": "주차는 무료입니다.".encode("cp949"),
        "stock.csv": b"item,count\ncap,3\n",
        "gap.csv": "질문,답변\n주차 되나요?,\n".encode(),
        "header.csv": b"question,answer\n",
        ".DS_Store": b"\0",
    }.items():
        (pool / name).write_bytes(content)
    (pool / "gone.md").symlink_to(pool / "nothing")
    (pool / "sub" / "loop").symlink_to(pool)
    causes = {
        "locked.pdf": "encrypted",
        "scan.pdf": "scanned",
        "cut.pdf": "damaged",
        "sub/empty.md": "empty",
        "blank.html": "empty",
        "header.csv": "empty",
        "rules.docx": "not supported",
        "old.txt": "not UTF-8",
        "stock.csv": "Expected: question, answer",
        "gap.csv": "line 2, column 답변",
        "gone.md": "No such file",
    }
    library = Library(pool)
    with caplog.at_level(logging.WARNING, "handrail"):
        assert headings(library.search("Where can I park?")) == ["Parking"]
        assert library.unreadable.keys() == causes.keys()
        for name, cause in causes.items():
            assert cause in library.unreadable[name]
        (pool / "old.txt").write_text("주차는 무료입니다.")
        library.prepare()
    assert "old.txt" not in library.unreadable
    for name, cause in causes.items():
        assert [cause in line for line in caplog.messages if f"{name} was left out" in line] == [True]


def test_threads_share_one_library_from_its_first_search(pool):
    library, asked = Library(pool), ["Where can I park?", "Do you have lockers?"] * 8
    with ThreadPoolExecutor(8) as threads:
        assert [found[0].heading for found in threads.map(library.search, asked)] == [
            "Parking",
            "Lockers",
        ] * 8


@pytest.mark.parametrize("name", ["care", "consult", "grocery"])
def test_each_bundled_set_answers_in_both_languages(name):
    library = Library(folder(name) / "documents")
    asked = ["Is there parking?", "주차 가능한가요?", "Can I pay by card?", "카드로 결제할 수 있나요?"]
    assert [library.search(question)[0].heading for question in asked] == [
        "Parking",
        "주차",
        "Payment methods",
        "결제 방법",
    ]
    assert library.unreadable == {}
