"""The drawn dice reach Discord once, and nothing waits for them."""

from bot import art
from bot.jobs.dice_emojis import MOST_REFUSALS

UPLOAD = "POST /applications/*/emojis"


async def rolled(discord, seat):
    """A d20 that can only show 20, as Discord has it."""
    return str((await discord.slash(seat, "roll", dice="d20min20")).original.payload)


async def test_a_kill_during_an_upload_sends_nothing_twice(discord, bot):
    missing = ["d20_1", "d20_20", "d20_20_crit", "d6_3", "df_plus"]
    for name in missing:
        del discord.rest.emojis[name]
    unanswered = discord.inject(UPLOAD, delay=60, landed=True)
    await bot.start()
    await discord.until(lambda: unanswered.hits)
    assert "<:" not in await rolled(discord, discord.seat("ana"))
    await bot.kill()

    await bot.start()
    await discord.until(lambda: len(discord.rest.uploads) == len(missing))
    assert discord.rest.uploads == [(name, art.png(name)) for name in missing]
    assert "<:d20_20" in await rolled(discord, discord.seat("ana"))
    assert discord.statuses[400] == 0


async def test_a_refusing_discord_is_asked_a_few_times_and_numbers_stand_in(discord, bot):
    discord.rest.emojis.clear()
    refusal = discord.inject(UPLOAD, status=400, code=30008, times=None)
    await bot.start()
    await discord.until(lambda: refusal.hits == MOST_REFUSALS)
    assert "`20`" in await rolled(discord, discord.seat("ana"))
    assert await bot.stop() == 0
    assert refusal.hits == MOST_REFUSALS
    assert "Could not upload the drawn dice" in bot.output
    assert "Traceback" not in bot.output
