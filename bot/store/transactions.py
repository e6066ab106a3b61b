"""Running one whole transaction, or one whole read, without holding up the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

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
    """asyncpg needs an event loop, and it must not be the bot's, as the work runs there too."""

    def __init__(self, url: URL, writer: bool, patient: bool) -> None:
        self._engine = open_engine(url, writer=writer, patient=patient)
        self.engine = self._engine.sync_engine
        self._thread = "writer" if writer else "reader"

    async def run(self, work: Callable[[Connection], T]) -> T:
        async def transact() -> T:
            async with self._engine.begin() as connection:
                return await connection.run_sync(work)

        return await self._on_its_thread(transact())

    async def close(self) -> None:
        await self._on_its_thread(self._engine.dispose())

    async def _on_its_thread(self, work: Coroutine[Any, Any, T]) -> T:
        kind: Any = type(asyncio.get_running_loop())
        loop = _loop_on(self._thread, kind)
        # Without the caller's context, where the practice table keeps a clock of its own.
        begun = Context().run(asyncio.run_coroutine_threadsafe, work, loop)
        return await asyncio.wrap_future(begun)


@cache
def _loop_on(thread: str, kind: type[asyncio.AbstractEventLoop]) -> asyncio.AbstractEventLoop:
    """It lasts as long as the process."""
    made: SimpleQueue[asyncio.AbstractEventLoop] = SimpleQueue()

    def serve() -> None:
        # Made here: on Windows, one made on the main thread takes Ctrl+C's wake-up from the bot's.
        made.put(loop := kind())
        loop.run_forever()

    Thread(target=serve, name=thread, daemon=True).start()
    return made.get()


Transactions = SqliteTransactions | PostgresTransactions


def open_transactions(url: URL, *, writer: bool, patient: bool = False) -> Transactions:
    if path := file_of(url):
        return SqliteTransactions(path, writer, patient)
    return PostgresTransactions(url, writer, patient)
