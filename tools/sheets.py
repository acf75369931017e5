"""CSV files as people and spreadsheets save them, read into Pydantic rows and written back."""

import csv
import io
import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

Row = TypeVar("Row", bound=BaseModel)

MAX_BYTES = 200_000_000
HEADER_WITHIN = 20
FORMULA_STARTS = tuple("=+-@＝＋－＠")

# "1.200" is left out on purpose: it is 1200 in some places and 1.2 in others.
_WHOLE = r"(\d+|[1-9]\d{0,2}(?:[, ]\d{3})+)(?:[.,]00?)?"


def _whole_number(pattern: str, expected: str) -> BeforeValidator:
    def parse(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        found = re.fullmatch(pattern, unicodedata.normalize("NFKC", value).strip(), re.IGNORECASE)
        if found is None:
            raise ValueError(f"expected {expected}")
        return int(re.sub("[, ]", "", found[1]))

    return BeforeValidator(parse)


def _split(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [part.strip() for part in re.split(r"[|;,\n]", value) if part.strip()]


# Korean Windows shows a backslash as the won sign, and Excel saves it that way in CP949.
Won = Annotated[
    int,
    Field(ge=0, le=2_000_000_000),
    _whole_number(rf"(?:[₩\\]|KRW)? ?{_WHOLE} ?(?:원|₩|won|KRW)?", "whole won, such as 1200 or 1,200원"),
]
Count = Annotated[
    int,
    Field(ge=0, le=2_000_000_000),
    _whole_number(rf"{_WHOLE} ?개?", "a whole number, such as 12 or 1,200"),
]
Several = BeforeValidator(_split)
"""Marks a list that shares one cell: `Annotated[tuple[str, ...], Several]` reads `a|b`, `a; b` or `a, b`."""


def read_sheet(path: Path, RowModel: type[Row], encoding: str = "utf-8-sig") -> list[tuple[int, Row]]:
    """Every row with its line number, or a ValueError that names the file, line, column and cause.

    A column is headed by its field's name or alias. A blank cell takes the field's default, or else None.
    """
    text = _text(path, encoding)
    delimiter, header_line, header = _find_header(path, text, RowModel)
    columns = _columns(f"{path}, line {header_line}", header, RowModel)
    optional = {
        field.alias or name for name, field in RowModel.model_fields.items() if not field.is_required()
    }
    rows = []
    for line, cells in _records(path, text, delimiter):
        if line <= header_line or cells == header:
            continue
        where = f"{path}, line {line}"
        _check_width(where, header, cells)
        values = {key: _unguard(cells[index]) or None for index, key in columns.items()}
        values = {key: value for key, value in values.items() if value is not None or key not in optional}
        try:
            rows.append((line, RowModel.model_validate(values)))
        except ValidationError as error:
            raise ValueError(_explain(where, values, error)) from None
    return rows


def write_sheet(path: Path, RowModel: type[Row], rows: Iterable[Row]) -> None:
    """Replace `path`, in one step, with a file that Excel opens and only its owner can read."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    header = [field.alias or name for name, field in RowModel.model_fields.items()]
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        # Without the byte-order mark, Excel reads UTF-8 as the system's code page.
        with draft.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(header)
            for row in rows:
                values = row.model_dump(mode="json", by_alias=True)
                writer.writerow([_guard(values[key]) for key in header])
        draft.replace(path)


def _text(path: Path, encoding: str) -> str:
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
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if any(_tidy(cell) for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"{path}, line {line}: {error}. Check the quotation marks in this row.") from None


def _keys(RowModel: type[BaseModel]) -> dict[str, str]:
    return {
        _heading(spelling): field.alias or name
        for name, field in RowModel.model_fields.items()
        for spelling in (name, field.alias or name)
    }


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell)).casefold()


def _find_header(path: Path, text: str, RowModel: type[BaseModel]) -> tuple[str, int, list[str]]:
    """The row near the top that names the most columns, and the delimiter with which it does."""
    keys = _keys(RowModel)
    candidates = [
        (sum(_heading(cell) in keys for cell in cells), delimiter, line, cells)
        for delimiter in ",;\t|"
        for line, cells in islice(_records(path, text[:50_000], delimiter, strict=False), HEADER_WITHIN)
    ]
    best = max(candidates, key=lambda candidate: candidate[0], default=None)
    if best is None or best[0] == 0:
        expected = ", ".join(dict.fromkeys(keys.values()))
        raise ValueError(f"{path} has no header in its first {HEADER_WITHIN} rows. Expected: {expected}.")
    return best[1:]


def _columns(where: str, header: list[str], RowModel: type[BaseModel]) -> dict[int, str]:
    keys = _keys(RowModel)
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
    absent = {
        key: field
        for name, field in RowModel.model_fields.items()
        if (key := field.alias or name) not in columns.values()
    }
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
