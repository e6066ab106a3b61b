"""The short version of `python -m tests.wire.kills`, and the kills that chance seldom hits."""

from tests.wire.kills import survive, until_nothing_is_owed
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


async def test_a_kill_between_posting_and_pinning_leaves_only_live_boards_pinned(discord, bot):
    closed, going_on = discord.seat("gm"), discord.seat("gm", server=1)
    await bot.start()
    for gm in (closed, going_on):
        pin = discord.inject(f"PUT /channels/{gm.channel_id}/*", delay=60, landed=gm is closed)
        await discord.slash(gm, "conflict start", game="freeform", name="The Pit")
        await discord.until(lambda pin=pin: pin.hits)
    await discord.slash(closed, "conflict close")
    await bot.kill()

    await bot.start()
    await until_nothing_is_owed(bot)
    assert [len(discord.pinned(gm)) for gm in (closed, going_on)] == [0, 1]
