"""Bringing a database up to date."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import URL, Connection, inspect

import migrations
from bot.errors import HostError
from bot.store import files
from bot.store.engines import explained, lock_servers, open_engine
from bot.store.transactions import open_transactions
from bot.store.urls import file_of, shown

if TYPE_CHECKING:
    from sqlalchemy.ext.asyncio import AsyncConnection

T = TypeVar("T")

SCRIPTS = Path(migrations.__file__).parent
_SCHEMA_LOCK = -1  # No server has this id.

log = logging.getLogger(__name__)


async def migrate(url: URL) -> None:
    """All or nothing. Of several processes that start together, one does it and the rest wait."""
    with explained(url):
        found = await version_at(url)
        if path := file_of(url):
            files.keep_private(path)
            files.use_wal(path)
        if found != latest():
            await _run_once(url, _catch_up, writer=True)


async def version_at(url: URL) -> str | None:
    """None for an empty database. It only reads, so a newer one is refused untouched."""
    return await _run_once(url, version, writer=False)


async def _run_once(url: URL, work: Callable[[Connection, URL], T], *, writer: bool) -> T:
    transactions = open_transactions(url, writer=writer, patient=True)
    try:
        return await transactions.run(lambda connection: work(connection, url))
    finally:
        await transactions.close()


@asynccontextmanager
async def connected(url: URL, *, writer: bool) -> AsyncIterator["AsyncConnection"]:
    """A connection of its own for one long job. A writer's work is one transaction."""
    engine = open_engine(url, writer=writer, patient=True)
    try:
        async with engine.begin() if writer else engine.connect() as connection:
            yield connection
    finally:
        await engine.dispose()


def version(connection: Connection, url: URL) -> str | None:
    """Refuses a database that this Undercup cannot safely use."""
    if not file_of(url):
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise HostError(
                f"The database at {shown(url)} uses {encoding}, which cannot hold every name. "
                "Make a new one with: createdb --encoding UTF8 --template template0"
            )
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.exec_driver_sql(
        "SELECT version_num FROM alembic_version"
    ).scalar()
    if found and found not in _revisions():
        raise HostError(
            f"The database at {shown(url)} is from a newer Undercup: it has version {found}, and "
            f"this one knows up to {latest()}. Nothing was changed. Upgrade Undercup, or put back "
            "a backup from before the upgrade with: undercup restore FILE"
        )
    return found


def latest() -> str:
    return max(_revisions())


def lock_schema(connection: Connection) -> None:
    lock_servers(connection, [_SCHEMA_LOCK])


def upgrade(connection: Connection, to: str = "head") -> None:
    # Alembic is a tenth of the bot's memory, so a start with nothing to migrate leaves it out.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)


def _catch_up(connection: Connection, url: URL) -> None:
    lock_schema(connection)
    if (found := version(connection, url)) == latest():
        return
    if found and (path := file_of(url)):
        backup = path.with_name(f"{path.stem}-version-{found}{path.suffix}")
        with files.new_backup(backup, str(path)) as draft:
            files.snapshot(path, draft)
        log.info("Backed up the database to %s", backup)
    upgrade(connection)
    log.info("Migrated the database from version %s to %s", found or "none", latest())


def _revisions() -> list[str]:
    """Each file's name starts with its revision, and those count up from 0001."""
    return [script.name[:4] for script in SCRIPTS.glob("versions/[0-9]*.py")]
