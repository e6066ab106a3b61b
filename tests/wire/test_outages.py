"""Discord is slow, failing or out of reach."""

import asyncio

from bot.store import schema
from tests.wire.steps import (
    LATE,
    SEALED_LINE,
    add_round,
    board_reaches,
    callback,
    close_conflict,
    found,
    leave_it_to_fate,
    open_conflict,
    restart,
    rows,
)


async def test_a_result_is_shown_once_through_429s_and_5xxs(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    troubles = {
        "limited": {"status": 429, "times": 3},
        "always limited": {"status": 429, "times": None},
        "failed": {"status": 502},
        "answer lost": {"status": 500, "landed": True},
        "hung up": {"hangs_up": True},
        "hung up too late": {"hangs_up": True, "landed": True},
        "too slow": {"delay": 3.1},
    }
    for label, trouble in troubles.items():
        discord.inject(callback(discord.slash(ana, "roll", dice=f"d20 #[{label}]")), **trouble)
    discord.inject("POST /channels/*/messages", status=504, landed=True)
    for label in troubles:
        await discord.shown(ana, f"[{label}]")
    assert await bot.stop() == 0
    assert len(discord.seen_by(ana)) == len(troubles)
    assert await rows(bot, schema.owed) == []


async def test_a_dead_token_sends_public_cards_to_the_channel_and_private_ones_by_dm(discord, bot):
    ana, bo = discord.seat("ana"), discord.seat("bo")
    await bot.start()
    discord.inject("POST /webhooks/*", status=401, code=50027, times=None)
    first = await discord.slash(ana, "roll", dice="2d1+40 first", show="me")
    dead = discord.slash(ana, "roll", dice="2d1+75 second", show="me")
    fault = discord.inject(callback(dead), status=404, code=10062, times=None)
    await discord.until(lambda: discord.dms(ana) and len(discord.seen_by(bo)) == 2)
    assert await bot.stop() == 0

    assert fault.hits == 1
    assert len(discord.seen_by(bo)) == 2
    assert not discord.saying(bo, "+ 40") + discord.saying(bo, "+ 75")
    assert ("42" in first.original.text.split(), first.original.only_for) == (True, ana.user_id)
    assert ["77" in dm.text.split() for dm in discord.dms(ana)] == [True]
    assert dead.payload["token"] not in bot.output


async def test_what_an_outage_or_a_reset_token_held_up_is_shown_afterwards(discord, bot):
    gms = [discord.seat("gm", server) for server in range(2)]
    await bot.start()
    for gm, status in zip(gms, (503, 401), strict=True):
        await open_conflict(discord, gm)
        down = discord.inject(f"* /channels/{gm.channel_id}/messages*", status=status, times=None)
        discord.inject(callback(add_round(discord, gm)), status=404, code=10062)
        await discord.until(lambda down=down: down.hits >= 2)
    discord.faults.clear()
    await restart(bot)
    for gm in gms:
        assert "1 → 2" in (await discord.shown(gm, LATE)).text
        await board_reaches(discord, gm, 2)


async def test_a_late_cover_does_not_hide_a_reveal(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    down = discord.inject(f"POST /channels/{ana.user_id}/messages", status=503)
    await bot.start()
    await leave_it_to_fate(discord, gm, ana)
    await discord.until(lambda: down.hits)
    await close_conflict(discord, gm)
    await restart(bot)
    async with asyncio.timeout(10):
        while await rows(bot, schema.owed):
            await asyncio.sleep(0.05)
    assert await bot.stop() == 0
    [dm] = discord.dms(ana)
    assert found(SEALED_LINE, [dm])
    assert await rows(bot, schema.owed) == []


async def test_play_goes_on_after_a_dropped_gateway_with_and_without_a_resume(discord, bot):
    gm = discord.seat("gm")
    await bot.start()
    board = await open_conflict(discord, gm)
    await discord.gateway.drop()
    missed = add_round(discord, gm)
    missed.sent_at -= 3  # Replayed after its deadline.
    await discord.shown(gm, "1 → 2")

    await discord.gateway.drop(resumable=False)
    await discord.until(discord.gateway.connected)
    assert "2 → 3" in (await add_round(discord, gm)).original.text
    await discord.press(gm, "Join", board)
    await board_reaches(discord, gm, 3)
    assert (discord.gateway.identifies, discord.gateway.resumes) == (2, 1)


async def test_a_stop_finishes_what_has_begun_and_turns_the_rest_away(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    begun = discord.slash(ana, "roll", dice="2d1+40")
    held = discord.inject(callback(begun), delay=1.5)
    await discord.until(lambda: held.hits)
    stopping = asyncio.create_task(bot.stop())
    while "restarting" not in (await discord.slash(ana, "roll", dice="d6")).original.text:
        await asyncio.sleep(0.05)
    assert await stopping == 0

    assert "42" in begun.original.text
    assert len(await rows(bot, schema.journal)) == len(discord.saying(ana, "ana rolls"))
    assert await rows(bot, schema.owed) == []
    assert "Traceback" not in bot.output
