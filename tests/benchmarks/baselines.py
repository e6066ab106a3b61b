"""Two bots to measure against: `python -m tests.benchmarks.baselines ceiling|conventional`.

Both refuse to start without the loopback's addresses.
"""

import asyncio
import os
import sys

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket


def ceiling(tree):
    """Does nothing, on the fastest event loop: no bot on discord.py can beat it."""
    import uvloop

    @tree.command()
    async def roll(interaction: discord.Interaction, dice: str):
        await interaction.response.send_message("12")

    return uvloop.run, asyncio.sleep(0)


def conventional(tree):
    """As the libraries' tutorials would have it: d20, and an ORM session for each command."""
    import d20
    from sqlalchemy import BigInteger
    from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
    from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

    class Base(DeclarativeBase):
        pass

    class Roll(Base):
        __tablename__ = "rolls"
        id: Mapped[int] = mapped_column(primary_key=True)
        channel: Mapped[int] = mapped_column(BigInteger, index=True)
        user: Mapped[int] = mapped_column(BigInteger)
        line: Mapped[str]

    # The long timeout is a kindness: at the default, some of its commands fail as "locked".
    engine = create_async_engine(os.environ["UNDERCUP_DATABASE_URL"], connect_args={"timeout": 60})
    sessions = async_sessionmaker(engine)

    async def prepare():
        async with engine.begin() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            await connection.run_sync(Base.metadata.create_all)

    @tree.command()
    async def roll(interaction: discord.Interaction, dice: str):
        line = str(d20.roll(dice))
        async with sessions.begin() as session:
            session.add(Roll(channel=interaction.channel_id, user=interaction.user.id, line=line))
        await interaction.response.send_message(line)

    return asyncio.run, prepare()


def main():
    discord.http.Route.BASE = os.environ["UNDERCUP_DISCORD_API"]
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["UNDERCUP_DISCORD_GATEWAY"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    build = {"ceiling": ceiling, "conventional": conventional}[sys.argv[1]]
    run, preparing = build(app_commands.CommandTree(client))

    async def serve():
        await preparing
        async with client:
            await client.start(os.environ["DISCORD_TOKEN"])

    run(serve())


if __name__ == "__main__":
    main()
