"""How the two games plug into the tracker and the shared moves."""

from typing import ClassVar

from rules.engine.events import Asked
from rules.engine.game import SheetRoll
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import (
    amending,
    blows,
    checks,
    concentration,
    conditions,
    damage,
    harm,
    resting,
    upkeep,
)
from rules.games.d20.blow import Blow
from rules.games.d20.editions import YEAR, edition_of
from rules.games.d20.fifth import Fifth2024
from rules.games.d20.pathfinder import Pathfinder2
from rules.games.d20.sheet import D20Sheet, FifthSheet, PathfinderSheet, creature_of, sheet_of
from rules.games.freeform import initiative
from rules.games.freeform.game import Freeform
from rules.message import Text, _, dotted
from rules.moves import effects
from rules.moves.turns import UpkeepDone
from rules.sheets.d20.words import DAMAGE_TYPES
from rules.state.called_roll import CalledRoll, Success
from rules.state.character import Character, Secrecy
from rules.state.house_rules import HouseRule
from rules.state.table import Table
from rules.systems import Grade
from rules.text import fold

FOE_NUMBERS = HouseRule(
    "foe-numbers", _("Whether players see a new foe's numbers"), "hidden", ("hidden", "shown")
)
_FOR_LIFE = ("death save", "death saving throw", "ds", "recovery", "recovery check")


class D20Game(Freeform):
    sheet: ClassVar[type[D20Sheet]]
    takes_proposals = True
    offers_retirement = False  # These games have their own rules for dying.

    def is_out(self, who: Character) -> bool:
        sheet = sheet_of(who)
        return sheet.peril.dead or (sheet.creature.hp == 0 and not who.is_pc)

    def is_dead(self, who: Character) -> bool:
        return sheet_of(who).peril.dead

    def rolls(self, who: Character) -> list[str]:
        return list(sheet_of(who).checks())

    def checks(self, who: Character) -> list[str]:
        return self.rolls(who)

    def sheet_roll(self, play: Play, who: Character, typed: str) -> SheetRoll | None:
        edition = edition_of(play.table)
        if fold(typed) in _FOR_LIFE and edition.is_dying(sheet_of(who).peril):
            raise RuleError(
                _("Press {roll} on your turn, so that it is counted.", roll=edition.dying_roll)
            )
        check = checks.named(play.table, who, typed)
        if check is None or check.rest.lstrip().startswith(("*", "/", "%")):
            return None
        return SheetRoll(check.name, check.spelling, checks.reasons(check.d20))

    def called_roll(self, play: Play, who: Character, what: str, call: CalledRoll) -> Text:
        check = checks.named(play.table, who, what)
        if check is None and checks.is_standard(who, what) and not call.macros:
            raise RuleError(
                _(
                    "{who}'s sheet has no {name}. Add it with /track sheet, or roll a bonus "
                    "such as +3.",
                    who=who,
                    name=what,
                )
            )
        if check is None or check.rest or call.success is Success.AT_MOST:
            return super().called_roll(play, who, what, call)
        play.emit(UpkeepDone())
        d20, dc = check.d20, check.dc if call.against is None else call.against
        if unrolled := checks.fails_unrolled(d20):
            return dotted(checks.OUTCOMES[Grade.BAD], unrolled)
        face, total, working = d20.roll(play.dice)
        verdict = "" if dc is None else checks.OUTCOMES[d20.edition.check(face, total, dc)]
        return dotted(verdict, total if who.veiled else working, d20.why)

    def add_condition(self, play: Play, who: Character, name: str, rounds: int | None) -> None:
        """A new value takes the place of the old."""
        (base, value), sheet = conditions.read(name), sheet_of(play.fresh(who))
        if base in sheet.peril_numbers:
            if sheet.peril_numbers[base] != "wounded" and not sheet.peril.down:
                raise RuleError(
                    _(
                        "{who} is not a player character at 0 hit points, so cannot be dying. "
                        "Use /track hp first.",
                        who=who,
                    )
                )
            play.change(who, sheet=sheet.corrected(base, str(value)))
            return
        if damage.is_immune(who, base) and (play.is_gm or not who.veiled):
            tell = play.whisper if who.veiled else play.note
            tell(_("{who} is immune to {condition}, by the sheet.", who=who, condition=base))
        if base in edition_of(play.table).conditions:
            for old in conditions.names_of(play.fresh(who), base):
                if conditions.read(old)[1] != value:
                    effects.lift(play, who, old)
        super().add_condition(play, who, name, rounds)

    def on_turn_start(self, play: Play, who: Character) -> None:
        upkeep.start_turn(play, who)

    def on_turn_end(self, play: Play, who: Character) -> None:
        upkeep.end_turn(play, who)

    def on_leave(self, play: Play, who: Character) -> None:
        init = sheet_of(who).init if creature_of(who).initiative is None else ""
        play.change_sheet(who, defense_lost=0, init=init, attacks=0, owes_roll=False, recharging=())

    def on_undo(self, play: Play, undone: Table) -> None:
        """A turn that is given back gets the cards again that still offer a rider."""
        for blow in play.table.prompts(Blow):
            is_back = not (blow.veiled or amending.is_of_this_turn(undone, blow))
            if is_back and amending.riders(play.table, blow):
                play.emit(Asked(blow))

    def on_close(self, play: Play) -> None:
        blows.let_go(play, lambda _blow: True)
        for who in play.table.combatants():
            self.on_leave(play, who)

    def on_scene_start(self, play: Play, new_act: bool, long_rest: bool) -> None:
        if long_rest and (cast := play.table.cast()):
            resting.take_rest(play, cast, "long")

    def on_change(self, play: Play, before: Table) -> None:
        for id, was in before.characters.items():
            if (who := play.table.characters.get(id)) is not was:
                if who:
                    harm.settle(play, who)
                concentration.follow_up(play, was)

    def foe_secrecy(self, play: Play) -> Secrecy:
        return Secrecy.STATS if play.table.rule(FOE_NUMBERS) == "hidden" else Secrecy.NONE

    def damage_type(self, word: str) -> str:
        return word.casefold() if word.casefold() in DAMAGE_TYPES else ""

    def felt(self, play: Play, who: Character, amount: int, type: str) -> int:
        if amount >= 0 or not type:
            return amount
        taken, defenses = harm.felt(play.table, who, {type: -amount})
        if defenses and not who.veiled:
            play.note(_("{who}: {result}", who=who, result=defenses))
        return -taken

    def change_hp(self, play: Play, who: Character, amount: int) -> Character:
        return harm.hurt(play, who, -amount)

    def on_damage(self, play: Play, who: Character, amount: int) -> None:
        if not who.unseen:
            blows.concentrate(play, who, amount)


class Fifth(D20Game):
    key = "5e"
    title = "D&D 5e"
    credit = _("Unofficial. Its rules follow the SRD of Wizards of the Coast LLC, CC BY 4.0.")
    sheet = foe_sheet = FifthSheet
    house_rules = (YEAR, FOE_NUMBERS, initiative.REROLL)

    def conditions(self) -> list[str]:
        return [name.capitalize() for name in Fifth2024.conditions]


class Pathfinder(D20Game):
    key = "pf2"
    title = "Pathfinder 2e"
    credit = _("Unofficial. Pathfinder is a trademark of Paizo Inc.")
    sheet = foe_sheet = PathfinderSheet
    house_rules = (FOE_NUMBERS, initiative.REROLL)

    def conditions(self) -> list[str]:
        return [name.capitalize() for name in Pathfinder2.conditions]
