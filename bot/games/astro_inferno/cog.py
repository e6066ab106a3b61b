"""/astro"""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import GameCog
from bot.cogs.decorators import acting, anywhere, as_character, narrated
from bot.cogs.options import (
    Anyone,
    Count,
    Name,
    Secret,
    Several,
    SheetText,
    Story,
    Target,
    rollable,
    targets,
)
from bot.cogs.transformers import Chosen, Suggested
from bot.games.astro_inferno.panels import ready_troubles
from rules.engine.play import Play
from rules.games.astro_inferno import (
    actions,
    defense,
    ending,
    facts,
    harm,
    skills,
    spending,
    surprise,
    verses,
    wounds,
)
from rules.games.astro_inferno.activation import Buy
from rules.games.astro_inferno.game import AstroInferno
from rules.games.astro_inferno.sheets import Adversary, Rank, Singer
from rules.games.astro_inferno.state import MAX_VERSES_AHEAD, PHRASE_LIMIT, FactKind
from rules.games.astro_inferno.weapons import MAX_VALUE
from rules.moves import seating


def _skills(play: Play, typed: app_commands.Namespace) -> list[str]:
    own = rollable(play, typed) if play.plays(AstroInferno) else []
    return own or [*skills.QUALITIES, *skills.TREES, *skills.SKILLS]


def _weapons(play: Play, _: object) -> list[str]:
    who = seating.current(play)
    return [weapon.name for weapon in (who.sheet_as(Singer) if who else Singer()).arsenal]


def _troubles(play: Play, _: object) -> list[str]:
    return ready_troubles(play.table) if play.is_gm else []


def _purchases(play: Play, typed: app_commands.Namespace) -> list[str]:
    return targets(play, typed) if typed.buy == Buy.TARGET else []


Skill = Annotated[str, Suggested(_skills)]
WeaponName = Annotated[str, Suggested(_weapons)]
Trouble = Annotated[str, Suggested(_troubles)]
Purchase = Annotated[str, Suggested(_purchases)]
Phrase = Annotated[str, Range[str, 1, PHRASE_LIMIT]]
Signed = Annotated[int, Range[int, -MAX_VALUE, MAX_VALUE]]
Modifier = Annotated[int, Range[int, -99, 99]]
Amount = Annotated[int, Range[int, 0, MAX_VALUE]]


