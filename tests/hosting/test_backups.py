import asyncio
import os
import time

import pytest

from bot.jobs import backups
from bot.store.urls import file_url, parse_url
from tests.hosting.helpers import contents


async def test_one_is_made_a_day_and_seven_are_kept(table, database_url, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    await table.play("gm: /conflict start game:freeform\nana: /roll dice:d20 show:me")
    database = parse_url(database_url)
    folder = backups.folder_of(database)
    (folder / ".undercup-killed").mkdir(parents=True)
    (folder / "before-the-finale.db").touch()
    for day in range(1, 10):
        monkeypatch.setattr(backups.copying, "timestamp", lambda day=day: f"2026010{day}-000000")
        for _ in range(2):
            await asyncio.to_thread(backups.back_up_if_due, database)
        made = backups.made(database)
        assert len(made) == min(day, 7)
        yesterday = time.time() - backups.DAY
        os.utime(made[-1], (yesterday, yesterday))
    assert made[0].stem.endswith("20260103-000000")
    assert set(folder.iterdir()) == {*made, folder / "before-the-finale.db"}
    assert await contents(file_url(made[-1])) == await contents(database_url)


async def test_one_from_the_future_does_not_flush_out_the_rest(
    table, database_url, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    database = parse_url(database_url)
    for stamp in ("29990101-000000", "20260101-000000", "20260101-001000"):
        monkeypatch.setattr(backups.copying, "timestamp", lambda stamp=stamp: stamp)
        await asyncio.to_thread(backups.back_up_if_due, database)
        [early] = backups.folder_of(database).glob("*2999*")
        os.utime(early, (time.time() + 99 * backups.DAY,) * 2)
    assert [path.stem[-15:] for path in backups.made(database)] == [
        "29990101-000000",
        "20260101-000000",
    ]


@pytest.mark.sqlite
async def test_the_bot_backs_up_as_it_starts_and_the_doctor_says_so(bot, shell, tmp_path):
    await bot.start()
    async with asyncio.timeout(30):
        while "Backed up" not in bot.output:
            await asyncio.sleep(0.05)
    [backup] = (tmp_path / "backups").iterdir()
    status, output = await shell("doctor")
    assert (status, f"less than an hour ago: {backup}" in output) == (0, True)
    assert "Erasure" not in output

    assert await bot.stop() == 0
    await shell("restore", backup)
    [replaced] = tmp_path.glob("*-replaced-*")
    _, output = await shell("doctor", UNDERCUP_BACKUPS="false")
    assert all(f"Erasure does not reach {copy}" in output for copy in (backup, replaced))
