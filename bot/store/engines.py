"""Connections, and the SQL that differs between databases."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from typing import Any

from sqlalchemy import URL, Connection, Insert, Table, event, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.sqlite import connect
from bot.store.urls import file_of, shown
from rules.errors import RuleError

READERS = 4
PATIENCE = 5
"""Seconds to wait for a connection or a lock."""

_LOCK_SERVERS = text("SELECT pg_advisory_xact_lock(unnest(CAST(:ids AS bigint[])))")


def open_engine(url: URL, *, writer: bool, patient: bool = False) -> AsyncEngine:
    """A `patient` engine is for migrations and copies, which may take or wait a long time."""
    pool = {"hide_parameters": True, "pool_size": 1 if writer else READERS, "max_overflow": 0}
    if path := file_of(url):
        opening = partial(connect, path, 60 if patient else PATIENCE, writer)
        engine = create_async_engine(url, async_creator=opening, **pool)
        if writer:
            event.listen(engine.sync_engine, "begin", _begin_immediate)
        return engine
    return create_async_engine(
        URL.create(url.drivername),
        connect_args=_asyncpg_arguments(url, patient),
        isolation_level="READ COMMITTED" if writer else "AUTOCOMMIT",
        pool_pre_ping=True,
        **pool,
    )


def _asyncpg_arguments(url: URL, patient: bool) -> dict[str, Any]:
    # asyncpg reads the URL itself, as only then does it understand sslmode and its like.
    query = {"sslmode" if name == "ssl" else name: value for name, value in url.query.items()}
    dsn = url.set(drivername="postgresql", query=query).render_as_string(hide_password=False)
    settings = {"application_name": "undercup"}
    if not patient:
        settings["lock_timeout"] = f"{PATIENCE}s"
        # A machine that vanishes in mid-transaction must not keep its servers locked.
        settings["idle_in_transaction_session_timeout"] = "60s"
    return {
        "dsn": dsn,
        "timeout": PATIENCE,
        "command_timeout": None if patient else 30,
        "server_settings": settings,
    }


def _begin_immediate(connection: Connection) -> None:
    """A plain BEGIN that reads and then writes fails at once if the file is busy."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


@contextmanager
def explained(url: URL) -> Iterator[None]:
    """Turn a database's failure into a message for the host."""
    try:
        yield
    except Exception as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        from_driver = cause is not error or type(error).__module__.startswith("asyncpg")
        if not (from_driver or isinstance(error, OSError | sqlite3.Error)):
            raise
        # Later lines can quote a row, hidden faces and all.
        why = str(cause).partition("\n")[0].rstrip(".") or "it did not answer in time"
        raise RuleError(f"Could not use the database at {shown(url)}: {why}.") from None


def lock_servers(connection: Connection, guilds: Collection[int | None]) -> None:
    """Keep other processes off these servers until the commit. SQLite's one lock already does."""
    if guilds and connection.dialect.name == "postgresql":
        connection.execute(_LOCK_SERVERS, {"ids": sorted({guild or 0 for guild in guilds})})


def upsert(connection: Connection, table: Table) -> Insert:
    """Insert, or replace the row with the same key. A `revision` counts up."""
    return _upsert(connection.dialect.name, table)


@cache
def _upsert(dialect: str, table: Table) -> Insert:
    insert: sqlite.Insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    keys = list(table.primary_key)
    changes: dict[str, Any] = {
        c.name: insert.excluded[c.name] for c in table.c if not c.primary_key
    }
    if "revision" in changes:
        changes["revision"] = table.c.revision + 1
    if not changes:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(index_elements=keys, set_=changes)
