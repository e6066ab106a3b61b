"""Discord says no, and play goes on."""

import asyncio

from bot.store import schema
from tests.wire.steps import (
    LATE,
    SEAL,
    SEALED_LINE,
    add_round,
    board_reaches,
    board_shows,
    callback,
    close_conflict,
    found,
    leave_it_to_fate,
    open_conflict,
    restart,
    rows,
)


async def test_with_closed_dms_the_covered_roll_is_shown_privately(discord, bot):
    gm, ana, bo = map(discord.seat, ("gm", "ana", "bo"))
    discord.inject(f"POST /channels/{ana.user_id}/messages", status=403, code=50007, times=None)
    await bot.start()
    await leave_it_to_fate(discord, gm, ana)
    cover = await discord.shown(ana, "It turns over")
    assert cover.only_for == ana.user_id
    assert found(SEAL, [cover]) == found(SEAL, discord.seen_by(bo))
    await close_conflict(discord, gm)
    assert await bot.stop() == 0
    assert found(SEALED_LINE, discord.seen_by(bo))
    assert await rows(bot, schema.owed) == []


async def test_a_board_that_is_deleted_or_cannot_be_edited_is_posted_anew(discord, bot):
    gm = discord.seat("gm")
    await bot.start()
    discord.rest.remove(await open_conflict(discord, gm))
    await discord.slash(gm, "conflict show")
    [board] = await discord.until(lambda: discord.pinned(gm))

    discord.rest.remove(board)
    await add_round(discord, gm)
    await board_reaches(discord, gm, 2)

    archived = 50083
    discord.inject("PATCH /channels/*", status=400, code=archived)
    await add_round(discord, gm)
    await board_reaches(discord, gm, 3)
    assert await bot.stop() == 0
    assert len(discord.pinned(gm)) == 1


async def test_a_deleted_channel_is_unbound_and_its_players_can_move(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    there = discord.seat("gm", channel=1)
    await bot.start()
    await open_conflict(discord, gm)
    await discord.slash(ana, "conflict join")
    await board_shows(discord, gm, "ana")
    gone = discord.inject(f"* /channels/{gm.channel_id}/*", status=404, code=10003, times=None)
    await add_round(discord, gm)
    await discord.until(lambda: gone.hits)

    await discord.slash(there, "conflict start")
    await discord.press(there, "Use")
    ana = discord.seat("ana", channel=1)
    await discord.slash(ana, "conflict join")
    await discord.press(ana, "Move here")
    await board_shows(discord, ana, "ana")
    assert await bot.stop() == 0
    assert [row.place for row in await rows(bot, schema.bindings)] == [there.channel_id]
    assert await rows(bot, schema.owed) == []


async def test_a_missing_permission_is_named_once_and_not_asked_again(discord, bot):
    names = {
        "view_channel": "View Channel",
        "send_messages": "Send Messages",
        "pin_messages": "Pin Messages",
        "read_message_history": "Read Message History",
    }
    await bot.start()
    for server, (permission, name) in enumerate(names.items()):
        gm = discord.seat("gm", server)
        discord.deny(gm, permission)
        await discord.slash(gm, "conflict start", game="astro-inferno")
        notice = await discord.shown(gm, "the bot needs")
        assert notice.only_for == gm.user_id
        assert [each for each in names.values() if each in notice.text] == [name]
        for _ in range(3):
            played = await add_round(discord, gm)
        assert "3 → 4" in played.original.text

        discord.deny(gm)
        await discord.slash(gm, "conflict show")
        await board_reaches(discord, gm, 4)
    assert discord.statuses[403] == len(names)


async def test_a_result_waits_for_a_channel_that_has_shut_the_bot_out(discord, bot):
    ana = discord.seat("ana")
    discord.deny(ana, "send_messages")
    await bot.start()
    discord.inject(callback(discord.slash(ana, "roll", dice="2d1+40")), status=404, code=10062)
    await discord.until(lambda: discord.statuses[403])
    discord.deny(ana)
    await restart(bot)
    assert "42" in (await discord.shown(ana, LATE)).text


async def test_what_stops_a_thread_or_a_pin_is_named(discord, bot):
    gm, other = discord.in_thread(discord.seat("gm")), discord.seat("gm", server=1)
    await bot.start()
    await open_conflict(discord, gm)
    discord.inject("PATCH /channels/*", status=400, code=50083)
    discord.inject(f"POST /channels/{gm.channel_id}/messages", status=403, code=160005)
    assert "1 → 2" in (await add_round(discord, gm)).original.text
    await discord.shown(gm, "locked thread")
    discord.deny(gm, "view_channel", "send_messages_in_threads")
    await add_round(discord, gm)
    await discord.shown(gm, "needs View Channel and Send Messages in Threads,")

    discord.inject("PUT /channels/*/pins/*", status=400, code=30003)
    await discord.slash(other, "conflict start", game="astro-inferno")
    await discord.shown(other, "pins are full")
    await add_round(discord, other)
    await discord.until(lambda: any(m.edits for m in discord.seen_by(other)))


async def test_automod_cannot_be_used_to_hide_a_roll(discord, bot):
    gm, ana, bo = map(discord.seat, ("gm", "ana", "bo"))
    discord.rest.blocked_word = "grue"
    await bot.start()
    await discord.slash(ana, "roll", dice="2d1+40", say="A grue!")
    assert "42" in (await discord.shown(ana, "A grue!")).text
    [public] = discord.seen_by(bo)
    assert "AutoMod" in public.text
    assert str(ana.user_id) in public.markdown

    await discord.slash(gm, "conflict start", game="astro-inferno", name="The grue")
    await discord.shown(gm, "blocked the board")
    assert await bot.stop() == 0
    assert len(await rows(bot, schema.journal)) == 2
    assert await rows(bot, schema.owed) == []


async def test_a_card_that_discord_calls_invalid_gets_a_short_answer(discord, bot):
    ana = discord.seat("ana")
    await bot.start()
    saved, unsaved = discord.slash(ana, "roll", dice="d20"), discord.slash(ana, "luck")
    for interaction in (saved, unsaved):
        discord.inject(callback(interaction), status=400, code=50035)
    await asyncio.gather(saved, unsaved)
    assert "It still counts" in saved.original.text
    assert "would not accept" in unsaved.original.text
