"""Connections to a SQLite file."""

from functools import partial
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.engine.interfaces import DBAPIConnection

from bot.store import files


def arguments(patience: float) -> dict[str, Any]:
    """For either driver. With no isolation level, sqlite3 begins no transactions of its own."""
    return {"timeout": patience, "isolation_level": None}


def set_up(engine: Engine, path: Path, writer: bool) -> None:
    event.listen(engine, "do_connect", lambda *_: files.create(path))
    event.listen(engine, "connect", partial(_configure, writer))
    if writer:
        event.listen(engine, "begin", _begin_immediate)


def _configure(writer: bool, connection: DBAPIConnection, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA secure_delete=ON" if writer else "PRAGMA query_only=ON")
    cursor.execute("PRAGMA synchronous=FULL")
    cursor.execute(files.SMALL_CACHE)
    # On macOS a plain fsync leaves the data in the drive's cache.
    cursor.execute("PRAGMA fullfsync=ON")
    cursor.close()


def _begin_immediate(connection: Connection) -> None:
    """A plain BEGIN that reads and then writes fails at once if the file is busy."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
