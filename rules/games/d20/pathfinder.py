"""Pathfinder, second edition, as remastered."""

import re

from rules.games.d20.conditions import Conditions, Shift
from rules.games.d20.damage import Handful, Term
from rules.games.d20.edition import Edition, Wound
from rules.games.d20.sheet import Peril
from rules.message import Text, _, dotted
from rules.sheets.d20 import Action, Creature
from rules.state.character import Character
from rules.systems import Grade
from rules.systems.library.pf2 import degree

_DEAD_AT = 4
_RECOVERY = {Grade.GREAT: -2, Grade.GOOD: -1, Grade.BAD: 1, Grade.DISASTER: 2}


def _status(on: str, by: int = -1) -> Shift:
    return Shift(on, by=by, kind="status")


def _circumstance(on: str, by: int) -> Shift:
    return Shift(on, by=by, kind="circumstance")


_OFF_GUARD = _circumstance("ac", -2)
_EVERYTHING = (_status("attack, save, check, ac, dc"),)

_CONDITIONS: Conditions = {
    "bless": (_status("attack", 1),),
    "blinded": (_OFF_GUARD,),
    "clumsy": (_status("ac, save ref, attack dex, check dex"),),
    "confused": (_OFF_GUARD,),
    "cover": (_circumstance("ac, save ref", 2),),
    "dazzled": (),
    "doomed": (),
    "drained": (_status("save fort, check con"),),
    "enfeebled": (_status("attack str, damage melee, check str"),),
    "fascinated": (_status("check", -2),),
    "fatigued": (_status("ac, save"),),
    "frightened": _EVERYTHING,
    "grabbed": (_OFF_GUARD,),
    "immobilized": (),
    "off-guard": (_OFF_GUARD,),
    "paralyzed": (_OFF_GUARD,),
    "prone": (_OFF_GUARD, _circumstance("attack", -2)),
    "raised shield": (_circumstance("ac", 2),),
    "restrained": (_OFF_GUARD,),
    "sickened": _EVERYTHING,
    "slowed": (),
    "stunned": (),
    "stupefied": (_status("save will, attack spell, dc spell, check int, check wis, check cha"),),
    "unconscious": (_OFF_GUARD, _status("ac, save ref, check perception", -4)),
}


class Pathfinder2(Edition):
    game = "pf2"
    conditions = _CONDITIONS
    fading = ("frightened",)
    slept_off = ("doomed", "drained", "fatigued")
    helpless = ("unconscious",)
    saves = {"fort": _("Fortitude save"), "ref": _("Reflex save"), "will": _("Will save")}
    usual_success = "basic"
    advantage, disadvantage = _("fortune"), _("misfortune")
    least_damage = 1
    critical_factor = 2
    persistent_at = "end"
    persistent_dc = 15
    dying_roll = _("Recovery check")

    def attack(self, face: int, total: int, ac: int, crit: int) -> Grade:
        grade = self.check(face, total, ac)
        return Grade.GREAT if grade is Grade.GOOD and crit <= face < 20 else grade

    def check(self, face: int, total: int, dc: int) -> Grade:
        return degree(face, total, dc).grade

    def critical(self, damage: list[Handful], action: Action, who: Character) -> list[Handful]:
        if not damage:
            return damage
        weapon, *rest = damage
        dice, *more = weapon.terms or (Term(0),)
        if fatal := _trait_die(action, "fatal"):
            if dice.sides:
                weapon = weapon._replace(terms=(Term(dice.times, fatal.sides), *more))
            rest.append(Handful((Term(1, fatal.sides),), weapon.type, doubles=False))
        if deadly := _trait_die(action, "deadly"):
            # A stat block prints how many. A character's come from their striking rune.
            count = deadly.times or (max(1, min(3, dice.times - 1)) if who.is_pc else 1)
            rest.append(Handful((Term(count, deadly.sides),), weapon.type, doubles=False))
        return [weapon, *rest]

    def system_roll(self, bonus: int, kind: str, attack: Action | None) -> str:
        return f"pf2: {bonus:+}"

    def attack_penalty(self, made: int, action: Action) -> int:
        return min(made, 2) * (-5 if action.trait("agile") is None else -4)

    def struck(self, peril: Peril, wound: Wound) -> Peril:
        if wound.amount >= 2 * wound.most:
            return peril.evolve(down=True, dying=_DEAD_AT)
        if wound.nonlethal and not peril.dying:
            return peril.evolve(down=True)
        dying = (peril.dying or peril.wounded) + 1 + wound.critical
        return peril.evolve(down=True, dying=min(_DEAD_AT, dying))

    def settled(self, peril: Peril, down: bool, doomed: int) -> Peril:
        if not down:
            return Peril(wounded=min(_DEAD_AT, peril.wounded + (peril.down and peril.dying > 0)))
        dying = peril.dying if peril.down else min(_DEAD_AT, peril.wounded + 1)
        return peril.evolve(down=True, dying=dying, dead=dying >= _DEAD_AT - doomed)

    def is_dying(self, peril: Peril) -> bool:
        return peril.dying > 0 and not peril.dead

    def stabilized(self, peril: Peril) -> Peril:
        return Peril(down=True, wounded=peril.wounded + 1)

    def dying_dc(self, peril: Peril) -> int:
        return 10 + peril.dying

    def after_dying_roll(self, peril: Peril, face: int, total: int) -> tuple[Grade, Peril, int]:
        grade = self.check(face, total, self.dying_dc(peril))
        dying = min(_DEAD_AT, peril.dying + _RECOVERY[grade])
        return grade, peril.evolve(dying=dying) if dying > 0 else self.stabilized(peril), 0

    def peril_text(self, peril: Peril) -> Text:
        state = _("dying {value}", value=peril.dying) if peril.dying else _("unconscious")
        wounded = _("wounded {value}", value=peril.wounded) if peril.wounded else ""
        return dotted(state if peril.down else "", wounded)

    def slept(self, before: Creature, rested: Creature) -> Creature:
        healed = max(1, rested.modifier("con") or 0) * max(1, rested.level or 0)
        return rested.evolve(damage=max(0, rested.damage - healed))


def _trait_die(action: Action, trait: str) -> Term | None:
    found = re.fullmatch(r"([0-9]?)d([1-9][0-9]?)", action.trait(trait) or "")
    return Term(int(found[1] or 0), int(found[2])) if found else None
