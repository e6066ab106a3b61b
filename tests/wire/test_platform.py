"""Rules of Discord's that are easy to get wrong, and that simcord does not keep."""

import re
from dataclasses import replace

from discord import Permissions

from bot.store import schema
from tests.wire import payloads
from tests.wire.rest import DEADLINE, HOUR, OLD_EDITS
from tests.wire.steps import add_round, board_reaches, close_conflict, open_conflict, restart, rows


async def test_where_the_bot_is_absent_there_are_dice_and_no_table(discord, bot):
    gm = discord.seat("gm")
    visitor = replace(discord.seat("gm", server=1), bot_absent=True)
    await bot.start()
    assert {"roll", "astro"} <= discord.rest.offered(visitor) < discord.rest.offered(gm)
    for command in discord.rest.commands:
        assert (command["name"] in discord.rest.offered(visitor)) == (command["contexts"] != [0])

    # A client can hold an old list of commands, and a campaign outlasts the bot's removal.
    await open_conflict(discord, gm)
    for seat in (visitor, replace(gm, bot_absent=True)):
        for command, options in (
            ("conflict start", {"game": "freeform"}),
            ("campaign create", {"name": "Ash", "game": "freeform"}),
            ("flagstone foe", {"name": "Imp", "health": 5}),
        ):
            refused = await discord.slash(seat, command, **options)
            assert "not on this server" in refused.original.text
        assert "42" in (await discord.slash(seat, "roll", dice="2d1+40")).original.text
    assert {row.guild for row in await rows(bot, schema.documents)} == {gm.server_id}


async def test_an_export_arrives_however_slow_its_upload(discord, bot):
    gm = discord.seat("gm")
    await bot.start()
    await open_conflict(discord, gm)
    discord.upload_seconds = DEADLINE + 0.1
    export = await discord.slash(gm, "campaign export")
    files = await discord.until(lambda: export.original.files)
    assert any(name.endswith(".json") for name in files)
    assert export.original.only_for == gm.user_id


async def test_an_old_board_is_edited_for_as_long_as_it_may_be_and_then_replaced(discord, bot):
    gm = discord.seat("gm")
    await bot.start()
    discord.rest.age = 2 * HOUR
    old = await open_conflict(discord, gm)
    discord.rest.age = old.edits = 0  # The edits that count are those of its later life.
    for round in range(2, OLD_EDITS + 3):
        assert discord.pinned(gm) == [old]
        await add_round(discord, gm)
        await board_reaches(discord, gm, round)
    assert old not in discord.seen_by(gm)
    assert discord.statuses[429] == 1


async def test_a_private_thread_is_told_how_to_let_the_bot_in(discord, bot):
    gm = discord.in_private_thread(discord.seat("gm"))
    await bot.start()
    await discord.slash(gm, "conflict start", game="freeform")
    notice = await discord.shown(gm, "private thread")
    assert f"<@{payloads.APPLICATION_ID}>" in str(notice.payload)
    assert "admin" not in notice.text

    discord.mention_bot(gm)
    await add_round(discord, gm)
    await board_reaches(discord, gm, 2)


async def test_whoever_counts_on_a_roles_ping_is_told_if_it_notifies_nobody(discord, bot):
    await bot.start()
    for server, (mentionable, may_ping_any) in enumerate([(0, 0), (1, 0), (0, 1)]):
        gm, ana = discord.seat("gm", server), discord.seat("ana", server)
        role, heard = discord.role(gm, bool(mentionable)), bool(mentionable or may_ping_any)
        discord.rest.permissions[gm.channel_id] |= Permissions(mention_everyone=bool(may_ping_any))
        await open_conflict(discord, gm, "astro-inferno")
        await discord.slash(gm, "campaign gm", role=role)
        await discord.slash(ana, "conflict join")
        asked = await discord.slash(ana, "fate leave")
        assert (role.id in asked.original.notified) == heard
        if not heard:
            await discord.shown(ana, "pings do not notify")
        await discord.press(gm, "Allow")
        await close_conflict(discord, gm)
        for seat in (gm, ana):
            assert len(discord.saying(seat, "pings do not notify")) == (not heard)


async def test_the_invite_asks_for_what_a_pinned_board_needs(discord, bot):
    gm = discord.seat("gm")
    await bot.start()
    invited = Permissions(int(re.search(r"permissions=(\d+)", bot.output)[1]))
    assert not invited.mention_everyone
    discord.rest.permissions[gm.channel_id] = invited
    await open_conflict(discord, gm)
    assert discord.statuses[403] == 0


async def test_the_bot_plays_on_when_its_commands_are_refused_and_sends_them_later(discord, bot):
    discord.inject("PUT /applications/*/commands", status=400, code=50035)
    await bot.start()
    roll = await discord.slash(discord.seat("ana"), "roll", dice="2d1+40")
    assert "42" in roll.original.text
    assert "Could not update the commands" in bot.output
    await restart(bot)
    assert discord.rest.syncs == 1


async def test_a_sync_that_is_held_up_does_not_hold_up_the_bot(discord, bot):
    discord.inject("PUT /applications/*/commands", delay=3600)
    await bot.start()
    assert await bot.stop() == 0


async def test_an_edited_card_still_mentions_whoever_is_awaited(discord, bot):
    gm, ana, bo = map(discord.seat, ("gm", "ana", "bo"))
    await bot.start()
    await open_conflict(discord, gm)
    for seat in (ana, bo):
        await discord.slash(seat, "conflict join")
    card = (await discord.slash(gm, "call", roll="d20")).original
    assert card.mentioned == {ana.user_id, bo.user_id}
    await discord.press(ana, "Roll", card)
    await discord.until(lambda: card.edits)
    assert card.mentioned == {bo.user_id}
    await discord.press(bo, "Roll", card)
    await discord.until(lambda: not card.mentioned)


async def test_a_menus_option_can_be_picked_again(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    await bot.start()
    await open_conflict(discord, gm)
    await discord.slash(ana, "track sheet", text="hp 9, luck 700, wits 800")
    await discord.slash(ana, "conflict join")
    panel = (await discord.press(ana, "My turn")).original
    menus = {control.get("placeholder"): control for control in panel.controls}
    # The first answers with a card, and the second with a form, which she leaves.
    for menu in 2 * [menus["Roll"]] + 2 * [menus["Damage or heal"]]:
        await discord.use(ana, panel, menu, menu["options"][0])
        await discord.until(lambda: not panel.picked)
    await discord.until(lambda: len(discord.saying(gm, "+ 700")) == 2)
