"""/character"""

from typing import Annotated

import discord
from discord import Interaction, app_commands

from bot.cards import sheets
from bot.cogs.base import GroupCog
from bot.cogs.options import Anyone, Controlled, Name
from bot.cogs.transformers import Suggested
from rules.moves import characters

Own = Annotated[
    str,
    Suggested(lambda play, _: [c.name for c in play.table.party() if c.owner == play.actor.user]),
]


@app_commands.guild_only()
class CharacterCog(GroupCog, group_name="character"):
    """Your characters in this campaign."""

    @app_commands.command()
    async def create(self, interaction: Interaction, name: Name) -> None:
        """Make a character, and play them from now on.

        Args:
            name: What they are called
        """
        await self.dispatcher.play(interaction, characters.create, name)

    @app_commands.command()
    async def show(self, interaction: Interaction, name: Anyone | None = None) -> None:
        """See a sheet.

        Args:
            name: Whose; yours if left out
        """
        await self.dispatcher.view(interaction, sheets.show, name)

    @app_commands.command()
    async def use(self, interaction: Interaction, name: Own) -> None:
        """Switch to another of your characters.

        Args:
            name: Which one
        """
        await self.dispatcher.play(interaction, characters.use, name)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See the party and the roll of the fallen. A GM sees the roster too."""
        await self.dispatcher.view(interaction, sheets.roll_call)

    @app_commands.command()
    async def rename(self, interaction: Interaction, who: Controlled, name: Name) -> None:
        """Give a character a new name.

        Args:
            who: Which character
            name: Their new name
        """
        await self.dispatcher.play(interaction, characters.rename, who, name)

    @app_commands.command()
    async def give(self, interaction: Interaction, who: Controlled, user: discord.User) -> None:
        """Hand a character to another player.

        Args:
            who: Which character
            user: Their new player
        """
        await self.dispatcher.play(interaction, characters.give, who, user.id)

    @app_commands.command()
    async def delete(self, interaction: Interaction, who: Controlled) -> None:
        """Delete a character or a prepared foe. Asks first.

        Args:
            who: Which character
        """
        await self.dispatcher.view(interaction, characters.delete, who)
