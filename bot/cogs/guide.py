"""/log and /help"""

from typing import Annotated, Literal

from discord import Interaction, app_commands

from bot.cards.help import dice_help, table_help
from bot.cards.log import log
from bot.cards.systems import system_help
from bot.cogs.base import TableCog
from bot.cogs.decorators import anywhere
from bot.cogs.transformers import Completed
from bot.dispatch.dispatcher import Dispatcher
from rules.systems.catalog import LIBRARY


class _Systems(Completed):
    async def suggest(
        self, dispatcher: Dispatcher, interaction: Interaction, typed: str
    ) -> list[str]:
        return [suggestion.system.name for suggestion in LIBRARY.suggest(typed)]


SystemName = Annotated[str, _Systems()]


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
    async def help(self, interaction: Interaction, system: SystemName | None = None) -> None:
        """See what you can do next, with buttons that do it.

        Args:
            system: How to roll for another game, such as Blades, Cthulhu or Vampire
        """
        brought_along = interaction.is_user_integration() and not interaction.is_guild_integration()
        if system:
            await self.dispatcher.show(interaction, system_help(system))
        elif interaction.guild_id is None or brought_along:
            await self.dispatcher.show(interaction, dice_help())
        else:
            await self.dispatcher.call(interaction, table_help())
