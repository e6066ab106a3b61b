"""What every cog starts from."""

from discord.ext import commands

from bot.host import Host


class TableCog(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host


class GroupCog(TableCog, commands.GroupCog):
    """A command with subcommands. Its docstring is the description that players see."""
