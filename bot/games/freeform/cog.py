"""/track"""

from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.sheets import sheet_form
from bot.cogs.base import GroupCog
from bot.cogs.decorators import acting, narrated
from bot.cogs.options import (
    Combatant,
    Count,
    Name,
    Secret,
    Story,
    after_commas,
    nameable,
    names,
    targets,
)
from bot.cogs.transformers import Suggested
from rules.engine.play import Play
from rules.games.freeform import hit_points, moves
from rules.games.freeform.tracked import MAX_NOTATION
from rules.moves import characters


def _hit(play: Play, typed: app_commands.Namespace) -> list[str]:
    """Opponents first, and after a comma too."""
    return after_commas(typed.who, targets(play, typed) + names(nameable(play)))


Hit = Annotated[str, Suggested(_hit)]
Notation = Annotated[str, app_commands.Range[str, 1, MAX_NOTATION]]


@app_commands.guild_only()
class TrackCog(GroupCog, group_name="track"):
    """Initiative and hit points for any game."""

    @app_commands.command()
    @narrated
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        init: Notation | None = None,
        hp: Notation | None = None,
        count: Count = 1,
        numbers: Story | None = None,
        secret: Secret | None = None,
        ally: bool = False,
        group: bool = True,
    ) -> None:
        """Add a foe (GM) or your own character. Outside a conflict, a foe goes on the roster.

        Args:
            name: What they are called
            init: A bonus (+2), any dice (2d6+1) or a fixed place (20)
            hp: A number, or dice to roll for each copy
            count: How many copies
            numbers: Anything else, such as: ac 15, bite d20+4
            secret: Hide their numbers, or the foe itself
            ally: On the party's side
            group: Whether copies share one initiative; they do if left out
        """
        await self.dispatcher.play(
            interaction, moves.add, name, init, hp, count, numbers, secret, ally, group
        )

    @app_commands.command()
    @acting
    async def hp(self, interaction: Interaction, who: Hit, change: Notation) -> None:
        """Deal damage or heal, by a number or dice.

        Args:
            who: One name, or several with commas between
            change: -7 or -2d6+3 is damage, +5 heals, =20 sets
        """
        await self.dispatcher.play(interaction, hit_points.change, who, change)

    @app_commands.command()
    @acting
    async def init(
        self,
        interaction: Interaction,
        dice: Notation | None = None,
        before: Combatant | None = None,
    ) -> None:
        """Roll initiative and join. From a GM, with no options: roll for everyone.

        Args:
            dice: A bonus (+2), any dice (2d6+1) or the number that you rolled (17)
            before: Go just before this combatant instead, to settle a tie or to delay
        """
        await self.dispatcher.play(interaction, moves.roll_initiative, dice, before)

    @app_commands.command()
    @acting
    async def sheet(self, interaction: Interaction, text: Story | None = None) -> None:
        """Fill in a sheet. /roll can use its names.

        Args:
            text: Such as: hp 24, init +2, dex 2, sword d20+5; a form opens if left out
        """
        if text is None:
            await self.dispatcher.view(interaction, sheet_form.function)
        else:
            await self.dispatcher.play(interaction, characters.paste, text)
