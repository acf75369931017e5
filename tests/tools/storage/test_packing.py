import hashlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from handrail.tools.storage import packing
from handrail.tools.storage.packing import pack, unpack


def test_any_json_value_comes_back_unchanged_on_any_thread():
    texts = ["", "a\0b \\u0000", "\ud800", "\ud83d\ude00", "처방전 \U0001f48a", "\ufdd00000", "x" * 200_000]
    values = [*texts, 10**30, 0.1, [None], {"id": {"": [True]}}] * 20
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda value: unpack(pack(value)), values)) == values


def test_damaged_bytes_are_said_to_be_damaged():
    whole = pack({"text": "Here is what I found. " * 9})
    for damaged in (b"", b"{oops", whole[:-3]):
        with pytest.raises(ValueError, match="damaged"):
            unpack(damaged)


def test_the_dictionary_is_the_one_that_stored_data_needs():
    assert hashlib.sha256(packing._WORDS).hexdigest()[:16] == "21b01f06a5c1a898"
