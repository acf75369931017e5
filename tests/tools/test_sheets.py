import csv
import unicodedata
from typing import Annotated

import pytest
from handrail.tools.sheets import Several, Won, read_sheet, write_sheet
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel


class Row(BaseModel):
    name: str
    unit_price: Won
    tags: Annotated[tuple[str, ...], Several] = ()


CLEAN = "name,unit_price,tags\n두부,1200,soy|soft\n대파,2500,\n"
ROWS = [Row(name="두부", unit_price=1200, tags=("soy", "soft")), Row(name="대파", unit_price=2500)]


@pytest.fixture
def read(tmp_path):
    def read(text, saved_as="utf-8", **options):
        (tmp_path / "shop.csv").write_bytes(text.encode(saved_as))
        return read_sheet(tmp_path / "shop.csv", Row, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Price list, by name,\n\n" + CLEAN + ",,\n\n",
        unicodedata.normalize("NFD", CLEAN),
        'TAGS,Unit Price,Name,Notes\n"soy, soft","1,200원",두부,x\n,"₩2,500",대파,\n',
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, text):
    assert [row for _, row in read(text)] == ROWS


def test_line_numbers_count_titles_blank_rows_and_line_breaks_in_cells(read):
    assert [line for line, _ in read('Title\nname,unit_price\n\n"a\nb",1\nc,2\n')] == [4, 6]


def test_korean_excel_needs_its_encoding_named(read):
    with pytest.raises(ValueError, match=r"shop.csv, line 2.*--encoding cp949"):
        read(CLEAN, "cp949")
    assert [row for _, row in read(CLEAN.replace("1200", "\\1200"), "cp949", encoding="cp949")] == ROWS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            CLEAN.replace("1200", "1.200"),
            r"line 2, column unit_price: cannot read '1.200': expected whole won",
        ),
        (CLEAN.replace("1200", "$12"), "line 2, column unit_price"),
        (CLEAN.replace("1200", "-5"), "line 2, column unit_price"),
        (CLEAN.replace("2500", ""), "line 3, column unit_price: the cell is empty"),
        (CLEAN.replace("2500", "2,500"), "line 3: the row has a cell under no heading"),
        (CLEAN.replace("2500,", "25"), "line 3: the row ends before column tags"),
        (CLEAN.replace("두부", '"두부'), "line 2: .*quotation marks"),
        (CLEAN.replace("tags", "tagz"), "unknown column 'tagz'.*tags"),
        (CLEAN.replace("tags", "Name"), "column name appears twice"),
        (CLEAN.replace("unit_price", "cost"), "lacks unit_price"),
        ("", "no header"),
    ],
)
def test_a_doubtful_file_is_refused_with_the_place_and_the_cause(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@settings(max_examples=150, deadline=None)
@given(st.text("'=+-@＝ \t\r\n\",;a가\u1100\u1161\u200b", min_size=1, max_size=6))
def test_exported_text_cannot_run_as_a_formula_and_comes_back_exactly(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "out.csv"
    rows = [Row(name=name, unit_price=1, tags=("a", "b"))]
    write_sheet(path, Row, rows)
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1][0][0] not in "=+-@＝ \t\r\n"
    assert [row for _, row in read_sheet(path, Row)] == rows


def test_an_export_is_marked_as_utf8_and_private_even_over_an_older_file(tmp_path):
    path = tmp_path / "out.csv"
    path.touch(mode=0o644)
    write_sheet(path, Row, ROWS)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfname,")
    assert path.stat().st_mode & 0o777 == 0o600
