"""Backups, restores and copies, through the real program."""

import asyncio
import shlex
import sqlite3
import stat
from contextlib import closing

import pytest

from bot.store.migrate import migrate
from bot.store.urls import parse_url
from tests.hosting.helpers import blocks, contents, cover_a_roll, execute, reveal, roll_together

MACRO = "INSERT INTO macros VALUES (1, 'sword', '1d8')"


def documented(command):
    [line] = (line for line in blocks("sh") if line.startswith(f"undercup {command} "))
    return shlex.split(line)[1:]


@pytest.fixture
async def played(database_url):
    await migrate(parse_url(database_url))
    await execute(database_url, MACRO)
    return await contents(database_url)


async def test_a_backup_under_load_restores_with_its_covered_roll(discord, bot, shell, tmp_path):
    await bot.start()
    seal = await cover_a_roll(discord)
    seats = [discord.seat(f"player{n}", server=1 + n) for n in range(20)]

    before, during = set(await roll_together(discord, seats)), set()
    backup = asyncio.create_task(shell(*documented("backup")))
    while not backup.done():
        during |= set(await roll_together(discord, seats))
        await asyncio.sleep(0.1)
    assert (await backup)[0] == 0
    await bot.kill()

    file = tmp_path / "monday.db"
    assert [path.name for path in tmp_path.glob("*monday*")] == [file.name]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    saved = await contents(file)
    kept = {row.interaction for row in saved["journal"]}
    assert before <= kept
    assert during & kept
    assert {row.action for row in saved["owed"]} <= {row.action for row in saved["journal"]}

    bot.settings["UNDERCUP_DATABASE_URL"] = str(tmp_path / "new machine" / "undercup.db")
    assert (await shell(*documented("restore")))[0] == 0
    await bot.start()
    assert await reveal(discord) == seal
    assert discord.rest.syncs == 2, "Discord may hold a later version's commands"


@pytest.mark.sqlite
async def test_a_restore_waits_for_the_bot_and_keeps_what_it_replaces(
    discord, bot, shell, tmp_path
):
    ana, live = discord.seat("ana"), tmp_path / "undercup.db"
    await bot.start()
    await discord.slash(ana, "roll", dice="1d6")
    await shell("backup", "monday.db")
    await discord.slash(ana, "roll", dice="1d6")
    for command in (("restore", "monday.db"), ("copy-db", "other.db")):
        status, said = await shell(*command)
        assert (status, "Stop the bot first" in said) == (2, True)

    await bot.kill()
    assert (await shell("restore", "monday.db"))[0] == 0
    [replaced] = tmp_path.glob("undercup-replaced-*.db")
    assert len((await contents(live))["journal"]) == 1
    assert len((await contents(replaced))["journal"]) == 2


@pytest.mark.sqlite
async def test_a_restore_replaces_a_ruined_file(played, shell, tmp_path):
    (tmp_path / "backups").mkdir()
    await shell("backup", "backups")
    [dated] = (tmp_path / "backups").iterdir()
    (tmp_path / "undercup.db").write_bytes(b"ruined" * 1000)
    assert (await shell("restore", dated))[0] == 0
    assert await contents(tmp_path / "undercup.db") == played


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("backup notes.txt", "already exists"),
        ("backup undercup.db", "already exists"),
        ("backup nowhere/monday.db", "no folder nowhere"),
        ("backup nowhere/", "no folder nowhere"),
        ("restore missing.db", "no Undercup database"),
        ("restore notes.txt", "not a database"),
        ("restore undercup.db", "the database itself"),
        ("copy-db undercup.db", "already names that database"),
        ("copy-db mysql://me:hunter2@127.0.0.1/undercup", "only SQLite and PostgreSQL"),
    ],
)
async def test_a_mistake_is_refused_and_changes_nothing(played, shell, tmp_path, command, why):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)

    def files():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.suffix != ".log"}

    before = files()
    status, said = await shell(*command.split())
    assert (status, why in said, "hunter2" in said) == (2, True, False)
    assert files() == before


async def test_there_is_no_backup_of_nothing(shell, tmp_path):
    status, said = await shell("backup", "monday.db")
    assert (status, "no Undercup database" in said) == (2, True)
    assert not list(tmp_path.glob("*.db"))


async def test_copy_db_moves_a_covered_roll_and_a_prompt(
    discord, bot, shell, tmp_path, postgres_url
):
    old = bot.settings["UNDERCUP_DATABASE_URL"] = str(tmp_path / "old.db")
    gm, bo = discord.seat("gm", server=1), discord.seat("bo", server=1)
    await bot.start()
    seal = await cover_a_roll(discord)
    await discord.slash(gm, "conflict start", game="astro-inferno")
    await discord.slash(bo, "conflict join")
    await discord.slash(bo, "fate leave")
    await bot.stop()
    before = await contents(old)

    status, said = await shell("copy-db", postgres_url.replace("+asyncpg", ""))
    assert (status, "1 hidden roll." in said) == (0, True)
    assert await contents(postgres_url) == await contents(old) == before
    status, said = await shell("copy-db", postgres_url)
    assert (status, "not empty" in said) == (2, True)

    bot.settings["UNDERCUP_DATABASE_URL"] = postgres_url
    await bot.start()
    assert await reveal(discord) == seal
    await discord.press(gm, "Allow")
    await discord.until(lambda: discord.dms(bo))


async def test_postgres_is_restored_only_when_empty(played, shell, postgres_url):
    await shell("backup", "monday.db")
    status, said = await shell("restore", "monday.db")
    assert (status, "not empty" in said) == (2, True)
    await execute(postgres_url, "DROP SCHEMA public CASCADE")
    await execute(postgres_url, "CREATE SCHEMA public")
    assert (await shell("restore", "monday.db"))[0] == 0
    assert await contents(postgres_url) == played


@pytest.mark.sqlite
async def test_a_copy_goes_only_into_an_empty_file_and_makes_it_private(played, shell, tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    status, said = await shell("copy-db", "other.db")
    assert (status, "not empty" in said) == (2, True)
    (empty := tmp_path / "empty.db").touch(0o644)
    assert (await shell("copy-db", empty))[0] == 0
    assert stat.S_IMODE(empty.stat().st_mode) == 0o600


@pytest.mark.sqlite
async def test_a_backup_of_a_damaged_database_names_it(played, shell, database_url, tmp_path):
    with closing(sqlite3.connect(live := tmp_path / "undercup.db")) as database:
        database.executescript("""
            PRAGMA writable_schema=ON;
            UPDATE sqlite_master SET rootpage = 1 + rootpage WHERE name = 'macros'
        """)
    status, said = await shell("backup", "monday.db")
    assert (status, f"{live.name} is damaged" in said) == (2, True), said
