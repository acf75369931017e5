"""Find the resources in NDJSON and Bundle files, each with the line that it is on."""

import json
import logging
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ....sheets import Progress

LINE_BY_LINE = (".ndjson", ".jsonl")
# What bulk-export clients leave beside the data.
BOOKKEEPING = ("log.ndjson", "manifest.json")
_TYPE_KEY = re.compile(r'"resourceType"\s*:')
_ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".bz2", ".xz", ".zst")
_OPENING = re.compile(rb'\W*?([{\[].*"resourceType"|<.*xmlns="http://hl7\.org/fhir")', re.S)
_VALUE = re.compile(r"\S")
# FHIR forbids control characters, and a terminal would obey its colour codes.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\ud800-\udfff]")


log = logging.getLogger("handrail")


class Found(NamedTuple):
    resource: dict[str, Any]
    where: str
    full_url: str | None = None


def read(path: Path, encoding: str, progress: Progress | None) -> Iterator[Found]:
    """Every resource in a file or folder. `progress` gets the bytes read so far and the total."""
    files = _files(path)
    done, total = 0, sum(file.stat().st_size for file in files)
    for file in files:
        try:
            yield from _read_file(file, encoding)
        except OSError as error:
            raise ValueError(f"{file} cannot be read: {error.strerror}.") from None
        done += file.stat().st_size
        if progress:
            progress(done, total)


def _files(path: Path) -> list[Path]:
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise ValueError(f"{path} does not exist. Give a FHIR file, or a folder of them.")
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and file.name not in BOOKKEEPING
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    for file in files:
        if file.name.lower().endswith(("json.gz", "jsonl.gz")) and file.with_suffix("") not in files:
            raise ValueError(f"{file} is compressed. Unpack it first.")
        if file.suffix.lower() not in (*LINE_BY_LINE, ".json") and _holds_fhir(file):
            raise ValueError(
                f"{file} would be skipped. Give it as JSON in a .ndjson or .json file, or move it."
            )
        if file.suffix.lower() in _ARCHIVES:
            log.warning("%s is an archive, and is not read.", file)
    if wanted := [file for file in files if file.suffix.lower() in (*LINE_BY_LINE, ".json")]:
        return wanted
    raise ValueError(f"{path} holds no .ndjson or .json file. Give a FHIR R4 bulk export or Bundles.")


def _holds_fhir(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as opened:
        return bool(_OPENING.match(opened.read(4096)))
    return False


def _read_file(file: Path, encoding: str) -> Iterator[Found]:
    try:
        with file.open(encoding=encoding) as lines:
            texts = lines if file.suffix.lower() in LINE_BY_LINE else [lines.read()]
            for number, text in enumerate(texts, 1):
                yield from _parse(text, file, number)
    except LookupError:
        raise ValueError(f"{encoding!r} is not an encoding. Try utf-8, utf-16 or cp949.") from None
    except UnicodeError:
        # The stream decodes in blocks, so its error does not say where in the file it was.
        line = file.read_bytes().decode(encoding, "replace").partition("\ufffd")[0].count("\n") + 1
        raise ValueError(
            f"{file}, line {line}: the text is not {encoding.removesuffix('-sig')}. "
            "Save the file as UTF-8, or name its encoding, as in --encoding cp949."
        ) from None


def _parse(text: str, file: Path, first_line: int) -> Iterator[Found]:
    def where(position: int) -> str:
        return f"{file}, line {first_line + text.count(chr(10), 0, position)}"

    text, end = text.rstrip(), 0
    while value_start := _VALUE.search(text, end):
        start = value_start.start()
        try:
            value, end = _DECODER.raw_decode(text, start)
            typed = list(_typed(value))
        except json.JSONDecodeError as error:
            fix = (
                "Name its encoding, as in --encoding utf-16" if "\0" in text else "Fix it or export it again"
            )
            raise ValueError(f"{where(error.pos)}: not valid JSON ({error.msg}). {fix}.") from None
        except RecursionError:
            raise ValueError(f"{where(start)}: nested too deeply to be FHIR.") from None
        except ValueError as error:
            raise ValueError(f"{where(start)}: {error}") from None
        # Objects keep their order, so the nth resourceType in the value is the nth in the text.
        positions = dict(zip(map(id, typed), _TYPE_KEY.finditer(text, start, end), strict=False))
        line, counted = first_line + text.count("\n", 0, start), start
        for resource, full_url in _unbundle(value):
            if key := positions.get(id(resource)):
                line += text.count("\n", counted, key.start()) - text.count("\n", key.start(), counted)
                counted = key.start()
            if not isinstance(resource, dict) or not isinstance(resource.get("resourceType"), str):
                raise ValueError(f"{file}, line {line}: not a FHIR resource, because it has no resourceType.")
            yield Found(
                resource, f"{file}, line {line}", clean(full_url) if isinstance(full_url, str) else None
            )


def _unbundle(value: Any, full_url: Any = None) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _unbundle(item)
    elif isinstance(value, dict) and clean(value.get("resourceType")) == "Bundle":
        entries = value.get("entry") or []
        for entry in entries if isinstance(entries, list) else [entries]:
            if not isinstance(entry, dict):
                yield entry, None
            elif entry.get("resource") is not None:
                yield from _unbundle(entry["resource"], entry.get("fullUrl"))
            elif not entry.keys() & {"request", "response"}:
                yield from _unbundle(entry)
    else:
        yield value, full_url


def _typed(value: Any) -> Iterator[Any]:
    pairs = value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ())
    for key, item in pairs:
        if key == "resourceType":
            yield value
        if isinstance(item, dict | list):
            yield from _typed(item)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"{max(keys, key=keys.count)!r} is given twice in one object. Keep one.")
    return members


def clean(value: Any) -> Any:
    """Without unprintable characters, and without nulls, which only keep the place of an extension."""
    if isinstance(value, dict):
        return {key: clean(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [clean(item) for item in value if item is not None]
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub("", value)).replace("\xa0", " ").strip()


# NaN and Infinity are not JSON. As text they fail the check of the field that holds them, which names it.
_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=str)
