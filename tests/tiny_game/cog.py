"""/grit"""

from discord import Interaction, app_commands

from bot.cogs.base import GameCog
from bot.cogs.decorators import acting
from bot.cogs.options import Name, Target
from tests.tiny_game import game


class GritCog(GameCog, group_name="grit"):
    """Shove until someone runs out of grit."""

    game = game.Grit

    @app_commands.command()
    async def foe(self, interaction: Interaction, name: Name):
        """GM: bring in a foe."""
        await self.play_in_game(interaction, game.add_foe, name)

    @app_commands.command()
    @acting
    async def shove(self, interaction: Interaction, target: Target):
        """Shove someone."""
        await self.dispatcher.play(interaction, game.shove, target)
