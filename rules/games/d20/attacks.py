"""One attack: the d20 against armour class, and on a hit the damage."""

from dataclasses import dataclass

from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import blows, conditions, damage, deeds, harm, rolls
from rules.games.d20.blow import Hit
from rules.games.d20.conditions import Cause, Shift
from rules.games.d20.damage import Handful, Term
from rules.games.d20.editions import edition_of
from rules.games.d20.rolls import D20, Roll
from rules.games.d20.sheet import sheet_of
from rules.message import Text, _, dotted
from rules.sheets.d20 import Action
from rules.state.character import Character
from rules.state.table import Table
from rules.systems import Grade


@dataclass(frozen=True, slots=True)
class Aim:
    """An attack as it stands before the roll."""

    d20: D20
    ac: int
    crit: int
    why: Text

    def judge(self, face: int, total: int) -> Grade:
        grade = self.d20.edition.attack(face, total, self.ac, self.crit)
        return Grade.GREAT if grade is Grade.GOOD and self.d20.deciders else grade


def aim(
    table: Table, who: Character, action: Action, target: Character, roll: Roll, bonus: str = ""
) -> Aim | None:
    """None if the target has no armour class."""
    if (defense := sheet_of(target).defense) is None:
        return None
    edition, tags = edition_of(table), deeds.tags_of(action)
    known = edition.conditions
    causes = conditions.causes(known, who, "attack", *tags) + rolls.typed(roll, bonus)
    causes += [
        Cause(_("target {condition}", condition=name), shift)
        for name, shift in conditions.causes(known, target, "attacked", *tags)
    ]
    if _counts(table, who) and (by := edition.attack_penalty(sheet_of(who).attacks, action)):
        causes.append(Cause(_("multiple attack penalty"), Shift("", by=by)))
    d20, armour = D20(edition, action.bonus or 0, causes), conditions.causes(known, target, "ac")
    armour = [cause for cause in armour if not cause.shift.sides]
    why = dotted(
        d20.why,
        _("any hit is critical ({cause})", cause=cause) if (cause := d20.deciders) else "",
        _("AC {changes}", changes=conditions.amounts(armour)) if armour else "",
    )
    return Aim(d20, defense[1] + conditions.flat(armour), action.crit, why)


def attack(
    play: Play, who: Character, action: Action, target: Character, roll: Roll, bonus: str, slot: int
) -> Hit:
    who, target = play.fresh(who), play.fresh(target)
    if (aimed := aim(play.table, who, action, target, roll, bonus)) is None:
        raise RuleError(_("{who} has no AC yet. It goes in /track sheet: `ac 15`.", who=target))
    if _counts(play.table, who) and aimed.d20.edition.attack_penalty(1, action):
        play.change_sheet(who, attacks=min(sheet_of(who).attacks + 1, 9))
    face, total, working = aimed.d20.roll(play.dice)
    grade = aimed.judge(face, total)
    roll_made = {"action": action.name, "grade": grade, "working": working, "against": aimed.ac}
    if grade < Grade.NONE:
        return harm.hit_on(target, why=aimed.why, **roll_made)
    critical, edition = grade is Grade.GREAT, aimed.d20.edition
    more = conditions.causes(edition.conditions, who, "damage", *deeds.tags_of(action))
    changes = _("damage {changes}", changes=conditions.amounts(more)) if more else ""
    factor, why = edition.critical_factor if critical else 1, dotted(aimed.why, changes)
    hit = harm.hit_on(target, why=why, critical=critical, factor=factor, **roll_made)
    terms = tuple(Term(shift.by, shift.sides) for _name, shift in more)
    return harm.land(play, with_damage(play, who, hit, action, slot, terms))


def with_damage(
    play: Play, who: Character, hit: Hit, action: Action, slot: int, more: tuple[Term, ...] = ()
) -> Hit:
    """With the damage of an attack or a rider rolled and added, but not yet dealt."""
    edition, parts = edition_of(play.table), (*action.damage, *action.added_at(slot))
    own_type = next((part.type for part in action.damage if not part.persistent), "")
    handfuls = damage.handfuls(parts, own_type or (hit.damage[0].type if hit.damage else ""))
    if handfuls and more:
        handfuls[0] = Handful(handfuls[0].terms + more, handfuls[0].type)
    if hit.critical:
        handfuls = edition.critical(handfuls, action, who)
    rolled = [damage.roll(play.dice, handful, edition.least_damage) for handful in handfuls]
    texts = [
        _("({damage}) × {factor}", damage=text, factor=int(hit.factor))
        if part.doubles and hit.factor > 1
        else text
        for part, text in rolled
    ]
    label = action.name if hit.landing else ""
    return hit.evolve(
        damage=(*hit.damage, *(part for part, _text in rolled)),
        rolled=(*hit.rolled, *(dotted(text, label) for text in texts)),
        traits=tuple(dict.fromkeys((*hit.traits, *blows.traits_of(action)))),
        persistent=[part for part in parts if part.persistent],
        offers=tuple(dict.fromkeys((*hit.offers, *action.conditions))),
    )


def _counts(table: Table, who: Character) -> bool:
    """An attack on someone else's turn neither takes the penalty nor adds to it."""
    return table.conflict is not None and table.conflict.turn in (None, who.id)
