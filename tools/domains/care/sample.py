"""The fictional clinic that a first run starts with."""

from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
import yaml

from ... import Database, insert
from .tables import appointments, patients, practitioners, prescriptions, slots
from .translations import translated

DAYS_AHEAD = 90
VISIT = timedelta(minutes=30)


def open_clinic(db: Database, now: datetime) -> None:
    """Create the clinic if it is missing, and keep its diary open for `DAYS_AHEAD` days."""
    last_day = now.date() + timedelta(days=DAYS_AHEAD)
    with db.read() as connection:
        latest = connection.scalar(sa.select(sa.func.max(slots.c.starts)).where(slots.c.sample))
    if latest and latest.astimezone(now.tzinfo).date() >= last_day:
        return
    first_day = max(now, latest.astimezone(now.tzinfo)).date() if latest else now.date()
    days = [first_day + timedelta(days=n) for n in range((last_day - first_day).days + 1)]
    staff = _clinic()["practitioners"]
    with db.write() as connection:
        _add(connection, practitioners, staff)
        _add(connection, slots, [slot for person in staff for day in days for slot in _day(person, day, now)])
        if latest is None:
            _add_patients(connection, now)
        in_use = sa.exists().where(appointments.c.slot_id == slots.c.id)
        connection.execute(slots.delete().where(slots.c.sample, slots.c.ends < now, ~in_use))


def _add_patients(connection: sa.Connection, now: datetime) -> None:
    clinic = _clinic()
    _add(connection, patients, clinic["patients"])
    # An imported patient may already have one of these ids, and must not gain fictional records.
    fictional = set(connection.scalars(sa.select(patients.c.id).where(patients.c.sample)))
    for table, make in ((prescriptions, _prescription), (appointments, _appointment)):
        entries = clinic[table.name.removeprefix("care_")]
        _add(connection, table, [make(entry, now) for entry in entries if entry["patient_id"] in fictional])


def _prescription(entry: dict[str, Any], now: datetime) -> dict[str, Any]:
    doctor = next(person for person in _clinic()["practitioners"] if person["id"] == entry["by"])
    return {
        **entry,
        "prescriber": doctor["name"],
        "prescriber_ko": doctor["name_ko"],
        "authored": (now.date() + timedelta(days=entry["issued"])).isoformat(),
        "dosage": [translated("text", entry["text"], entry["text_ko"])],
    }


def _appointment(entry: dict[str, Any], now: datetime) -> dict[str, Any]:
    starts = datetime.combine(now.date() + timedelta(days=entry["day"]), time(entry["hour"]), now.tzinfo)
    slot = _slot(entry["with"], starts)
    return {**slot, **entry, "slot_id": slot["id"]}


def _day(person: dict[str, Any], day: date, now: datetime) -> list[dict[str, Any]]:
    hours = person["hours"] if day.weekday() in person["weekdays"] else []
    times = [time(hour, minute) for hour in hours for minute in (0, 30)]
    return [_slot(person["id"], datetime.combine(day, at, now.tzinfo)) for at in times]


def _slot(practitioner_id: str, starts: datetime) -> dict[str, Any]:
    id = f"{practitioner_id}-{starts.astimezone(UTC):%Y%m%d%H%M}"
    return {"id": id, "practitioner_id": practitioner_id, "starts": starts, "ends": starts + VISIT}


def _add(connection: sa.Connection, table: sa.Table, entries: list[dict[str, Any]]) -> None:
    shared = _clinic()["shared"][table.name] | {"sample": True}
    if rows := [shared | {key: entry[key] for key in entry if key in table.c} for entry in entries]:
        connection.execute(insert(connection, table).on_conflict_do_nothing(), rows)


@cache
def _clinic() -> dict[str, Any]:
    return yaml.load((Path(__file__).parent / "sample.yaml").read_bytes(), yaml.CSafeLoader)
