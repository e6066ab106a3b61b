import pytest


@pytest.fixture
def bot_type():
    """Override this to seat a subclass of the bot at the table."""
    # The bot is imported late so that the tests of the rules start without Discord.
    from bot.app import Undercup

    return Undercup


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path / 'undercup.db'}"


@pytest.fixture
async def table(database_url, bot_type, tmp_path):
    """The real bot on a fresh database in a simulated server; see docs/practice.md."""
    from bot.practice.table import PracticeTable

    async with PracticeTable.open(database_url, folder=tmp_path, bot_type=bot_type) as table:
        yield table
        # pytest shows this only when the test has failed.
        print(table.transcript)
