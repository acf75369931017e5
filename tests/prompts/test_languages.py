"""The shipped languages are whole, and a text may be in any other."""

import re

import pytest
from handrail.prompts import flatten, folder, load_versions
from handrail.prompts.languages import folders, translated
from jinja2 import Environment, meta

SHIPPED = ["de", "es", "fr", "ja", "pt", "zh"]
CUSTOMERS_PAGES = r"(?!common\.language)(pages|common|sign_in|errors|send|roles|outcomes|chat|widget)\..+"


def names_in(source):
    environment = Environment()
    environment.filters.update(text=str, plain=str)
    return meta.find_undeclared_variables(environment.parse(source))


def test_the_shipped_languages_say_that_they_are_model_written():
    assert list(folders()) == SHIPPED
    assert all(
        "model-written" in file.read_text("utf-8") for each in folders().values() for file in each.iterdir()
    )


@pytest.mark.parametrize("language", SHIPPED)
def test_every_core_text_for_customers_is_there_with_the_same_values(language):
    core = load_versions(folder("core"))["v1"]
    texts = translated(core, "texts", [language])
    # Dates and times take the CLDR's formats.
    wanted = [
        name for name, forms in core.items() if "ko" in forms and name not in ("formats.date", "formats.time")
    ]
    assert [name for name in wanted if language not in texts[name]] == []
    assert [name for name in wanted if names_in(texts[name][language]) != names_in(core[name]["en"])] == []


@pytest.mark.parametrize("language", SHIPPED)
def test_every_text_of_the_chat_page_is_there(language):
    texts = translated(load_versions(folder("web"))["v1"], "web", [language])
    assert [
        name for name, forms in texts.items() if re.fullmatch(CUSTOMERS_PAGES, name) and language not in forms
    ] == []


def test_any_tag_is_a_language_but_a_name_that_looks_like_one_is_not():
    tree = {"hello": {"pt_BR": "Oi", "sw": "Jambo"}, "params": {"km": "Distance"}, "ask": {"to": "To whom?"}}
    assert flatten(tree) == {
        "hello": {"pt-BR": "Oi", "sw": "Jambo"},
        "params.km": {"": "Distance"},
        "ask.to": {"": "To whom?"},
    }
