"""/anima"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import GameCog
from bot.cogs.decorators import acting, anywhere, as_character, narrated
from bot.cogs.options import (
    Anyone,
    Combatant,
    Condition,
    Count,
    Name,
    OpenGoal,
    Rollable,
    Secret,
    SheetText,
    Target,
)
from bot.cogs.transformers import Chosen, Suggested
from rules.games.anima_prime import (
    actions,
    benefits,
    eidolons,
    loose,
    parts,
    passions,
    powers,
    rolls,
    tokens,
)
from rules.games.anima_prime.adversity import make_foe
from rules.games.anima_prime.game import AnimaPrime
from rules.games.anima_prime.orders import Order
from rules.games.anima_prime.parts import Deed
from rules.moves import seating


def _from_sheet(*lists: str) -> Suggested:
    return Suggested(
        lambda play, _typed: [
            part.name
            for who in filter(None, [seating.current(play)])
            for among in lists
            for part in getattr(who.sheet, among, ())
        ]
    )


SavedPower = Annotated[str, _from_sheet("powers")]
BoundEidolon = Annotated[str, _from_sheet("eidolons")]
TraitOrEidolon = Annotated[str, _from_sheet("traits", "eidolons")]
ActionDice = Annotated[int, Range[int, 1, 3]]
StrikeDice = Annotated[int, Range[int, 1, 6]]
Bonus = Annotated[int, Range[int, -parts.MAX_BONUS, parts.MAX_BONUS]]
Charge = Annotated[int, Range[int, 0, parts.MAX_NUMBER]]
Positive = Annotated[int, Range[int, 1, parts.MAX_NUMBER]]
Rating = Annotated[int, Range[int, 0, parts.MAX_RATING]]
Spend = Annotated[tokens.Spend, Chosen(tokens.Spend)]
Benefit = Annotated[benefits.Benefit, Chosen(benefits.Benefit)]
AdversityType = Annotated[parts.AdversityType, Chosen(parts.AdversityType)]


@anywhere
class AnimaCog(GameCog, group_name="anima"):
    """Anima Prime."""

    game = AnimaPrime

    @app_commands.command()
    @acting
    async def maneuver(
        self,
        interaction: Interaction,
        skill: Rollable = "",
        dice: ActionDice | None = None,
        power: SavedPower = "",
        bonus: Bonus = 0,
        charge: Charge = 0,
        combined: bool = False,
    ) -> None:
        """Gather strike and charge dice.

        Args:
            skill: A name from your sheet, or a rating
            dice: Action dice to spend; leave it out to see the odds
            power: A saved power that adds dice
            bonus: Any other bonus dice
            charge: What those bonus dice cost
            combined: Lead a combined maneuver, or join the open one
        """
        order = Order(Deed.MANEUVER, "", skill, dice, power, bonus, charge, combined=combined)
        await self.dispatcher.play(interaction, loose.roll_anywhere, order)

    @app_commands.command()
    @app_commands.rename(weak_spot="weak-spot")
    @acting
    async def strike(
        self,
        interaction: Interaction,
        target: Target = "",
        dice: StrikeDice | None = None,
        power: SavedPower = "",
        bonus: Bonus = 0,
        charge: Charge = 0,
        defense: Positive | None = None,
        weak_spot: bool = False,
        also: Target = "",
    ) -> None:
        """Spend strike dice to wound someone.

        Args:
            target: Whom to strike
            dice: Strike dice to spend; leave it out to see the odds
            power: A saved power that adds dice
            bonus: Any other bonus dice
            charge: What those bonus dice cost
            defense: A number to beat, in place of the target's
            weak_spot: 1 token: 5 more dice against a Weak Spot
            also: 3 tokens: a second target
        """
        order = Order(Deed.STRIKE, target, "", dice, power, bonus, charge, also, weak_spot, defense)
        await self.dispatcher.play(interaction, loose.roll_anywhere, order)

    @app_commands.command()
    @acting
    async def achieve(
        self,
        interaction: Interaction,
        goal: OpenGoal,
        dice: StrikeDice | None = None,
        skill: Rollable = "",
        power: SavedPower = "",
        bonus: Bonus = 0,
        charge: Charge = 0,
    ) -> None:
        """As /goal attempt, with a power or bonus dice.

        Args:
            goal: Which goal
            dice: Strike dice to spend; leave it out to see the odds
            skill: A name from your sheet, or a rating
            power: A saved power that adds dice
            bonus: Any other bonus dice
            charge: What those bonus dice cost
        """
        order = Order(Deed.ACHIEVEMENT, goal, skill, dice, power, bonus, charge)
        await self.dispatcher.play(interaction, rolls.attempt, order)

    @app_commands.command()
    @acting
    async def breathe(self, interaction: Interaction) -> None:
        """Catch your breath, and regain action dice."""
        await self.dispatcher.play(interaction, actions.breathe)

    @app_commands.command()
    @acting
    async def gift(self, interaction: Interaction, to: Combatant) -> None:
        """Give one of your action dice to an ally's next maneuver.

        Args:
            to: Which ally
        """
        await self.dispatcher.play(interaction, actions.gift, to)

    @app_commands.command()
    @acting
    async def token(
        self,
        interaction: Interaction,
        spend: Spend,
        target: Target | None = None,
        also: Target = "",
        dice: StrikeDice | None = None,
    ) -> None:
        """Spend Awesome Tokens.

        Args:
            spend: On what. Taking an ally's wounds costs 2, striking two costs 3, the rest cost 1
            target: Whom to disarm, strike or protect
            also: The second enemy to strike
            dice: Strike dice to spend; leave it out to see the odds
        """
        await self.dispatcher.play(interaction, tokens.spend, spend, target, also, dice)

    @app_commands.command()
    @acting
    async def power(
        self,
        interaction: Interaction,
        name: SavedPower,
        target: Target | None = None,
        charge: Charge | None = None,
        condition: Condition | None = None,
    ) -> None:
        """Use a power as your action.

        Args:
            name: A saved power, or any other with its charge typed
            target: Whom it is for
            charge: Its cost, in place of the sheet's
            condition: The condition that it gives
        """
        await self.dispatcher.play(interaction, powers.use, name, target, charge, condition)

    @app_commands.command()
    @acting
    async def summon(self, interaction: Interaction, name: BoundEidolon | None = None) -> None:
        """Call an eidolon to fight beside you.

        Args:
            name: Which one, if you have several
        """
        await self.dispatcher.play(interaction, eidolons.summon, name)

    @app_commands.command()
    @acting
    async def dismiss(self, interaction: Interaction) -> None:
        """Send your eidolon away. It is free, before you act."""
        await self.dispatcher.play(interaction, eidolons.dismiss)

    @app_commands.command()
    @acting
    async def passion(self, interaction: Interaction, target: Anyone) -> None:
        """Name the enemy whom you fear, or the character whom you love.

        Args:
            target: Who it is
        """
        await self.dispatcher.play(interaction, passions.fix_on, target)

    @app_commands.command()
    @acting
    async def benefit(
        self, interaction: Interaction, take: Benefit, name: TraitOrEidolon | None = None
    ) -> None:
        """Take your one benefit from a character scene.

        Args:
            take: Which benefit
            name: Which trait or eidolon
        """
        await self.dispatcher.play(interaction, benefits.take, None, take, name)

    @app_commands.command()
    @app_commands.rename(wound_limit="wound-limit", weak_spot="weak-spot", type_="type")
    @narrated
    async def foe(
        self,
        interaction: Interaction,
        name: Name,
        defense: Positive | None = None,
        wound_limit: Positive | None = None,
        skill: Rating | None = None,
        type_: AdversityType | None = None,
        weak_spot: bool | None = None,
        sheet: SheetText = "",
        count: Count = 1,
        secret: Secret | None = None,
        ally: bool = False,
    ) -> None:
        """GM: bring in adversity or, between conflicts, prepare it.

        Args:
            name: What it is called
            defense: The successes that a strike must beat; usually 2
            wound_limit: The wounds that defeat it; usually 3
            skill: Its skill rating; usually 3
            type_: One foe, or a group that fights as one
            weak_spot: A token buys 5 more dice against it
            sheet: Anything else, as in: Claws 4, strike 3, power Venom cost 1 Poisoned
            count: How many copies
            secret: Hide their numbers, or the foe itself
            ally: On the party's side
        """
        typed = {"defense": defense, "wound_limit": wound_limit, "type": type_}
        numbers = {k: v for k, v in (typed | {"weak_spot": weak_spot}).items() if v is not None}
        text = sheet if skill is None else f"skill {skill}\n{sheet}"
        await self.dispatcher.play(interaction, make_foe, name, text, numbers, count, secret, ally)

    @app_commands.command()
    @as_character
    async def sheet(self, interaction: Interaction, text: SheetText | None = None) -> None:
        """Fill in your sheet. With no text, it opens as a form.

        Args:
            text: As in: Blades 4, Acrobatics 3, Lore 2, passion Anger, trait Stubborn
        """
        await self.edit_sheet(interaction, text)
