import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import quote

import psycopg
import pytest
from handrail.app.server.live import Live
from handrail.tools import SetupError
from handrail.tools.storage.postgres import TRUSTED_SECONDS, parameters
from handrail.tools.storage.store import Store
from handrail.tools.storage.tables import turns_head

THREAD = {"configurable": {"thread_id": "t"}}


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://postgres@127.0.0.1:{port}/{name}?options=-c%20search_path%3Down%20-c%20work_mem%3D8MB",
        "postgresql://postgres@127.0.0.1:{port}/{name}?options=-c%20DateStyle%3DSQL,DMY",
        "postgres://postgres:open%20sesame@127.0.0.1:{port}/{name}",
        "postgresql+psycopg://postgres:open sesame/100%@127.0.0.1:{port}/{name}",
        "postgresql://postgres@127.0.0.1:{port},127.0.0.1:{port}/{name}?target_session_attrs=read-write",
        "postgresql://postgres@{socket}:{port}/{name}",
        "postgresql:///{name}?host={socket}&port={port}&user=postgres",
    ],
)
async def test_tables_checkpoints_and_listening_all_work_on_any_libpq_url(postgres, home, form):
    plain = postgres.new_database()
    with psycopg.connect(plain, autocommit=True) as db:
        db.execute("CREATE SCHEMA own")
        [socket] = db.execute("SHOW unix_socket_directories").fetchone()
    url = form.format(port=postgres.port, name=plain.rpartition("/")[2], socket=quote(socket, safe=""))
    with closing(Store(home, url)) as store, psycopg.connect(plain, autocommit=True) as db:
        assert store.saver.get_tuple(THREAD) is None
        assert await store.read(lambda own: own.exec_driver_sql("SELECT now()").scalar())
        schemas = db.execute(
            "SELECT schemaname FROM pg_tables WHERE tablename IN ('tickets', 'checkpoint_log')"
        )
        assert schemas.fetchall() == [("own" if "search_path" in url else "public",)] * 2
        listening = asyncio.create_task(Live(store).listen())
        heard = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
        while not db.execute(heard).fetchone():
            assert not listening.done(), listening.exception()
            await asyncio.sleep(0.01)
        listening.cancel()
        with suppress(asyncio.CancelledError):
            await listening


@pytest.mark.parametrize(
    ("url", "password"),
    [
        ("postgresql://u:a%20b%40c@localhost/x", "a b@c"),
        ("postgresql://u:a b/c+d?e#%@localhost/x", "a b/c+d?e#%"),
        ("postgresql://u:1234@localhost/x", "1234"),
        ("postgresql://localhost:5432/x?password=a@b", "a@b"),
        ("postgresql://[::1]:5432/x?password=a@b", "a@b"),
    ],
)
def test_a_password_is_read_whole(url, password):
    assert parameters(url)["password"] == password


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://u:sesame@[::1/x",
        "postgresql://u:sesame@127.0.0.1:{port}/x?colour=red",
        "postgresql://u:sesame@127.0.0.1:port/x",
        "postgresql://127.0.0.1:{port}/x?password=sesame%zz",
        "postgresql://u:sesame@127.0.0.1:{port}/x?connect_timeout=soon",
        "postgresql://postgres:sesame@127.0.0.1:{port}/postgres?options=-c%20colour%3Dred",
    ],
)
def test_any_other_url_gets_a_message_without_its_password(postgres, home, url):
    with pytest.raises(SetupError, match="Check HANDRAIL_DATABASE_URL") as raised:
        Store(home, url.format(port=postgres.port))
    assert "sesame" not in str(raised.value)


def test_a_checkpoint_that_waits_holds_up_no_other(postgres_url, home):
    with (
        closing(Store(home, postgres_url)) as store,
        ThreadPoolExecutor() as pool,
        psycopg.connect(postgres_url) as db,
    ):
        db.execute("LOCK checkpoint_log IN EXCLUSIVE MODE")
        deleting = pool.submit(store.saver.delete_thread, "other")
        while not db.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone():
            assert not deleting.done()
        assert pool.submit(store.saver.get_tuple, THREAD).result(timeout=20) is None


def test_a_connection_that_died_while_it_rested_is_replaced_unnoticed(postgres_url, home):
    with closing(Store(home, postgres_url)) as store, psycopg.connect(postgres_url, autocommit=True) as db:
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        assert db.execute(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}").fetchall()
        time.sleep(TRUSTED_SECONDS)
        assert store.saver.get_tuple(THREAD) is None


async def test_a_connection_that_has_served_a_read_still_rolls_a_failed_change_back(postgres, home):
    def change(connection):
        connection.execute(turns_head.update().values(last_id=7))
        raise ValueError("after the change")

    with closing(Store(home, postgres.new_database())) as store:
        before = await store.rows(turns_head.select())
        with pytest.raises(ValueError, match="after the change"):
            await store.write(change)
        assert await store.rows(turns_head.select()) == before


def test_a_new_database_that_cannot_hold_every_character_is_refused(postgres, home):
    server, _, name = postgres.new_database().rpartition("/")
    with psycopg.connect(f"{server}/{name}", autocommit=True) as db:
        db.execute(f"CREATE DATABASE latin_{name} ENCODING 'LATIN1' TEMPLATE template0")
    with pytest.raises(SetupError, match="encoding is LATIN1"):
        Store(home, f"{server}/latin_{name}")
