import asyncio
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.errors import HostError
from bot.store import copying, schema
from bot.store import migrate as migrating
from bot.store.migrate import connected, latest, migrate, version_at
from bot.store.urls import file_of, file_url, parse_url
from tests.hosting.helpers import contents, execute

NEXT = """from alembic import op
revision, down_revision = "9000", "{}"
def upgrade():
    op.execute("UPDATE macros SET dice = dice || '+1'")
    op.execute("CREATE TABLE novelty (id INTEGER)")
    op.execute("{}")
"""


@pytest.fixture
async def url(database_url):
    await migrate(url := parse_url(database_url))
    await execute(database_url, "INSERT INTO macros VALUES (1, 'sword', '1d8')")
    return url


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a later Undercup, with one more migration."""

    def release(last_step="SELECT 1"):
        scripts = shutil.copytree(migrating.SCRIPTS, tmp_path / "migrations")
        (scripts / "versions/9000_next.py").write_text(NEXT.format(latest(), last_step))
        monkeypatch.setattr(migrating, "SCRIPTS", scripts)

    return release


async def sword(url):
    [macro] = (await contents(url))["macros"]
    return macro.dice


async def test_the_migrations_match_the_tables(url):
    async with connected(url, writer=False) as connection:
        context = await connection.run_sync(MigrationContext.configure)
        assert await connection.run_sync(lambda _: compare_metadata(context, schema.metadata)) == []


async def test_several_that_start_together_migrate_once(url, database_url, release):
    release()
    await asyncio.gather(*(migrate(url) for _ in range(4)))
    assert (await version_at(url), await sword(database_url)) == ("9000", "1d8+1")


async def test_a_migration_that_fails_changes_nothing(url, database_url, release):
    before = latest()
    release("SELECT * FROM missing")
    with pytest.raises(HostError, match="missing"):
        await migrate(url)
    assert (await version_at(url), await sword(database_url)) == (before, "1d8")


@pytest.mark.sqlite
async def test_the_file_is_backed_up_before_a_migration_and_only_then(url, release, tmp_path):
    before = latest()
    await migrate(url)
    assert [path.name for path in tmp_path.iterdir()] == ["undercup.db"]
    release()
    await migrate(url)
    backup = tmp_path / f"undercup-version-{before}.db"
    assert (await version_at(file_url(backup)), await sword(backup)) == (before, "1d8")
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


async def test_a_later_version_backs_up_what_it_has_yet_to_migrate(url, release, tmp_path):
    release()
    backup = await copying.back_up(url, tmp_path / "monday.db")
    assert await sword(backup) == "1d8"
    await migrate(file_url(backup))
    assert await sword(backup) == "1d8+1"


async def test_a_newer_database_is_refused_untouched(url, database_url):
    await execute(database_url, "UPDATE alembic_version SET version_num = '9999'")
    if path := file_of(url):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")

    async def state():
        return await contents(database_url), path and (path.read_bytes(), path.stat().st_ctime_ns)

    before = await state()
    with pytest.raises(HostError, match="newer Undercup: it has version 9999"):
        await migrate(url)
    assert await state() == before


@pytest.mark.sqlite
async def test_a_file_that_was_copied_in_is_made_private(url):
    file_of(url).chmod(0o644)
    await migrate(url)
    assert stat.S_IMODE(file_of(url).stat().st_mode) == 0o600


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres_url):
    server = parse_url(postgres_url)
    latin = server.set(database=f"{server.database}_latin")
    async with connected(server, writer=False) as connection:
        await connection.exec_driver_sql(
            f"CREATE DATABASE {latin.database} ENCODING LATIN1 LOCALE 'C' TEMPLATE template0"
        )
        try:
            with pytest.raises(HostError, match="uses LATIN1"):
                await migrate(latin)
        finally:
            await connection.exec_driver_sql(f"DROP DATABASE {latin.database} WITH (FORCE)")


def test_the_last_file_by_name_is_alembics_head():
    assert latest() == ScriptDirectory(migrating.SCRIPTS).get_current_head()
