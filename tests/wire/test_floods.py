"""One user or one server sends far more than any table could."""

import pytest

from bot.gate import SERVER_BURST, USER_BURST
from bot.store import schema
from tests.wire.steps import rows


async def test_a_burst_of_a_hundred_passes(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    for _ in range(100):
        discord.slash(ana, "roll", dice="d20")
    await discord.until(lambda: len(discord.saying(ana, "ana rolls")) == 100)


@pytest.mark.parametrize(("users", "burst"), [(1, USER_BURST), (10, SERVER_BURST)])
async def test_a_flood_is_told_to_slow_down_while_others_play(discord, bot, users, burst):
    flooders = [discord.seat(f"u{n}") for n in range(users)]
    # One user's flood leaves even their own server alone.
    bo = discord.seat("bo", server=0 if users == 1 else 1, channel=1)
    await bot.start()
    flood = [discord.slash(flooders[n % users], "roll", dice="d20") for n in range(1500)]
    for _ in range(5):
        await discord.slash(bo, "roll", dice="d20")
    await discord.until(lambda: len(discord.saying(bo, "bo rolls")) == 5)
    refusal = (await discord.until(lambda: discord.saying(flooders[0], "Slow down")))[0]
    assert refusal.only_for == flooders[0].user_id
    assert await bot.stop() == 0

    saved = len(await rows(bot, schema.journal)) - 5
    assert burst <= saved < len(flood) * 0.6
    assert len(discord.saying(flooders[0], " rolls ")) == saved
