"""Handrail's LangGraph checkpointer, on its own database; and any blocking one made usable from a loop."""

import asyncio
import builtins
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

import sqlalchemy as sa
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    get_checkpoint_id,
    get_checkpoint_metadata,
)

from . import checkpoint_log
from .batch import Batch, batch_in
from .checkpoint_log import Entry, Log, Stretch
from .database import Database
from .earlier_checkpoints import EarlierCheckpoints
from .locks import ThreadLocks

T = TypeVar("T")


class _BlockingSaver(BaseCheckpointSaver[Any]):
    """Gives a blocking saver its async half. LangGraph's async savers are tied to one event loop."""

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return await self._call(self.get_tuple, config)

    async def alist(self, *args: Any, **kwargs: Any) -> AsyncIterator[CheckpointTuple]:
        for item in await asyncio.to_thread(lambda: [*self.list(*args, **kwargs)]):
            yield item

    async def aput(self, *args: Any, **kwargs: Any) -> Any:
        return await self._call(self.put, *args, **kwargs)

    async def aput_writes(self, config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
        await self._call(self.put_writes, config, writes, task_id, task_path)

    async def adelete_thread(self, thread_id: str) -> None:
        await asyncio.to_thread(self.delete_thread, thread_id)

    async def _call(self, method: Callable[..., T], config: RunnableConfig, *args: Any, **kwargs: Any) -> T:
        return await asyncio.to_thread(method, config, *args, **kwargs)


class ThreadedSaver(_BlockingSaver):
    def __init__(self, saver: BaseCheckpointSaver[Any]) -> None:
        super().__init__(serde=saver.serde)
        self.get_tuple, self.list = saver.get_tuple, saver.list
        self.put, self.put_writes = saver.put, saver.put_writes
        self.delete_thread, self.get_next_version = saver.delete_thread, saver.get_next_version


class LogSaver(_BlockingSaver):
    """For a graph that runs one node at a time, where a node's output is the very next checkpoint.

    That output is not stored twice: only interrupts, answers and errors are kept as pending writes. While a
    turn has a batch, its checkpoints go there. Any other is committed at once.
    """

    def __init__(self, db: Database, locks: ThreadLocks) -> None:
        super().__init__()
        self._db, self._locks, self._earlier = db, locks, EarlierCheckpoints(db)

    def new_batch(self, connection: sa.Connection, thread_id: str) -> Batch:
        stretch, newest = checkpoint_log.last_stretch(connection, Log(thread_id)), list[Entry]()
        for entry in self._entries(connection, stretch):
            newest.insert(0, entry)
            if entry.is_checkpoint:
                break
        return Batch(self._db, stretch, newest)

    def newest(self, batch: Batch) -> CheckpointTuple | None:
        return next(self._decoded(batch.stretch.log, reversed(batch.newest)), None)

    def threads(self, connection: sa.Connection) -> set[str]:
        return {log.thread_id for log in self._logs(connection, None)}

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if (batch := self._batch(config)) and not get_checkpoint_id(config):
            return self.newest(batch)
        return next(self.list(_config(_log(config), get_checkpoint_id(config)), limit=1), None)

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        saved = checkpoint, get_checkpoint_metadata(config, metadata), get_checkpoint_id(config)
        self._add(config, Entry(checkpoint["id"], True, *self.serde.dumps_typed(saved)))
        return _config(_log(config), checkpoint["id"])

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        if _are_kept(writes):
            self._add(config, self._writes(config, [(task_id, *write) for write in writes]))

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if get_checkpoint_id(config):
            return await asyncio.to_thread(self.get_tuple, config)
        return await super().aget_tuple(config)

    async def aput_writes(self, config: Any, writes: Any, task_id: str, task_path: str = "") -> None:
        if _are_kept(writes):
            await super().aput_writes(config, writes, task_id, task_path)

    def delete_thread(self, thread_id: str) -> None:
        with self._db.write() as connection:
            self._earlier.delete(connection, str(thread_id))
            checkpoint_log.delete(connection, str(thread_id))

    def get_next_version(self, current: Any, channel: None) -> str:
        """They sort among those of LangGraph's savers, whose random ending would not compress."""
        return f"{int(str(current or 0).partition('.')[0]) + 1:032}"

    async def _call(self, method: Callable[..., T], config: RunnableConfig, *args: Any, **kwargs: Any) -> T:
        if self._batch(config):  # it needs no database, and so no thread
            return method(config, *args, **kwargs)
        return await super()._call(method, config, *args, **kwargs)

    def _batch(self, config: RunnableConfig) -> Batch | None:
        batch = batch_in(self._db)
        return batch if batch and batch.is_open and batch.stretch.log == _log(config) else None

    def _add(self, config: RunnableConfig, entry: Entry) -> None:
        if batch := self._batch(config):
            return batch.add(entry)
        log, stored = _log(config), None
        while not stored:  # LangGraph stores pending writes at the same time as checkpoints
            with self._db.write() as connection:
                self._locks.confirm(log.thread_id)
                last = checkpoint_log.last_stretch(connection, log)
                early = [each for each in last.newest_first() if _is_early(each, entry)]
                stored = last.appended(connection, [entry, *reversed(early)])
        return None

    def _writes(self, config: RunnableConfig, writes: Sequence[tuple[str, str, Any]]) -> Entry:
        return Entry(get_checkpoint_id(config) or "", False, *self.serde.dumps_typed(writes))

    def _logs(self, connection: sa.Connection, thread_id: str | None) -> set[Log]:
        return checkpoint_log.logs(connection, thread_id) | self._earlier.logs(connection, thread_id)

    def _entries(self, connection: sa.Connection, last: Stretch) -> Iterator[Entry]:
        yield from checkpoint_log.newest_first(connection, last)
        for old in self._earlier.newest_first(connection, last.log):
            saved = old.checkpoint, old.metadata, old.parent_config and get_checkpoint_id(old.parent_config)
            yield self._writes(old.config, old.pending_writes or [])
            yield Entry(old.checkpoint["id"], True, *self.serde.dumps_typed(saved))

    def _decoded(
        self, log: Log, newest_first: Iterable[Entry], is_wanted: Callable[[str], bool] = bool
    ) -> Iterator[CheckpointTuple]:
        pending: defaultdict[str, dict[tuple[str, str], Any]] = defaultdict(dict)
        for name, is_checkpoint, encoding, body in newest_first:
            if not is_wanted(name):
                continue
            value = self.serde.loads_typed((encoding, body))
            if is_checkpoint:
                checkpoint, metadata, parent = value
                writes = [(*key, written) for key, written in pending.pop(name, {}).items()]
                yield CheckpointTuple(
                    _config(log, name), checkpoint, metadata, _config(log, parent) if parent else None, writes
                )
            else:  # a task's later write to a channel takes the place of its earlier one
                pending[name] = {(task, channel): written for task, channel, written in value} | pending[name]

    def list(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> Iterator[CheckpointTuple]:
        only, bound = (get_checkpoint_id(each) if each else None for each in (config, before))

        def is_wanted(name: str) -> bool:
            return (not only or name == only) and (not bound or name < bound)

        def matches(saved: CheckpointTuple) -> bool:
            return all(saved.metadata.get(key) == value for key, value in (filter or {}).items())

        found = []
        with self._db.read() as connection:
            if config and "checkpoint_ns" in config.get("configurable", {}):
                logs = {_log(config)}
            else:
                logs = self._logs(connection, _log(config).thread_id if config else None)
            for log in logs:
                entries = self._entries(connection, checkpoint_log.last_stretch(connection, log))
                found += islice(builtins.filter(matches, self._decoded(log, entries, is_wanted)), limit)
        return islice(sorted(found, key=lambda saved: saved.checkpoint["id"], reverse=True), limit)


def _log(config: RunnableConfig) -> Log:
    configured = config.get("configurable", {})
    return Log(str(configured["thread_id"]), configured.get("checkpoint_ns", ""))


def _config(log: Log, checkpoint_id: str | None) -> RunnableConfig:
    named = {"thread_id": log.thread_id, "checkpoint_ns": log.namespace, "checkpoint_id": checkpoint_id}
    return {"configurable": named}


def _are_kept(writes: Sequence[tuple[str, Any]]) -> bool:
    return all(channel in WRITES_IDX_MAP for channel, _ in writes)


def _is_early(stored: Entry, new: Entry) -> bool:
    """Whether these are pending writes that got in ahead of their checkpoint. A reader looks after it."""
    return new.is_checkpoint and not stored.is_checkpoint and stored.checkpoint_id == new.checkpoint_id
