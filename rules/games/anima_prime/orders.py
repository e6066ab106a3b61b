"""From what a player asks for to the dice that it comes to. Nothing here changes the table."""

import re
from typing import NamedTuple

from rules.errors import RuleError
from rules.games.anima_prime import conditions
from rules.games.anima_prime.arithmetic import AWESOME, WOUNDS, successes, wounds_dealt
from rules.games.anima_prime.fray import effort
from rules.games.anima_prime.parts import MAX_RATING, Deed, Skill, named
from rules.games.anima_prime.sheet import sheet_of
from rules.model import Model
from rules.moves import goals
from rules.moves.character_lookup import among
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.text import (
    NAME_LIMIT,
    counted,
    listed,
    lookup,
    matches,
    overridden,
    plain,
    shorten,
)

MOST_DICE = {Deed.MANEUVER: 3, Deed.STRIKE: 6, Deed.ACHIEVEMENT: 6}
WEAK_SPOT_DICE = 5
WEAK_SPOT_COST = 1
TWO_TARGETS_COST = 3


class Order(NamedTuple):
    """A roll as it is asked for. Buttons carry it by position, so new fields go last."""

    deed: Deed
    aim: str = ""
    """The target of a strike, or the goal of an achievement."""
    skill: str = ""
    dice: int | None = None
    power: str = ""
    bonus: int = 0
    charge: int = 0
    also: str = ""
    weak_spot: bool = False
    defense: int | None = None
    combined: bool = False
    warned: bool = False
    shown: tuple[int, int | None] | None = None
    """The dice and the successes needed, from which its button's odds were worked out."""


class Roll(Model):
    deed: Deed
    spent: int
    """The dice that came out of the roller's own pool."""
    terms: tuple[tuple[int, str], ...]
    charge: int = 0
    tokens: int = 0
    skill: str | None = None
    """The skill to mark."""
    targets: tuple[tuple[str, int], ...] = ()
    """Each target, and the defense to beat."""
    goal: Goal | None = None
    team: str | None = None
    strained: bool = False
    """It began on an empty Action Pool."""
    remarks: tuple[str, ...] = ()
    faces: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return max(0, sum(count for count, _ in self.terms))

    @property
    def successes(self) -> int:
        return successes(self.faces)


class Rated(NamedTuple):
    name: str
    rating: int
    skill: Skill | None = None
    remark: str = ""


def rate(skills: tuple[Skill, ...], typed: str) -> Rated:
    """A skill's name, a typed rating, or both."""
    text = plain(typed)
    exact = lookup(text, ((skill.name, skill) for skill in skills), whole=True)
    number = re.fullmatch(r"(|.*[^\d\s:=+-])[\s:=+]*([0-9]{1,9})", text)
    if exact or not number:
        if not skills:
            raise RuleError("There is no sheet to read that from. Type the rating, as in skill:4.")
        try:
            skill = exact or named(skills, text, "skill")
        except RuleError as error:
            raise RuleError(f"{error} A typed rating works too, as in skill:4.") from None
        return Rated(skill.name, skill.rating, skill)
    name, rating = shorten(number[1], NAME_LIMIT), int(number[2])
    if rating > MAX_RATING:
        raise RuleError(f"A skill is rated from 0 to {MAX_RATING}.")
    meant = [skill for _, skill in matches(name, ((skill.name, skill) for skill in skills))]
    if len(meant) != 1:
        remark = f"typed {rating} for {name or 'the skill'}" if skills and rating else ""
        return Rated(name or "skill", rating, remark=remark)
    remark = overridden(rating, meant[0].rating) if rating != meant[0].rating else ""
    return Rated(meant[0].name, rating, meant[0], remark)


def pool_of(deed: Deed) -> str:
    return "action" if deed is Deed.MANEUVER else "strike"


def require_within_limit(deed: Deed, dice: int) -> None:
    if not 1 <= dice <= MOST_DICE[deed]:
        raise RuleError(f"Spend 1 to {MOST_DICE[deed]} {pool_of(deed)} dice on one {deed}.")


def most_dice(who: Character, deed: Deed) -> int:
    """How many they could spend; a refusal if that is none."""
    held: int = getattr(sheet_of(who), pool_of(deed))
    if not held:
        cure = "Catch your breath" if deed is Deed.MANEUVER else "Maneuver to gather some"
        raise RuleError(f"{who.name} has no {pool_of(deed)} dice. {cure} first.")
    return min(held, MOST_DICE[deed])


def require_charge(who: Character, cost: int) -> None:
    if cost > (held := sheet_of(who).charge):
        raise RuleError(f"That costs {cost} charge, and {who.name} has {held}. Maneuver for 6s.")


