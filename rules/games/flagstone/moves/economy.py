"""Spending Breath, and getting it back."""

from rules.dice.formula import Cast
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.flagstone import breath
from rules.games.flagstone.breath import Bill
from rules.games.flagstone.house_rules import (
    BREATH_REFILL,
    BREATH_ROLL,
    FIRST_ACTION,
    MOVE_COST,
    SURPRISE_ACTIONS,
    SURPRISE_CAP,
    SURPRISE_LEAD,
    numbers_of,
)
from rules.games.flagstone.ranks import Rank
from rules.games.flagstone.sheet import sheet_now, sheet_of
from rules.games.flagstone.state import (
    Advantage,
    change_fight,
    fight_of,
    has_the_turn,
    in_opening_round,
    opens_with,
)
from rules.games.flagstone.stats import MAX_POOL, WALK, Attribute
from rules.message import Text, _, listed, ngettext, spaced
from rules.moves import turns
from rules.moves.character_lookup import find_several
from rules.moves.seating import acting
from rules.moves.shown import DEARER
from rules.state.character import Character, Side
from rules.state.table import Table

ANY_HEALTH = MAX_POOL
"""`with_health` is the most Health that was agreed to: what a button showed, or this."""


class BreathRegained(Event):
    who: Character
    """As they are afterwards."""
    rolled: Cast
    halved: bool
    gained: int


class ShortOfStamina(RuleError):  # noqa: N818
    """Health would pay for it, which they have not agreed to."""

    def __init__(self, who: Character, bill: Bill, advice: Text = "") -> None:
        self.reason = _("{who} is short of Stamina: that would cost {bill}.", who=who, bill=bill)
        advice = advice or _("To pay it, use the command with pay_health:True.")
        super().__init__(spaced(self.reason, advice))
        self.who = who
        self.bill = bill


def able(play: Play) -> Character:
    """The acting character. Only a GM may let the dying act."""
    who = acting(play)
    if sheet_of(who).dying and not play.is_gm:
        raise RuleError(_("{who} is dying. Ask the GM what they can do, or use /fate.", who=who))
    return who


def pay(play: Play, who: Character, bill: Bill, with_health: int) -> Bill:
    sheet = sheet_now(play, who)
    if bill.health > max(0, sheet.health.now):
        raise RuleError(
            _(
                "{who} cannot pay {bill}. End the turn, or ask the GM for a rest.",
                who=who,
                bill=bill,
            )
        )
    if bill.health > with_health:
        raise ShortOfStamina(who, bill, DEARER if with_health else "")
    play.change(who, sheet=breath.paid(sheet, bill))
    disturb(play, who)
    return bill


def governing_moves(play: Play) -> Attribute | None:
    """The game does not say that walking counts as a first action."""
    return Attribute.MOVEMENT if play.rule(FIRST_ACTION) == "strict" else None


def barred_from(play: Play, who: Character, governing: Attribute | None) -> Attribute | None:
    """The attribute chosen for initiative, if their first action must wait for it."""
    if governing is None or play.is_gm or play.rule(FIRST_ACTION) == "free":
        return None
    chosen = opens_with(play.table, who)
    return None if chosen is governing else chosen


def take_action(
    play: Play, who: Character, cost: int, with_health: int, governing: Attribute | None
) -> Bill:
    """Count an action against any surprise cap, and pay for it."""
    if governing and (chosen := barred_from(play, who, governing)):
        raise RuleError(
            _(
                "{who} rolled initiative with {chosen}, which must govern their first action. "
                "{other} governs this one. Take another first, or ask the GM.",
                who=who,
                chosen=chosen,
                other=governing,
            )
        )
    if play.in_conflict:
        actions = fight_of(play.table).actions
        taken, cap = actions.get(who.id, 0), surprise_cap(play.table, who)
        if cap is not None and taken >= cap:
            raise RuleError(
                ngettext(
                    "{who} has taken {count} action, the most that the house rule surprise-cap "
                    "allows this round. Press End turn.",
                    "{who} has taken {count} actions, the most that the house rule surprise-cap "
                    "allows this round. Press End turn.",
                    cap,
                    who=who,
                )
            )
        used = fight_of(play.table).turn_used or has_the_turn(play.table, who)
        change_fight(play, actions=actions | {who.id: taken + 1}, turn_used=used)
    bill = breath.breath_bill(sheet_now(play, who), cost, play.table.rules)
    return pay(play, who, bill, with_health)


def surprise_cap(table: Table, who: Character) -> int | None:
    fight, rule = fight_of(table), table.rule(SURPRISE_CAP)
    if rule == "off" or fight.advantage is Advantage.NOBODY or not in_opening_round(table):
        return None
    if rule == "fixed":
        return int(table.rule(SURPRISE_ACTIONS))
    rolls = (fight.initiative.get(c.id) for c in table.combatants(Side.PARTY) if c.id != who.id)
    others = [roll.affords for roll in rolls if roll]
    return max(1, max(others) + int(table.rule(SURPRISE_LEAD))) if others and who.is_pc else None


