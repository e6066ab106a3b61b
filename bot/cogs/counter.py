"""/counter"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cards.counters import panel
from bot.cogs.base import GroupCog
from bot.cogs.decorators import narrated
from bot.cogs.options import nameable, names
from bot.cogs.transformers import Suggested
from bot.dispatch.interactions import actor_of
from rules.engine.play import Play
from rules.moves import counters


def _counters(play: Play, typed: app_commands.Namespace) -> list[str]:
    who = counters.readable(play, typed.who)
    party = () if typed.who else play.campaign.counters
    return [one.name for one in (*counters.of(play, who), *party)]


def _holders(play: Play, _: object) -> list[str]:
    return [counters.PARTY, *names(filter(play.controls, nameable(play)))]


Counter = Annotated[str, Suggested(_counters)]
Holder = Annotated[str, Suggested(_holders)]


@app_commands.guild_only()
class CounterCog(GroupCog, group_name="counter"):
    """Experience, ammunition, gold: any number, for a character or the party."""

    @app_commands.command(name="set")
    @narrated
    async def set_(
        self,
        interaction: Interaction,
        name: Counter,
        value: Range[str, 1, counters.VALUE_LIMIT],
        who: Holder | None = None,
    ) -> None:
        """Make a counter, or change it.

        Args:
            name: Which counter, or a new name
            value: 7 sets it; +2 or -3 changes it; 3/6 gives it a maximum
            who: A character, or party; yours if left out
        """
        await self.dispatcher.play(interaction, counters.set_, name, value, who)

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction, who: Holder | None = None) -> None:
        """See the counters, with menus to change them.

        Args:
            who: A character, or party; everyone's if left out
        """
        whose = who and await self.dispatcher.consult(
            actor_of(interaction), lambda play: counters.id_of(counters.readable(play, who))
        )
        await self.dispatcher.call(interaction, panel(whose or ""))

    @app_commands.command()
    async def remove(
        self, interaction: Interaction, name: Counter, who: Holder | None = None
    ) -> None:
        """Take a counter away.

        Args:
            name: Which counter
            who: A character, or party; yours if left out
        """
        await self.dispatcher.play(interaction, counters.remove, name, who)
