"""/track"""

from typing import Annotated, Literal

from discord import Attachment, Interaction, app_commands

from bot.cards.actions import Calls
from bot.cards.forms import Form
from bot.cards.game_cards import GameCards
from bot.cards.sheets import sheet_form
from bot.cogs.base import GroupCog
from bot.cogs.decorators import acting, narrated
from bot.cogs.options import (
    Combatant,
    Count,
    Name,
    Secret,
    Several,
    SheetText,
    Story,
    after_commas,
    nameable,
    names,
    targets,
)
from bot.cogs.transformers import Suggested
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import actions, bestiary, resting, suggestions
from rules.games.freeform import hit_points, moves
from rules.games.freeform.game import tracker_of
from rules.games.freeform.tracked import MAX_NOTATION
from rules.message import _
from rules.moves import characters

STOCK: Calls[[Attachment]] = Calls("bestiary.stock")
"""Handled by the games that have a bestiary."""


def _hit(play: Play, typed: app_commands.Namespace) -> list[str]:
    """Opponents first, and after a comma too."""
    return after_commas(typed.who, targets(play, typed) + names(nameable(play)))


def _foe_form(play: Play) -> Form:
    tracker_of(play)
    play.require_gm(_("make a foe"))
    return GameCards.of(play.game).foe_form(play)


def _aimed(play: Play, typed: app_commands.Namespace) -> list[str]:
    return after_commas(typed.target, targets(play, typed) + names(play.table.known()))


Aimed = Annotated[str, Suggested(_aimed)]
Attack = Annotated[str, Suggested(lambda play, _typed: suggestions.attacks(play))]
Usable = Annotated[str, Suggested(lambda play, _typed: suggestions.usable(play))]
Save = Annotated[str, Suggested(lambda play, _typed: suggestions.saves(play))]
Monster = Annotated[str, Suggested(lambda play, typed: bestiary.suggest(play, typed.name or ""))]
OwnMonster = Annotated[str, Suggested(lambda play, _typed: bestiary.own_names(play))]
Edge = Literal["adv", "dis"]
Slot = Annotated[int, app_commands.Range[int, 1, 10]]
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
        name: Monster | None = None,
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
            name: What they are called, or a monster of the bestiary; a form opens if left out
            init: A bonus (+2), any dice (2d6+1) or a fixed place (20)
            hp: A number, or dice to roll for each copy
            count: How many copies
            numbers: Anything else, such as: ac 15, bite d20+4
            secret: Hide their numbers, or the foe itself
            ally: On the party's side
            group: Whether copies share one initiative; they do if left out
        """
        options = moves.Options(init, hp, count, numbers, secret, ally, group)
        if name is None and options == moves.Options():
            await self.dispatcher.view(interaction, _foe_form)
        else:
            await self.dispatcher.play(interaction, bestiary.add, name or "", options)

    @app_commands.command(name="bestiary")
    async def bestiary_(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        remove: OwnMonster | None = None,
    ) -> None:
        """5e and Pathfinder: see the campaign's monsters, or add some (GM).

        Args:
            file: A text or Markdown file of stat blocks
            remove: A monster to take out
        """
        if file and remove:
            raise RuleError(_("Give a file or a monster to remove, not both."))
        if file:
            await self.dispatcher.call(interaction, STOCK(file))
        elif remove:
            await self.dispatcher.play(interaction, bestiary.remove, remove)
        else:
            await self.dispatcher.view(interaction, bestiary.show)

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
    async def sheet(self, interaction: Interaction, text: SheetText | None = None) -> None:
        """Fill in a sheet. /roll can use its names.

        Args:
            text: Such as: hp 24, init +2, dex 2, sword d20+5; a form opens if left out
        """
        if text is None:
            await self.dispatcher.view(interaction, sheet_form.function)
        else:
            await self.dispatcher.play(interaction, characters.paste, text)

    @app_commands.command()
    @app_commands.rename(with_="with")
    @acting
    async def attack(
        self,
        interaction: Interaction,
        with_: Attack | None = None,
        target: Aimed | None = None,
        roll: Edge | None = None,
        bonus: Notation | None = None,
        slot: Slot | None = None,
    ) -> None:
        """5e and Pathfinder: roll to hit, and deal the damage.

        Args:
            with_: An attack or a spell on the sheet, or one in full: +5 1d8+3 slashing
            target: One name, or several with commas between
            roll: With advantage or disadvantage, or fortune or misfortune
            bonus: Added to the roll, such as +2 or +1d4
            slot: The level of a spell's slot; the lowest if left out
        """
        await self.dispatcher.play(
            interaction, actions.act, with_ or "", target or "", roll or "", slot or 0, bonus or ""
        )

    @app_commands.command()
    @acting
    async def save(
        self,
        interaction: Interaction,
        who: Several,
        ability: Save,
        dc: app_commands.Range[int, 1, 99],
        damage: Name | None = None,
        half: bool = True,
        roll: Edge | None = None,
    ) -> None:
        """5e and Pathfinder: roll damage once, and a save for each target.

        Args:
            who: One name, or several with commas between
            ability: Such as dex, or reflex
            dc: The number to reach
            damage: Such as: 8d6 fire
            half: Whether a success still takes half; it does if left out
            roll: The saves have advantage or disadvantage
        """
        await self.dispatcher.play(
            interaction, actions.save, who, ability, dc, damage or "", half, roll or ""
        )

    @app_commands.command()
    @acting
    async def use(
        self,
        interaction: Interaction,
        name: Usable,
        target: Aimed | None = None,
        slot: Slot | None = None,
        amount: app_commands.Range[int, 1, 999] | None = None,
    ) -> None:
        """5e and Pathfinder: spend a counter, or use a spell or an action.

        Args:
            name: A counter, such as a slot or hit dice, or an action
            target: For an action: one name, or several with commas between
            slot: The level of a spell's slot; the lowest if left out
            amount: How much of a counter; 1 if left out
        """
        await self.dispatcher.play(
            interaction, actions.use, name, target or "", slot or 0, amount or 0
        )

    @app_commands.command()
    @acting
    async def rest(self, interaction: Interaction, kind: resting.Rest) -> None:
        """5e and Pathfinder: take a rest. From a GM who names nobody, the party does.

        Args:
            kind: Short or long
        """
        await self.dispatcher.play(interaction, resting.rest, kind)
