"""Threads of the depot in every state that a version can leave one in, stored as a fixture.

`python -m tests.upgrades.depot_threads FOLDER` writes them with the installed version. It uses only names
that every version has, so it can be run in a checkout of an earlier one.
"""

import json
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from handrail.app import Chat
from handrail.graphs import Caller, Settings

from tests.support import depot
from tests.support.postgres import Postgres, find_programs

KEY = "a key that only signs the upgrade fixtures"
THEN = datetime.fromisoformat("2027-01-04T10:00+09:00")
KETTLE = "Send me the return label for the blue kettle"
BOTH = [f"{KETTLE}. Call me back on 010-1234-5678.", "yes", "yes"]
WHOLE = {
    "confirmation": [KETTLE],
    "choice": ["Send me the return label"],
    "value": ["Order some boxes"],
    "second-request": BOTH[:2],
    "declined": [KETTLE, "no"],
    "moved-on": [KETTLE, "Order some boxes"],
    "emergency": [KETTLE, "My chest is crushing and I can't breathe"],
    "person": ["Let me talk to a person"],
}


class Cut(AssertionError):
    """Chat lets this through, which leaves a turn as a dead worker would."""


def opened(home, url):
    chat = Chat(depot.depot, settings=Settings(home=home, database_url=url, secret_key=KEY))
    chat.services.now = lambda: THEN
    return chat


def write(home, url):
    """Returns the effects that each thread has had. Those named `cut-N` stop at their Nth checkpoint."""
    effects = {}
    with opened(home, url) as chat:
        put, left = chat.store.saver.put, [0]

        def counted(*args):
            left[0] -= 1
            if left[0] == 0:
                raise Cut
            return put(*args)

        chat.store.saver.put = counted
        for name, messages in (*WHOLE.items(), *((f"cut-{n}", BOTH) for n in range(1, 17))):
            world, left[0] = depot.reset(), int(name[4:]) if name.startswith("cut-") else 0
            depot.PARCELS[name] = depot.PARCELS["ana"]  # a user for each, so that no write blocks another
            with suppress(Cut):
                for number, text in enumerate(messages):
                    chat.send(text, Caller(name, depot.CUSTOMER), thread_id=name, message_id=str(number))
            effects[name] = [tool for tool, _, _ in world.effects]
    return effects


def main(folder):
    with tempfile.TemporaryDirectory() as place, Postgres() as server:
        home, url = Path(place), server.new_database()
        effects = {"sqlite": write(home, None), "postgres": write(home, url)}
        (home / "effects.json").write_text(json.dumps(effects))
        dump = [
            find_programs() / "pg_dump",
            "--no-owner",
            "--no-privileges",
            "-f",
            home / "postgres.sql",
            url,
        ]
        subprocess.run(dump, check=True)
        with tarfile.open(Path(folder) / "depot.tar.xz", "x:xz") as archive:
            for file in (*home.glob("*.sqlite*"), home / "effects.json", home / "postgres.sql"):
                archive.add(file, file.name)


if __name__ == "__main__":
    main(sys.argv[1])
