"""What a running bot leaves unloaded, as each of these takes megabytes."""

import re

import pytest

from bot.store.migrate import migrate
from bot.store.urls import parse_url

UNUSED = {
    *("PIL", "pypdf", "babel", "alembic", "aiohttp.web", "prometheus_client"),
    *("aiosqlite", "sqlalchemy.orm", "sqlalchemy.dialects.postgresql"),
}


@pytest.mark.sqlite
async def test_rolls_and_fights_load_no_library_that_they_do_not_use(discord, bot, database_url):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    await migrate(parse_url(database_url))
    bot.settings["PYTHONPROFILEIMPORTTIME"] = "1"
    await bot.start()

    await discord.slash(ana, "roll", dice="1d20+5 vs 15")
    await discord.slash(gm, "conflict start", game="astro-inferno")
    await discord.slash(ana, "conflict join")
    await discord.until(lambda: "Backed up the database" in bot.output)
    await bot.stop()

    imported = set(re.findall(r"^import time:.*\| +(\S+)$", bot.output, re.MULTILINE))
    assert "sqlalchemy.dialects.sqlite" in imported
    assert imported & UNUSED == set()
