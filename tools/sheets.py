"""CSV files as people and spreadsheets save them, read into Pydantic rows and written back."""

import csv
import io
import re
import tempfile
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from ..prompts import folder

Row = TypeVar("Row", bound=BaseModel)

MAX_BYTES = 200_000_000
HEADER_WITHIN = 20
FORMULA_STARTS = tuple("=+-@＝＋－＠")

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".cell")
NO_ROWS = "(none)"
"""The one cell under the header of a sheet that is meant to be empty."""

UNITS = yaml.load((folder("sheets") / "units.yaml").read_bytes(), yaml.CSafeLoader)
_EXPONENT = re.compile(r"\d(?:[.,](\d+))?E([+-]\d\d?)", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#[^\W\d][\w/]*[!?]|#N/A|Err:\d{3}")

Placed = list[tuple[str, Any]]
"""Rows, each with the words that say where it came from."""
Progress = Callable[[int, int], None]
"""Is told how much of an import is done, and out of how much."""


def read_number(text: str) -> Decimal | None:
    """A number as a spreadsheet writes it, such as `1,000.0`, `1 000,5` or `4.5E+05`, or else None."""
    if found := _EXPONENT.fullmatch(text):
        decimals = found[1] or ""
        # A spreadsheet rounds to two decimals or more, so fewer had room to spare.
        if 1 < len(decimals) < int(found[2]):
            raise ValueError(
                "the spreadsheet may have rounded it. Format the column as Number and save again"
            )
        return Decimal(text.replace(",", "."))
    # Three digits after a comma are thousands, as in Korean and English.
    for groups, fraction in (("[, ']", r"\.\d+"), ("[. ']", r",(?!\d{3}$)\d+")):
        if found := re.fullmatch(rf"(\d+|[1-9]\d{{0,2}}(?:{groups}\d{{3}})+)({fraction})?", text):
            return Decimal(re.sub(groups, "", found[1]) + (found[2] or "").replace(",", "."))
    return None


def is_ambiguous(text: str) -> bool:
    """1.200 is twelve hundred in some places and 1.2 in others."""
    return bool(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text))


