"""/roll and /reveal"""

from typing import Annotated, TypeVar

from discord import Interaction, app_commands

from bot.cogs.base import TableCog
from bot.cogs.options import Chosen, acting
from rules.table.moves import hidden_rolls, rolls
from rules.table.secrets import Show

T = TypeVar("T")
Audience = Annotated[Show, Chosen(Show)]


def anywhere(command: T) -> T:
    """Also in DMs, and wherever someone takes the app with them."""
    installs = app_commands.allowed_installs(guilds=True, users=True)
    contexts = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    return installs(contexts(command))


class RollCog(TableCog):
    @app_commands.command()
    @anywhere
    @acting
    async def roll(self, interaction: Interaction, dice: str, show: Audience | None = None) -> None:
        """Roll dice, typed as you would for any other dice bot.

        Args:
            dice: Such as d20+5 stealth, 4d6k3, 8d10>=7, or a macro
            show: Who sees it: everyone, me, gm (the GM and me), blind (only the GM), sealed (none)
        """
        await self.host.play(interaction, rolls.roll, dice, show or Show.EVERYONE)

    @app_commands.command()
    @anywhere
    async def reveal(self, interaction: Interaction, seal: str | None = None) -> None:
        """Turn over a hidden roll, for all to see.

        Args:
            seal: Which roll, by its seal's number; your newest if left out
        """
        await self.host.play(interaction, hidden_rolls.reveal_named, seal)
