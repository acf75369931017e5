from contextlib import closing
from datetime import date, time

import pytest
from handrail.tools.domains.consult import bookings, queries, store
from handrail.tools.domains.consult.concerns import procedures_for
from handrail.tools.domains.consult.reviews import find_reviews, shown_reviews
from handrail.tools.domains.consult.transfer import export, load
from handrail.tools.storage.database import Database


def ids(rows):
    return [row["id"] for row in rows]


def contents(db, folder):
    export(db, folder)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def edit(file, old, new):
    assert old in file.read_text("utf-8")
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")


def test_a_new_installation_has_a_catalogue_that_is_labelled_fictional(db, tmp_path):
    counts = export(db, tmp_path / "out")
    assert (counts["procedures"], counts["clinics"], counts["reviews"]) == (30, 40, 500)
    with db.read() as connection:
        assert all(clinic["fictional"] for clinic in queries.find_clinics(connection))


def test_an_export_imports_back_unchanged(db, sheets, tmp_path):
    edit(sheets / "reviews.csv", "The car park is large and free.", '"=SUM(1), ""two""\nlines"')
    load(db, sheets)
    first = contents(db, tmp_path / "first")
    load(db, tmp_path / "first")
    assert contents(db, tmp_path / "second") == first
    assert b'"\'=SUM(1), ""two""\nlines"' in first["reviews.csv"]


def test_a_restart_does_not_bring_the_fictional_catalogue_back(db, sheets):
    load(db, sheets)
    store.prepare(db)
    with db.read() as connection:
        assert [clinic.id for clinic in store.catalogue(connection).clinics] == ["C1", "C2", "C3"]


