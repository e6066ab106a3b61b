"""/macro"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.macros import macro_list
from bot.cogs.base import GroupCog
from bot.cogs.decorators import anywhere
from bot.cogs.dice_options import Notation
from bot.cogs.transformers import Suggested
from rules.moves import macros
from rules.text import STORY_LIMIT

Saved = Annotated[str, Suggested(lambda play, _: macros.usable(play))]
Outcomes = Annotated[str, app_commands.Range[str, 1, STORY_LIMIT]]


@anywhere
class MacroCog(GroupCog, group_name="macro"):
    """Your saved rolls, which follow you everywhere."""

    @app_commands.command()
    async def save(
        self,
        interaction: Interaction,
        name: str,
        dice: Notation,
        outcomes: Outcomes = "",
        shared: bool = False,
    ) -> None:
        """Save a roll under a name, to use by itself or inside other rolls.

        Args:
            name: One word, such as fireball
            dice: Such as 8d6 fire, or d20+str to follow your sheet
            outcomes: What its totals mean, such as 6- miss, 7-9 weak hit, 10+ strong hit
            shared: GM: give it to everyone in this campaign
        """
        await self.dispatcher.play(interaction, macros.save, name, dice, outcomes, shared)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See your macros, and roll one with a tap."""
        await self.dispatcher.call(interaction, macro_list())

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: Saved, shared: bool = False) -> None:
        """Delete one of your macros.

        Args:
            name: Which macro
            shared: GM: the campaign's, if you have one of that name too
        """
        await self.dispatcher.play(interaction, macros.delete, name, shared)
