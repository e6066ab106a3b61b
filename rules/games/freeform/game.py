"""How Freeform plugs into the shared moves."""

from typing import ClassVar, cast

from rules import dice
from rules.dice.tree import Check, pools
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.freeform import initiative, rolling, system_rolls
from rules.games.freeform.conflict_state import Ties
from rules.games.freeform.sheet import FreeformSheet
from rules.games.freeform.tracked import FIXED, TrackedSheet, sheet_of
from rules.message import Text, _, dotted, spaced
from rules.moves import retirement
from rules.moves.base_game import BaseGame
from rules.moves.turns import UpkeepDone
from rules.state.called_roll import CalledRoll, Success
from rules.state.character import Character, Secrecy
from rules.state.house_rules import HouseRule

_CONDITIONS = (
    "Blinded Charmed Concentrating Deafened Frightened Grappled Hidden Incapacitated Invisible "
    "Paralyzed Poisoned Prone Restrained Slowed Stunned Unconscious"
)


class Freeform(BaseGame):
    """The tracker, which other games build on."""

    key = "freeform"
    title = "Freeform"
    sheet: ClassVar[type[TrackedSheet]] = FreeformSheet
    foe_sheet = sheet
    conflict_state: ClassVar[type[Ties]] = Ties
    house_rules: ClassVar[tuple[HouseRule, ...]] = (
        rolling.DIE,
        initiative.REROLL,
        initiative.ORDER,
    )
    takes_turns = True
    rolls_any_dice = True

    def is_out(self, who: Character) -> bool:
        # A player character at 0 keeps their turn: many games have them roll to stay alive.
        return not who.is_pc and sheet_of(who).hp == 0

    def is_scenery(self, who: Character) -> bool:
        sheet = sheet_of(who)
        return not who.is_pc and sheet.init.startswith(FIXED) and sheet.is_blank

    def is_finished(self, who: Character) -> bool:
        return sheet_of(who).hp == 0

    def rolls(self, who: Character) -> list[str]:
        return list(who.sheet_as(FreeformSheet).named)

    def conditions(self) -> list[str]:
        return _CONDITIONS.split()

    def basic_roll(self, play: Play, who: Character, what: str, against: int | None) -> Text:
        return self.called_roll(play, who, what, CalledRoll(roll=what, against=against))

    def called_roll(self, play: Play, who: Character, what: str, call: CalledRoll) -> Text:
        play.emit(UpkeepDone())  # A newcomer has just rolled initiative.
        if (told := system_rolls.called_roll(play, who, what, call)) is not None:
            return told
        rolled = rolling.check(play, who, what, call.macros)
        total, node = rolled.totals[0], rolled.results[0].job.node
        line = total if who.veiled else dice.render(rolled, budget=150)
        # Games differ on which way a d100 succeeds, and a roll with a test gives its own verdict.
        in_doubt = not call.success and any(pool.sides == 100 for pool in pools(node))
        if call.against is None or in_doubt or isinstance(node, Check):
            return line
        under = call.success is Success.AT_MOST
        made = total <= call.against if under else total >= call.against
        if made:
            return dotted(_("Success against {number}", number=call.against), line)
        return dotted(_("Failure against {number}", number=call.against), line)

    def weaken(self, play: Play, who: Character, by: int) -> Text:
        sheet = sheet_of(play.fresh(who))
        if sheet.defense is None:
            raise RuleError(
                _("{who} has no ac or defense to weaken. Add one with /track sheet.", who=who)
            )
        play.change_sheet(who, defense_lost=sheet.defense_lost + by)
        name, number = sheet.defense
        return spaced(name, number - by)

    def on_leave(self, play: Play, who: Character) -> None:
        play.change_sheet(who, defense_lost=0)

    def on_close(self, play: Play) -> None:
        for who in play.table.combatants():
            play.change_sheet(who, defense_lost=0)

    def on_join(self, play: Play, who: Character) -> None:
        initiative.enter(play, rolling.roll_hit_dice(play, who))

    def on_paste(self, play: Play, who: Character) -> None:
        # Hit dice otherwise wait for a seat, so that each copy of a foe rolls its own.
        if sheet_of(who).health.damage or play.table.seated_in(who) is not None:
            rolling.roll_hit_dice(play, who)
        elif who.is_pc:
            rolling.roll_temp_hp(play, who)

    def on_round_start(self, play: Play) -> None:
        if play.table.rule(initiative.REROLL) == "every-round":
            initiative.roll_for_all(play)

    def on_fate(self, play: Play, who: Character) -> None:
        if (sheet := sheet_of(play.fresh(who))).hp == 0:
            play.change(who, sheet=sheet.with_hp(1))

    def on_return(self, play: Play, who: Character) -> None:
        sheet = sheet_of(play.fresh(who))
        play.change(who, sheet=sheet.with_health(sheet.health._replace(damage=0)))
        retirement.keep_trauma(play, who)

    # For the games that build on it

    def foe_secrecy(self, play: Play) -> Secrecy:
        """For a foe that is added without the option `secret`."""
        return Secrecy.NONE

    def damage_type(self, word: str) -> str:
        """Blank unless the game knows it as one."""
        return ""

    def felt(self, play: Play, who: Character, amount: int, type: str) -> int:
        """What they feel of healing or, if negative, of damage."""
        return amount

    def change_hp(self, play: Play, who: Character, amount: int) -> Character:
        return play.change(who, sheet=sheet_of(who).changed_by(amount))

    def on_damage(self, play: Play, who: Character, amount: int) -> None:
        """They have taken it, and the table has been told."""


def tracker_of(play: Play) -> Freeform:
    play.require_game(Freeform)
    return cast(Freeform, play.game)
