from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
import sqlalchemy as sa
from handrail.tools import Database, Refused
from handrail.tools.domains.grocery import files, orders, tables
from handrail.tools.domains.grocery.quoting import make_quote

products = tables.products


@pytest.fixture
def shop(home, each_database):
    """Locking differs between the two databases, so orders are tested on both."""
    db = Database(home, each_database)
    files.prepare(db)
    yield db
    db.close()


def quote(shop, **fields):
    with shop.read() as connection:
        return make_quote.function(connection, "된장찌개", 2, **fields)


def place(shop, user, made, key="k"):
    with shop.write() as connection:
        return orders.place(connection, user, made, key=key, now=datetime.now(UTC))


def change(shop, line, **values):
    with shop.write() as connection:
        connection.execute(products.update().where(products.c.id == line.product).values(**values))


def stock(shop):
    with shop.read() as connection:
        return connection.scalar(sa.select(sa.func.sum(products.c.stock)))


def test_a_quote_is_ordered_once(shop):
    made, before = quote(shop), stock(shop)
    assert place(shop, "a", made) == place(shop, "a", made) == place(shop, "a", made, key="other")
    assert stock(shop) == before - sum(line.quantity for line in made.lines)


def test_only_one_of_many_buyers_gets_the_last_pack(shop):
    made = quote(shop)
    change(shop, made.lines[-1], stock=1)
    before = stock(shop)
    with ThreadPoolExecutor(8) as pool:
        results = [pool.submit(place, shop, f"user{number}", made) for number in range(8)]
    assert sum(isinstance(result.exception(), Refused) for result in results) == 7
    assert stock(shop) == before - sum(line.quantity for line in made.lines)


@pytest.mark.parametrize("values", [{"price": 1}, {"size": 10}, {"tags": ""}])
def test_a_product_that_changed_stops_the_order_and_refreshes_the_quote(shop, values):
    made = quote(shop, conditions=["no_nuts"])
    change(shop, made.lines[0], **values)
    with pytest.raises(Refused):
        place(shop, "a", made)
    with shop.read() as connection:
        assert orders.recent(connection, "a") == []
        fresh = orders.refreshed(connection, made)
    assert fresh.version == 2 and fresh.lines != made.lines
    assert place(shop, "a", fresh).total == fresh.total


def test_only_its_owner_cancels_an_order_and_its_stock_returns_once(shop):
    made, before = quote(shop), stock(shop)
    order = place(shop, "a", made)
    with pytest.raises(Refused), shop.write() as connection:
        orders.cancel(connection, "b", order.id)
    assert stock(shop) < before
    for _ in range(2):
        with shop.write() as connection:
            assert orders.cancel(connection, "a", order.id).status == "cancelled"
    assert stock(shop) == before
    assert place(shop, "a", made).status == "cancelled"
    assert place(shop, "a", made, key="again").status == "placed"
