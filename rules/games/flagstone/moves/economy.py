"""Spending Breath, and getting it back."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.flagstone import breath
from rules.games.flagstone.attempts import plain_cost
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.house_rules import BREATH_REFILL, SURPRISE_ACTIONS, SURPRISE_CAP
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_now, sheet_of
from rules.games.flagstone.state import (
    Advantage,
    change_fight,
    fight_of,
    has_the_turn,
    in_opening_round,
)
from rules.games.flagstone.stats import WALK
from rules.moves import turns
from rules.moves.character_lookup import find_several
from rules.moves.seating import acting
from rules.state.character import Character, Side
from rules.state.table import Table
from rules.text import counted, listed


class BreathRegained(Event):
    who: Character
    """As they are afterwards."""
    faces: list[int]
    halved: bool
    gained: int


class ShortOfStamina(RuleError):  # noqa: N818
    """Health would pay for it, which they have not agreed to."""

    def __init__(self, who: Character, bill: Bill) -> None:
        self.reason = f"{who.name} is short of Stamina: that would cost {bill}."
        super().__init__(f"{self.reason} To pay it, use the command with pay_health:True.")
        self.who = who
        self.bill = bill


def able(play: Play) -> Character:
    """The acting character. Only a GM may let the dying act."""
    who = acting(play)
    if sheet_of(who).dying and not play.is_gm:
        raise RuleError(f"{who.name} is dying. Ask the GM what they can do, or use /fate.")
    return who


def pay(play: Play, who: Character, bill: Bill, with_health: bool) -> Bill:
    sheet = sheet_now(play, who)
    if bill.health > max(0, sheet.health.now):
        raise RuleError(f"{who.name} cannot pay {bill}. End the turn, or ask the GM for a rest.")
    if bill.health and not with_health:
        raise ShortOfStamina(who, bill)
    play.change(who, sheet=breath.paid(sheet, bill))
    disturb(play, who)
    return bill


def take_action(play: Play, who: Character, cost: int, with_health: bool) -> Bill:
    """Count an action against any surprise cap, and pay for it."""
    if play.in_conflict:
        actions = fight_of(play.table).actions
        taken, cap = actions.get(who.id, 0), surprise_cap(play.table, who)
        if cap is not None and taken >= cap:
            raise RuleError(
                f"{who.name} has taken {counted(cap, 'action')}, the most that the house rule "
                "surprise-cap allows this round. Press End turn."
            )
        change_fight(play, actions=actions | {who.id: taken + 1})
        if has_the_turn(play.table, who):
            change_fight(play, turn_used=True)
    return pay(play, who, breath.breath_bill(sheet_now(play, who), cost), with_health)


def surprise_cap(table: Table, who: Character) -> int | None:
    fight, rule = fight_of(table), table.rule(SURPRISE_CAP)
    if rule == "off" or fight.advantage is Advantage.NOBODY or not in_opening_round(table):
        return None
    if rule == "fixed":
        return int(table.rule(SURPRISE_ACTIONS))
    rolls = (fight.initiative.get(c.id) for c in table.combatants(Side.PARTY) if c.id != who.id)
    others = [roll.affords for roll in rolls if roll]
    return max(others) + 1 if others and who.is_pc else None


def disturb(play: Play, who: Character) -> None:
    if sheet_now(play, who).catching_breath:
        play.change_sheet(who, disturbed=True)


def move(play: Play, tiles: int, with_health: bool = False, way: str | None = None) -> None:
    """They keep to a `way` of moving, and use its MSR, until they name another."""
    who = able(play)
    if way:
        who = play.change(who, sheet=sheet_of(who).moving_by(way))
    how = sheet_of(who).moving
    moves = f"{who.name} moves {counted(tiles, 'tile')}" + (f" ({how})" if how != WALK else "")
    if play.in_conflict:
        cost = plain_cost(sheet_of(who), tiles)
        _report(play, who, moves, take_action(play, who, cost, with_health))
    else:
        play.note(f"{moves}.")


def why_not_catch(table: Table, who: Character) -> str:
    conflict, pool = table.conflict, sheet_of(who).breath
    if pool.now >= pool.most:
        return f"{who.name}'s Breath is already full."
    if conflict is None or conflict.turn is None:
        return ""
    if not has_the_turn(table, who):
        return f"{who.name} can catch their breath only at the start of their own turn."
    if fight_of(table).turn_used:
        return f"{who.name} has already acted. Catch breath at the start of their next turn."
    return ""


def catch_breath(play: Play, with_health: bool = False) -> None:
    """It ends the turn, and is rolled at the start of the next; at once if nobody takes turns."""
    who = able(play)
    sheet = sheet_of(who)
    if why := why_not_catch(play.table, who):
        raise RuleError(why)
    bill = pay(play, who, breath.stamina_bill(sheet, breath.CATCH_COST), with_health)
    _report(play, who, f"{who.name} stops to catch their breath", bill)
    if has_the_turn(play.table, who):
        play.change_sheet(who, catching_breath=True, disturbed=False)
        turns.advance(play)
    else:
        _regain(play, who, halved=False)


def recover(play: Play, ranks: int | None = None, with_health: bool = False) -> None:
    """Buy off Winded ranks above E; all of them if no number is given."""
    who = able(play)
    sheet = sheet_of(who)
    if sheet.winded is None:
        raise RuleError(f"{who.name} is not Winded.")
    if sheet.winded is Rank.E:
        raise RuleError("Winded E ends once Breath is above 0. Use /flagstone breathe.")
    eased = sheet.winded.lowered(ranks or Rank.S)
    cost = breath.RECOVER_COST * (sheet.winded - eased)
    bill = pay(play, who, breath.stamina_bill(sheet, cost), with_health)
    sheet = sheet_now(play, who).evolve(winded=eased).with_pool("breath", sheet.breath.now)
    play.change(who, sheet=sheet)
    state = f"to Winded {sheet.winded.name}" if sheet.winded else "from being Winded"
    _report(play, who, f"{who.name} recovers {'a little' if who.veiled else state}", bill)


def finish_catching(play: Play, who: Character) -> None:
    sheet = sheet_now(play, who)
    if sheet.catching_breath:
        play.change_sheet(who, catching_breath=False, disturbed=False)
        _regain(play, who, halved=sheet.disturbed)


def start_turn(play: Play, who: Character) -> None:
    finish_catching(play, who)
    sheet = sheet_now(play, who)
    # A secret foe always rolls, so that the lack of a card does not show that its pool is full.
    room = who.veiled or sheet.breath.now < sheet.breath.most
    if room and play.table.rule(BREATH_REFILL) == "on":
        _regain(play, who, halved=False)


def rest(play: Play, who: str | None = None, full: bool = False) -> None:
    play.require_gm("grant a rest")
    resting = find_several(play, who) if who else play.table.cast()
    if not resting:
        raise RuleError("There is nobody here to rest. Players come in with /conflict join.")
    for one in resting:
        sheet = sheet_of(one)
        play.change(one, sheet=sheet.restored() if full else sheet.rested())
    names = listed(one.name for one in resting) if len(resting) <= 6 else "everyone"
    gains = "every pool is full and every wound gone" if full else "full Breath, and not Winded"
    play.note(f"A rest for {names}: {gains}.")


def _regain(play: Play, who: Character, halved: bool) -> None:
    sheet = sheet_now(play, who)
    pool = sheet.breath
    faces = play.dice.roll(pool.rating.potency, pool.rating.die)
    sheet = sheet.with_pool("breath", pool.now + sum(faces) // (2 if halved else 1))
    who = play.change(who, sheet=sheet)
    play.emit(BreathRegained(who, faces, halved, sheet.breath.now - pool.now))


def _report(play: Play, who: Character, deed: str, bill: Bill) -> None:
    told = f"{deed}. Paid {bill}."
    if who.veiled:
        play.whisper(told)
    play.note(f"{deed}." if who.veiled else told)
