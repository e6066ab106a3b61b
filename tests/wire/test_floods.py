"""One user or one server sends far more than any table could."""

import time

import pytest

from bot.dispatch import gate
from bot.store import schema
from tests.wire.steps import rows


async def test_a_burst_of_a_hundred_passes(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    for _ in range(100):
        discord.slash(ana, "roll", dice="d20")
    await discord.until(lambda: len(discord.saying(ana, "ana rolls")) == 100)


@pytest.mark.parametrize(
    ("users", "burst", "rate"),
    [(1, gate.USER_BURST, gate.USER_PER_SECOND), (10, gate.SERVER_BURST, gate.SERVER_PER_SECOND)],
)
async def test_a_flood_is_told_to_slow_down_while_others_play(discord, bot, users, burst, rate):
    flooders = [discord.seat(f"u{n}") for n in range(users)]
    # One user's flood leaves even their own server alone.
    bo = discord.seat("bo", server=0 if users == 1 else 1, channel=1)
    await bot.start()
    began = time.monotonic()
    for n in range(burst * 3):
        discord.slash(flooders[n % users], "roll", dice="d20")
    discord.slash(bo, "roll", dice="d20")
    await discord.shown(bo, "bo rolls")
    allowed = burst + rate * (time.monotonic() - began)
    assert (await discord.shown(flooders[0], "Slow down")).only_for == flooders[0].user_id
    assert await bot.stop() == 0

    saved = len(await rows(bot, schema.journal)) - 1
    assert burst <= saved <= allowed
    assert len(discord.saying(flooders[0], " rolls ")) == saved
