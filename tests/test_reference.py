"""The reference says what the code says."""

import re

import pytest

from docs.reference.generate import pages
from docs.reference.source import ROOT


@pytest.fixture(scope="module")
def generated():
    return pages()


def test_no_page_is_stale(generated):
    stale = [page.name for page, text in generated.items() if page.read_text("utf-8") != text]
    assert stale == [], "Write it again: python -m docs.reference.generate"


def test_every_variable_that_the_source_names_is_explained(generated):
    sources = [file for top in ("app", "graphs", "tools", "prompts") for file in (ROOT / top).rglob("*.py")]
    names = {name for file in sources for name in re.findall(r"HANDRAIL_\w*[A-Z]\b", file.read_text("utf-8"))}
    rows = re.findall(
        r"^\| `(\w+)` \|(?:.*\|)? (.*) \|$", generated[ROOT / "docs/reference/settings.md"], re.M
    )
    assert sorted(names - {name for name, _ in rows}) == []
    assert [name for name, meaning in rows if not meaning] == []
