"""What many of the tests of faults do."""

import re
from hashlib import sha256

from sqlalchemy import select

from bot.store.store import Store

LATE = "Late: this was saved earlier"
SEAL = re.compile(r"\b[0-9a-f]{64}\b")
SEALED_LINE = re.compile(r"undercup-seal-1 \S+ \S+ [\d,]+ [0-9a-f]{32}")


def found(pattern, messages):
    return {match for message in messages for match in pattern.findall(message.text)}


def seal_of(line):
    return sha256(line.encode()).hexdigest()


def callback(interaction):
    return f"POST /interactions/{interaction.payload['id']}/*"


async def open_conflict(discord, gm, game="freeform"):
    """Returns its board."""
    await discord.slash(gm, "conflict start", game=game, name="The Pit")
    [board] = await discord.until(lambda: discord.pinned(gm))
    return board


def add_round(discord, gm):
    """A change that would show if it were lost or applied twice."""
    return discord.slash(gm, "set", who="scene", field="round", value="+1")


def round_on(board):
    return int(board.text.partition("\n")[0].split()[-1])


async def board_reaches(discord, seat, round):
    await discord.until(lambda: round in map(round_on, discord.pinned(seat)))


async def board_shows(discord, seat, text):
    await discord.until(lambda: any(text in board.text for board in discord.pinned(seat)))


async def leave_it_to_fate(discord, gm, ana):
    await discord.slash(gm, "conflict start", game="astro-inferno", name="The Pit")
    await discord.slash(ana, "conflict join")
    await discord.slash(ana, "fate leave")
    return discord.press(gm, "Allow")


async def close_conflict(discord, gm):
    await discord.slash(gm, "conflict close")
    await discord.press(gm, "Close")


async def rows(bot, table):
    store = Store(bot.settings["UNDERCUP_DATABASE_URL"])
    try:
        return await store.read(lambda connection: connection.execute(select(table)).all())
    finally:
        await store.close()


async def restart(bot):
    """A start-up sweeps at once, which saves waiting 30 seconds for the next sweep."""
    assert await bot.stop() == 0
    await bot.start()
