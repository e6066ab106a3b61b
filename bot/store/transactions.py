"""Running one whole write transaction without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection

from bot.store.engines import open_blocking_writer, open_engine
from bot.store.urls import file_of

T = TypeVar("T")


class SqliteTransactions:
    """One trip to a thread for it all, where aiosqlite would make several for each statement."""

    def __init__(self, path: Path) -> None:
        self.engine = open_blocking_writer(path)
        self._thread = ThreadPoolExecutor(1, "writer")

    async def run(self, work: Callable[[Connection], T]) -> T:
        def transact() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await self._on_the_thread(transact)

    async def close(self) -> None:
        await self._on_the_thread(self.engine.dispose)

    async def _on_the_thread(self, call: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, call)


class PostgresTransactions:
    def __init__(self, url: URL) -> None:
        self._engine = open_engine(url, writer=True)
        self.engine = self._engine.sync_engine

    async def run(self, work: Callable[[Connection], T]) -> T:
        async with self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


Transactions = SqliteTransactions | PostgresTransactions


def open_transactions(url: URL) -> Transactions:
    path = file_of(url)
    return SqliteTransactions(path) if path else PostgresTransactions(url)
