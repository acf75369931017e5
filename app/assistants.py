"""Finding an assistant by the name that a user gives."""

import importlib
import importlib.util
import sys
from contextlib import suppress
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from ..graphs import Assistant, Settings
from ..graphs.definition.assistant import Declaration
from ..tools import DefinitionError, SetupError
from ..tools.storage.database import private_file
from ..tools.storage.store import Store
from ..tools.storage.tables import threads

BUNDLED = ("care", "consult", "grocery")

_files: dict[str, str] = {}


def load_assistant(name: str) -> Assistant:
    """A bundled assistant, or one given as `path/to/file.py:variable` or `path/to/package:variable`."""
    if name in BUNDLED:
        return importlib.import_module(f"handrail.graphs.assistants.{name}").assistant
    file, _, variable = (name, "", "") if name.endswith(".py") else name.rpartition(":")
    if file and (package := Path(file, "__init__.py")).is_file():
        file = str(package)
    if not file.endswith(".py"):
        raise SetupError(
            f"There is no assistant named {name!r}. Use {', '.join(BUNDLED)} or path/to/file.py:name."
        )
    path = Path(file).resolve()
    place = path.parent if path.name == "__init__.py" else path
    spec = importlib.util.spec_from_file_location(f"handrail_user_{place.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise SetupError(f"There is no file {file}.")
    # As when Python runs a script, the file can import its neighbours.
    if str(place.parent) not in sys.path:
        sys.path.append(str(place.parent))
    for stale in [loaded for loaded in sys.modules if loaded.startswith(f"{spec.name}.")]:
        del sys.modules[stale]  # another package of the same name must not lend its modules
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except DefinitionError as error:
        raise SetupError(f"{file}: {error}") from error
    found = {key: value for key, value in vars(module).items() if isinstance(value, Assistant)}
    if not variable and found:
        raise SetupError(f"Name the assistant's variable too, as in {file}:{next(iter(found))}.")
    if variable not in found:
        raise SetupError(f"{file} has no Assistant named {variable!r}. It has: {', '.join(found) or 'none'}.")
    _files[found[variable].name] = f"{path}:{variable}"
    return found[variable]


def remember(assistant: Declaration, home: Path) -> None:
    """Note which file an assistant came from, so that a replay needs only a thread's id, and its zone.

    The note is a file of this user's and never a row: a shared database must not choose what code runs.
    """
    note = home / "assistants" / assistant.name
    with suppress(OSError):  # a full disk must not keep a conversation from starting
        note.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        private_file(note.with_suffix(".zone")).write_text(assistant.timezone or "", encoding="utf-8")
        if source := _files.get(assistant.name):
            private_file(note).write_text(source, encoding="utf-8")
        else:
            note.unlink(missing_ok=True)


def locate(name: str, home: Path) -> str:
    """What to give `load_assistant` for the assistant that calls itself `name`."""
    note = home / "assistants" / name
    if name.isidentifier() and note.is_file():
        return note.read_text(encoding="utf-8")
    if name not in BUNDLED:
        raise SetupError(f"Say where the assistant {name!r} is defined: --assistant path/to/file.py:name.")
    return name


def staff_zone(store: Store) -> ZoneInfo:
    """The zone in which commands count days: the setting, or that of the assistant last talked to."""
    if zone := Settings.load().timezone:
        return zone
    latest = sa.func.max(threads.c.updated_at).desc()
    with store.db.read() as db:
        names = db.scalars(
            sa.select(threads.c.assistant).group_by(threads.c.assistant).order_by(latest)
        ).all()
    return ZoneInfo(next(filter(None, (_zone_of(name, store.db.home) for name in names)), "UTC"))


def _zone_of(name: str, home: Path) -> str | None:
    """From its note, since a command that only reads must not run an assistant's file."""
    note = home / "assistants" / f"{name}.zone"
    if name.isidentifier() and note.is_file():
        return note.read_text(encoding="utf-8")
    return load_assistant(name).timezone if name in BUNDLED else None
