"""The one writer. It applies everything that is queued in one transaction, its only lock."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.batch import Batch
from rules.table.actor import Actor

T = TypeVar("T")
BATCH_LIMIT = 200

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Job(Generic[T]):
    """If `work` raises, its batch is rolled back and rerun one job at a time."""

    work: Callable[[Batch], T]
    result: "asyncio.Future[T] | None"
    actor: Actor | None = None
    action: int | None = None


class Writer:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._queue: list[Job[Any]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(
        self, work: Callable[[Batch], T], actor: Actor | None = None, action: int | None = None
    ) -> "asyncio.Future[T]":
        """Resolves, in the order submitted, once the work is durable."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._enqueue(Job(work, result, actor, action))
        return result

    def send(self, work: Callable[[Batch], object]) -> None:
        """Queue work that nobody waits for."""
        self._enqueue(Job(work, None))

    async def drain(self) -> None:
        if self._task is not None:
            await self._task

    def _enqueue(self, job: Job[Any]) -> None:
        self._queue.append(job)
        if self._task is None:
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            while self._queue:
                jobs, self._queue = self._queue[:BATCH_LIMIT], self._queue[BATCH_LIMIT:]
                await self._commit(jobs)
        finally:
            self._task = None

    async def _commit(self, jobs: list[Job[Any]]) -> None:
        try:
            async with self._engine.begin() as connection:
                results = await connection.run_sync(_apply, jobs)
        except Exception as error:
            if len(jobs) > 1:
                for job in jobs:
                    await self._commit([job])
            elif jobs[0].result is None:
                log.exception("A background write failed")
            elif not jobs[0].result.done():
                jobs[0].result.set_exception(error)
            return
        for job, result in zip(jobs, results, strict=True):
            if job.result is not None and not job.result.done():
                job.result.set_result(result)


def _apply(connection: Connection, jobs: list[Job[Any]]) -> list[object]:
    actors = [job.actor for job in jobs if job.actor]
    batch = Batch(connection, actors, [job.action for job in jobs if job.action])
    results = [job.work(batch) for job in jobs]
    batch.flush()
    return results
