"""/scene"""

from discord import Interaction, app_commands

from bot.cogs.base import GroupCog
from bot.cogs.decorators import narrated
from rules.moves import scenes


@app_commands.guild_only()
class SceneCog(GroupCog, group_name="scene"):
    """Scenes and Acts."""

    @app_commands.command(name="next")
    @narrated
    async def next_(self, interaction: Interaction, rested: bool = False) -> None:
        """GM: end this channel's scene, and begin the next.

        Args:
            rested: Days or weeks pass in between
        """
        await self.dispatcher.play(interaction, scenes.next_scene, long_rest=rested)

    @app_commands.command()
    async def act(self, interaction: Interaction, rested: bool = False) -> None:
        """GM: open a new Act. Asks first.

        Args:
            rested: Days or weeks pass in between
        """
        await self.dispatcher.view(interaction, scenes.next_scene, new_act=True, long_rest=rested)
