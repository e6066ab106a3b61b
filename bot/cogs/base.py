"""What every cog starts from.

They are not discord.py's cogs, which come with its whole framework for prefix commands.
"""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Concatenate, ParamSpec

from discord import Interaction, app_commands

from bot.cards.sheets import sheet_form
from bot.dispatch.dispatcher import Dispatcher
from rules.engine.play import Play
from rules.moves import characters
from rules.state.ruleset import Ruleset

P = ParamSpec("P")
Offered = app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu


class TableCog(app_commands.Group):
    """Commands that each stand alone. It is a group only so that discord.py binds them."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__()
        self.dispatcher = dispatcher

    def offered(self) -> Iterable[Offered]:
        """What it adds to the command tree."""
        for command in self.commands:
            command.parent = None
            yield command

    def unload(self) -> None:
        """The bot is stopping."""


class GroupCog(TableCog):
    """A command with subcommands. Its docstring is the description that players see."""

    def offered(self) -> Iterable[Offered]:
        return [self]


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