def _number(
    expected: str, *, whole: bool = True, marks: Iterable[str] = (), is_price: bool = False
) -> BeforeValidator:
    mark = "|".join(map(re.escape, marks))

    def parse(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = re.sub(rf"(?i)^(?:{mark})|(?:{mark})$", "", unicodedata.normalize("NFKC", value)).strip()
        number = read_number(text)
        # As a price, 12,00 is as likely to be a slip for 1,200 as it is to be twelve.
        unclear = is_ambiguous(text) or (is_price and re.fullmatch(r"\d{1,3},00", text))
        if number is None or (whole and (unclear or number != int(number))):
            raise ValueError(f"expected {expected}")
        return int(number) if whole else number

    return BeforeValidator(parse)


def _split(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [part.strip() for part in re.split(r"[|;,\n]", value) if part.strip()]


_Whole = Annotated[int, Field(ge=0, le=2_000_000_000)]
Won = Annotated[_Whole, _number("whole won, such as 1200 or ₩1,200", marks=UNITS["won"], is_price=True)]
Count = Annotated[_Whole, _number("a whole number, such as 12 or 1,200", marks=UNITS["pieces"])]
Fractional = _number("a number, such as 1.5 or 1,200", whole=False)
"""Marks a float or Decimal that a spreadsheet may have formatted."""
Several = BeforeValidator(_split)
"""Marks a list that shares one cell: `Annotated[tuple[str, ...], Several]` reads `a|b`, `a; b` or `a, b`."""


def read_sheets(
    path: Path,
    models: Mapping[str, type[BaseModel]],
    encoding: str = "utf-8-sig",
    *,
    dispensable: Collection[str] = (),
    reports: Collection[str] = (),
) -> dict[str, Placed]:
    """The rows of each sheet at `path`, a folder or one file, by the names in `models`.

    Only a `dispensable` sheet may say that it has no rows. An export writes `reports`, which are not read.
    """
    sheets = {}
    for name, file in _files(path, models, reports).items():
        rows = read_sheet(file, models[name], encoding)
        if not rows and name not in dispensable:
            raise ValueError(f"{file} has no rows, and a catalogue needs {name}. Add at least one.")
        lines: dict[str, int] = {}
        for line, row in rows:
            if (id := getattr(row, "id", None)) and (first := lines.setdefault(id, line)) != line:
                raise ValueError(
                    f"{file}, line {line}: id {id} is already on line {first}. Change line {line}, column id."
                )
        sheets[name] = [(f"{file}, line {line}", row) for line, row in rows]
    return sheets


def read_sheet(path: Path, RowModel: type[Row], encoding: str = "utf-8-sig") -> list[tuple[int, Row]]:
    """Every row with its line number, or a ValueError that names the file, line, column and cause.

    A column is headed by its field's name. A blank cell takes the field's default, or else None.
    """
    text = _text(path, encoding)
    delimiter, header_line, header = _find_header(path, text, RowModel)
    columns = _columns(f"{path}, line {header_line}", header, RowModel)
    records = [(line, cells) for line, cells in _records(path, text, delimiter) if cells != header]
    body = [(line, cells) for line, cells in records if line > header_line]
    for line, cells in records[: len(records) - len(body)]:
        try:
            _row("", RowModel, columns, header, cells)
        except ValueError:
            continue  # a title
        raise ValueError(f"{path}, line {line}: this row is above the header. Move the header to the top.")
    for line, cells in body if len(header) > 3 else ():
        spanned = delimiter.join(cells).splitlines()
        if len(spanned) > 1 and all(each.count(delimiter) == len(header) - 1 for each in spanned):
            raise ValueError(f"{path}, line {line}: a quotation mark joins this row to the next. Remove it.")
    if not body:
        raise ValueError(
            f"{path} has no rows under its header, so importing it would delete all that is stored. "
            f"Fill it in or leave the file out. If there really are none, write {NO_ROWS} under the header."
        )
    if [_tidy(cell) for _, cells in body[:2] for cell in cells if _tidy(cell)] == [NO_ROWS]:
        return []
    return [(line, _row(f"{path}, line {line}", RowModel, columns, header, cells)) for line, cells in body]


def check_loss(sheet: str, rows: Collection[Any], stored: Collection[Any], sample: Placed) -> None:
    """A sheet far shorter than its table is more likely a few changes than the whole of it.

    The sample's rows are no loss, and a sheet that says it is empty is meant to be.
    """
    if rows and 2 * len(rows) < len(stored):
        fictional = [row for _, row in sample]
        if any(row not in fictional for row in stored):
            raise ValueError(
                f"{sheet}.csv replaces its whole table, so it would leave {len(rows):,} of the "
                f"{len(stored):,} rows. To change a few, export the table and edit that. "
                "To remove the rest, add --replace."
            )


def write_sheet(path: Path, RowModel: type[Row], rows: Iterable[Row], *, report: bool = False) -> None:
    """Replace `path`, in one step, with a file that Excel opens and only its owner can read.

    Unless it is a `report`, which is never imported, an empty sheet says that it is meant to be.
    """
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    header = list(RowModel.model_fields)
    body = [list(map(_guard, row.model_dump(mode="json").values())) for row in rows]
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(mode=0o600)
        # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows([header, *(body if body or report else [[NO_ROWS]])])
        draft.replace(path)


def _files(path: Path, names: Collection[str], reports: Collection[str]) -> dict[str, Path]:
    """Each sheet's file. Skipping one that is misnamed would load the rest and look like success."""
    expected = ", ".join(f"{name}.csv" for name in names)
    if not path.exists():
        raise ValueError(f"{path} does not exist. Give a folder that holds {expected}, or one of those.")
    if not path.is_dir():
        if len(named := [name for name in names if name in path.name.lower()]) != 1:
            raise ValueError(f"{path}: its name must say which one it is of {expected}. Rename it.")
        return {named[0]: path}
    files = [file for file in sorted(path.iterdir()) if not file.name.startswith((".", "~$", *reports))]
    found = {name: file for name in names for file in files if file.name.lower() == f"{name}.csv"}
    for file in (file for file in files if file not in found.values()):
        suffix, named = file.suffix.lower(), [name for name in names if name in file.name.lower()]
        # The workbook that a sheet was saved from, or a backup, may lie beside it.
        if suffix == ".csv" or (named[0] not in found if named else suffix in (".tsv", *WORKBOOKS)):
            fix = "Rename it" if suffix == ".csv" else "Save it as CSV UTF-8 under one of those names"
            raise ValueError(f"{file} is not one of {expected}. {fix}, or move it out of the folder.")
    if not found:
        raise ValueError(f"{path} holds none of {expected}.")
    return found


def _row(
    where: str, RowModel: type[Row], columns: dict[int, str], header: list[str], cells: list[str]
) -> Row:
    _check_width(where, header, cells)
    values, fields = {}, RowModel.model_fields
    for index, key in columns.items():
        value = _unguard(cells[index])
        if _FAILED_FORMULA.fullmatch(value):
            raise ValueError(
                f"{where}, column {key}: {value} is a spreadsheet's error. Mend the cell and save again."
            )
        if key.rpartition("_")[2] == "id" and (found := _EXPONENT.fullmatch(value)):
            if len(found[1] or "") != int(found[2]):
                raise ValueError(
                    f"{where}, column {key}: the spreadsheet has shortened the id to {value}, so digits may "
                    "be lost. Format the column as Text, enter the ids again and save."
                )
            value = re.sub(r"[.,]|[Ee].*", "", value)
        if value or fields[key].is_required():
            values[key] = value or None
    try:
        return RowModel.model_validate(values)
    except ValidationError as error:
        raise ValueError(_explain(where, values, error)) from None


def _text(path: Path, encoding: str) -> str:
    if path.suffix.lower() in WORKBOOKS:
        raise ValueError(f"{path} is a workbook. Save each of its sheets as CSV UTF-8, and import those.")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path} is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
        text = path.read_bytes().decode(encoding)
    except OSError as error:
        raise ValueError(f"{path} cannot be read: {error.strerror}.") from None
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try utf-8, cp949 or utf-16.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"{path}, line {line}: this is not {error.encoding} text. Save the file as CSV UTF-8, or name "
            "its encoding: --encoding cp949 for Korean Excel, --encoding utf-16 for Unicode Text."
        ) from None
    if "\0" in text:
        raise ValueError(f"{path} holds NUL bytes. Save it as CSV UTF-8, or pass --encoding utf-16.")
    return text.removeprefix("\ufeff")


