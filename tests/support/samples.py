"""Fixtures with sample data, for tests of a back end and of its assistant."""

from datetime import date, timedelta

import pytest
from handrail.tools.domains.grocery import files
from handrail.tools.domains.grocery.pricing import Shelf
from handrail.tools.storage.database import Database

SMALL = {
    "procedures": "id,name,name_ko,description,unapproved\n"
    "P1,Peel,필링,A peel.,no\nP2,Serum shot,,A shot.,yes\n",
    "clinics": "id,name,area\nC1,North Clinic,Mapo\nC2,South Clinic,Mapo\nC3,East Clinic,Suwon\n",
    "menus": "id,name,clinic_id,procedure_id,price,unapproved\n"
    'M1,Deep peel,C1,P1,"90,000원",no\nM2,Light peel,C2,P1,40000,yes\nM3,Shot,C2,P2,70000,no\n'
    "M4,Peel,C3,P1,10000,no\nM5,Mini peel,C1,P1,40000,no\n",
    "doctors": "id,name,clinic_id,gender\nD1,Ana Bell,C1,Female\nD2,Bo Chen,C2,male\nD3,Cy Dunn,C3,\n",
    "reviews": "id,clinic_id,procedure_id,rating,year,text\n"
    "R1,C1,P1,1,2024,I sat in the lobby for two hours before anyone called me.\n"
    "R2,C1,P1,5,2026,주차장이 넓고 무료였어요.\n"
    "R3,C2,P2,4,2025,The car park is large and free.\n"
    "R4,C2,P1,5,2023,My acne scars have disappeared.\n",
}


@pytest.fixture
def next_week():
    return str(date.today() + timedelta(weeks=1))


@pytest.fixture
def sheets(tmp_path):
    """A folder with a small catalogue, ready to import."""
    folder = tmp_path / "sheets"
    folder.mkdir()
    for name, text in SMALL.items():
        (folder / f"{name}.csv").write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="session")
def shelf(tmp_path_factory):
    """The sample shop, for tests that only read it."""
    db = Database(tmp_path_factory.mktemp("shop"))
    files.prepare(db)
    with db.read() as connection:
        yield Shelf(connection)
    db.close()
