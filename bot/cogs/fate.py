"""/fate"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cogs.base import GroupCog
from bot.cogs.decorators import acting
from bot.cogs.transformers import Suggested
from rules.moves import retirement
from rules.moves.retirement import Option
from rules.state.character import Status

Exited = Annotated[
    str,
    Suggested(lambda play, _: [c.name for c in play.table.party() if c.status is Status.EXITED]),
]


@app_commands.guild_only()
class FateCog(GroupCog, group_name="fate"):
    """The three retirement options, in any game."""

    @app_commands.command()
    @acting
    async def leave(self, interaction: Interaction) -> None:
        """Leave It To Fate: fight on, under a hidden 3d8."""
        await self.dispatcher.play(interaction, retirement.choose, Option.FATE)

    @app_commands.command()
    @acting
    async def exit(self, interaction: Interaction) -> None:
        """Exit The Scene: come back next Act, with a Trauma."""
        await self.dispatcher.play(interaction, retirement.choose, Option.EXIT)

    @app_commands.command()
    @acting
    async def blaze(self, interaction: Interaction) -> None:
        """Blaze Of Glory: one last action is a Critical."""
        await self.dispatcher.play(interaction, retirement.choose, Option.BLAZE)

    @app_commands.command(name="return")
    @acting
    async def return_(self, interaction: Interaction, who: Exited | None = None) -> None:
        """GM: bring back a character who Exited The Scene.

        Args:
            who: Which character, if there are several
        """
        await self.dispatcher.play(interaction, retirement.call_back, who)
