"""/flagstone"""

from typing import Annotated, Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.base import GameCog
from bot.cogs.decorators import acting, anywhere, as_character, narrated
from bot.cogs.options import Anyone, Count, Name, Secret, SheetText, Target
from bot.cogs.transformers import Chosen, Suggested
from bot.games.flagstone.aiming import aim_terms, shot_odds
from bot.games.flagstone.gm_forms import foe_sheet
from bot.locales.languages import language
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.flagstone import state, stats
from rules.games.flagstone.attempts import Typed
from rules.games.flagstone.called_shots import AIMS
from rules.games.flagstone.game import Flagstone
from rules.games.flagstone.moves import actions, checks, economy, initiative, prevention
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import MAX_POOL, Consult, Domain, Use
from rules.message import capital, dotted
from rules.moves import foes, seating


def _abilities(play: Play, _typed: object) -> list[str]:
    who = seating.current(play)
    return [one.name for one in sheet_of(who).abilities] if who else []


def _ways(play: Play, _typed: object) -> list[str]:
    who = seating.current(play)
    return list(sheet_of(who).msrs) if who else []


def _aims(play: Play, typed: app_commands.Namespace) -> list[str]:
    """With the odds of each, once the options so far make an action."""
    try:
        who = seating.speaking(play)
        numbers = Typed(typed.ability, typed.loadout, typed.potency, typed.bonus or 0)
        target = actions.target_of(play, who, typed.target)
        declared = actions.plan(play.table, who, target, actions.Intent(typed=numbers))
    except RuleError:
        declared = None
    plain = language(play.actor.language).plain
    odds = ((aim, shot_odds(play, declared, aim)) for aim in AIMS)
    return [plain(dotted(capital(aim.name), aim_terms(aim, chance))) for aim, chance in odds]


def _agreed(pay_health: bool) -> int:
    return economy.ANY_HEALTH if pay_health else 0


Ability = Annotated[str, Suggested(_abilities)]
Aim = Annotated[str, Suggested(_aims)]
Way = Annotated[str, Suggested(_ways)]
Letters = Annotated[str, Range[str, 1, 20]]
Bonus = Annotated[int, Range[int, -99, 99]]
Amount = Annotated[int, Range[int, 0, 999]]
UseChoice = Annotated[Use, Chosen(Use)]
DomainChoice = Annotated[Domain, Chosen(Domain)]
ConsultChoice = Annotated[Consult, Chosen(Consult)]
Advantage = Annotated[state.Advantage, Chosen(state.Advantage)]
Attribute = Annotated[stats.Attribute, Chosen(stats.Attribute)]

_pays = app_commands.describe(pay_health="If Stamina runs out, pay 2 Health for each point short")
_typed = app_commands.describe(
    ability="One of your saved abilities, or a rating such as CDE",
    loadout="Your Loadout Rank, in place of the sheet's; none if the Chakra is not integrated",
    potency="The ability's Potency (C) or whole rating (CDE), in place of the sheet's",
    bonus="Flagstone and situational bonuses, added up",
    use="What kind of action it is, for penalties",
    attribute="What governs it, for a first action",
    cost="The whole Breath cost, in place of the sheet's",
)


