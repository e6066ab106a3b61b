"""Rolls that touch no pools, which is how they work outside an Anima Prime conflict."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import conditions, orders, rolls
from rules.games.anima_prime.arithmetic import successes, wounds_dealt
from rules.games.anima_prime.fray import Fray
from rules.games.anima_prime.orders import Order, Roll
from rules.games.anima_prime.parts import Deed
from rules.games.anima_prime.sheet import Fighter, sheet_of
from rules.message import Text, _, joined, ngettext, spaced
from rules.moves import seating
from rules.state.character import Character, Side


class RolledLoose(Event):
    name: Text
    roll: Roll
    defense: int | None
    wounds: int


def roll_anywhere(play: Play, order: Order) -> None:
    """`/anima maneuver` and `/anima strike`."""
    fighting = play.in_conflict and isinstance(play.conflict.state, Fray)
    if fighting and (order.aim or not order.defense or play.table.standing(Side.FOE)):
        rolls.attempt(play, order)
        return
    if order.aim or order.also or order.power or order.charge or order.weak_spot or order.combined:
        raise RuleError(
            _(
                "Targets, powers and tokens need an Anima Prime conflict: /conflict start. "
                "Without one, type numbers: dice, skill, defense and bonus."
            )
        )
    if order.dice is None or (order.deed is Deed.MANEUVER and not order.skill):
        example = "skill:4 dice:2" if order.deed is Deed.MANEUVER else "dice:4 defense:2"
        command = f"/anima {order.deed} {example}"
        raise RuleError(_("Outside a conflict, type the numbers: {command}.", command=command))
    orders.require_within_limit(order.deed, order.dice)
    who = seating.current(play) if play.maybe_table else None
    skills = who.sheet.skills if who and not who.veiled and isinstance(who.sheet, Fighter) else ()
    rated = orders.rate(skills, order.skill or "0")
    pool = orders.POOLS[orders.pool_of(order.deed)]
    terms = [(order.dice, pool), (rated.rating, rated.name), (order.bonus, _("bonus"))]
    roll = Roll(
        deed=order.deed,
        spent=order.dice,
        terms=tuple(term for term in terms if term[0]),
        remarks=(rated.remark,) if order.skill and rated.remark else (),
    )
    roll = roll.evolve(faces=play.dice.roll(roll.size, 6))
    rules = play.table.rules if play.maybe_table and play.game.conflict_state is Fray else {}
    dealt = wounds_dealt(roll.successes, order.defense, rules) if order.defense else 0
    play.emit(RolledLoose((who or play.actor).label, roll, order.defense, dealt))


def skill_roll(play: Play, who: Character, what: str, against: int | None) -> Text:
    """A die for each point of a skill; their best, if none is named."""
    skills = sheet_of(who).skills
    best = max(skills, key=lambda skill: skill.rating).name if skills else "0"
    rated = orders.rate(skills, what or best)
    changes = conditions.dice_terms(play.table, who, None, rated.rating)
    rolled = play.dice.roll(max(0, rated.rating + sum(count for count, _cause in changes)), 6)
    count = successes(rolled)
    result = n_successes(count)
    if against is not None and count > against:
        result = _("Success, {successes} against {against}", successes=result, against=against)
    elif against is not None:
        result = _("Failure, {successes} against {against}", successes=result, against=against)
    causes = (spaced(rated.name, rated.rating), rated.remark, *(cause for _count, cause in changes))
    dice = spaced(*rolled) if rolled else _("no dice")
    return _("{result}: {dice} ({causes})", result=result, dice=dice, causes=joined(", ", causes))


def n_successes(count: int) -> Text:
    return ngettext("{count} success", "{count} successes", count)
