"""The short version of `python -m tests.wire.kills`, and the kills that chance seldom hits."""

from tests.wire.kills import survive
from tests.wire.steps import add_round, board_reaches, callback


async def test_kills_under_mixed_play_lose_nothing(discord, bot):
    figures = await survive(discord, bot, kills=5, seed=1)
    assert figures["saved"] > figures["kills"]


async def test_a_kill_before_discord_answers_repeats_no_board_and_no_channel_message(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana", server=1)
    await bot.start()
    unanswered = discord.inject("POST /channels/*/messages", delay=60, landed=True, times=2)
    await discord.slash(gm, "conflict start", game="astro-inferno", name="The Pit")
    await discord.until(lambda: unanswered.hits == 1)
    await add_round(discord, gm)
    discord.inject(callback(discord.slash(ana, "roll", dice="d20")), status=404, code=10062)
    await discord.until(lambda: unanswered.hits == 2)
    await bot.kill()

    await bot.start()
    await board_reaches(discord, gm, 2)
    assert await bot.stop() == 0
    assert len(discord.saying(gm, "The Pit ·")) == len(discord.seen_by(ana)) == 1
