"""Every text is checked on import against the values that will fill it."""

import pytest
from handrail.graphs import Assistant, Intent
from handrail.tools import DefinitionError

from tests.support.signatures import assistant, module

SOURCE = '''
@read
def loans() -> list[Loan]:
    """List."""
@write("Renew {{ loan }} until {{ day }}?", "Done.")
def renew(loan: Loan, day: date) -> Loan:
    """Renew."""
'''


@pytest.fixture(scope="module")
def tools():
    made = module(SOURCE)
    return made.loans, made.renew


@pytest.mark.parametrize(
    ("name", "text", "named"),
    [
        ("tools.renew.confirm", "{{ loan.titel }} {{ day }}", "'titel'; there are id, title"),
        (
            "tools.renew.confirm",
            {"en": "{{ loan }} {{ day }}", "ko": "{{ loan }} {{ day.yeer }}"},
            "(v1, ko)",
        ),
        ("tools.renew.receipt", "{{ result.dew }}", "'dew'"),
        ("tools.renew.receipt", "{{ result['dew'] }}", "'dew'"),
        ("tools.renew.receipt", "{% if result.home %}{{ result.home.stret }}{% endif %}", "'stret'"),
        ("tools.renew.receipt", "{{ 'late' if result.late }}", "'late'"),
        ("tools.renew.receipt", "{% set l = result %}{{ l.dew }}", "'dew'"),
        ("tools.renew.receipt", "{{ result.title.upper }}", "write upper()"),
        ("tools.renew.receipt", "{% if day.weekday %}a{% endif %}", "write weekday()"),
        ("tools.loans.receipt", "{{ result.count }}", "write count()"),
        ("tools.renew.revised", "{{ result }}", "unknown name 'result'"),
        ("tools.renew.failed", "{{ lone }}", "unknown name 'lone'"),
        ("tools.renew.too_late", "{{ loan.dew }}", "'dew'"),
        ("tools.renew.ask.day", "Until when, for {{ loan }}?", "unknown name 'loan'"),
        ("tools.renew.title", "Renew {{ loan }}", "unknown name 'loan'"),
        ("tools.loans.receipt", "{{ result.title }}", "'title'"),
        ("tools.loans.receipt", "{{ result[0].titel }}", "'titel'"),
        ("tools.loans.receipt", "{{ (result | first).titel }}", "'titel'"),
        ("tools.loans.receipt", "{{ result | map(attribute='home.stret') | list }}", "'stret'"),
        ("tools.loans.receipt", "{{ result | selectattr('late') | list }}", "'late'"),
        (
            "tools.loans.receipt",
            "{% for l in result | sort %}{% for b in l.boxes %}{{ b.wide }}{% endfor %}{% endfor %}",
            "'wide'",
        ),
        ("tools.loans.receipt", "{% if result %}{{ result | lenght }}{% endif %}", "'lenght'"),
        ("tools.loans.empty", "{% if result %}", "not valid"),
        ("records.loan.label", "{{ titel }}", "unknown name 'titel'"),
        ("records.loan.details", ["{{ title }}", "{{ record.home.flor }}"], "'flor'"),
        ("welcome", "Hello {{ you", "not valid"),
    ],
)
def test_a_mistake_in_a_text_is_named_on_import(tools, name, text, named):
    with pytest.raises(DefinitionError, match=name) as raised:
        assistant(*tools, texts={name: text})
    assert named in str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        "{{ loan.title.upper() }} {{ loan.due.year }} {{ loan.current }} {{ loan.kind }} {{ tool }}",
        "{% for loan in result.boxes %}{{ loan.size.value }} {{ loop.index }}{% endfor %}{{ loan.title }}",
        "{% for day, loan in [(1, result.home)] %}{{ loan.street }}{% endfor %}",
        "{% set loan = result.home %}{{ loan.street }}",
        "{% if day %}{% set x = loan %}{% else %}{% set x = day %}{% endif %}{{ x.year }}",
        "{% macro place(loan) %}{{ loan.street }}{% endmacro %}{{ place(result.home) }}",
        "{% with day = result %}{{ day.title }}{% endwith %}",
        "{% set ns = namespace(n=0) %}{% for n in range(2) %}{% set ns.n = ns.n + n %}{% endfor %}{{ ns.n }}",
        "{{ result.fee if result.fee is defined }} {{ result.note | default('') }} {{ extra | default('') }}",
        "{{ result.boxes | selectattr('fee', 'defined') | map(attribute='note', default='') | list }}",
        "{% for size, boxes in result.boxes | groupby('size') %}{{ boxes[0].width }}{% endfor %}",
        "{{ result.boxes | sort(attribute='size,width') | sum(attribute='width') }}",
        "{% filter upper %}{{ result.model_dump().title }}{% endfilter %}{% raw %}{{ a.b }}{% endraw %}",
    ],
)
def test_valid_jinja_is_no_mistake(tools, text):
    assert "tools.renew.receipt" in assistant(*tools, texts={"tools.renew.receipt": text}).words("en")


def test_a_reason_may_use_the_values_that_it_is_raised_with(tools):
    words = assistant(*tools, texts={"tools.renew.too_late": "By {{ days }}."}).words("en")
    assert words.say("tools.renew.too_late", values={"days": 3}) == "By 3."


def test_a_later_version_is_checked_too(tools, tmp_path):
    for version, field in (("v1", "title"), ("v2", "titel")):
        (tmp_path / version).mkdir()
        (tmp_path / version / "texts.yaml").write_text(f"records.loan.label: '{{{{ {field} }}}}'")
    with pytest.raises(DefinitionError, match=r"\(v2\) uses unknown name 'titel'"):
        assistant(*tools, prompts=tmp_path)


async def later(*given): ...


@pytest.mark.parametrize(
    ("intent", "fill", "advice"),
    [
        ({"plan": later}, {}, "plain def"),
        ({"plan": lambda: None}, {}, r"takes \(request\)"),
        ({"plan": "renew"}, {}, r"takes \(request\)"),
        ({"prose": [lambda draft, more: None]}, {}, r"takes \(draft\)"),
        ({"prose": lambda draft: None}, {}, r"prose=\[my_check\]"),
        ({}, {"loan": later}, "plain def"),
        ({}, {"loan": lambda cards: cards}, r"takes \(db, cards, language\)"),
    ],
)
def test_a_function_that_could_not_be_called_is_refused(intent, fill, advice):
    with pytest.raises(DefinitionError, match=advice):
        Assistant("shop", "a shop", [Intent("chat", "Chat.", examples=["hi"], **intent)], fill=fill)


def test_a_method_of_a_value_with_no_declared_type_is_never_shown(tools):
    words = assistant(*tools, texts={"tools.renew.too_late": "{{ order.items }}"}).words("en")
    with pytest.raises(TypeError, match="items"):
        words.say("tools.renew.too_late", values={"order": {"items": 3}})
