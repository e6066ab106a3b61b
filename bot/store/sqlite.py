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

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        name, idle = getattr(fn, "__name__", ""), not self.in_transaction
        if name in ("commit", "rollback"):
            self.lengthy, at_once = False, idle
        else:
            at_once = name == "cursor" or not (idle or self.lengthy)
        if at_once:
            return fn(*args, **kwargs)
        return await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]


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