def require_tokens(who: Character, cost: int) -> None:
    if cost > (held := sheet_of(who).tokens):
        raise RuleError(
            f"That costs {counted(cost, 'Awesome Token')}, and {who.name} has {held}. "
            "Five successes in a maneuver earn one."
        )


def plan(table: Table, who: Character, order: Order, dice: int) -> Roll:
    """The roll that spending `dice` would make, or a refusal."""
    deed = order.deed
    require_within_limit(deed, dice)
    if dice > (most := most_dice(who, deed)):
        held = counted(most, f"{pool_of(deed)} die", f"{pool_of(deed)} dice")
        raise RuleError(f"{who.name} has only {held}. Spend fewer.")
    rated = Rated("", 0) if deed is Deed.STRIKE else rate(sheet_of(who).skills, order.skill)
    targets = targets_of(table, who, order) if deed is Deed.STRIKE else []
    charge, boosts = _boosts(who, order)
    terms = [(dice, pool_of(deed)), (rated.rating, rated.name), *boosts]
    if deed is Deed.MANEUVER:
        terms.append((len(effort(table, who).gifts), "gift"))
    terms += conditions.dice_terms(table, who, deed, rated.rating)
    tokens = WEAK_SPOT_COST * order.weak_spot + TWO_TARGETS_COST * (len(targets) > 1)
    require_tokens(who, tokens)
    defenses = [(target, conditions.defense_against(who, target)) for target in targets]
    remarks = [rated.remark]
    if order.defense:
        known = listed(str(defense) for target, defense in defenses if not target.veiled)
        remarks.append(f"typed defense {order.defense}" + (f", sheet {known}" if known else ""))
    return Roll(
        deed=deed,
        spent=dice,
        terms=tuple(term for term in terms if term[0]),
        charge=charge,
        tokens=tokens,
        skill=rated.skill.name if rated.skill else None,
        targets=tuple((target.id, order.defense or defense) for target, defense in defenses),
        goal=goals.in_reach(table, order.aim) if deed is Deed.ACHIEVEMENT else None,
        remarks=tuple(filter(None, remarks)),
    )


def needed(table: Table, roll: Roll) -> int | None:
    """The successes that a roll is after; None if that is a secret."""
    if roll.goal:
        return roll.goal.difficulty + 1
    if roll.deed is Deed.MANEUVER:
        return AWESOME
    if any(id not in table.characters or table.characters[id].veiled for id, _ in roll.targets):
        return None
    return min(defense for _, defense in roll.targets) + 1


def with_ids(table: Table, order: Order) -> Order:
    """A strike may go into a button, which names its targets by id."""
    aim, also = (name and _combatant(table, name).id for name in (order.aim, order.also))
    return order._replace(aim=aim, also=also)


def _combatant(table: Table, typed: str) -> Character:
    return among(typed, table.combatants(), "combatant", table.party())


def targets_of(table: Table, who: Character, order: Order) -> list[Character]:
    typed = filter(None, (order.aim, order.also))
    targets = [_combatant(table, name) for name in typed]
    if len({who.id, *(target.id for target in targets)}) <= len(targets):
        raise RuleError("Nobody strikes themselves, or one target twice. Name someone else.")
    for target in targets:
        if table.game.is_out(target) or not target.in_play:
            raise RuleError(f"{target.name} is already defeated. Name another target.")
        if order.weak_spot and not conditions.has_weak_spot(target):
            raise RuleError(f"{target.name} has no known Weak Spot. Strike without it.")
    return targets


def could_fell(table: Table, roll: Roll) -> list[Character]:
    """The targets whom this strike might defeat. A secret one always might."""
    felled = []
    for id, defense in roll.targets:
        target = table.characters[id]
        sheet, most = sheet_of(target), wounds_dealt(roll.size, defense, table.rule(WOUNDS))
        if target.veiled or sheet.wounds + most >= sheet.wound_limit:
            felled.append(target)
    return felled


def _boosts(who: Character, order: Order) -> tuple[int, list[tuple[int, str]]]:
    """The charge that powers cost, and the bonus dice from them and from tokens."""
    charge = conditions.power_cost(who, order.charge) if order.charge else 0
    terms = [(order.bonus, "bonus"), (WEAK_SPOT_DICE * order.weak_spot, conditions.WEAK_SPOT)]
    if order.power:
        power = named(sheet_of(who).powers, order.power, "saved power")
        if not power.helps(order.deed):
            use = f"It is for {power.on}s." if power.bonus else "Use it with /anima power."
            raise RuleError(f"{power.name} adds no dice to this {order.deed}. {use}")
        charge += conditions.power_cost(who, power.cost)
        terms.insert(0, (power.bonus, power.name))
    require_charge(who, charge)
    return charge, terms
