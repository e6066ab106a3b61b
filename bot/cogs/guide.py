"""/log and /help"""

from typing import Literal

from discord import Interaction, app_commands

from bot.cards.help import dice_help, table_help
from bot.cards.log import log
from bot.cogs.base import TableCog
from bot.cogs.decorators import anywhere


class GuideCog(TableCog):
    @app_commands.command()
    @anywhere
    async def log(
        self, interaction: Interaction, since: Literal["my last action"] | None = None
    ) -> None:
        """See what has happened in this channel.

        Args:
            since: Start from your own last action, to catch up
        """
        await self.dispatcher.view(interaction, log.function, None, since is not None)

    @app_commands.command()
    @anywhere
    async def help(self, interaction: Interaction) -> None:
        """See your next three commands, for this channel's game."""
        brought_along = interaction.is_user_integration() and not interaction.is_guild_integration()
        if interaction.guild_id is None or brought_along:
            await self.dispatcher.show(interaction, dice_help())
        else:
            await self.dispatcher.view(interaction, table_help)
