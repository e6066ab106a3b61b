"""What every cog starts from."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Concatenate, ParamSpec

from discord import Interaction, app_commands
from discord.ext import commands

from bot.cards.sheets import sheet_form
from bot.dispatch.dispatcher import Dispatcher
from rules.engine.play import Play
from rules.moves import characters
from rules.state.ruleset import Ruleset

P = ParamSpec("P")


class TableCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher

    def menus(self) -> Sequence[app_commands.ContextMenu]:
        """Its message commands, which discord.py does not gather from a cog."""
        return ()


class GroupCog(TableCog, commands.GroupCog):
    """A command with subcommands. Its docstring is the description that players see."""


class GameCog(GroupCog):
    """One game's commands."""

    game: ClassVar[type[Ruleset]]

    async def play_in_game(
        self,
        interaction: Interaction,
        move: Callable[Concatenate[Play, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """As `dispatcher.play`, but refused in a channel that does not play this game."""
        await self.dispatcher.play(
            interaction, self._in_game, lambda play: move(play, *args, **kwargs)
        )

    async def edit_sheet(self, interaction: Interaction, text: str | None) -> None:
        """The `sheet` command: paste a line, or open the form without one."""
        if text:
            await self.play_in_game(interaction, characters.paste, text)
        else:
            await self.dispatcher.view(interaction, self._in_game, sheet_form.function)

    def _in_game(self, play: Play, move: Callable[[Play], object]) -> object:
        play.require_game(self.game)
        return move(play)
