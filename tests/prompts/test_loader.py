import pytest
from handrail.prompts.loader import PromptError, load_versions


def load(root, content):
    (root / "v1").mkdir()
    (root / "v1" / "replies.yaml").write_bytes(content)
    return load_versions(root)["v1"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_unicode_encoding_is_read(tmp_path, encoding):
    assert load(tmp_path, "welcome: 안녕".encode(encoding)) == {"welcome": {"": "안녕"}}


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("welcome: 안녕".encode("cp949"), "Save it as UTF-8"),
        ("welcome: café!".encode("cp1252"), "Save it as UTF-8"),
        (b"a: b\nwelcome: [Hello", "line 2"),
        (b"confirm: {{ parcel }}", "line 1"),
        (b"- Hello", "names with their texts"),
        (b"hints:\n  - Try this: hello", "hints must be a text"),
        (b"welcome:\n  en: {a: b}", "welcome must be a text"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, content, advice):
    with pytest.raises(PromptError, match=f"replies.yaml.*{advice}"):
        load(tmp_path, content)
