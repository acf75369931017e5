"""The fictional catalogue that a new installation starts with. It is the same every time."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import count, product
from pathlib import Path
from random import Random
from typing import Any

import yaml

from ...sheets import Won, read_sheet
from .rows import ClinicRow, DoctorRow, MenuRow, ProcedureRow, ReviewRow, Row

DATA = Path(__file__).parent / "data"
REVIEWS = 500


class _PricedProcedure(ProcedureRow):
    usual_price: Won


@cache
def fictional_catalogue() -> Mapping[str, Sequence[Row]]:
    parts = yaml.load((DATA / "fictional.yaml").read_text("utf-8"), yaml.CSafeLoader)
    random = Random(1)
    procedures = [row for _, row in read_sheet(DATA / "procedures.csv", _PricedProcedure)]
    clinics, menus, doctors = [], [], []
    menu_ids = (f"M{number:03}" for number in count(1))
    people = _people(parts, random)
    for place, (name, name_ko) in enumerate(parts["clinic_names"]):
        area, area_ko = parts["areas"][place % len(parts["areas"])]
        kind = parts["kinds"][place % len(parts["kinds"])]
        street = random.randint(1, 199)
        clinic = ClinicRow(
            id=f"C{len(clinics) + 1:02}",
            name=f"{name} {kind['name'][0]}",
            name_ko=f"{name_ko}{kind['name'][1]}",
            area=area,
            area_ko=area_ko,
            address=f"{street} {parts['street'][0]}, {area}",
            address_ko=f"{area_ko} {parts['street'][1]} {street}",
            fictional=True,
        )
        clinics.append(clinic)
        for number in (n for first, last in kind["offers"] for n in range(first, last + 1)):
            if random.random() < 0.85:
                menus += _menus(parts, random, menu_ids, clinic, number, procedures[number - 1])
        for _ in range(random.randint(2, 3)):
            doctors.append(
                DoctorRow(
                    id=f"D{len(doctors) + 1:03}",
                    clinic_id=clinic.id,
                    specialty=kind["specialty"][0],
                    specialty_ko=kind["specialty"][1],
                    years=random.randint(3, 25),
                    **people.pop(),
                )
            )
    by_id = {procedure.id: procedure for procedure in procedures}
    reviews = [
        _review(parts, random, f"R{number:03}", menu, by_id[menu.procedure_id])
        for number, menu in enumerate(random.sample(menus, REVIEWS), 1)
    ]
    return {
        "procedures": procedures,
        "clinics": clinics,
        "menus": menus,
        "doctors": doctors,
        "reviews": reviews,
    }


def _people(parts: dict[str, Any], random: Random) -> list[dict[str, Any]]:
    people = [
        {"name": f"{surname} {given}", "name_ko": f"{surname_ko}{given_ko}", "gender": gender}
        for gender, names in parts["given_names"].items()
        for (surname, surname_ko), (given, given_ko) in product(parts["surnames"], names)
    ]
    random.shuffle(people)
    return people


def _menus(
    parts: dict[str, Any],
    random: Random,
    ids: Iterator[str],
    clinic: ClinicRow,
    number: int,
    procedure: _PricedProcedure,
) -> list[MenuRow]:
    standard, *extras = (menu for menu in parts["menus"] if number in menu.get("procedures", [number]))
    price = procedure.usual_price * random.uniform(0.65, 1.45)
    return [
        MenuRow(
            id=next(ids),
            name=f"{procedure.name} ({menu['name'][0]})",
            name_ko=f"{procedure.name_ko} ({menu['name'][1]})",
            clinic_id=clinic.id,
            procedure_id=procedure.id,
            price=int(round(price * menu["factor"], -3 if price < 200_000 else -4)),
            unapproved=menu.get("unapproved", False),
        )
        for menu in [standard, *(extra for extra in extras if random.random() < 0.25)]
    ]


def _review(
    parts: dict[str, Any], random: Random, id: str, menu: MenuRow, procedure: ProcedureRow
) -> ReviewRow:
    korean = random.random() < 0.6
    words = parts["reviews"][korean]
    name = procedure.name_ko if korean else procedure.name.lower()
    sentences = [random.choice(words["openings"]).format(procedure=name), *random.sample(words["details"], 2)]
    if random.random() < 0.2:
        sentences.append(random.choice(words["effects"]))
    return ReviewRow(
        id=id,
        clinic_id=menu.clinic_id,
        procedure_id=procedure.id,
        rating=Decimal(random.randint(1, 5)),
        year=random.randint(2023, 2026),
        text=" ".join(sentences),
    )
