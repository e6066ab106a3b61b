"""`/track add`, `/track init` and a sheet's saved rolls."""

import re
from dataclasses import dataclass

from rules import dice
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.freeform import initiative, rolling, system_rolls
from rules.games.freeform.game import Freeform, tracker_of
from rules.games.freeform.sheet import FreeformSheet
from rules.games.freeform.tracked import FIXED, TrackedSheet, sheet_of
from rules.message import _
from rules.moves import foes, seating, turns
from rules.moves.character_lookup import find_combatant
from rules.moves.characters import SheetShown, report_paste
from rules.state.character import Character, Secrecy
from rules.text import clean_name, fold, lookup


class SheetRolled(Event):
    who: Character
    name: str
    rolled: dice.Rolled


@dataclass(frozen=True, slots=True)
class Options:
    """What `/track add` takes besides a name."""

    init: str | None = None
    hp: str | None = None
    count: int = 1
    numbers: str | None = None
    secret: Secrecy | None = None
    ally: bool = False
    group: bool = True


def add(play: Play, name: str, options: Options, sheet: TrackedSheet | None = None) -> None:
    """A GM's foe or ally. From a player, or with a player character's name, that character.

    A foe's numbers start from `sheet`, if it is given.
    """
    game, name = tracker_of(play), clean_name(name)
    init, hp, numbers = options.init, options.hp, options.numbers
    count, secret, ally = options.count, options.secret, options.ally
    # A name that only resembles someone else's makes a new character, and leaves their sheet be.
    meant = (
        w for w in play.table.party() if w.owner == play.actor.user or fold(w.name) == fold(name)
    )
    known = lookup(name, ((who.name, who) for who in meant), whole=True)
    if play.is_gm and known is None:
        sheet = (sheet or game.sheet()).evolve(group=play.dice.token(8) if options.group else "")
        secret = secret or (Secrecy.NONE if ally else game.foe_secrecy(play))
        foes.muster(play, name, _filled(play, sheet, hp, numbers, init), count, secret, ally)
        return
    if count != 1 or ally or sheet or secret not in (None, Secrecy.NONE):
        play.require_gm(_("make a foe or an ally"))
        raise RuleError(
            _("{name} is a player character. Give the foe another name.", name=known or name)
        )
    who = known or seating.create(play, name)
    play.require_control(who)
    was, who = who, play.change(who, sheet=_filled(play, sheet_of(who), hp, numbers))
    report_paste(play, was)
    if play.in_conflict and (init or not play.conflict.seat(who.id)):
        _roll_as_typed(play, who, init)
    elif init:
        play.change(who, sheet=_filled(play, sheet_of(who), init=init))
    play.emit(SheetShown(rolling.roll_hit_dice(play, play.fresh(who)), private=False))


def roll_initiative(play: Play, typed: str | None = None, before: str | None = None) -> None:
    """From a GM who names nobody and plays nobody, it is rolled for everyone."""
    play.require_game(Freeform)
    play.require_conflict()
    has_own = any(who.owner == play.actor.user for who in play.table.party())
    if before:
        if typed:
            raise RuleError(_("Give dice or before, not both."))
        _move_before(play, seating.acting(play), find_combatant(play, before))
    elif play.is_gm and not (typed or play.actor.acting_as or has_own):
        roll_for_all(play)
    else:
        _roll_as_typed(play, seating.speaking(play), typed)


def roll_for_all(play: Play) -> None:
    play.require_game(Freeform)
    play.require_gm(_("roll initiative for everyone"))
    if not play.conflict.seats:
        raise RuleError(_("Nobody is here yet. Add foes with /track add; players press Join."))
    play.note(_("Initiative is rolled again for everyone."))
    initiative.roll_for_all(play)


def end_group_turn(play: Play, moment: str) -> None:
    """End this turn, and those of the rest of the group."""
    play.require_game(Freeform)
    play.require_gm(_("end a group's turn"))
    conflict = play.conflict
    group = initiative.group_of(play.table, play.fresh(conflict.turn)) if conflict.turn else []
    turns.next_turn(play, moment=moment)
    while play.conflict.round == conflict.round and play.conflict.turn in [w.id for w in group]:
        turns.advance(play)


def roll_saved(play: Play, name: str) -> None:
    play.require_game(Freeform)
    who = seating.acting(play)
    if name and name not in who.sheet_as(FreeformSheet).named:
        raise RuleError(_("That is no longer on {who}'s sheet. Press My turn again.", who=who))
    if not system_rolls.roll_saved(play, who, name):
        play.emit(SheetRolled(who, name, rolling.check(play, who, name)))


def _filled(
    play: Play,
    sheet: TrackedSheet,
    hp: str | None = None,
    numbers: str | None = None,
    init: str | None = None,
) -> TrackedSheet:
    sheet = sheet.pasted(numbers or "")
    if hp:
        sheet = sheet.pasted(f"hp: {rolling.written_out(play, sheet, hp)}")
    if init:
        init = rolling.written_out(play, sheet, init)
        place = re.fullmatch(r"= ?(-?[0-9]+)|([0-9]+)", init)
        sheet = sheet.with_init(FIXED + (place[1] or place[2]) if place else init)
    return sheet


def _roll_as_typed(play: Play, who: Character, typed: str | None) -> None:
    """Dice are remembered for next time. A number, as rolled at the table, is not."""
    if who.unseen or not who.in_play:
        raise RuleError(_("{who} is unseen or out of play, so has no initiative to roll.", who=who))
    usual = sheet_of(who).init
    sheet = _filled(play, sheet_of(who), init=typed)
    if play.conflict.seat(who.id):
        for member in initiative.group_of(play.table, who):
            play.change_sheet(member, init=sheet.init)
        initiative.roll_for(play, play.fresh(who))
    else:
        seating.take_seat(play, play.change(who, sheet=sheet))
    if sheet.init.startswith(FIXED) and not usual.startswith(FIXED):
        for member in initiative.group_of(play.table, who):
            play.change_sheet(member, init=usual)


def _move_before(play: Play, who: Character, mark: Character) -> None:
    group = initiative.group_of(play.table, who)
    if any(member.id == mark.id for member in group):
        raise RuleError(
            _("{other} is the one moving, or in their group. Name someone else.", other=mark)
        )
    initiative.place_beside(play, group, initiative.group_of(play.table, mark)[0], after=False)
    play.note(_("{who} now goes just before {other}.", who=who, other=mark))
    movers, waiting = {member.id for member in group}, turns.yet_to_act(play.table)
    if play.conflict.turn in movers and waiting and waiting[0].id not in movers:
        # A delayed turn is put off, not ended, so nothing that its end would bring happens yet.
        turns.begin_turn(play, waiting[0])
