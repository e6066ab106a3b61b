"""/call, /set and /undo"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import TableCog
from bot.cogs.decorators import narrated
from bot.cogs.options import Rollable, Several, nameable, names
from bot.cogs.transformers import Chosen, Suggested
from rules.engine.play import Play
from rules.moves import calls, characters, corrections, undo
from rules.state.called_roll import Success
from rules.text import names_any


def _correctable(play: Play, _: object) -> list[str]:
    found = names(filter(play.controls, nameable(play)))
    return [*found, corrections.SCENE] if play.is_gm else found


def _fields(play: Play, typed: app_commands.Namespace) -> list[str]:
    if names_any(typed.who or "", [corrections.SCENE], whole=True):
        return list(corrections.scene_numbers(play))
    return list(characters.visible(play, typed.who).numbers())


Correctable = Annotated[str, Suggested(_correctable)]
Number = Annotated[str, Suggested(_fields)]


class RefereeingCog(TableCog):
    @app_commands.command()
    @app_commands.guild_only()
    @narrated
    async def call(
        self,
        interaction: Interaction,
        roll: Rollable | None = None,
        who: Several | None = None,
        against: Range[int, -999, 999] | None = None,
        success: Annotated[Success, Chosen(Success)] | None = None,
    ) -> None:
        """GM: ask several players for a roll, on one card.

        Args:
            roll: A skill, an attribute, dice or a macro
            who: Names with commas between; the whole party if left out
            against: The difficulty, in your game's terms
            success: Freeform: roll at least or at most that; a d100 has no verdict without it
        """
        await self.dispatcher.play(interaction, calls.call, roll, who, against, success)

    @app_commands.command(name="set")
    @app_commands.guild_only()
    @narrated
    async def set_(
        self, interaction: Interaction, who: Correctable, field: Number, value: Range[str, 1, 80]
    ) -> None:
        """Correct any stored number, in the open.

        Args:
            who: Whose number
            field: Which number
            value: 7 sets it; +2 or -3 changes it
        """
        await self.dispatcher.play(interaction, corrections.correct, who, field, value)

    @app_commands.command()
    @app_commands.guild_only()
    async def undo(self, interaction: Interaction) -> None:
        """Take back this channel's last action. Shows it first."""
        await self.dispatcher.view(interaction, undo.preview)
