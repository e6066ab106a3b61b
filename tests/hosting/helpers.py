import re
import socket
from hashlib import sha256
from pathlib import Path

from sqlalchemy import select, text

from bot.store import schema
from bot.store.migrate import connected
from bot.store.urls import parse_url
from tests.wire.test_run import SEAL, close_and_reveal, found, leave_it_to_fate

ROOT = Path(__file__).parents[2]
PAGE = "".join(
    (ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("hosting", "backups", "servers")
)


def blocks(language):
    """The hosting pages' examples in one language."""
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def execute(url, statement):
    async with connected(parse_url(str(url)), writer=True) as connection:
        await connection.execute(text(statement))


async def contents(url):
    """Every row of play, by table."""
    async with connected(parse_url(str(url)), writer=False) as connection:
        return {
            name: (await connection.execute(select(table).order_by(*table.primary_key))).all()
            for name, table in schema.metadata.tables.items()
            if name not in schema.HOUSEKEEPING
        }


async def roll_together(discord, seats):
    rolls = [discord.slash(seat, "roll", dice="1d1+41") for seat in seats]
    for roll in rolls:
        await roll
        await discord.until(lambda roll=roll: "42" in (roll.followups or [roll.original])[0].text)
    return [int(roll.payload["id"]) for roll in rolls]


async def cover_a_roll(discord, server=0):
    """Returns its seal."""
    gm, ana = discord.seat("gm", server), discord.seat("ana", server)
    await leave_it_to_fate(discord, gm, ana)
    [seal] = await discord.until(lambda: found(SEAL, discord.dms(ana)))
    return seal


async def reveal(discord, server=0):
    """Returns the seal that the revealed roll has."""
    line = await close_and_reveal(discord, discord.seat("gm", server), discord.seat("ana", server))
    return sha256(line.encode()).hexdigest()
