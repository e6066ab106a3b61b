import pytest

from tests.wire.conftest import bot, discord
from tests.wire.process import UNDERCUP, BotProcess

__all__ = ["bot", "discord"]


@pytest.fixture
def shell(discord, bot, tmp_path):
    """Runs `undercup ...` beside the bot, with its settings. Returns the status and the output."""
    runs = []

    async def shell(*arguments, **settings):
        command = (UNDERCUP, *map(str, arguments))
        async with BotProcess(discord, tmp_path, command, **bot.settings | settings) as program:
            runs.append(program)  # A log is named by its program's id, which must not be reused.
            await program.launch()
            status = await program.exit_status()
        assert "Traceback" not in program.output
        return status, program.output

    return shell
