"""Maneuvers, strikes and achievements: paid for, rolled, perhaps rerolled, then resolved."""

from typing import ClassVar, Literal

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import actions, maneuvers, orders, passions, wounds
from rules.games.anima_prime.arithmetic import AWESOME, succeeds, wounds_dealt
from rules.games.anima_prime.fray import change_effort, effort, leader
from rules.games.anima_prime.house_rules import MARKS_REWARD, MISS_REFUND
from rules.games.anima_prime.orders import Order, Roll
from rules.games.anima_prime.parts import Deed, Passion, Trait, named, with_part
from rules.games.anima_prime.sheet import FULL_SET, Hero, gain, sheet_of
from rules.message import Text, _, ngettext, spaced
from rules.moves import goals, turns
from rules.state.character import Character
from rules.state.goal import Goal
from rules.state.prompt import Prompt
from rules.state.table import Table


class Undecided(Event):
    """The order lacks a choice, its odds have changed, or it could end a fight with goals open."""

    who: Character
    order: Order


class SecondThoughts(Prompt):
    kind: Literal["anima-prime.reroll"] = "anima-prime.reroll"
    about: ClassVar[Text] = _("a trait reroll")
    blocks_close: ClassVar[bool] = True

    concerns: str
    roll: Roll


class Hit(Event):
    """How a strike went against one target; a miss has no wounds."""

    target: Character
    defense: int
    wounds: int


class Struck(Event):
    who: Character
    roll: Roll
    hits: list[Hit]


class Attempted(Event):
    who: Character
    roll: Roll
    goal: Goal
    achieved: bool


def attempt(play: Play, order: Order) -> None:
    who, order = prepare(play, order)
    if _too_late(play.table, who, order):
        turns.end_turn(play)
        turns.next_round(play)
        play.note(_("Time runs out before {who} can try. They keep their action.", who=who))
        turns.begin_turn(play, play.fresh(who))
        return
    if order.dice is None or missing(order):
        _ask_first(play, who, order)
        return
    if order.shown:
        now = orders.plan(play.table, who, order, order.dice)
        if order.shown != (now.size, orders.needed(play.table, now)):
            _ask_first(play, who, order)
            return
    if order.deed is Deed.STRIKE and not order.warned and goals.open_goals(play.table):
        felled = orders.could_fell(play.table, orders.plan(play.table, who, order, order.dice))
        if goals.at_stake(play.table, *felled):
            _ask_first(play, who, order._replace(shown=None))
            return
    joining = order.combined and leader(play.table, who) is not None
    who, strained, remark = actions.begin(play, who, order.deed is Deed.MANEUVER, joining)
    roll = orders.plan(play.table, who, order, order.dice)
    paid = {orders.pool_of(roll.deed): -roll.spent, "charge": -roll.charge, "tokens": -roll.tokens}
    who = gain(play, who, **paid)
    if roll.deed is Deed.MANEUVER and effort(play.table, who).gifts:
        change_effort(play, who, gifts=())
    roll = roll.evolve(
        team=maneuvers.team_up(play, who) if order.combined else None,
        strained=strained,
        remarks=[*roll.remarks, remark] if remark else roll.remarks,
        faces=play.dice.roll(roll.size, 6),
    )
    if checked_traits(who) and _could_improve(play.table, roll):
        play.ask(SecondThoughts(characters=(who.id,), concerns=who.id, roll=roll))
    else:
        resolve(play, who, roll)


def prepare(play: Play, order: Order) -> tuple[Character, Order]:
    """Who acts, and their order with every choice that has one answer filled in."""
    who, table = actions.ready(play), play.table
    if order.deed is Deed.ACHIEVEMENT:
        order = order._replace(aim=goals.in_reach(table, order.aim).id)
    orders.most_dice(who, order.deed)
    if order.deed is Deed.STRIKE:
        order = orders.with_ids(table, order)
    if order.deed is Deed.STRIKE and not order.aim:
        if not (opponents := table.opponents(who)):
            raise RuleError(_("There is nobody to strike. The GM brings in foes with /anima foe."))
        order = order._replace(aim=opponents[0].id if len(opponents) == 1 else "")
    if order.deed is not Deed.STRIKE and not order.skill and len(sheet_of(who).skills) == 1:
        order = order._replace(skill=sheet_of(who).skills[0].name)
    return who, order


def missing(order: Order) -> bool:
    """Whether it still needs a target or a skill."""
    return not (order.aim if order.deed is Deed.STRIKE else order.skill)


def checked_traits(who: Character) -> list[Trait]:
    traits = who.sheet.traits if isinstance(who.sheet, Hero) else ()
    return [trait for trait in traits if trait.checked]