@anywhere
class FlagstoneCog(GameCog, group_name="flagstone"):
    """Flagstone: checks, opposed actions, initiative and Breath."""

    game = Flagstone

    @app_commands.command()
    @acting
    @_pays
    @_typed
    async def check(
        self,
        interaction: Interaction,
        difficulty: Letters | None = None,
        circumstances: Range[int, 0, 20] = 0,
        loadout: Letters | None = None,
        potency: Letters | None = None,
        bonus: Bonus = 0,
        ability: Ability | None = None,
        use: UseChoice | None = None,
        attribute: Attribute | None = None,
        cost: Amount | None = None,
        pay_health: bool = False,
    ) -> None:
        """Roll an unopposed CR, from your sheet or from typed ranks.

        Args:
            difficulty: A rank from E to S, or the number to reach; E if left out
            circumstances: How many things make it harder, at +2 each
        """
        obstacle = checks.read_obstacle(difficulty, circumstances)
        typed = Typed(ability, loadout, potency, bonus, use, cost=cost, attribute=attribute)
        await self.dispatcher.play(interaction, checks.check, obstacle, typed, _agreed(pay_health))

    @app_commands.command()
    @acting
    @_pays
    @_typed
    async def act(
        self,
        interaction: Interaction,
        target: Target | None = None,
        aim: Aim | None = None,
        ability: Ability | None = None,
        bonus: Bonus = 0,
        domain: DomainChoice | None = None,
        willing: bool = False,
        tiles: Amount = 0,
        loadout: Letters | None = None,
        potency: Letters | None = None,
        use: UseChoice | None = None,
        attribute: Attribute | None = None,
        cost: Amount | None = None,
        impact: Name | None = None,
        against: Amount | None = None,
        damage: Amount | None = None,
        pool: Literal["health", "stamina", "mana", "fade", "breath"] | None = None,
        pay_health: bool = False,
    ) -> None:
        """Take an opposed action: a blow, a spell or an argument.

        Args:
            target: Whom it is aimed at; may be left out with one opponent
            aim: A called shot
            domain: Which defences meet it; the ability's, or physical, if left out
            willing: The target does not try to avoid it
            tiles: How far you move as part of it
            impact: Dice or a number, in place of the rating's impact
            against: GM: the number to reach, in place of the avoidance roll
            damage: GM: the damage if it takes effect, in place of impact and mitigation
            pool: GM: which pool takes the damage
        """
        typed = Typed(ability, loadout, potency, bonus, use, domain, cost, tiles, attribute)
        intent = actions.Intent(
            target, aim, typed, willing, against, damage, impact, pool, _agreed(pay_health)
        )
        await self.play_in_game(interaction, actions.act, intent)

    @app_commands.command()
    @acting
    @_pays
    async def prevent(
        self, interaction: Interaction, bonus: Bonus = 0, pay_health: bool = False
    ) -> None:
        """Try to stop an action that is waiting.

        Args:
            bonus: Flagstone and situational bonuses, added up
        """
        await self.play_in_game(interaction, prevention.prevent, "", bonus, _agreed(pay_health))

    @app_commands.command()
    @as_character
    async def consult(self, interaction: Interaction, when: ConsultChoice = Consult.ME) -> None:
        """Have actions wait until you say whether you try to prevent them.

        Args:
            when: me: actions against you; all: every opponent's action; off: none
        """
        await self.play_in_game(interaction, prevention.consult, when)

    @app_commands.command()
    @acting
    async def initiative(
        self,
        interaction: Interaction,
        advantage: Advantage | None = None,
        attribute: Attribute | None = None,
        bonus: Bonus = 0,
        casting: Range[int, 0, 99] = 0,
    ) -> None:
        """GM: call for initiative. Player: answer the call with a bonus or a casting time.

        Args:
            advantage: GM: which side has the timing advantage
            attribute: What governs your first action; for a GM, the foes' first actions
            bonus: Added to your roll
            casting: The casting time of the Art that you open with
        """
        await self.play_in_game(
            interaction, initiative.command, advantage, attribute, bonus, casting
        )

    @app_commands.command()
    @acting
    @_pays
    async def breathe(self, interaction: Interaction, pay_health: bool = False) -> None:
        """Catch your breath. It costs 5 Stamina and your turn."""
        await self.play_in_game(interaction, economy.catch_breath, _agreed(pay_health))

    @app_commands.command()
    @acting
    @_pays
    async def recover(
        self,
        interaction: Interaction,
        ranks: Range[int, 1, 5] | None = None,
        pay_health: bool = False,
    ) -> None:
        """Buy off Winded, at 3 Stamina for each rank above E.

        Args:
            ranks: How many; all of them if left out
        """
        await self.play_in_game(interaction, economy.recover, ranks, _agreed(pay_health))

    @app_commands.command()
    @acting
    @_pays
    async def move(
        self,
        interaction: Interaction,
        tiles: Range[int, 1, 999],
        way: Way | None = None,
        pay_health: bool = False,
    ) -> None:
        """Move, and pay the Breath for it.

        Args:
            tiles: How far
            way: Another way of moving on your sheet, such as swim
        """
        await self.play_in_game(interaction, economy.move, tiles, _agreed(pay_health), way)

    @app_commands.command()
    @narrated
    async def rest(
        self, interaction: Interaction, who: Anyone | None = None, full: bool = False
    ) -> None:
        """GM: refill Breath and clear Winded.

        Args:
            who: Names with commas between; the whole party if left out
            full: Also refill every other pool, and heal every called shot
        """
        await self.play_in_game(interaction, economy.rest, who, full)

    @app_commands.command()
    @narrated
    async def foe(
        self,
        interaction: Interaction,
        name: Name,
        health: Range[int, 1, MAX_POOL] | None = None,
        sheet: SheetText | None = None,
        count: Count = 1,
        secret: Secret | None = None,
        ally: bool = False,
    ) -> None:
        """GM: bring in a foe or, with no conflict open, put one on the roster.

        Args:
            name: What they are called
            health: Their Health; usually 14
            sheet: Any of a sheet, such as: loadout D CDE, avoidance 2, armour 1
            count: How many of them
            secret: stats hides their numbers; all hides that they exist
            ally: They fight on the party's side
        """

        def muster(play: Play) -> None:
            foes.muster(play, name, foe_sheet(play, sheet or "", health), count, secret, ally)

        await self.play_in_game(interaction, muster)

    @app_commands.command()
    @as_character
    async def sheet(self, interaction: Interaction, text: SheetText | None = None) -> None:
        """Fill in your sheet.

        Args:
            text: Such as: health 20 CDE, loadout D CDE, ability Cleave CDE cost 4
        """
        await self.edit_sheet(interaction, text)
