"""Backups, restores and moves between databases. A backup of either kind is a SQLite file."""

from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, Table, func, insert, select

from bot.errors import HostError
from bot.store import files
from bot.store.engines import explained
from bot.store.migrate import connected, lock_schema, upgrade, version, version_at
from bot.store.schema import HOUSEKEEPING
from bot.store.urls import file_of, file_url, shown

_CHUNK = 1000


async def back_up(source: URL, path: Path) -> Path:
    """`path` is a new file, or a folder for a dated one. Returns the file."""
    await _need_data(source)
    path = path / f"undercup-{timestamp()}.db" if path.is_dir() else path
    if path.exists():
        raise HostError(f"{path} already exists. Name a new file, or a folder for a dated one.")
    need_folder(path.parent)
    with explained(file_url(path)), files.new_backup(path, shown(source)) as draft:
        if live := file_of(source):
            files.snapshot(live, draft)
        else:
            await _copy(source, file_url(draft))
    return path


def need_folder(path: Path) -> None:
    if not path.is_dir():
        raise HostError(f"There is no folder {path}. Make it first.")


async def restore(backup: Path, target: URL) -> Path | None:
    """Returns where the SQLite file that it replaced now is. PostgreSQL has to be empty."""
    source = file_url(backup)
    await _need_data(source)
    with explained(source):
        files.check(backup)
    if (path := file_of(target)) is None:
        await _copy(source, target)
        return None
    if path.exists() and path.samefile(backup):
        raise HostError(f"{backup} is the database itself. Name a backup.")
    with explained(target):
        _need_stopped(path)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        aside = path.with_name(f"{path.stem}-replaced-{timestamp()}{path.suffix}")
        if aside.exists():
            raise HostError(f"{aside} already exists. Try again in a second.")
        ready = path.with_name(f"{path.name}.restoring")
        with files.new_backup(ready, str(backup)) as draft:
            files.snapshot(backup, draft)
        # The old log goes with the old file, or SQLite would replay it into the new one.
        for part in files.parts(path):
            part.rename(aside.with_name(aside.name + part.name.removeprefix(path.name)))
        ready.rename(path)
    return aside if aside.exists() else None


async def move(source: URL, target: URL) -> dict[str, int]:
    """Returns the rows copied, by table. The source is left as it was."""
    await _need_data(source)
    if path := file_of(source):
        _need_stopped(path)
    return await _copy(source, target)


async def _need_data(url: URL) -> None:
    path = file_of(url)
    with explained(url):
        if (path and not path.is_file()) or await version_at(url) is None:
            raise HostError(f"There is no Undercup database at {shown(url)}.")


def _need_stopped(path: Path) -> None:
    if path.exists() and files.is_open(path):
        raise HostError(f"{path} is in use. Stop the bot first, or its latest play would be lost.")


async def _copy(source: URL, target: URL) -> dict[str, int]:
    """From one moment of the source, in one transaction of the target."""
    with explained(target):
        async with (
            connected(source, writer=False) as reading,
            connected(target, writer=True) as writing,
        ):
            if file_of(source):
                await reading.exec_driver_sql("BEGIN")
            else:
                await reading.execution_options(isolation_level="REPEATABLE READ")
            await writing.run_sync(_prepare, target, str(await reading.run_sync(version, source)))
            original = await reading.run_sync(lambda connection: connection)
            return await writing.run_sync(lambda copy: _copy_tables(original, copy))


def _prepare(connection: Connection, url: URL, wanted: str) -> None:
    lock_schema(connection)
    found = version(connection, url)
    tables = _tables(connection) if found else {}
    samples = (tables[name].select().limit(1) for name in tables.keys() - HOUSEKEEPING)
    # A PostgreSQL database may start with an extension's tables.
    foreign = not found and file_of(url) and _tables(connection)
    if (
        foreign
        or found not in (None, wanted)
        or any(connection.execute(s).first() for s in samples)
    ):
        raise HostError(f"The database at {shown(url)} is not empty. Name a new, empty one.")
    if path := file_of(url):
        files.keep_private(path)
    for table in tables.values():
        connection.execute(table.delete())
    upgrade(connection, wanted)


def _copy_tables(source: Connection, target: Connection) -> dict[str, int]:
    originals, copied = _tables(source), {}
    for name, table in _tables(target).items():
        if name not in originals:
            continue
        copied[name] = 0
        # Straight to the driver, as SQLAlchemy's work on each row would be most of the time.
        statement = str(insert(table).compile(target, column_keys=table.c.keys()))
        query = select(*(originals[name].c[column.name] for column in table.c))
        with source.execute(query.execution_options(yield_per=_CHUNK)) as rows:
            for chunk in rows.partitions():
                target.exec_driver_sql(statement, [*map(tuple, chunk)])
                copied[name] += len(chunk)
        serial = table.autoincrement_column
        if serial is not None and target.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(name, serial.name)
            target.execute(select(func.setval(sequence, func.max(serial))))
    return copied


def _tables(connection: Connection) -> dict[str, Table]:
    """As the database has them, which is not as `schema` does if it has yet to be migrated."""
    found = MetaData()
    found.reflect(connection)
    return {table.name: table for table in found.sorted_tables if table.name != "alembic_version"}


def timestamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
