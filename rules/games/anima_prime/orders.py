"""From what a player asks for to the dice that it comes to. Nothing here changes the table."""

import re
from typing import NamedTuple

from rules.errors import RuleError
from rules.games.anima_prime import conditions
from rules.games.anima_prime.arithmetic import AWESOME, successes, to_hit, wounds_dealt
from rules.games.anima_prime.fray import effort
from rules.games.anima_prime.parts import MAX_RATING, Deed, Power, Skill, named
from rules.games.anima_prime.sheet import sheet_of
from rules.message import Text, _, listed, ngettext, spaced
from rules.model import Model
from rules.moves import goals
from rules.moves.character_lookup import among
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.table import Table
from rules.stored_message import StoredText
from rules.text import NAME_LIMIT, lookup, matches, overridden, plain, shorten

MOST_DICE = {Deed.MANEUVER: 3, Deed.STRIKE: 6, Deed.ACHIEVEMENT: 6}
WEAK_SPOT_DICE = 5
WEAK_SPOT_COST = 1
TWO_TARGETS_COST = 3
POOLS = {"action": _("action"), "strike": _("strike")}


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
    terms: tuple[tuple[int, StoredText], ...]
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
    remarks: tuple[StoredText, ...] = ()
    faces: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return self.size_for(self.spent)

    def size_for(self, spent: int) -> int:
        """Had they spent that many of their own dice."""
        return max(0, sum([count for count, _cause in self.terms]) - self.spent + spent)

    @property
    def successes(self) -> int:
        return successes(self.faces)


class Rated(NamedTuple):
    name: Text
    rating: int
    skill: Skill | None = None
    remark: Text = ""


def rate(skills: tuple[Skill, ...], typed: str) -> Rated:
    """A skill's name, a typed rating, or both."""
    text = plain(typed)
    exact = lookup(text, ((skill.name, skill) for skill in skills), whole=True)
    number = re.fullmatch(r"(|.*[^\d\s:=+-])[\s:=+]*([0-9]{1,9})", text)
    if exact or not number:
        if not skills:
            raise RuleError(
                _("There is no sheet to read that from. Type the rating, as in skill:4.")
            )
        try:
            skill = exact or named(skills, text, _("skill"))
        except RuleError as error:
            hint = _("A typed rating works too, as in skill:4.")
            raise RuleError(spaced(error.message, hint)) from None
        return Rated(skill.name, skill.rating, skill)
    name, rating = shorten(number[1], NAME_LIMIT), int(number[2])
    if rating > MAX_RATING:
        raise RuleError(_("A skill is rated from 0 to {most}.", most=MAX_RATING))
    meant = [skill for _name, skill in matches(name, ((skill.name, skill) for skill in skills))]
    if len(meant) != 1:
        note = (
            _("typed {rating} for {name}", rating=rating, name=name)
            if name
            else _("typed {rating} for the skill", rating=rating)
        )
        return Rated(name or _("skill"), rating, remark=note if skills and rating else "")
    remark = overridden(rating, meant[0].rating) if rating != meant[0].rating else ""
    return Rated(meant[0].name, rating, meant[0], remark)


def pool_of(deed: Deed) -> str:
    return "action" if deed is Deed.MANEUVER else "strike"


def pool_dice(deed: Deed, count: int) -> Text:
    if deed is Deed.MANEUVER:
        return ngettext("{count} action die", "{count} action dice", count)
    return ngettext("{count} strike die", "{count} strike dice", count)


def require_within_limit(deed: Deed, dice: int) -> None:
    most = MOST_DICE[deed]
    if not 1 <= dice <= most:
        refusals = {
            Deed.MANEUVER: _("Spend 1 to {most} action dice on one maneuver.", most=most),
            Deed.STRIKE: _("Spend 1 to {most} strike dice on one strike.", most=most),
            Deed.ACHIEVEMENT: _("Spend 1 to {most} strike dice on one achievement.", most=most),
        }
        raise RuleError(refusals[deed])


def most_dice(who: Character, deed: Deed) -> int:
    """How many they could spend; a refusal if that is none."""
    held: int = getattr(sheet_of(who), pool_of(deed))
    if not held:
        raise RuleError(
            _("{who} has no action dice. Catch your breath first.", who=who)
            if deed is Deed.MANEUVER
            else _("{who} has no strike dice. Maneuver to gather some first.", who=who)
        )
    return min(held, MOST_DICE[deed])


def require_charge(who: Character, cost: int) -> None:
    if cost > (held := sheet_of(who).charge):
        raise RuleError(
            _(
                "That costs {cost} charge, and {who} has {held}. Maneuver for 6s.",
                cost=cost,
                who=who,
                held=held,
            )
        )


