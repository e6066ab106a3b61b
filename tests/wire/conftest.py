import pytest

from tests.wire.loopback import Loopback
from tests.wire.process import BotProcess


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        yield discord
    assert discord.rest.unknown_routes == []


@pytest.fixture
async def bot(discord, tmp_path, database_url):
    """The bot's process, not yet started."""
    async with BotProcess(discord, tmp_path, UNDERCUP_DATABASE_URL=database_url) as bot:
        yield bot
        # pytest shows this only when the test has failed.
        print(bot.output)
