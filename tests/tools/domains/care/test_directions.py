import pytest
from handrail.tools.domains.care.directions import directions


def dose(value, unit, kind=None):
    typed = {"type": {"coding": [{"code": kind}]}} if kind else {}
    if isinstance(value, tuple):
        ends = {end: {"value": v, "unit": unit} for end, v in zip(("low", "high"), value, strict=True) if v}
        return {**typed, "doseRange": ends}
    return {**typed, "doseQuantity": {"value": value, "unit": unit}}


@pytest.mark.parametrize(
    ("entries", "shown"),
    [
        ([dose(1, "tablet", kind) for kind in ("calculated", "admin-amount", "ordered")], "1 tablet"),
        (
            [dose(1000, "mg", "calculated"), dose(2, "tablet", "admin-amount"), dose(1, "g", "ordered")],
            "2 tablet (1 g)",
        ),
        ([dose(2, "puff(s)"), dose(2, "Puffs")], "2 puff(s)"),
        ([dose(487.5, "mg", "calculated"), dose(500, "mg", "ordered")], "500 mg"),
        ([dose(15, "mg/kg", "ordered"), dose(300, "mg", "calculated")], "300 mg"),
        ([dose(10, "unit", "ordered"), dose(0.1, "mL", "admin-amount")], "10 unit (0.1 mL)"),
        ([dose((1, 2), "tablet", "ordered"), dose((1, 2), "tablet", "calculated")], "1–2 tablet"),
        ([dose((1, None), "tablet")], "≥ 1 tablet"),
        ([dose((None, 2), "tablet")], "≤ 2 tablet"),
        ([dose(1, "tablet"), dose(2, "tablet")], None),
        ([dose(5, "mg", "ordered"), dose(10, "mg", "calculated")], None),
        ([dose(5, "mg", "ordered"), dose(5, "mcg", "calculated")], None),
        ([dose((1, 2), "tablet"), dose(1, "tablet")], None),
        ([dose(2, "tablet"), dose(5, "mL")], None),
    ],
)
def test_a_dose_is_shown_once_or_not_at_all(entries, shown):
    assert [part.dose for part in directions([{"doseAndRate": entries}])] == [shown]


def part(tablets, sequence=None, **repeat):
    ordered = {} if sequence is None else {"sequence": sequence}
    return {**ordered, "timing": {"repeat": repeat}, "doseAndRate": [dose(tablets, "tablet")]}


def test_a_taper_is_in_order_and_says_which_parts_run_together():
    found = directions([part(1, 2, when=["MORN"]), part(3, 1, when=["MORN"]), part(2, 1, when=["EVE"])])
    assert [(p.dose, p.order) for p in found] == [
        ("3 tablet", None),
        ("2 tablet", "alongside"),
        ("1 tablet", "after"),
    ]


@pytest.mark.parametrize(("second", "shown"), [(1, "1 tablet"), (2, None)])
def test_instructions_for_the_same_times_are_one_dose(second, shown):
    assert [p.dose for p in directions([part(1, when=["HS"]), part(second, when=["HS"])])] == [shown]


def test_two_times_of_day_are_not_called_once_a_day():
    [found] = directions([part(1, when=["MORN", "EVE"], period=1, periodUnit="d")])
    assert (found.times, found.when) == ("", ["MORN", "EVE"])


def test_a_stored_dosage_that_cannot_be_read_keeps_its_text_and_says_so():
    [found] = directions([{"text": "One daily", **part(1, boundsPeriod={"end": "03/05/21"})}])
    assert (found.quotes[0].text, found.dose, found.incomplete) == ("One daily", "", True)


def test_a_dose_with_no_figure_is_flagged_rather_than_left_out():
    [read] = directions([{"text": "Daily", "doseAndRate": [{"doseQuantity": {"unit": "tablet"}}]}])
    assert (read.dose, read.incomplete) == ("", True)