def reroll(play: Play, prompt: str, trait: str) -> None:
    """Uncheck a trait to reroll the 1s and 2s."""
    waiting = play.answer(prompt, SecondThoughts)
    who, roll = play.fresh(waiting.concerns), waiting.roll
    if not _could_improve(play.table, roll):
        raise RuleError(_("A reroll can no longer change this. Press Keep the roll."))
    used = named(checked_traits(who), trait, _("checked trait"))
    traits = with_part(who.sheet_as(Hero).traits, used.evolve(checked=False))
    again = iter(play.dice.roll(len(roll.faces) - roll.successes, 6))
    was = spaced(*(face for face in roll.faces if not succeeds(face)))
    roll = roll.evolve(
        faces=[face if succeeds(face) else next(again) for face in roll.faces],
        remarks=(*roll.remarks, _("{trait} rerolled {faces}", trait=used.name, faces=was)),
    )
    resolve(play, play.change_sheet(who, traits=traits), roll)


def stand(play: Play, prompt: str) -> None:
    waiting = play.answer(prompt, SecondThoughts)
    resolve(play, play.fresh(waiting.concerns), waiting.roll)


def resolve(play: Play, who: Character, roll: Roll) -> None:
    if roll.goal:
        _achievement(play, who, roll, roll.goal)
    elif roll.targets:
        _strike(play, who, roll)
    else:
        maneuvers.resolve(play, who, roll)
    if roll.skill:
        _mark(play, who, roll.skill)
    if roll.strained:
        actions.strain(play, who)


def _too_late(table: Table, who: Character, order: Order) -> bool:
    """Their action would open the round that closes its goal."""
    if order.deed is not Deed.ACHIEVEMENT or not actions.opens_a_round(table, who):
        return False
    return goals.find(table, order.aim).rounds == 1


def _ask_first(play: Play, who: Character, order: Order) -> None:
    """A question changes nothing: a newcomer gets their character and seat once they roll."""
    play.maybe_table, play.events = play.before, [Undecided(who, order)]


def _could_improve(table: Table, roll: Roll) -> bool:
    """Whether rerolling is worth a pause. Against a secret defense it may always be."""
    now, best = roll.successes, len(roll.faces)
    if now == best:
        return False
    if roll.goal:
        return _still_open(table, roll.goal) and now <= roll.goal.difficulty < best
    if roll.deed is Deed.MANEUVER:
        return now < AWESOME
    rules = table.rules
    return any(
        target.veiled or wounds_dealt(best, defense, rules) > wounds_dealt(now, defense, rules)
        for target, defense in _still_standing(table, roll)
    )


# While a reroll is weighed, someone else may win its goal or fell its target.
def _still_open(table: Table, goal: Goal) -> bool:
    return any(other.id == goal.id for other in goals.within_reach(table))


def _still_standing(table: Table, roll: Roll) -> list[tuple[Character, int]]:
    standing = {who.id: who for who in table.standing()}
    return [(standing[id], defense) for id, defense in roll.targets if id in standing]


def _strike(play: Play, who: Character, roll: Roll) -> None:
    hits = [
        Hit(target, defense, wounds_dealt(roll.successes, defense, play.table.rules))
        for target, defense in _still_standing(play.table, roll)
    ]
    play.emit(Struck(who, roll, hits))
    if not any(hit.wounds for hit in hits):
        _missed(play, who, roll)
    passions.on_strike(play, who, [hit.target for hit in hits])
    for hit in hits:
        if hit.wounds:
            wounds.deal(play, who, hit.target, hit.wounds)


def _achievement(play: Play, who: Character, roll: Roll, goal: Goal) -> None:
    still_open = _still_open(play.table, goal)
    achieved = still_open and roll.successes > goal.difficulty
    play.emit(Attempted(who, roll, goal, achieved))
    if achieved:
        goals.achieve(play, goal, who)
        return
    if not still_open:
        play.note(_("{goal} was settled in the meantime.", goal=goal.name))
    _missed(play, who, roll)


def refund(table: Table, roll: Roll) -> int:
    """The strike dice that a miss gives back."""
    back = MISS_REFUND.number(table.rules, spent=roll.spent, successes=roll.successes)
    return min(max(back, 0), roll.spent)


def _missed(play: Play, who: Character, roll: Roll) -> None:
    spared = roll.charge if passions.feels(who, Passion.DOUBT) else 0
    gain(play, who, strike=refund(play.table, roll), charge=spared)
    if spared:
        play.note(_("Doubt: {who} keeps the {spared} charge.", who=who, spared=spared))


def _mark(play: Play, who: Character, name: str) -> None:
    skills = [
        skill.evolve(marked=True) if skill.name == name else skill
        for skill in sheet_of(play.fresh(who)).skills
    ]
    if sum(skill.marked for skill in skills) >= FULL_SET:
        skills = [skill.evolve(marked=False) for skill in skills]
        reward = int(play.rule(MARKS_REWARD))
        gain(play, who, strike=reward)
        if reward and not who.veiled:
            play.note(
                ngettext(
                    "Three skills marked: {who} gains {count} strike die.",
                    "Three skills marked: {who} gains {count} strike dice.",
                    reward,
                    who=who,
                )
            )
    play.change_sheet(who, skills=skills)
