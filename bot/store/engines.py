"""Connections, and the SQL that differs between databases."""

import sqlite3
import ssl
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Engine, Insert, Table, create_engine, event, text
from sqlalchemy.dialects.sqlite import Insert as DialectInsert
from sqlalchemy.exc import DBAPIError

from bot.errors import HostError
from bot.store import postgres, sqlite
from bot.store.urls import file_of, shown

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncEngine

READERS = 4
PATIENCE = 5
"""Seconds to wait for a connection or a lock."""

_LOCK_SERVERS = text("SELECT pg_advisory_xact_lock(unnest(CAST(:ids AS bigint[])))")


def open_engine(url: URL, *, writer: bool, patient: bool = False) -> "AsyncEngine":
    """A `patient` engine is for migrations and copies, which may take or wait a long time."""
    # It brings the ORM with it, which a bot on SQLite has no use for.
    from sqlalchemy.ext.asyncio import create_async_engine

    pool = _pool(writer)
    if path := file_of(url):
        engine = create_async_engine(url, connect_args=_sqlite_arguments(patient), **pool)
        sqlite.set_up(engine.sync_engine, path, writer)
        return engine
    engine = create_async_engine(
        URL.create(url.drivername),
        connect_args=postgres.arguments(url, PATIENCE)
        | {"command_timeout": None if patient else 30},
        isolation_level="READ COMMITTED" if writer else "AUTOCOMMIT",
        pool_pre_ping=True,
        **pool,
    )
    if writer and not patient:
        event.listen(engine.sync_engine, "begin", partial(postgres.limit_waits, PATIENCE))
    return engine


def open_blocking_engine(path: Path, *, writer: bool, patient: bool) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args=_sqlite_arguments(patient), **_pool(writer))
    sqlite.set_up(engine, path, writer)
    return engine


def connections_for(writer: bool) -> int:
    return 1 if writer else READERS


def _sqlite_arguments(patient: bool) -> dict[str, Any]:
    return sqlite.arguments(60 if patient else PATIENCE)


def _pool(writer: bool) -> dict[str, Any]:
    return {"hide_parameters": True, "pool_size": connections_for(writer), "max_overflow": 0}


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
        if isinstance(error, ssl.SSLCertVerificationError):
            why += ". If it has an authority of its own, add sslrootcert=FILE to the URL"
        raise HostError(f"Could not use the database at {shown(url)}: {why}.") from None


def lock_servers(connection: Connection, guilds: Collection[int | None]) -> None:
    """Keep other processes off these servers until the commit. SQLite's one lock already does."""
    if guilds and connection.dialect.name == "postgresql":
        connection.execute(_LOCK_SERVERS, {"ids": sorted({guild or 0 for guild in guilds})})


def upsert(connection: Connection, table: Table) -> Insert:
    """Insert, or replace the row with the same key. A `revision` counts up."""
    return _upsert(connection.dialect.name, table)


@cache
def _upsert(dialect: str, table: Table) -> Insert:
    insert: DialectInsert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    keys = list(table.primary_key)
    changes: dict[str, Any] = {
        c.name: insert.excluded[c.name] for c in table.c if not c.primary_key
    }
    if "revision" in changes:
        changes["revision"] = table.c.revision + 1
    if not changes:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(index_elements=keys, set_=changes)
