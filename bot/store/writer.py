"""The one writer. It applies everything that is queued in one transaction, its only lock."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection

from bot.store.batch import Batch
from bot.store.engines import lock_servers
from bot.store.errors import in_doubt, is_outage, lost_connection, timed_out, unavailable
from bot.store.transactions import Transactions
from rules.state.actor import Actor

T = TypeVar("T")
BATCH_LIMIT = 200


@dataclass(slots=True)
class Job(Generic[T]):
    """If `work` raises, its batch is rolled back and rerun one job at a time.

    It may run on another thread, so it must leave the event loop alone.
    """

    work: Callable[[Batch], T]
    result: "asyncio.Future[T]"
    actor: Actor | None = None
    action: int | None = None
    ref: str | None = None


class Writer:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions = transactions
        self._queue: list[Job[Any]] = []
        self._task: asyncio.Task[None] | None = None

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def submit(
        self,
        work: Callable[[Batch], T],
        actor: Actor | None = None,
        action: int | None = None,
        ref: str | None = None,
    ) -> "asyncio.Future[T]":
        """Resolves, in the order submitted, once the work is durable.

        The rest says what it will read, which is then read for its whole batch at once.
        """
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(Job(work, result, actor, action, ref))
        if self._task is None:
            self._task = asyncio.create_task(self._run())
        return result

    async def drain(self) -> None:
        if self._task is not None:
            await self._task

    async def _run(self) -> None:
        try:
            while self._queue:
                jobs, self._queue = self._queue[:BATCH_LIMIT], self._queue[BATCH_LIMIT:]
                await self._commit(jobs)
        finally:
            self._task = None

    async def _commit(self, jobs: list[Job[Any]], rerun: bool = False) -> None:
        began, results = False, None

        def transact(connection: Connection) -> list[object]:
            nonlocal began, results
            began = True
            results = _apply(connection, jobs)
            return results

        try:
            results = await self._transactions.run(transact)
        except Exception as error:
            if results is not None and lost_connection(error):
                _fail(jobs, in_doubt(error))
            elif not began or timed_out(error):
                # No job is to blame, and all the others would wait for the same lock in turn.
                jobs, self._queue = jobs + self._queue, []
                _fail(jobs, unavailable(error))
            elif not rerun and (len(jobs) > 1 or lost_connection(error)):
                for job in jobs:
                    await self._commit([job], rerun=True)
            else:
                _fail(jobs, unavailable(error) if is_outage(error) else error)
            return
        for job, result in zip(jobs, results, strict=True):
            if not job.result.done():
                job.result.set_result(result)


def _fail(jobs: list[Job[Any]], error: Exception) -> None:
    for job in jobs:
        if not job.result.done():
            job.result.set_exception(error)


def _apply(connection: Connection, jobs: list[Job[Any]]) -> list[object]:
    actors = [job.actor for job in jobs if job.actor]
    lock_servers(connection, {actor.guild for actor in actors})
    actions = [job.action for job in jobs if job.action]
    batch = Batch(connection, actors, actions, [job.ref for job in jobs if job.ref])
    results = [job.work(batch) for job in jobs]
    batch.flush()
    return results
