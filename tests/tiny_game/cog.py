"""/grit"""

from discord import Interaction, app_commands

from bot.cogs.base import GroupCog
from bot.cogs.options import Name, Target, acting
from tests.tiny_game import game


class GritCog(GroupCog, group_name="grit"):
    """Shove until someone runs out of grit."""

    @app_commands.command()
    async def foe(self, interaction: Interaction, name: Name):
        """GM: bring in a foe."""
        await self.host.play(interaction, game.add_foe, name)

    @app_commands.command()
    @acting
    async def shove(self, interaction: Interaction, target: Target):
        """Shove someone."""
        await self.host.play(interaction, game.shove, target)