def disturb(play: Play, who: Character) -> None:
    if sheet_now(play, who).catching_breath:
        play.change_sheet(who, disturbed=True)


def move(play: Play, tiles: int, with_health: int = 0, way: str | None = None) -> None:
    """They keep to a `way` of moving, and use its MSR, until they name another."""
    who = able(play)
    if way:
        who = play.change(who, sheet=sheet_of(who).moving_by(way))
    how = sheet_of(who).moving
    if how == WALK:
        moves = ngettext("{who} moves {count} tile.", "{who} moves {count} tiles.", tiles, who=who)
    else:
        moves = ngettext(
            "{who} moves {count} tile ({way}).",
            "{who} moves {count} tiles ({way}).",
            tiles,
            who=who,
            way=how,
        )
    if play.in_conflict:
        cost = breath.price(MOVE_COST, play.table.rules, sheet_of(who), tiles=tiles)
        _report(play, who, moves, take_action(play, who, cost, with_health, governing_moves(play)))
    else:
        play.note(moves)


def why_not_catch(table: Table, who: Character) -> Text:
    conflict, pool = table.conflict, sheet_of(who).breath
    if pool.now >= pool.most:
        return _("{who}'s Breath is already full.", who=who)
    if conflict is None or conflict.turn is None:
        return ""
    if not has_the_turn(table, who):
        return _("{who} can catch their breath only at the start of their own turn.", who=who)
    if fight_of(table).turn_used:
        return _("{who} has already acted. Catch breath at the start of their next turn.", who=who)
    return ""


def catch_breath(play: Play, with_health: int = 0) -> None:
    """It ends the turn, and is rolled at the start of the next; at once if nobody takes turns."""
    who = able(play)
    sheet = sheet_of(who)
    if why := why_not_catch(play.table, who):
        raise RuleError(why)
    bill = pay(play, who, breath.stamina_bill(sheet, breath.CATCH_COST), with_health)
    _report(play, who, _("{who} stops to catch their breath.", who=who), bill)
    if has_the_turn(play.table, who):
        play.change_sheet(who, catching_breath=True, disturbed=False)
        turns.advance(play)
    else:
        _regain(play, who, halved=False)


def recover(play: Play, ranks: int | None = None, with_health: int = 0) -> None:
    """Buy off Winded ranks above E; all of them if no number is given."""
    who = able(play)
    sheet = sheet_of(who)
    if sheet.winded is None:
        raise RuleError(_("{who} is not Winded.", who=who))
    if sheet.winded is Rank.E:
        raise RuleError(_("Winded E ends once Breath is above 0. Use /flagstone breathe."))
    eased = sheet.winded.lowered(ranks or Rank.S)
    cost = breath.RECOVER_COST * (sheet.winded - eased)
    bill = pay(play, who, breath.stamina_bill(sheet, cost), with_health)
    sheet = sheet_now(play, who).evolve(winded=eased).with_pool("breath", sheet.breath.now)
    play.change(who, sheet=sheet)
    if who.veiled:
        deed = _("{who} recovers a little.", who=who)
    elif sheet.winded:
        deed = _("{who} recovers to Winded {rank}.", who=who, rank=sheet.winded.name)
    else:
        deed = _("{who} recovers from being Winded.", who=who)
    _report(play, who, deed, bill)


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
    play.require_gm(_("grant a rest"))
    resting = find_several(play, who) if who else play.table.cast()
    if not resting:
        raise RuleError(_("There is nobody here to rest. Players come in with /conflict join."))
    for one in resting:
        sheet = sheet_of(one)
        play.change(one, sheet=sheet.restored() if full else sheet.rested())
    names = listed(resting) if len(resting) <= 6 else _("everyone")
    play.note(
        _("A rest for {names}: every pool is full and every wound gone.", names=names)
        if full
        else _("A rest for {names}: full Breath, and not Winded.", names=names)
    )


def _regain(play: Play, who: Character, halved: bool) -> None:
    sheet = sheet_now(play, who)
    pool, rules = sheet.breath, play.table.rules
    rolled = BREATH_ROLL.given(rules, numbers_of(rules, sheet)).roll(play.dice)
    sheet = sheet.with_pool("breath", pool.now + max(rolled.total, 0) // (2 if halved else 1))
    who = play.change(who, sheet=sheet)
    play.emit(BreathRegained(who, rolled, halved, sheet.breath.now - pool.now))


def _report(play: Play, who: Character, deed: Text, bill: Bill) -> None:
    told = spaced(deed, _("Paid {bill}.", bill=bill))
    if who.veiled:
        play.whisper(told)
    play.note(deed if who.veiled else told)
