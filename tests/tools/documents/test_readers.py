import logging

import pytest
from handrail.tools.documents.passages import LONGEST
from handrail.tools.documents.readers import read

from tests.support.pdf import PICTURE, text, write_pdf


@pytest.fixture
def passages(tmp_path):
    def of(name, content=None):
        if content is not None:
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return [(entry.passage.heading, entry.passage.text) for entry in read(tmp_path / name)]

    return of


def test_markdown_is_split_by_heading_and_loses_its_marks(passages):
    source = (
        "---\ntitle: Shop\n---\n# Shop\n\n## Parking\n\nIt is **free** for [two hours](https://example.org/p).\n\n"
        "```\n# not a heading\n```\n\nReturns\n-------\n\n3. Pack it\n   - with the receipt\n4. Send it\n"
    )
    assert passages("a.md", source) == [
        ("Parking", "It is free for two hours (https://example.org/p).\n\n# not a heading"),
        ("Returns", "3. Pack it\n  - with the receipt\n4. Send it"),
    ]


def test_a_bold_line_is_a_heading_only_when_something_follows_it(passages):
    source = "**Can I park?**\nYes.\n\n**When are you open?**\n\nDaily.\n\n**Closed at Chuseok.**\n"
    assert passages("a.md", source) == [
        ("Can I park?", "Yes."),
        ("When are you open?", "Daily.\n\nClosed at Chuseok."),
    ]


def test_a_price_that_is_struck_out_is_not_quoted(passages):
    [(_, said)] = passages("a.md", "# Fee\n\nIt costs ~~$50~~ $35.")
    assert said == "It costs $35."


def test_a_placeholder_in_angle_brackets_is_kept(passages):
    assert passages("a.md", "# Texts\n\nSend STOP <order number> to us.<br>It is free.") == [
        ("Texts", "Send STOP <order number> to us.\nIt is free.")
    ]


def test_every_row_of_a_long_table_keeps_its_columns_names(passages):
    rows = "".join(f"| Zone {n} | ${n} |\n" for n in range(80))
    found = passages("a.md", f"# Delivery\n\n| Area | Fee |\n|---|---|\n{rows}")
    assert len(found) > 1
    assert [line for _, said in found for line in said.splitlines()] == [
        f"Area: Zone {n} · Fee: ${n}" for n in range(80)
    ]


def test_merged_cells_stay_under_their_columns(passages):
    page = (
        "<h1>Fees</h1><table><tr><th>Day<th>Who<th>Fee"
        "<tr><td rowspan=2>Monday<td>Adult<td>$9<tr><td>Child<td>$4</table>"
    )
    assert passages("a.html", page) == [
        ("Fees", "Day: Monday · Who: Adult · Fee: $9\nDay: Monday · Who: Child · Fee: $4")
    ]


def test_html_leaves_out_scripts_styles_comments_and_navigation(passages):
    page = """<html><head><title>Shop</title><style>p {color: red}</style></head><body>
    <nav>Home</nav><ul><li><a href="/a">About</a><li><a href="/b">Jobs</a></ul><script>track()</script>
    <div><h2>Parking</h2><!-- draft --><p>Free for <em>two</em>
    hours.<p>Cars &amp; vans.<br>No lorries.</div>
    <details><summary>Dogs?</summary>On a lead.</details></body></html>"""
    assert passages("a.html", page) == [
        ("Parking", "Free for two hours.\n\nCars & vans.\nNo lorries."),
        ("Dogs?", "On a lead."),
    ]


def test_html_is_read_in_the_encoding_that_it_declares(passages):
    page = '<meta charset="euc-kr"><title>주차</title><p>두 시간 무료입니다.'
    assert passages("a.htm", page.encode("euc-kr")) == [("주차", "두 시간 무료입니다.")]


def test_plain_text_is_split_at_lines_that_look_like_headings(passages):
    source = (
        "\ufeffHOURS\nMon-Fri 9:00-18:00\n\nSat 9:00-13:00\n\n"
        "Can I park?\nYes, for two hours at a time, behind\nthe shop.\n"
    )
    assert passages("a.TXT", source.replace("\n", "\r\n")) == [
        ("HOURS", "Mon-Fri 9:00-18:00\n\nSat 9:00-13:00"),
        ("Can I park?", "Yes, for two hours at a time, behind the shop."),
    ]


