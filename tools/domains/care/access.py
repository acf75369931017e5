"""Whose record a call may touch."""

import sqlalchemy as sa

from ... import Context, Refused
from . import chart


def own_record(db: sa.Connection, ctx: Context) -> chart.Row:
    """The caller's patient record, if it is open."""
    patient = chart.patient(db, ctx.user_id)
    if patient is None:
        raise Refused("no_record")
    if patient.deceased or not patient.active:
        raise Refused("record_closed")
    return patient
