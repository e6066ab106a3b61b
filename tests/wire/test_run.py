"""`undercup run` as a host starts it."""

import pytest

from tests.wire.loopback import TOKEN
from tests.wire.steps import SEAL, SEALED_LINE, close_conflict, found, leave_it_to_fate, seal_of


async def close_and_reveal(discord, gm, ana):
    await close_conflict(discord, gm)
    [line] = await discord.until(lambda: found(SEALED_LINE, discord.seen_by(ana)))
    assert await discord.until(lambda: found(SEALED_LINE, discord.dms(ana))) == {line}
    return line


async def test_a_fate_roll_keeps_its_seal_through_a_kill(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    await bot.start()
    await leave_it_to_fate(discord, gm, ana)
    [seal] = await discord.until(lambda: found(SEAL, discord.dms(ana)))
    assert await discord.until(lambda: found(SEAL, discord.seen_by(ana))) == {seal}
    assert not found(SEALED_LINE, discord.rest.messages.values())

    await bot.kill()
    await bot.start()

    line = await close_and_reveal(discord, gm, ana)
    assert seal_of(line) == seal
    assert line.split()[-1] not in bot.output


async def test_a_dm_that_a_kill_cut_off_is_sent_after_the_restart(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    stuck = discord.inject(f"POST /channels/{ana.user_id}/messages", delay=60)
    await bot.start()
    await leave_it_to_fate(discord, gm, ana)
    await discord.until(lambda: stuck.hits)
    await bot.kill()
    assert discord.dms(ana) == []

    await bot.start()
    [seal] = await discord.until(lambda: found(SEAL, discord.dms(ana)))
    line = await close_and_reveal(discord, gm, ana)
    assert seal_of(line) == seal


async def test_it_syncs_invites_plays_through_a_resume_and_stops_cleanly(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    assert "roll" in {command["name"] for command in discord.rest.commands}

    await discord.gateway.drop()
    roll = await discord.slash(ana, "roll", dice="2d1+40")
    assert "42" in roll.original.text
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)

    assert await bot.stop() == 0
    assert "oauth2/authorize?client_id=1000" in bot.output
    assert "Traceback" not in bot.output
    assert TOKEN not in bot.output


@pytest.mark.parametrize("token", [None, "", "not.the.token"])
async def test_a_missing_or_wrong_token_gets_a_short_message(discord, bot, token):
    bot.settings["DISCORD_TOKEN"] = token
    await bot.launch()
    assert await bot.exit_status() != 0
    assert "discord.com/developers" in bot.output
    assert "undercup practice" in bot.output
    assert "Traceback" not in bot.output
    assert "not.the.token" not in bot.output
    assert discord.gateway.identifies == 0
