"""`handrail new`."""

import re
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter

from .shared import explained

STARTER = Path(__file__).with_name("starter")


def new(
    folder: Annotated[Path, Argument(metavar="NAME", help="The folder to write. It names the assistant.")],
) -> None:
    """Start a project: an assistant that talks and acts, with documents, scenarios and a test."""
    name = re.sub(r"[-. ]", "_", folder.resolve().name.lower())
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name) or name == "core":
        rule = "use up to 40 of a-z, 0-9, - and _, starting with a letter, and not 'core'"
        raise BadParameter(rule, param_hint="NAME")
    files = {
        folder / file.relative_to(STARTER).with_name(file.stem.replace("dot-", ".")): file
        for file in sorted(STARTER.rglob("*.tmpl"))
    }
    with explained():
        if taken := [target for target in files if target.exists()]:
            raise FileExistsError(f"{taken[0]} exists already, so nothing was written. Choose another name.")
        for target in files:
            target.parent.mkdir(parents=True, exist_ok=True)
        for target, file in files.items():
            target.write_text(file.read_text(encoding="utf-8").replace("%NAME%", name), encoding="utf-8")
    print(f"Wrote the assistant {name!r} to {folder}. Its README.md says what is where. Next:\n")
    print(f"  cd {shlex.quote(str(folder))}\n  handrail chat assistant.py:assistant\n  pytest")
