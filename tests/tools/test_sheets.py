import csv
import unicodedata
from typing import Annotated

import pytest
from handrail.tools.sheets import Fractional, Several, Won, read_sheet, read_sheets, write_sheet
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


class Measured(BaseModel):
    id: str
    price: Won
    weight: Annotated[float, Fractional]


def measured(folder, id="A", price="1", weight="1"):
    (folder / "items.csv").write_text(f"id;price;weight\n{id};{price};{weight}\n")
    return read_sheet(folder / "items.csv", Measured)[0][1]


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        *(
            ("price", cell, 450_000)
            for cell in ("4.5E+05", "4.50000E+05", "4,5e+05", "450,000.00", "450.000,00")
        ),
        ("price", "1.234E+03", 1234),
        *(("weight", cell, 1000) for cell in ("1,000.0", "1,000", "1 000,0", "1E+03")),
        *(("weight", cell, 0.92) for cell in ("0,92", "9.2E-01", "0.920")),
        ("id", "8.801234567893E+12", "8801234567893"),
        ("id", "1E5", "1E5"),
    ],
)
def test_a_number_that_kept_its_digits_is_read(tmp_path, column, cell, value):
    assert getattr(measured(tmp_path, **{column: cell}), column) == value


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("id", "8.80E+12", "digits may be lost"),
        ("id", "8.80123E+12", "digits may be lost"),
        ("price", "1.23E+06", "may have rounded"),
        ("price", "1.30E+04", "may have rounded"),
        ("price", "1.23457E+06", "may have rounded"),
        ("price", "1.25E+01", "expected whole won"),
        ("price", "1E+99", "less than"),
        ("price", "#####", "expected whole won"),
        ("weight", "1,00,0", "expected a number"),
    ],
)
def test_a_number_that_may_have_lost_digits_is_refused(tmp_path, column, cell, cause):
    with pytest.raises(ValueError, match=f"line 2, column {column}: .*{cause}"):
        measured(tmp_path, **{column: cell})


def test_a_row_that_was_sorted_above_the_header_is_not_taken_for_a_title(read):
    with pytest.raises(ValueError, match="line 1: this row is above the header"):
        read("감자,900,\n" + CLEAN)


def read_folder(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    return read_sheets(folder, {"fruit": Row, "herbs": Row}, dispensable=["herbs"])


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "holds none of fruit.csv, herbs.csv"),
        ({"fruit.csv": CLEAN, "herbs (1).csv": CLEAN}, r"herbs \(1\).csv is not one of.*Rename"),
        ({"fruit.csv": CLEAN, "fruit (1).csv": CLEAN}, r"fruit \(1\).csv is not one of"),
        ({"fruit.csv": CLEAN, "herbs.csv.txt": CLEAN}, "herbs.csv.txt is not one of"),
        ({"fruit.csv": CLEAN, "Herbs.xlsx": ""}, "Herbs.xlsx.*Save it as CSV"),
        ({"fruit.csv": CLEAN, "list.xlsx": ""}, "list.xlsx.*Save it as CSV"),
        ({"herbs.csv": "name,unit_price\n"}, "herbs.csv has no rows"),
        ({"herbs.csv": "name,unit_price\n,\n , \n"}, "herbs.csv has no rows"),
        ({"fruit.csv": "name,unit_price\n(none)\n"}, "needs fruit"),
    ],
)
def test_a_folder_that_would_be_read_in_part_or_empty_a_table_is_refused(tmp_path, files, message):
    with pytest.raises(ValueError, match=message):
        read_folder(tmp_path, files)


def test_case_and_files_that_are_not_sheets_do_not_matter(tmp_path):
    files = {"Fruit.CSV": CLEAN, "fruit.xlsx": "", "~$herbs.xlsx": "", "notes.md": ""}
    assert [row for _, row in read_folder(tmp_path, files)["fruit"]] == ROWS


def test_an_empty_table_is_exported_so_that_it_imports_back(tmp_path):
    write_sheet(tmp_path / "herbs.csv", Row, [])
    assert read_folder(tmp_path, {}) == {"herbs": []}


@pytest.mark.parametrize("row", ["#REF!;Milk;1200", "P1;#N/A;1200", "P1;#DIV/0!;1200", "P1;Milk;12,00"])
def test_a_failed_formula_or_a_misplaced_comma_is_not_data(tmp_path, row):
    class Priced(BaseModel):
        id: str
        name: str
        price: Won

    (path := tmp_path / "priced.csv").write_text(f"id;name;price\n{row}\n")
    with pytest.raises(ValueError, match="line 2, column"):
        read_sheet(path, Priced)


def test_stray_quotation_marks_do_not_swallow_rows(read):
    with pytest.raises(ValueError, match="line 2: a quotation mark joins"):
        read('name,unit_price,tags,notes\n"Big tofu,1,,\nleek,2,,\npizza 12",3,,\n')
