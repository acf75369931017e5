"""Where the clinic's records are: on its FHIR server if one is named, and otherwise here."""

from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from ... import Context, Database, SetupError
from .clinic import Clinic
from .embedded import Embedded
from .fhir import load as importer
from .live.clinic import Live, warm
from .live.server import Server
from .notify import Webhook
from .sample import open_clinic
from .tables import Row


def clinic(ctx: Context, database: Database) -> Clinic:
    return Live(server, ctx, database) if (server := Server.configured()) else Embedded(database, ctx)


def patient_of(connection: sa.Connection, user_id: str) -> Row | None:
    """A user's patient record, outside any turn."""
    ctx = Context(user_id, frozenset(), "", "", datetime.now().astimezone(), "")
    return clinic(ctx, Database.of(connection)).patient()


def identifiers(connection: sa.Connection, user_id: str) -> list[str]:
    if (row := patient_of(connection, user_id)) is None:
        return []
    numbers = (token.partition("|")[2] for token in row.record_numbers)
    return [text for text in (row.name, row.phone, *(p["value"] for p in row.phones), *numbers) if text]


def start(db: Database, now: datetime) -> None:
    Webhook.configured()  # A wrong setting stops the start, not a patient's request.
    if server := Server.configured():
        warm(server, db)
    else:
        open_clinic(db, now)


def load(db: Database, path: Path, **options: Any) -> dict[str, int]:
    if Server.configured():
        raise SetupError(
            "HANDRAIL_FHIR_URL is set, so care reads that server and would not see an import. "
            "Load the files into the server, or unset it."
        )
    return importer.load(db, path, **options)
