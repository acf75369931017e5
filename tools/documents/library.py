"""A folder of documents, kept searchable while its files change."""

import logging
import os
import threading
import time
import weakref
from collections.abc import Iterator
from pathlib import Path
from stat import S_ISDIR

from langchain_core.embeddings import Embeddings

from ..embedder import default_embedder
from ..embedder.languages import korean_share
from ..errors import DefinitionError
from .passages import Entry, Passage
from .ranking import BAR, Ranker
from .readers import read

log = logging.getLogger("handrail")

FEW = 100  # Each search checks this many files in about a millisecond. More are watched by a thread.
WATCH_SECONDS = 2.0
PATIENCE_SECONDS = 3.0
"""A search waits this long for a change to be indexed, and then uses the index that it has."""
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx", "__pycache__")

Stamp = tuple[int, ...]


class Library:
    """The passages of a folder, with its subfolders, or of one file. Any number of threads may search it."""

    def __init__(self, path: str | Path, embedder: Embeddings | None = None) -> None:
        self.path = Path(path).expanduser().absolute()
        if path == "" or not self.path.exists():
            raise DefinitionError(
                f"There are no documents at {str(path)!r}. Give a folder or a file that exists."
            )
        self.unreadable: dict[str, str] = {}
        """Why each file could not be read, by its path within the folder."""
        self._embedder = embedder
        self._lock = threading.Lock()
        self._stamps: dict[str, Stamp] | None = None
        self._contents: dict[tuple[str, Stamp], list[Entry] | str] = {}
        self._ranker: Ranker | None = None
        self._watched = False

    def prepare(self) -> None:
        """Index what has changed. The first search does this if nothing has."""
        with self._lock:
            stamps = self._scan()
            if stamps == self._stamps:
                return
            self._contents = {
                file: self._contents.get(file) or self._read(file[0]) for file in stamps.items()
            }
            self.unreadable = {
                name or self.path.name: cause
                for (name, _), cause in self._contents.items()
                if isinstance(cause, str)
            }
            entries = {
                entry.passage.id: entry
                for content in self._contents.values()
                if not isinstance(content, str)
                for entry in content
            }
            if not entries:
                log.warning(
                    "%s holds no document that can be read, so no question is answered from it.", self.path
                )
            self._ranker = (
                Ranker(list(entries.values()), self._embedder or default_embedder()) if entries else None
            )
            self._stamps = stamps
            if len(stamps) > FEW and not self._watched:
                self._watched = True
                threading.Thread(target=_watch, args=[weakref.ref(self)], daemon=True).start()

    def search(self, question: str, limit: int = 3) -> list[Passage]:
        """The passages that answer a question, best first, or none when even the best is not good enough."""
        ranked = self._rank(question)
        if not ranked or ranked[0][1] < BAR:
            return []
        good = [passage for passage, strength in ranked if strength >= BAR]
        # A passage in the other language would most likely be a translation of the best.
        return [passage for passage in good if _korean(passage) == _korean(good[0])][:limit]

    def match(self, question: str) -> float:
        """How surely the best passage answers a question, from 0 to 1. `search` needs 0.5."""
        return next((strength for _, strength in self._rank(question)), 0.0)

    def nearest(self, question: str, limit: int = 3) -> list[Passage]:
        """The best passages however weak they are, for a model to judge."""
        return [passage for passage, _ in self._rank(question)[:limit]]

    def _rank(self, question: str) -> list[tuple[Passage, float]]:
        if self._stamps is None:
            self.prepare()
        elif not self._watched and not self._lock.locked() and self._scan() != self._stamps:
            refresh = threading.Thread(target=self._refresh, daemon=True)
            refresh.start()
            refresh.join(PATIENCE_SECONDS)
        ranker = self._ranker
        return ranker.rank(question) if ranker and any(map(str.isalnum, question)) else []

    def _refresh(self) -> None:
        try:
            self.prepare()
        except Exception:  # An embedder may raise anything. The next check tries again.
            log.exception(
                "The changes in %s could not be indexed, so its earlier passages still serve.", self.path
            )

    def _scan(self) -> dict[str, Stamp]:
        return dict(_stamps(str(self.path), ""))

    def _read(self, name: str) -> list[Entry] | str:
        try:
            return read(self.path / name)
        except OSError as error:
            cause = f"It cannot be opened: {error.strerror}."
        except ValueError as error:
            cause = str(error)
        except Exception as error:  # Damage can make a parser raise nearly anything.
            cause = f"It is damaged ({type(error).__name__}: {error}). Save it again."
        log.warning("The document %s was left out. %s", self.path / name, cause)
        return cause


def _stamps(path: str, name: str, within: tuple[Stamp, ...] = ()) -> Iterator[tuple[str, Stamp]]:
    """Each file's name and what changes with it. What cannot be opened counts as a file, to be reported."""
    try:
        found = os.stat(path)
        children = sorted(os.listdir(path)) if S_ISDIR(found.st_mode) else None
    except OSError:
        yield name, ()
        return
    if children is None:
        yield name, (found.st_size, found.st_mtime_ns, found.st_ctime_ns)
    elif (place := (found.st_dev, found.st_ino)) not in within:  # A link may lead back to a folder above.
        for child in children:
            if not child.startswith((".", "~$")) and child.lower() not in _CLUTTER:
                yield from _stamps(f"{path}/{child}", f"{name}/{child}" if name else child, (*within, place))


def _watch(reference: weakref.ref[Library]) -> None:
    while library := reference():
        library._refresh()
        del library  # So that the thread ends with the library.
        time.sleep(WATCH_SECONDS)


def _korean(passage: Passage) -> bool:
    return korean_share(passage.text) > 0.5
