"""JSON in few bytes: zstd, with a dictionary of the names that Handrail's own documents repeat.

`dictionary.txt` is part of the stored format. Nothing that was packed can be read if it changes.
"""

import json
import threading
from pathlib import Path
from typing import Any

import sqlalchemy as sa
import zstandard

from .escaping import load_json

_LEVEL = 9
_WORDS = b"".join(Path(__file__).with_name("dictionary.txt").read_bytes().splitlines())
_dump = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class _Codec(threading.local):
    """Neither object may be shared between threads."""

    def __init__(self) -> None:
        words = zstandard.ZstdCompressionDict(_WORDS, zstandard.DICT_TYPE_RAWCONTENT)
        self.compress = zstandard.ZstdCompressor(_LEVEL, dict_data=words).compress
        self.decompress = zstandard.ZstdDecompressor(dict_data=words).decompress


_codec = _Codec()


def pack_text(document: str) -> bytes:
    return _codec.compress(document.encode(errors="surrogatepass"))


def pack(value: Any) -> bytes:
    return pack_text(_dump(value))


def unpack(packed: bytes) -> Any:
    """Raises ValueError for bytes that are not what `pack` gave."""
    try:
        return load_json(_codec.decompress(packed).decode(errors="surrogatepass"))
    except (zstandard.ZstdError, MemoryError) as error:  # a damaged header can claim any length
        raise ValueError(f"A stored value is damaged: {error}") from error


class Packed(sa.TypeDecorator[Any]):
    """A JSON column that no query looks into."""

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> bytes | None:
        return None if value is None else pack(value)

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> Any:
        return None if value is None else unpack(value)


class PackedOrLost(Packed):
    """Damage reads as None, so that it costs neither the rest of its row nor the rest of a query."""

    cache_ok = True

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> Any:
        try:
            return super().process_result_value(value, dialect)
        except ValueError:
            return None
