"""aiosqlite, with its thread kept for the calls that can wait.

A trip to the thread costs several times what a small statement does, and under load each row
that the thread handles has to win the GIL back.
"""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

import aiosqlite
from sqlalchemy import Connection

from bot.store import files


class SqliteConnection(aiosqlite.Connection):
    """Inside the writer's transaction the lock is held and nothing syncs until the commit."""

    lengthy = False
    _handed_over = 0
    _finished = 0

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if self._may_run_here(getattr(fn, "__name__", "")) and fn != self._conn.close:
            return fn(*args, **kwargs)

        def on_the_thread() -> Any:
            try:
                return fn(*args, **kwargs)
            finally:
                self._finished += 1

        self._handed_over += 1
        return await super()._execute(on_the_thread)  # type: ignore[no-untyped-call]

    def _may_run_here(self, name: str) -> bool:
        # A cancelled caller leaves its call running, and sqlite3 crashes if two threads share it.
        if self._finished != self._handed_over:
            return False
        if name in ("commit", "rollback"):
            self.lengthy = False
            return not self.in_transaction
        return name == "cursor" or (self.in_transaction and not self.lengthy)


def connect(path: Path, timeout: float, writer: bool) -> SqliteConnection:
    def open_file() -> sqlite3.Connection:
        files.create(path)
        connection = sqlite3.connect(path, timeout, isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA secure_delete=ON" if writer else "PRAGMA query_only=ON")
        connection.execute("PRAGMA synchronous=FULL")
        return connection

    connection = SqliteConnection(open_file, iter_chunk_size=64)
    connection._thread.daemon = True  # As SQLAlchemy has it, so that an exit never hangs.
    return connection


def expect_long_work(connection: Connection) -> None:
    """Run the rest of this transaction off the event loop."""
    if isinstance(driver := connection.connection.driver_connection, SqliteConnection):
        driver.lengthy = True
