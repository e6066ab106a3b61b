"""Connections, and the SQL that differs between databases."""

from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Insert, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

READERS = 4


def open_engine(url: str | URL, *, writer: bool) -> AsyncEngine:
    url = make_url(url)
    engine = create_async_engine(
        url, hide_parameters=True, pool_size=1 if writer else READERS, max_overflow=0
    )
    if url.get_backend_name() == "sqlite":
        _prepare_sqlite(engine, Path(url.database or ""), writer)
    return engine


def _prepare_sqlite(engine: AsyncEngine, path: Path, writer: bool) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None
        cursor = connection.cursor()
        cursor.execute("PRAGMA journal_mode=WAL" if writer else "PRAGMA query_only=ON")
        cursor.execute("PRAGMA synchronous=FULL")
        cursor.close()

    if writer:
        # A plain BEGIN that reads and then writes fails at once if the file is busy.
        @event.listens_for(engine.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql("BEGIN IMMEDIATE")


def upsert(connection: Connection, table: Table) -> Insert:
    """Insert, or replace the row with the same key. A `revision` counts up."""
    return _upsert(connection.dialect.name, table)


@cache
def _upsert(dialect: str, table: Table) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    keys = list(table.primary_key)
    changes: dict[str, Any] = {
        c.name: insert.excluded[c.name] for c in table.c if not c.primary_key
    }
    if "revision" in changes:
        changes["revision"] = table.c.revision + 1
    if not changes:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(index_elements=keys, set_=changes)