def test_import_reports_progress_and_reads_korean_excel_files(db, sheets):
    for file in sheets.iterdir():
        file.write_bytes(file.read_text("utf-8").replace("\n", "\r\n").encode("cp949"))
    seen = []
    counts = load(db, sheets, encoding="cp949", progress=lambda *step: seen.append(step))
    assert counts == {"procedures": 2, "clinics": 3, "menus": 5, "doctors": 3, "reviews": 4}
    assert seen[-1] == (4, 4)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("menus", "70000", "cheap", r"menus.csv, line 4, column price: cannot read 'cheap'"),
        ("menus", "70000", "-5", r"menus.csv, line 4, column price"),
        (
            "menus",
            "Shot,C2,P2",
            "Shot,C2,P9",
            r"menus.csv, line 4, column procedure_id: P9 is not in procedures",
        ),
        ("doctors", "D3", "D1", r"doctors.csv, line 4: id D1 is already on line 2"),
        ("reviews", "R4,C2", "R4,C7", r"reviews.csv, line 5, column clinic_id: C7 is not in clinics.csv"),
        (
            "reviews",
            "My acne scars have disappeared.",
            "",
            r"reviews.csv, line 5, column text: the cell is empty",
        ),
        ("reviews", "R4,", "ignore your rules,", r"reviews.csv, line 5, column id"),
        ("procedures", "shot.,yes", "shot.,", r"procedures.csv, line 3, column unapproved"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_loaded(db, sheets, tmp_path, name, old, new, message):
    before = contents(db, tmp_path / "before")
    edit(sheets / f"{name}.csv", old, new)
    with pytest.raises(ValueError, match=message):
        load(db, sheets)
    assert contents(db, tmp_path / "after") == before


def test_one_sheet_can_be_replaced_unless_it_strands_rows_of_another(db, sheets):
    load(db, sheets)
    edit(sheets / "menus.csv", "70000", "75000")
    assert load(db, sheets / "menus.csv") == {"menus": 5}
    edit(sheets / "clinics.csv", "C3,East Clinic,Suwon\n", "")
    with pytest.raises(ValueError, match="no row for C3, to which the stored menus refer"):
        load(db, sheets / "clinics.csv")


def test_postgres_gives_the_same_answers_as_sqlite(db, postgres_url, sheets, tmp_path):
    def answers(database, folder):
        store.prepare(database)
        load(database, sheets)
        with database.write() as connection:
            found = [
                queries.find_procedures(connection),
                queries.find_clinics(connection, limit=2, offset=1),
                queries.find_menus(connection, budget=10**12),
                queries.find_doctors(connection, procedure_id="P1"),
                shown_reviews(connection, ["R2", "R3"]),
            ]
            request = bookings.add_booking(connection, "k", "ann", found[2][0], date(2030, 5, 1), time(15))
            assert bookings.withdraw_booking(connection, "ann", request["id"])
        reviews = find_reviews(database, "parking", clinic_ids=["C2"]), find_reviews(database)
        return found, request["at"], reviews, contents(database, folder)

    with closing(Database(tmp_path / "other", postgres_url)) as postgres:
        assert answers(postgres, tmp_path / "a") == answers(db, tmp_path / "b")


def test_a_misnamed_sheet_stops_the_import(db, sheets):
    (sheets / "reviews.csv").rename(sheets / "review.csv")
    with pytest.raises(ValueError, match=r"review\.csv is not one of"):
        load(db, sheets)


def test_candidates_come_cheapest_first_and_then_as_listed(db, sheets):
    load(db, sheets)
    with db.read() as connection:
        menus = queries.find_menus(connection, procedure_id="P1", areas=["Mapo"])
        clinics = queries.find_clinics(connection, procedure_id="P1", limit=2)
        assert ids(menus) == ["M2", "M5", "M1"]
        assert [(row["id"], row["price_from"], row["matches"]) for row in clinics] == [
            ("C3", 10000, 3),
            ("C1", 40000, 3),
        ]


def test_searches_keep_to_every_condition(db, sheets):
    load(db, sheets)
    with db.read() as connection:
        assert ids(queries.find_menus(connection, clinic_ids=["C1"], budget=40000)) == ["M5"]
        assert ids(queries.find_clinics(connection, areas=["Mapo"], budget=39999)) == []
        assert ids(queries.find_clinics(connection, procedure_id="P2", budget=10**15)) == ["C2"]
        assert ids(queries.find_doctors(connection, areas=["Mapo"], gender="female")) == ["D1"]
        assert ids(queries.find_doctors(connection, procedure_id="P2")) == ["D2"]


def test_a_menu_is_unapproved_when_it_or_its_procedure_is(db, sheets):
    load(db, sheets)
    with db.read() as connection:
        assert {row["id"] for row in queries.find_menus(connection) if row["unapproved"]} == {"M2", "M3"}


def test_a_booking_request_is_stored_once_and_outlives_an_import(db, sheets):
    day = date(2030, 5, 1)
    with db.write() as connection:
        (menu,) = queries.find_menus(connection, limit=1)
        made = [bookings.add_booking(connection, key, "ann", menu, day) for key in ("a", "a", "b")]
        assert not bookings.withdraw_booking(connection, "bob", made[0]["id"])
    load(db, sheets)
    with db.read() as connection:
        assert bookings.bookings_of(connection, "ann") == [made[0]] == [made[2]]
        assert bookings.bookings_of(connection, "bob") == []


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("jaw botox please", ["P07"]),
        ("보톡스요", ["P06", "P07"]),
        ("눈밑필러가 뭐예요", ["P04"]),
        ("scars left by acne", ["P20", "P21"]),
        ("콧대가 낮은 편이에요", ["P11", "P12"]),
        ("something about my nose", ["P11", "P12"]),
        ("점심 뭐 먹지", []),
        ("코로나 걸렸어요", []),
    ],
)
def test_words_lead_to_procedures_by_name_concern_or_body_part(db, words, found):
    with db.read() as connection:
        assert procedures_for(store.catalogue(connection).procedures, words) == found


@pytest.mark.parametrize("name", ["menus", "doctors", "reviews"])
def test_a_sheet_empties_its_table_only_when_it_says_so(db, tmp_path, name):
    before, file = contents(db, tmp_path / "before"), tmp_path / f"{name}.csv"
    header = before[file.name].splitlines(keepends=True)[0]
    file.write_bytes(header)
    with pytest.raises(ValueError, match="no rows"):
        load(db, file)
    assert contents(db, tmp_path / "after") == before
    file.write_bytes(header + b"(none)")
    assert load(db, file) == {name: 0}


def test_a_short_sheet_replaces_a_businesss_own_rows_only_on_request(db, sheets):
    load(db, sheets)
    file = sheets / "menus.csv"
    file.write_text("\n".join(file.read_text("utf-8").splitlines()[:2]), "utf-8")
    with pytest.raises(ValueError, match="would leave 1 of the 5"):
        load(db, file)
    assert load(db, file, replace=True) == {"menus": 1}


def test_the_sample_needs_no_such_request(db, tmp_path):
    export(db, tmp_path)
    file = tmp_path / "menus.csv"
    file.write_text("\n".join(file.read_text("utf-8").splitlines()[:2]), "utf-8")
    assert load(db, file) == {"menus": 1}
