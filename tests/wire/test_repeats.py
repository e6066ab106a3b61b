"""Each action counts once, however often or however close together it arrives."""

import asyncio
import random
import re

from bot.store import schema
from tests.wire.steps import (
    add_round,
    board_shows,
    callback,
    open_conflict,
    restart,
    round_on,
    rows,
)


async def test_every_kind_of_event_delivered_twice_is_handled_once(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    await bot.start()
    board = await open_conflict(discord, gm)
    sent = []
    for send in (
        lambda: add_round(discord, gm),
        lambda: discord.slash(ana, "roll", dice="d20"),
        lambda: discord.slash(ana, "conflict show"),
        lambda: discord.slash(ana, "conflict close"),
        lambda: discord.suggest(gm, "set", "who", who=""),
        lambda: discord.press(ana, "Join", board),
        lambda: discord.press(ana, "My turn", board),
    ):
        sent.append(send())
        discord.deliver(sent[-1])
        await sent[-1]
    for interaction in sent:
        discord.deliver(interaction)
    await board_shows(discord, gm, "ana")

    await restart(bot)  # Only the journal remembers them now.
    for interaction in sent[:2]:
        discord.deliver(interaction)
    await add_round(discord, gm)
    assert await bot.stop() == 0

    assert round_on(board) == 3
    assert len(await rows(bot, schema.journal)) == 5
    assert len(discord.saying(ana, "ana rolls")) == 1
    assert set(discord.statuses) <= {200, 204}


async def test_a_button_counts_once_for_two_players_and_for_a_double_click(discord, bot):
    gm, ana = discord.seat("gm"), discord.seat("ana")
    await bot.start()
    await open_conflict(discord, gm)
    await discord.slash(ana, "conflict join")
    card = (await discord.slash(gm, "call", roll="d20")).original
    await asyncio.gather(discord.press(ana, "Roll", card), discord.press(gm, "Roll", card))
    assert card.text.count("ana:") == 1

    roll = (await discord.slash(ana, "roll", dice="d20")).original
    await asyncio.gather(*(discord.press(ana, "Again", roll) for _ in range(2)))
    assert len(discord.saying(ana, "rolls again")) == len(discord.saying(ana, "counts once")) == 1


async def test_fifty_players_at_once_all_reach_the_board_and_the_called_card(discord, bot):
    gm, players = discord.seat("gm"), [discord.seat(f"p{n:02}") for n in range(50)]
    await bot.start()
    board = await open_conflict(discord, gm)
    chance = random.Random(50)
    discord.lag = lambda: chance.uniform(0, 0.1)
    await asyncio.gather(*(discord.slash(player, "conflict join") for player in players))
    card = (await discord.slash(gm, "call", roll="d20")).original
    await asyncio.gather(*(discord.press(player, "Roll", card) for player in players))
    assert await bot.stop() == 0

    assert all(card.text.count(f"{p.name}:") == 1 for p in players)
    assert len(re.findall(r"^\d+ p\d\d$", board.text, re.M)) == 20
    assert "… 30 more" in board.text
    assert card.controls == []
    assert "Waiting" not in board.text
    assert board.edits < 50
    assert await rows(bot, schema.owed) == []


async def test_an_older_edit_that_lands_last_does_not_stay_on_the_card(discord, bot):
    gm, ana, bo = map(discord.seat, ("gm", "ana", "bo"))
    await bot.start()
    await open_conflict(discord, gm)
    for player in (ana, bo):
        await discord.slash(player, "conflict join")
    card = (await discord.slash(gm, "call", roll="d20")).original
    slow = discord.press(ana, "Roll", card)
    held = discord.inject(callback(slow), delay=0.7)
    await discord.until(lambda: held.hits)
    await discord.press(bo, "Roll", card)
    await slow
    assert await bot.stop() == 0
    assert "bo:" in card.text
    assert card.controls == []


async def test_a_board_that_discord_hands_back_for_its_nonce_is_brought_up_to_date(discord, bot):
    gm = discord.seat("gm")
    await bot.start()
    board = await open_conflict(discord, gm)
    await discord.slash(gm, "conflict close")
    await discord.until(lambda: not discord.pinned(gm))
    assert "closed" in board.text
    await discord.slash(gm, "undo")
    await discord.press(gm, "Undo")
    assert await discord.until(lambda: discord.pinned(gm)) == [board]
    assert "closed" not in board.text