@anywhere
class AstroCog(GameCog, group_name="astro"):
    """Astro Inferno."""

    game = AstroInferno

    @app_commands.command()
    @acting
    async def check(
        self,
        interaction: Interaction,
        skill: Skill | None = None,
        goal: Signed | None = None,
        modifier: Modifier = 0,
        needs: Amount = 0,
    ) -> None:
        """Roll a d20 against a skill or a typed goal. Low is good.

        Args:
            skill: A skill, a quality, or a tree for your best skill in it
            goal: A number, in place of the sheet's
            modifier: Added to the goal
            needs: The [+] that a hard task uses up
        """
        await self.dispatcher.play(interaction, actions.check, skill, goal, modifier, needs)

    @app_commands.command()
    @acting
    async def attack(
        self,
        interaction: Interaction,
        target: Target | None = None,
        weapon: WeaponName | None = None,
        skill: Skill | None = None,
        goal: Signed | None = None,
        damage: Amount | None = None,
        modifier: Modifier = 0,
        needs: Amount = 0,
    ) -> None:
        """Attack an adversary. The GM applies the damage with one press.

        Args:
            target: Not needed if there is only one
            weapon: Your first if left out
            skill: In place of the weapon's
            goal: A number, in place of skill + ATT
            damage: A number, in place of DAM
            modifier: Added to the goal
            needs: The [+] that a hard target uses up
        """
        typed = target, weapon, skill, goal, damage, modifier, needs
        await self.play_in_game(interaction, actions.attack, *typed)

    @app_commands.command()
    @acting
    async def spend(
        self,
        interaction: Interaction,
        buy: Annotated[Buy, Chosen(Buy)] | None = None,
        what: Purchase | None = None,
        forgo: bool = False,
    ) -> None:
        """Spend the [+] from your last check.

        Args:
            buy: What to spend them on
            what: The new target, or the aspect or truth
            forgo: First give up your attack's damage for 1 [+]
        """
        await self.play_in_game(interaction, spending.spend, buy, what, forgo)

    @app_commands.command()
    @narrated
    async def points(self, interaction: Interaction, who: Anyone, change: Modifier) -> None:
        """GM: correct the [+] that a character holds from their last check.

        Args:
            who: Which character
            change: 1 gives a [+], -2 takes two away
        """
        await self.play_in_game(interaction, spending.grant, who, change)

    @app_commands.command()
    @acting
    async def end(
        self,
        interaction: Interaction,
        attempt: Story,
        points: Amount | None = None,
        strain: bool | None = None,
    ) -> None:
        """Buy “the conflict ends” with 3 or more [+].

        Args:
            attempt: What you do to end it
            points: How many [+]; all of them if left out
            strain: A feature lets you strain the end roll
        """
        typed = attempt, points, strain
        await self.play_in_game(interaction, ending.buy_as_typed, *typed)

    @app_commands.command()
    @acting
    async def defend(
        self,
        interaction: Interaction,
        skill: Skill | None = None,
        who: Several | None = None,
        damage: Name | None = None,
        goal: Signed | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """GM: call for defense checks, on one card. Player: roll yours.

        Args:
            skill: A skill or a tree; Movement if left out
            who: GM: names with commas between; everyone if left out
            damage: GM: such as 6, 3, in place of the adversaries' own
            goal: Player: a number, in place of the sheet's
            modifier: Added to the goal
        """
        typed = skill, who, damage, goal, modifier
        await self.play_in_game(interaction, defense.defend, *typed)

    @app_commands.command()
    @narrated
    async def surprise(
        self,
        interaction: Interaction,
        skill: Skill | None = None,
        who: Several | None = None,
        modifier: Modifier = 0,
    ) -> None:
        """GM: bar characters from the first verse, unless they pass a check.

        Args:
            skill: The check that lets them act anyway; none if left out
            who: Names with commas between; everyone if left out
            modifier: Added to the goal
        """
        await self.play_in_game(interaction, surprise.spring, skill, who, modifier)

    @app_commands.command()
    @as_character
    async def sheet(self, interaction: Interaction, text: SheetText | None = None) -> None:
        """Fill in your sheet from one line, or edit it in a form.

        Args:
            text: Such as PHY 12, stealth 14, Spear att 2 dam 4; “drop Spear” removes one
        """
        await self.edit_sheet(interaction, text)

    @app_commands.command()
    @narrated
    async def foe(
        self,
        interaction: Interaction,
        name: Name,
        mortality: Signed,
        kind: Annotated[Rank, Chosen(Rank)] = Rank.CHAMPION,
        damage: Amount = 0,
        heads: Range[int, 1, MAX_VALUE] = 1,
        trouble: Phrase | None = None,
        count: Count = 1,
        secret: Secret | None = None,
        ally: bool = False,
    ) -> None:
        """GM: bring in an adversary or, outside a conflict, prepare one.

        Args:
            name: What to call it
            mortality: The higher it is, the easier the conflict is to end
            kind: A champion if left out
            damage: What it deals to a failed defense
            heads: How many minions are in the group
            trouble: A ready-made end trouble
            count: How many copies
            secret: Hide its numbers, or the adversary itself
            ally: On the party's side
        """
        sheet = Adversary(
            rank=kind, mortality=mortality, damage=damage, heads=heads, trouble=trouble or ""
        )
        await self.play_in_game(interaction, harm.make_foe, name, sheet, count, secret, ally)

    @app_commands.command()
    @narrated
    async def damage(
        self,
        interaction: Interaction,
        target: Anyone,
        amount: Amount,
        heads: Amount | None = None,
        armor: bool = True,
    ) -> None:
        """GM: deal damage to an adversary, or a wound to a character.

        Args:
            target: Who takes it
            amount: The damage of one hit
            heads: How many minions fall; one if left out
            armor: Whether a character's armor counts
        """
        await self.play_in_game(interaction, harm.damage, target, amount, heads, armor)

    @app_commands.command()
    @narrated
    async def verse(self, interaction: Interaction, trouble: Trouble | None = None) -> None:
        """GM: close this verse, with its end trouble, and begin the next.

        Args:
            trouble: What happens when the new verse closes, unless it is stopped
        """
        await self.play_in_game(interaction, verses.next_verse, trouble)

    @app_commands.command()
    @narrated
    async def trouble(
        self,
        interaction: Interaction,
        text: Trouble | None = None,
        ahead: Range[int, 0, MAX_VERSES_AHEAD] = 0,
    ) -> None:
        """GM: announce or change an end trouble, or stop it.

        Args:
            text: The trouble, or a hint of it; leave it out to stop the trouble
            ahead: How many verses from now
        """
        await self.play_in_game(interaction, verses.announce_or_stop, text, ahead)

    @app_commands.command()
    @narrated
    async def declare(
        self, interaction: Interaction, kind: Annotated[FactKind, Chosen(FactKind)], text: Phrase
    ) -> None:
        """GM: put an aspect or a truth on the board.

        Args:
            kind: Which of the two
            text: What is so
        """
        await self.play_in_game(interaction, facts.declare, kind, text)

    @app_commands.command()
    @narrated
    async def rest(self, interaction: Interaction, hours: Range[int, 1, MAX_VALUE]) -> None:
        """GM: the party rests, and regains 1 HP an hour.

        Args:
            hours: How long
        """
        await self.play_in_game(interaction, wounds.rest, hours)
