"""Running one whole transaction, or one whole read, without holding up the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection

from bot.store.engines import connections_for, open_blocking_engine, open_engine
from bot.store.urls import file_of

T = TypeVar("T")


class SqliteTransactions:
    """One trip to a thread for it all, where aiosqlite would make several for each statement."""

    def __init__(self, path: Path, writer: bool, patient: bool) -> None:
        self.engine = open_blocking_engine(path, writer=writer, patient=patient)
        self._threads = ThreadPoolExecutor(
            connections_for(writer), "writer" if writer else "reader"
        )

    async def run(self, work: Callable[[Connection], T]) -> T:
        def transact() -> T:
            with self.engine.begin() as connection:
                return work(connection)

        return await asyncio.get_running_loop().run_in_executor(self._threads, transact)

    async def close(self) -> None:
        await asyncio.get_running_loop().run_in_executor(self._threads, self.engine.dispose)


class PostgresTransactions:
    def __init__(self, url: URL, writer: bool, patient: bool) -> None:
        self._engine = open_engine(url, writer=writer, patient=patient)
        self.engine = self._engine.sync_engine

    async def run(self, work: Callable[[Connection], T]) -> T:
        async with self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def close(self) -> None:
        await self._engine.dispose()


Transactions = SqliteTransactions | PostgresTransactions


def open_transactions(url: URL, *, writer: bool, patient: bool = False) -> Transactions:
    if path := file_of(url):
        return SqliteTransactions(path, writer, patient)
    return PostgresTransactions(url, writer, patient)