def require_tokens(who: Character, cost: int) -> None:
    if cost > (held := sheet_of(who).tokens):
        price = ngettext(
            "That costs {count} Awesome Token, and {who} has {held}.",
            "That costs {count} Awesome Tokens, and {who} has {held}.",
            cost,
            who=who,
            held=held,
        )
        raise RuleError(spaced(price, _("Five successes in a maneuver earn one.")))


def plan(table: Table, who: Character, order: Order, dice: int) -> Roll:
    """The roll that spending `dice` would make, or a refusal."""
    deed = order.deed
    require_within_limit(deed, dice)
    if dice > (most := most_dice(who, deed)):
        raise RuleError(
            _("{who} has only {dice}. Spend fewer.", who=who, dice=pool_dice(deed, most))
        )
    rated = Rated("", 0) if deed is Deed.STRIKE else rate(sheet_of(who).skills, order.skill)
    targets = targets_of(table, who, order) if deed is Deed.STRIKE else []
    charge, boosts = _boosts(who, order)
    terms = [(dice, POOLS[pool_of(deed)]), (rated.rating, rated.name), *boosts]
    if deed is Deed.MANEUVER:
        terms.append((len(effort(table, who).gifts), _("gift")))
    terms += conditions.dice_terms(table, who, deed, rated.rating)
    tokens = WEAK_SPOT_COST * order.weak_spot + TWO_TARGETS_COST * (len(targets) > 1)
    require_tokens(who, tokens)
    defenses = [(target, conditions.defense_against(who, target)) for target in targets]
    remarks = [rated.remark]
    if order.defense:
        known = listed(defense for target, defense in defenses if not target.veiled)
        typed = _("typed defense {defense}", defense=order.defense)
        remarks.append(overridden(order.defense, known, _("defense")) if known else typed)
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
    if any(
        id not in table.characters or table.characters[id].veiled for id, _defense in roll.targets
    ):
        return None
    return to_hit(min(defense for _id, defense in roll.targets), table.rules)


def with_ids(table: Table, order: Order) -> Order:
    """A strike may go into a button, which names its targets by id."""
    aim, also = (name and _combatant(table, name).id for name in (order.aim, order.also))
    return order._replace(aim=aim, also=also)


def _combatant(table: Table, typed: str) -> Character:
    return among(typed, table.combatants(), _("combatant"), table.party())


def targets_of(table: Table, who: Character, order: Order) -> list[Character]:
    typed = filter(None, (order.aim, order.also))
    targets = [_combatant(table, name) for name in typed]
    if len({who.id, *(target.id for target in targets)}) <= len(targets):
        raise RuleError(_("Nobody strikes themselves, or one target twice. Name someone else."))
    for target in targets:
        if table.game.is_out(target) or not target.in_play:
            raise RuleError(_("{target} is already defeated. Name another target.", target=target))
        if order.weak_spot and not conditions.has_weak_spot(target):
            raise RuleError(_("{target} has no known Weak Spot. Strike without it.", target=target))
    return targets


def could_fell(table: Table, roll: Roll) -> list[Character]:
    """The targets whom this strike might defeat. A secret one always might."""
    felled = []
    for id, defense in roll.targets:
        target = table.characters[id]
        sheet, most = sheet_of(target), wounds_dealt(roll.size, defense, table.rules)
        if target.veiled or sheet.wounds + most >= sheet.wound_limit:
            felled.append(target)
    return felled


def _boosts(who: Character, order: Order) -> tuple[int, list[tuple[int, Text]]]:
    """The charge that powers cost, and the bonus dice from them and from tokens."""
    charge = conditions.power_cost(who, order.charge) if order.charge else 0
    terms: list[tuple[int, Text]] = [
        (order.bonus, _("bonus")),
        (WEAK_SPOT_DICE * order.weak_spot, _("Weak Spot")),
    ]
    if order.power:
        power = named(sheet_of(who).powers, order.power, _("saved power"))
        if not power.helps(order.deed):
            raise RuleError(_no_help(power, order.deed))
        charge += conditions.power_cost(who, power.cost)
        terms.insert(0, (power.bonus, power.name))
    require_charge(who, charge)
    return charge, terms


def _no_help(power: Power, deed: Deed) -> Text:
    refusals = {
        Deed.MANEUVER: _("{power} adds no dice to this maneuver.", power=power.name),
        Deed.STRIKE: _("{power} adds no dice to this strike.", power=power.name),
        Deed.ACHIEVEMENT: _("{power} adds no dice to this achievement.", power=power.name),
    }
    uses = {
        Deed.MANEUVER: _("It is for maneuvers."),
        Deed.STRIKE: _("It is for strikes."),
        Deed.ACHIEVEMENT: _("It is for achievements."),
    }
    use = uses[power.on] if power.bonus and power.on else _("Use it with /anima power.")
    return spaced(refusals[deed], use)
