"""What can be checked of the pages without a browser."""

import re

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from handrail.app.web import STATIC, mount


@pytest.fixture(scope="module")
def http():
    mount(app := FastAPI())
    return TestClient(app)


@pytest.mark.parametrize("page", ["/", "/desk", "/replay", "/widget"])
def test_a_page_may_load_only_its_own_files(http, page):
    response = http.get(page)
    policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'none'", "'self'", "'script'"}
    files = re.findall(r'(?:src|href)="([^"]+)"', response.text)
    assert files
    assert all(http.get(f"/{file}").status_code == 200 for file in files)


@pytest.mark.parametrize("name", ["missing.js", "..%2F__init__.py", "%00"])
def test_no_other_file_is_served(http, name):
    assert http.get(f"/web/{name}").status_code == 404


def test_every_interface_text_is_in_both_languages(http):
    texts = http.get("/web/words.json").json()
    scripts = "".join(file.read_text(encoding="utf-8") for file in STATIC.glob("*.js"))
    named = set(re.findall(r'\bt\("([\w.]+)"', scripts))
    assert len(named) > 50
    assert named <= texts.keys()
    for name, forms in texts.items():
        english, korean = (set(re.findall(r"\{\w+\}", forms[language])) for language in ("en", "ko"))
        assert english == korean, name
        assert re.search("[가-힣]", forms["ko"]), name
