import uuid
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from handrail.tools import Context
from handrail.tools.domains.care import records

from tests.support import care
from tests.support.fhir.proxy import Proxy


@pytest.fixture
def server(fhir_server, monkeypatch):
    """A clinic with two free slots, and a third that p1's appointment holds."""
    monkeypatch.setattr("handrail.tools.domains.care.live.writing._tries", {})  # every test has the same keys
    with Proxy(fhir_server) as proxy:
        monkeypatch.setenv("HANDRAIL_FHIR_URL", proxy.url)
        proxy.put(
            *(care.patient(id) for id in ("p1", "p2")),
            care.request(),
            *care.schedule(),
            *(care.slot(f"at-{at}", *care.hour(3, at), "busy" if at == 9 else "free") for at in (9, 10, 11)),
            care.appointment("v1", *care.hour(3, 9), slot="at-9", comment="Bring the scan"),
        )
        yield proxy


@pytest.fixture
def clinic(server, db):
    """`clinic(user, key)` is the clinic as the tools of a new message have it."""

    def clinic(user="p1", key="key-1"):
        now = datetime.now(ZoneInfo("Asia/Seoul"))
        ctx = Context(user, frozenset(), "thread", "turn", now, "en", key, message_id=uuid.uuid4().hex)
        return records.clinic(ctx, db)

    return clinic
