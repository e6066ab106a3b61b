"""/macro"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.macros import macro_list
from bot.cogs.base import GroupCog
from bot.cogs.decorators import anywhere
from bot.cogs.dice_options import Notation
from bot.cogs.transformers import Suggested
from rules.moves import macros

Saved = Annotated[str, Suggested(lambda play, _: play.records.macros())]


@anywhere
class MacroCog(GroupCog, group_name="macro"):
    """Your saved rolls, which follow you everywhere."""

    @app_commands.command()
    async def save(self, interaction: Interaction, name: str, dice: Notation) -> None:
        """Save a roll under a name, to use by itself or inside other rolls.

        Args:
            name: One word, such as fireball
            dice: Such as 8d6 fire, or d20+str to follow your sheet
        """
        await self.dispatcher.play(interaction, macros.save, name, dice)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See your macros, and roll one with a tap."""
        await self.dispatcher.call(interaction, macro_list())

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: Saved) -> None:
        """Delete one of your macros.

        Args:
            name: Which macro
        """
        await self.dispatcher.play(interaction, macros.delete, name)
