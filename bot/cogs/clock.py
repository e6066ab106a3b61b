"""/clock"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cards.clocks import panel
from bot.cogs.base import GroupCog
from bot.cogs.decorators import narrated
from bot.cogs.options import Name
from bot.cogs.transformers import Suggested
from rules.moves import clocks
from rules.state.clock import MAX_SEGMENTS

Own = Annotated[str, Suggested(lambda play, _: [name for name, _c in clocks.within_reach(play)])]
Secret = Annotated[str, Suggested(lambda play, _: [c.name for c in clocks.secret_clocks(play)])]


@app_commands.guild_only()
class ClockCog(GroupCog, group_name="clock"):
    """Progress clocks, which outlast conflicts."""

    @app_commands.command()
    @narrated
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        segments: Range[int, 1, MAX_SEGMENTS] = clocks.USUAL_SEGMENTS,
        secret: bool = False,
    ) -> None:
        """Start a clock.

        Args:
            name: What it counts toward
            segments: How many fill it; 4 if left out
            secret: Only GMs see it
        """
        await self.dispatcher.play(interaction, clocks.add, name, segments, secret)

    @app_commands.command()
    @narrated
    async def tick(
        self, interaction: Interaction, name: Own, by: Range[int, -MAX_SEGMENTS, MAX_SEGMENTS] = 1
    ) -> None:
        """Fill a segment of a clock.

        Args:
            name: Which clock
            by: How many; a negative number clears them
        """
        await self.dispatcher.play(interaction, clocks.tick, name, by)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See the clocks, with buttons to tick them."""
        await self.dispatcher.call(interaction, panel())

    @app_commands.command()
    @narrated
    async def reveal(self, interaction: Interaction, name: Secret) -> None:
        """GM: show the table a secret clock.

        Args:
            name: Which clock
        """
        await self.dispatcher.play(interaction, clocks.reveal, name)

    @app_commands.command()
    async def remove(self, interaction: Interaction, name: Own) -> None:
        """Take a clock away.

        Args:
            name: Which clock
        """
        await self.dispatcher.play(interaction, clocks.remove, name)