def test_paragraphs_with_no_heading_stand_apart_under_the_files_name(passages):
    assert passages("notes.txt", "Parking is free.\n\nWe open at nine.") == [
        ("notes", "Parking is free."),
        ("notes", "We open at nine."),
    ]


@pytest.mark.parametrize("unit", ["It costs 3.50 a day. ", "하루에 3,500원입니다. ", "word ", "가"])
def test_a_long_section_is_cut_small_and_loses_nothing(passages, unit):
    found = [said for _, said in passages("a.md", f"# Fees\n\n{unit * 900}")]
    assert max(map(len, found)) <= LONGEST
    assert all(said.endswith(unit.strip()) for said in found)
    assert "".join(found).replace(" ", "") == (unit * 900).replace(" ", "")


@pytest.mark.parametrize("header", ["Question;Answer", "질문;답변", "Q;A"])
def test_a_sheets_questions_are_its_headings(passages, header):
    assert passages("faq.csv", f"\ufeff{header}\r\nCan I park?;Yes, free.\r\n") == [
        ("Can I park?", "Yes, free.")
    ]


def test_a_pdf_is_split_at_larger_or_bold_lines_and_loses_its_running_heads(tmp_path, passages):
    first = [
        text("Parking", 700, 16),
        text("You can park behind the shop for two", 680),
        text("hours at no charge.", 667),
        text("Dogs", 640, font="Bold"),
        text("Dogs are welcome on a lead.", 620),
    ]
    second = [text("배달", 700, 16, "Korean"), text("배달비는 3,000원입니다.", 680, font="Korean")]
    write_pdf(tmp_path / "a.pdf", [*first, text("Page 1", 20)], [*second, text("Page 2", 20)])
    assert passages("a.pdf") == [
        ("Parking", "You can park behind the shop for two hours at no charge."),
        ("Dogs", "Dogs are welcome on a lead."),
        ("배달", "배달비는 3,000원입니다."),
    ]


def test_a_pdf_in_one_size_of_type_is_split_as_plain_text_is(tmp_path, passages):
    lines = [
        text("Parking", 700),
        text("It is free.", 687),
        text("Hours", 660),
        text("We open at nine.", 647),
    ]
    write_pdf(tmp_path / "a.pdf", lines)
    assert passages("a.pdf") == [("Parking", "It is free."), ("Hours", "We open at nine.")]


def test_a_table_in_a_pdf_keeps_its_rows_and_cells(tmp_path, passages):
    rows = [(680, "Bold", "Area", "Fee"), (660, "Plain", "Seoul", "$3"), (640, "Plain", "Busan", "$5")]
    cells = [
        text(cell, height, font=font, left=72 + 150 * n)
        for height, font, *row in rows
        for n, cell in enumerate(row)
    ]
    write_pdf(tmp_path / "a.pdf", [text("Delivery", 700, 16), *cells])
    assert passages("a.pdf") == [("Delivery", "Area · Fee\nSeoul · $3\nBusan · $5")]


def test_a_pdf_that_opens_without_a_password_is_read_though_encrypted(tmp_path, passages):
    write_pdf(tmp_path / "a.pdf", [text("Parking is free.", 700)], password="")
    assert passages("a.pdf") == [("a", "Parking is free.")]


def test_a_scanned_page_among_others_is_named(tmp_path, passages, caplog):
    write_pdf(tmp_path / "a.pdf", [text("Parking is free.", 700)], [PICTURE])
    with caplog.at_level(logging.WARNING, "handrail"):
        assert passages("a.pdf") == [("a", "Parking is free.")]
    assert "a.pdf has pictures and no text on page 2" in caplog.text


def test_an_id_changes_only_with_its_own_passage(tmp_path):
    def ids(source):
        (tmp_path / "a.md").write_text(source)
        return [entry.passage.id for entry in read(tmp_path / "a.md")]

    parking, hours = ids("# Parking\nFree.\n# Hours\nAt 9.")
    _, same, changed = ids("# Dogs\nYes.\n# Parking\nFree.\n# Hours\nAt 10.")
    assert (same, changed == hours) == (parking, False)
