"""/contingency"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import GameCog
from bot.cogs.decorators import acting, anywhere, as_character, narrated
from bot.cogs.options import Count, Name, Rollable, Secret, Several, nameable, names
from bot.cogs.transformers import Chosen, Suggested
from bot.games.contingency.tension import pools_card
from rules.engine.play import Play
from rules.games.contingency import moves, tension
from rules.games.contingency.dice import MAX_DICE
from rules.games.contingency.game import Contingency
from rules.games.contingency.sheet import MAX_POOL, MAX_TOKENS, Adversary, Hero, Pool
from rules.moves import foes, seating


def _conditions(play: Play, _: object) -> list[str]:
    who = seating.current(play)
    sheets = [one.sheet for one in ([who] if who else play.table.party())]
    return [name for sheet in sheets if isinstance(sheet, Hero) for name in sheet.conditions]


Dice = Annotated[int, Range[int, 0, MAX_DICE]]
Condition = Annotated[str, Suggested(_conditions)]
Friend = Annotated[str, Suggested(lambda play, _: names(play.table.cast()))]
Own = Annotated[str, Suggested(lambda play, _: names(filter(play.controls, play.table.cast())))]
Holder = Annotated[
    str, Suggested(lambda play, _: [tension.SCENE, tension.ACT, *names(nameable(play))])
]


@anywhere
class ContingencyCog(GameCog, group_name="contingency"):
    """Contingency RPG: action rolls, harm and Tension Tokens."""

    game = Contingency

    @app_commands.command()
    @acting
    async def roll(
        self,
        interaction: Interaction,
        attribute: Rollable = "",
        dice: Dice | None = None,
        pressure: Dice = 0,
        push: bool = False,
        bonus: Dice = 0,
        shed: Condition = "",
    ) -> None:
        """Make an action roll.

        Args:
            attribute: From your sheet; its marks add Pressure
            dice: How many d8s, in place of the sheet's
            pressure: How many Pressure d6s the GM sets
            push: Take a mark for +1d
            bonus: Any other extra d8s
            shed: A condition that this action is aimed at
        """
        await self.dispatcher.play(
            interaction, moves.roll, attribute, dice, pressure, bonus, push, shed
        )

    @app_commands.command()
    @acting
    async def harm(
        self,
        interaction: Interaction,
        pool: Annotated[Pool, Chosen(Pool)] | None = None,
        who: Own = "",
    ) -> None:
        """Take harm, or deal it as the GM.

        Args:
            pool: Which pool; the player is asked if left out
            who: Who takes it; you if left out
        """
        await self.dispatcher.play(interaction, moves.take_harm, who, pool)

    @app_commands.command()
    @acting
    async def mark(self, interaction: Interaction, attribute: Rollable = "", who: Own = "") -> None:
        """Mark an attribute. A third mark is harm instead.

        Args:
            attribute: Which one; the least marked if left out
            who: Who takes it; you if left out
        """
        await self.dispatcher.play(interaction, moves.mark, who, attribute)

    @app_commands.command()
    @acting
    async def assist(
        self, interaction: Interaction, who: Friend, attribute: Rollable = "", hinder: bool = False
    ) -> None:
        """Take a mark to add a die to someone's next roll.

        Args:
            who: Who will roll
            attribute: Which of yours takes the mark; the least marked if left out
            hinder: Add a Pressure die instead
        """
        await self.dispatcher.play(interaction, moves.assist, who, attribute, hinder)

    @app_commands.command()
    @acting
    async def condition(
        self,
        interaction: Interaction,
        name: Condition,
        dice: Range[int, 0, MAX_POOL],
        who: Own = "",
    ) -> None:
        """Give someone a condition, with a pool of dice to shed.

        Args:
            name: What it is called
            dice: The size of its pool; 0 ends it
            who: Who has it; you if left out
        """
        await self.dispatcher.play(interaction, moves.set_condition, who, name, dice)

    @app_commands.command()
    @narrated
    async def group(
        self, interaction: Interaction, leader: Friend, who: Several = "", pressure: Dice = 0
    ) -> None:
        """GM: call for a group challenge.

        Args:
            leader: Whose roll settles it
            who: The others, with commas between; the whole party if left out
            pressure: On the leader's roll
        """
        await self.dispatcher.play(interaction, moves.start_group, leader, who, pressure)

    @app_commands.command()
    @narrated
    async def tension(
        self,
        interaction: Interaction,
        change: Range[int, -MAX_TOKENS, MAX_TOKENS] = 0,
        pool: Holder = tension.SCENE,
    ) -> None:
        """See the Tension Tokens. A GM gains or spends them.

        Args:
            change: 1 gains a token, -2 spends two
            pool: The scene's, the Act's, or a character's or foe's own
        """
        if change:
            await self.dispatcher.play(interaction, tension.change, change, pool)
        else:
            await self.dispatcher.view(interaction, pools_card)

    @app_commands.command()
    @narrated
    async def foe(
        self,
        interaction: Interaction,
        name: Name,
        tokens: Range[int, 0, MAX_TOKENS] | None = None,
        count: Count = 1,
        secret: Secret | None = None,
        ally: bool = False,
    ) -> None:
        """GM: bring in an adversary, or put one on the roster.

        Args:
            name: What it is called
            tokens: Its own Tension Tokens; 2 if left out
            count: How many copies
            secret: Hide its tokens, or the adversary itself
            ally: On the party's side
        """
        sheet = Adversary() if tokens is None else Adversary(tokens=tokens)
        await self.play_in_game(interaction, foes.muster, name, sheet, count, secret, ally)

    @app_commands.command()
    @as_character
    async def sheet(self, interaction: Interaction, text: str | None = None) -> None:
        """Fill in your sheet.

        Args:
            text: Such as Grace 3, Harmony 1, Endurance 4, Morale 3/4; a form if left out
        """
        await self.edit_sheet(interaction, text)
