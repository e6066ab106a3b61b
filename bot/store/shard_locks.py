"""One process for each shard. Two would answer every command twice over.

The system or the database holds each lock, so that a process that is killed leaves none behind.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout
from sqlalchemy import URL, text
from sqlalchemy.exc import SQLAlchemyError

from bot.errors import HostError
from bot.store import files
from bot.store.engines import explained, open_engine
from bot.store.postgres import ABANDONED_AFTER
from bot.store.urls import file_of, shown

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

log = logging.getLogger(__name__)

HEARTBEAT = 10
# Two-part keys never clash with the one-part keys that lock servers.
_TRY_LOCKS = text(
    "SELECT shard FROM unnest(CAST(:shards AS integer[])) AS shard"
    " WHERE NOT pg_try_advisory_xact_lock(1, shard)"
)


class ShardTakenError(HostError):
    def __init__(self, shard: int, url: URL) -> None:
        super().__init__(
            f"Another Undercup is already running shard {shard} on {shown(url)}. "
            "Stop it first, with Ctrl+C in its window or `undercup service remove`.\n"
            "To run several, give each process UNDERCUP_SHARD_IDS of its own."
        )


class FileLocks:
    def __init__(self, url: URL, path: Path) -> None:
        self._url, self._path = url, path.resolve()
        self._held: dict[int, FileLock] = {}

    async def take(self, shards: Iterable[int]) -> None:
        for shard in sorted(set(shards) - self._held.keys()):
            lock = FileLock(f"{self._path}.shard-{shard}.lock", blocking=False, mode=0o600)
            with explained(self._url):
                files.create(self._path)
                try:
                    lock.acquire()
                except Timeout:
                    raise ShardTakenError(shard, self._url) from None
            self._held[shard] = lock

    async def keep(self) -> None:
        await asyncio.Event().wait()

    async def release(self) -> None:
        while self._held:
            self._held.popitem()[1].release()


class PostgresLocks:
    """Held by a transaction that stays open, as a pooler would hand a session's locks around."""

    def __init__(self, url: URL) -> None:
        self._url = url
        self._engine = open_engine(url, writer=True)
        self._connection: AsyncConnection | None = None
        self._shards: set[int] = set()
        self._in_use = asyncio.Lock()

    async def take(self, shards: Iterable[int]) -> None:
        self._shards.update(shards)
        async with self._in_use:
            with explained(self._url):
                self._connection = self._connection or await self._engine.connect()
                found = await self._connection.scalars(_TRY_LOCKS, {"shards": [*self._shards]})
        if taken := found.all():
            raise ShardTakenError(min(taken), self._url)

    async def keep(self) -> None:
        """Takes the locks again after an outage. Raises if another process has them by then."""
        refusals = 0
        while True:
            await asyncio.sleep(HEARTBEAT)
            try:
                await self.take(())
                refusals = 0
            except ShardTakenError:
                # It may be our own old connection, until the server gives that up.
                refusals += 1
                if refusals * HEARTBEAT > ABANDONED_AFTER + HEARTBEAT:
                    raise
            except HostError as error:
                log.warning("Lost the lock on this process's shards, and will retry. %s", error)
                await self._hang_up()

    async def release(self) -> None:
        await self._hang_up()
        await self._engine.dispose()

    async def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(SQLAlchemyError, OSError):
                await connection.invalidate()
                await connection.close()


ShardLocks = FileLocks | PostgresLocks


def shard_locks(url: URL) -> ShardLocks:
    path = file_of(url)
    return FileLocks(url, path) if path else PostgresLocks(url)