def _records(
    path: Path, text: str, delimiter: str, *, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            if any(_tidy(cell) for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{path}, line {line}: {error}. Check the quotation marks in this row.") from None


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell)).casefold()


def _find_header(path: Path, text: str, RowModel: type[BaseModel]) -> tuple[str, int, list[str]]:
    """The row near the top that names the most columns, and the delimiter with which it does."""
    keys = set(map(_heading, RowModel.model_fields))
    candidates = [
        (sum(_heading(cell) in keys for cell in cells), delimiter, line, cells)
        for delimiter in ",;\t|"
        for line, cells in islice(_records(path, text[:50_000], delimiter, strict=False), HEADER_WITHIN)
    ]
    best = max(candidates, key=lambda candidate: candidate[0], default=None)
    if best is None or best[0] == 0:
        expected = ", ".join(RowModel.model_fields)
        raise ValueError(f"{path} has no header in its first {HEADER_WITHIN} rows. Expected: {expected}.")
    return best[1:]


def _columns(where: str, header: list[str], RowModel: type[BaseModel]) -> dict[int, str]:
    keys = {_heading(name): name for name in RowModel.model_fields}
    columns: dict[int, str] = {}
    unknown = []
    for index, cell in enumerate(header):
        key = keys.get(_heading(cell))
        if key in columns.values():
            raise ValueError(f"{where}: column {key} appears twice. Keep one.")
        if key is not None:
            columns[index] = key
        elif _heading(cell):
            unknown.append(cell.strip())
    absent = {key: field for key, field in RowModel.model_fields.items() if key not in columns.values()}
    if required := [key for key, field in absent.items() if field.is_required()]:
        raise ValueError(f"{where}: the header lacks {', '.join(required)}. Add or rename the column.")
    # A column of notes is harmless, unless it may be a misspelling of one that is absent.
    if unknown and absent:
        raise ValueError(
            f"{where}: unknown column {unknown[0][:40]!r}. "
            f"Remove it, or rename it to one of: {', '.join(absent)}."
        )
    return columns


def _check_width(where: str, header: list[str], cells: list[str]) -> None:
    named = {index for index, cell in enumerate(header) if _heading(cell)}
    if len(cells) <= max(named):
        raise ValueError(
            f"{where}: the row ends before column {header[len(cells)].strip()}. Fill it in or remove it."
        )
    # Even a blank extra cell counts: an unquoted 1,200 pushes an empty last column off the end.
    if len(cells) > len(header) or any(_tidy(cell) for index, cell in enumerate(cells) if index not in named):
        raise ValueError(
            f"{where}: the row has a cell under no heading. Put quotation marks round a value that holds "
            'the separator, such as "1,200", or give the column a heading.'
        )


def _explain(where: str, values: dict[str, str | None], error: ValidationError) -> str:
    first = error.errors()[0]
    cause = first["msg"].removeprefix("Value error, ").rstrip(".")
    if not first["loc"]:
        return f"{where}: {cause}."
    column = str(first["loc"][0])
    value = values.get(column)
    if value is None:
        return f"{where}, column {column}: the cell is empty. Fill it in."
    return f"{where}, column {column}: cannot read {value[:60]!r}: {cause}."


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\xa0", " ").strip()


def _needs_guard(text: str) -> bool:
    """Whether a spreadsheet could run `text`, or reading it back would tidy it into something else."""
    bare = text.lstrip("'")
    return bare.startswith(FORMULA_STARTS) or bare != _tidy(bare)


def _guard(value: Any) -> Any:
    if isinstance(value, list):
        value = "|".join(map(str, value))
    return f"'{value}" if isinstance(value, str) and _needs_guard(value) else value


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else _tidy(cell)
