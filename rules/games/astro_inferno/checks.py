"""Setting a check's goal, rolling it and straining it: the same for every kind of check."""

import re
from fractions import Fraction

from rules.dice.formula import Sum
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import skills
from rules.games.astro_inferno.d20 import Roll, helpful_strain
from rules.games.astro_inferno.house_rules import STRAIN_COST, STRAIN_RELIEF, numbers_of
from rules.games.astro_inferno.sheets import Singer
from rules.games.astro_inferno.weapons import MAX_VALUE
from rules.message import Die, Text, _, joined
from rules.model import Model
from rules.state.character import Character
from rules.state.formula_rules import Rules
from rules.stored_message import StoredText
from rules.text import overridden, plain


class Aim(Model):
    """Where a goal comes from."""

    skill: str = ""
    on_sheet: int | None = None
    typed: int | None = None
    att: int = 0
    modifier: int = 0

    @property
    def base(self) -> int:
        return (self.on_sheet or 0) if self.typed is None else self.typed

    @property
    def replaced(self) -> Text:
        if self.typed is None or self.on_sheet is None:
            return ""
        return overridden(self.typed, self.on_sheet)

    @property
    def goal(self) -> int:
        return self.base + self.att + self.modifier


class Check(Model):
    name: StoredText
    """The roller's."""
    aim: Aim
    roll: Roll
    sanity_paid: int | None = None
    sanity_rolled: StoredText = ""
    """How that came about."""
    skill_point: bool = False

    @property
    def summary(self) -> Text:
        roll = self.roll
        result = (
            _("{outcome} with {points} [+]", outcome=roll.outcome, points=roll.points)
            if roll.passed
            else roll.outcome
        )
        if self.skill_point:
            result = _("{result}, and a skill point", result=result)
        thrown = _("{die} against goal {goal}", die=Die(20, roll.die), goal=roll.goal)
        if source := joined(": ", (self.aim.skill, self.aim.replaced)):
            thrown = _("{roll} ({source})", roll=thrown, source=source)
        if roll.needs:
            thrown = _("{roll}, needing {needs} [+]", roll=thrown, needs=roll.needs)
        return joined(": ", (result, thrown))


def require_goal(shown: int | None, goal: int) -> None:
    """A button never rolls against another goal than it shows."""
    if shown not in (None, goal):
        raise RuleError(
            _(
                "The goal is now {goal}, not {shown}, so nothing was rolled. Press again.",
                goal=goal,
                shown=shown,
            )
        )


def aim_of(who: Character | None, skill: str | None, typed: int | None, modifier: int = 0) -> Aim:
    """A tree stands for its best skill. A typed goal replaces the sheet's number."""
    name = skills.named(skill) if skill else ""
    if who is None or not isinstance(who.sheet, Singer):
        if typed is None:
            raise RuleError(_("There is no sheet to read that from. Type the number as “goal”."))
        return Aim(skill=name, typed=typed, modifier=modifier)
    if name in skills.TREES:
        name = who.sheet.best(name)
    if not name and typed is None:
        raise RuleError(_("Name a skill or a quality as “skill”, or type a number as “goal”."))
    on_sheet = who.sheet.value(name) if name else None
    return Aim(skill=name, on_sheet=on_sheet, typed=typed, modifier=modifier)


def aim_from(who: Character, what: str) -> Aim:
    """From free text: `stealth`, `14` or `stealth 14`. Blank is their best quality."""
    text = plain(what)
    number = re.search(r"(?:^| )(-?[0-9]{1,3})$", text)
    skill = text[: number.start()] if number else text
    if not text and isinstance(who.sheet, Singer):
        skill = max(skills.QUALITIES, key=who.sheet.value)
    return aim_of(who, skill, int(number[1]) if number else None)


def roll(play: Play, who: Character | None, aim: Aim, needs: int = 0) -> Check:
    rolled = Roll(goal=aim.goal, die=play.dice.die(20), needs=needs)
    check = Check(name=(who or play.actor).label, aim=aim, roll=rolled)
    if who is None or not who.is_pc or not rolled.natural:
        return check
    points = play.fresh(who).sheet_as(Singer).skill_points
    play.change_sheet(who, skill_points=min(points + 1, MAX_VALUE))
    return check.evolve(skill_point=True)


def strain_cost(rules: Rules, who: Character) -> Sum:
    return STRAIN_COST.given(rules, numbers_of(who.sheet_as(Singer)))


def strain_relief(rules: Rules, who: Character) -> Sum:
    return STRAIN_RELIEF.given(rules, numbers_of(who.sheet_as(Singer)))


def chance_to_help(rules: Rules, who: Character, roll: Roll) -> Fraction:
    """That straining turns it into a success, or earns a [+]."""
    relief = strain_relief(rules, who)
    return helpful_strain(roll, relief.ways, relief.fixed)


def why_not_strain(rules: Rules, who: Character, check: Check) -> Text:
    """Blank if they may, whether or not it would help."""
    if check.sanity_paid is not None:
        return _("{who} has already strained this roll. It is once a roll.", who=who)
    if check.roll.natural:
        return _("A natural {die} cannot be strained. It stands as rolled.", die=check.roll.die)
    if who.sheet_as(Singer).left("SAN") == 0:
        return _("{who} has no SAN left to strain. The roll stands.", who=who)
    if strain_relief(rules, who).span[1] <= 0:
        return _("By the house rule strain-relief, straining does nothing for {who}.", who=who)
    return ""


def worth_straining(rules: Rules, who: Character, check: Check) -> bool:
    if not who.is_pc or why_not_strain(rules, who, check):
        return False
    return chance_to_help(rules, who, check.roll) > 0


def strain(play: Play, who: Character, check: Check) -> Check:
    """Pay SAN to lower the die."""
    who, rules = play.fresh(who), play.table.rules
    if why_not := why_not_strain(rules, who, check):
        raise RuleError(why_not)
    cost = strain_cost(rules, who).roll(play.dice)
    relief = strain_relief(rules, who).roll(play.dice)
    sheet, paid = who.sheet_as(Singer), max(cost.total, 0)
    play.change(who, sheet=sheet.with_pool("SAN", sheet.left("SAN") - paid))
    rolled = check.roll.strained(relief.total)
    return check.evolve(roll=rolled, sanity_paid=paid, sanity_rolled=cost.label)
