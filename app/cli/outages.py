"""Carrying on with a chat in the terminal while it cannot be served, since an emergency still can be."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exc

from ...tools import SetupError


class Outages:
    def __init__(self) -> None:
        self.occurred = False
        """Whether anything has failed, which the exit status then shows."""

    @contextmanager
    def endured(self) -> Iterator[None]:
        try:
            yield
        except (SetupError, exc.DBAPIError) as error:
            # A database's own words may quote a row.
            cause = error if isinstance(error, SetupError) else "The database failed. Run `handrail doctor`."
            print(f"Error: {cause}", file=sys.stderr, flush=True)
            self.occurred = True
