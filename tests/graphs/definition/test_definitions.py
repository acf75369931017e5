"""A mistake in a definition raises when it is made, and says what to do."""

from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from handrail.app.assistants import load_assistant
from handrail.graphs import Assistant, Intent, Settings
from handrail.graphs.runtime.services import open_store
from handrail.tools import DefinitionError, Private, Record, SetupError, tool
from handrail.tools.definition.records import visible
from handrail.tools.storage.tables import metadata
from pydantic import BaseModel

from tests.support import depot

read = tool(scopes=[], effect="read", sensitivity="public")


def assistant(*tools, **options):
    return Assistant("shop", "a shop", [Intent("buy", "Buy.", tools, ["buy it"], **options)])


def write(confirm, receipt="Done."):
    @tool(scopes=[], effect="write", sensitivity="personal", confirm=confirm, receipt=receipt)
    def pay(amount: int) -> None:
        """Pay."""

    return pay


class Wrapper(BaseModel):
    parcel: tuple[depot.Parcel, int]


def untyped(count) -> str:
    """Count."""


def undocumented() -> str: ...


def plain_id(order_id: str) -> str:
    """Look up."""


def wrapped(wrapper: Wrapper) -> str:
    """Look up."""


@pytest.mark.parametrize(
    ("define", "advice"),
    [
        (lambda: read(untyped), "type annotation for 'count'"),
        (lambda: read(undocumented), "needs a docstring"),
        (lambda: read(plain_id), "Take the Record"),
        (lambda: read(wrapped), "hides a record"),
        (lambda: tool(scopes="read", effect="read", sensitivity="public"), "list of names"),
        (lambda: depot.refund.check(untyped), "no parameter 'count'"),
        (lambda: assistant(untyped), "decorate it"),
        (lambda: assistant(write(None)), "needs a confirm text"),
        (lambda: assistant(write("Pay?")), "add {{ amount }}"),
        (lambda: assistant(write("Pay {{ amount }}?", "Paid {{ total }}")), "unknown name 'total'"),
        (lambda: assistant(write("Pay {{ amount ?")), "not valid"),
        (lambda: assistant(depot.refund), "no tool returns"),
        (lambda: assistant(catalogue=[depot.list_parcels]), "public read"),
        (lambda: Assistant("shop", "a shop", [Intent("buy", "Buy.")]), "example messages"),
    ],
)
def test_a_mistake_raises_with_advice(define, advice):
    with pytest.raises(DefinitionError) as raised:
        define()
    assert advice in str(raised.value)


def test_private_fields_are_hidden_at_any_depth():
    class Contact(BaseModel):
        name: str
        phone: Private[str] | None
        old: list[Private[str]]

    class Person(Record):
        id: Private[str]
        contacts: dict[str, list[Contact]]

    person = Person(id="1", contacts={"home": [Contact(name="Jo", phone="1", old=["2"])]})
    assert visible(person) == {"contacts": {"home": [{"name": "Jo"}]}}


def test_the_migrations_build_the_declared_tables(each_database, from_scratch):
    store = open_store(Settings())
    options = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
    with store.db.read() as db:
        assert compare_metadata(MigrationContext.configure(db, opts=options), metadata) == []
    store.close()


def test_a_database_from_a_newer_version_is_refused(each_database):
    store = open_store(Settings())
    with store.db.write() as db:
        db.exec_driver_sql("UPDATE alembic_core SET version_num = '9999'")
    store.close()
    with pytest.raises(SetupError, match="newer version"):
        open_store(Settings())


@pytest.mark.parametrize("has_listing", [False, True])
def test_an_intent_that_cannot_list_the_records_that_it_takes_is_warned_of(has_listing, caplog):
    class Bike(Record):
        name: str

    @read
    def list_bikes() -> list[Bike]:
        """List the bikes."""

    @tool(scopes=[], effect="write", sensitivity="personal", confirm="{{ bike }}?", receipt="Done.")
    def hire_bike(bike: Bike) -> None:
        """Hire a bike."""

    hire = Intent("hire", "Hire.", [hire_bike, *[list_bikes] * has_listing], ["hire one"])
    Assistant("shop", "a shop", [Intent("look", "Look.", [list_bikes], ["show them"]), hire])
    assert ("Add list_bikes to it" in caplog.text) != has_listing


def test_a_file_that_is_named_alone_is_answered_with_its_assistants_name():
    with pytest.raises(SetupError, match=r"as in .*library\.py:library\.$"):
        load_assistant(str(Path(__file__).parents[3] / "examples/library.py"))
