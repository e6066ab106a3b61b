"""What the start and the end of a turn bring."""

import re

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.d20 import blows, conditions, damage, harm, resting
from rules.games.d20.editions import edition_of, require_d20
from rules.games.d20.rolls import D20
from rules.games.d20.sheet import sheet_of
from rules.message import Die, Text, _, spaced
from rules.moves import effects, seating
from rules.sheets.d20 import Damage
from rules.sheets.d20.words import AMOUNT, TYPE, notation
from rules.state.character import Character, Edge
from rules.state.table import Table
from rules.systems import Grade
from rules.text import fold

_PERSISTENT = re.compile(
    rf"(?=.*\b(?:persistent|ongoing)\b)(?=.*?(?<!\w)({AMOUNT}))(?:.*?\b({TYPE})\b)?"
)


class DyingRolled(Event):
    who: Character
    grade: Grade
    working: Text
    dc: int


def start_turn(play: Play, who: Character) -> None:
    round = play.conflict.round
    blows.let_go(play, lambda b: b.source == who.id or b.round < round - 1 or b.is_spent)
    sheet = sheet_of(who)
    refills = any(counter.rest == "turn" and counter.used for counter in sheet.creature.counters)
    dying = edition_of(play.table).is_dying(sheet.peril)
    if refills or dying or sheet.recharging or sheet.attacks:
        play.change_sheet(
            who,
            creature=sheet.creature.rested("turn"),
            recharging=[name for name in sheet.recharging if not _recharges(play, who, name)],
            attacks=0,
            owes_roll=dying,
        )
    _deal_persistent(play, who, "start")


def end_turn(play: Play, who: Character) -> None:
    """A death save that was not rolled is rolled now."""
    if owes_roll(play.table, who):
        _roll_for_life(play, who)
    if sheet_of(who).attacks or sheet_of(who).owes_roll:
        play.change_sheet(who, attacks=0, owes_roll=False)
    _deal_persistent(play, who, "end")
    for condition in edition_of(play.table).fading:
        resting.lessen(play, who, condition)


def owes_roll(table: Table, who: Character) -> bool:
    """In a conflict it is due once a turn. Outside one, it is due until they live or die."""
    sheet = sheet_of(who)
    return edition_of(table).is_dying(sheet.peril) and (
        sheet.owes_roll or table.seated_in(who) is None
    )


def roll_for_life(play: Play) -> None:
    require_d20(play)
    if not owes_roll(play.table, who := seating.speaking(play)):
        raise RuleError(_("{who} has no such roll to make now.", who=who))
    _roll_for_life(play, who)


def stabilize(play: Play) -> None:
    edition = require_d20(play)
    if not edition.is_dying(peril := sheet_of(who := seating.speaking(play)).peril):
        raise RuleError(_("{who} is not dying.", who=who))
    play.change_sheet(who, peril=edition.stabilized(peril))
    play.note(_("{who} is stable.", who=who))


def _roll_for_life(play: Play, who: Character) -> None:
    edition, was = edition_of(play.table), sheet_of(who).peril
    causes = conditions.causes(edition.conditions, who, *edition.dying_tags)
    face, total, working = D20(edition, 0, causes).roll(play.dice)
    grade, peril, healed = edition.after_dying_roll(was, face, total)
    who = harm.hurt(play, play.change_sheet(who, peril=peril, owes_roll=False), -healed)
    play.emit(DyingRolled(who, grade, working, edition.dying_dc(was)))


def _recharges(play: Play, who: Character, name: str) -> bool:
    """Of a secret foe nothing is said, as a player may be the one who began its turn."""
    if (action := sheet_of(who).creature.action(name)) is None:
        return True
    face = play.dice.die(6)
    back = face >= action.recharge
    if not who.veiled:
        play.note(
            _("{who}'s {action} recharges: {die}", who=who, action=name, die=Die(6, face))
            if back
            else _(
                "{who}'s {action} does not recharge: {die}", who=who, action=name, die=Die(6, face)
            )
        )
    return back


def _deal_persistent(play: Play, who: Character, edge: Edge) -> None:
    """Of one type, only the highest is dealt."""
    edition = edition_of(play.table)
    if edition.persistent_at != edge:
        return
    by_type: dict[str, dict[str, str]] = {}
    for effect in play.fresh(who).effects:
        if found := _PERSISTENT.match(fold(effect.name)):
            by_type.setdefault(found[2] or "", {})[effect.name] = notation(found[1])
    for type, named in by_type.items():
        if play.game.is_out(play.fresh(who)):
            return
        name = max(named, key=lambda name: damage.average(damage.terms_of(named[name])))
        fields, arithmetic = blows.rolled_once(play, [Damage(dice=named[name], type=type)])
        blows.make_room(play)
        hit = harm.land(play, harm.hit_on(who, **fields))
        ends = False
        if dc := edition.persistent_dc:
            face = play.dice.die(20)
            ends = face >= dc
            arithmetic.append(spaced(_("Flat check, DC {dc}:", dc=dc), Die(20, face)))
        blows.post(play, blows.begun(play, None, name, notes=arithmetic, hits=[hit]))
        if ends:
            for one in named:
                effects.lift(play, who, one)
            effects.note_end(play, who, *named)
