"""What every action shares: the turn that it uses, and the price of an empty Action Pool.

An action out of order is remarked on, not refused: the table and its GM settle who acts.
"""

from typing import NamedTuple

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.anima_prime import benefits, conditions, wounds
from rules.games.anima_prime.fray import Fray, allies, change_effort, effort, fray
from rules.games.anima_prime.house_rules import BREATH, GIFT_DICE
from rules.games.anima_prime.sheet import gain, sheet_of
from rules.message import Text, _, ngettext
from rules.moves import effects, turns
from rules.moves.character_lookup import among
from rules.moves.seating import acting
from rules.state.character import Character
from rules.state.table import Table


class Acted(Event):
    """An action that rolls nothing, in plain text."""

    who: Character
    deed: Text
    detail: Text
    """It may hold the actor's numbers."""
    remark: Text


class Begun(NamedTuple):
    who: Character
    strained: bool
    remark: Text


def fighter(play: Play) -> Character:
    """The acting character, who must be on their feet in an Anima Prime conflict."""
    play.conflict.state.as_a(Fray)
    who = acting(play)
    if sheet_of(who).defeated:
        raise RuleError(
            _("{who} is defeated, and takes no more actions in this conflict.", who=who)
        )
    return who


def ready(play: Play) -> Character:
    """A fighter with no roll or blow of theirs left to settle."""
    who = fighter(play)
    for prompt in play.scene.prompts:
        if prompt.blocks_close and prompt.concerns == who.id:
            raise RuleError(
                _("First settle {about}. /waiting has the buttons.", about=prompt.about)
            )
    return who


def begin(play: Play, who: Character, maneuver: bool = False, joining: bool = False) -> Begun:
    """Use up their action. `joining` a combined maneuver leaves the turn with its leader."""
    remark = "" if joining else _take_the_turn(play, who)
    conditions.start_turn(play, play.fresh(who))
    so_far = effort(play.table, who)
    if so_far.extra_actions and maneuver:
        raise RuleError(_("A token's extra action cannot be a maneuver. Strike, or try a goal."))
    if so_far.extra_actions:
        remark = _("extra action")
    elif so_far.actions:
        remark = _("action {number} this round, with no token spent", number=so_far.actions + 1)
    extra = max(0, so_far.extra_actions - 1)
    taken = so_far.actions + 1
    change_effort(play, who, turn_began=True, actions=taken, extra_actions=extra, haul=None)
    if play.conflict.turn != who.id:
        play.change_seat(who, acted=True)
    benefits.lapse(play, who)
    play.emit(turns.UpkeepDone())
    who = play.fresh(who)
    return Begun(who, not sheet_of(who).action, remark)


def strain(play: Play, who: Character) -> None:
    """The wound for acting on an empty pool comes once the action has resolved."""
    if not who.veiled:
        play.note(_("{who} acted on an empty Action Pool, which costs a wound.", who=who))
    elif (sheet := sheet_of(play.fresh(who))).wounds + 1 < sheet.wound_limit:
        play.change_sheet(who, wounds=sheet.wounds + 1)
        return
    wounds.wound(play, who, 1)


def breathe(play: Play) -> None:
    who, _strained, remark = begin(play, ready(play))
    after = gain(play, who, action=int(play.table.rule(BREATH)))
    detail = _("Action {was} → {now}", was=sheet_of(who).action, now=sheet_of(after).action)
    play.emit(Acted(who, _("Catch breath"), detail, remark))


def giver(play: Play) -> Character:
    who = fighter(play)
    if not who.is_pc:
        raise RuleError(_("Only a player character gives gift dice. Use the option “bonus”."))
    if not sheet_of(who).action:
        raise RuleError(_("{who} has no action dice to give. Catch your breath first.", who=who))
    return who


def may_give(table: Table, who: Character, friend: Character) -> bool:
    return effort(table, friend).gifts.count(who.id) < int(table.rule(GIFT_DICE))


def gift(play: Play, to: str) -> None:
    """Applause: one of the giver's action dice goes to an ally's next maneuver."""
    who = giver(play)
    friend = among(to, allies(play.table, who), _("ally"), play.table.known())
    gifts = effort(play.table, friend).gifts
    if not may_give(play.table, who, friend):
        raise RuleError(
            ngettext(
                "{who} has already given a die to {friend}'s next maneuver.",
                "{who} has already given {count} dice to {friend}'s next maneuver.",
                gifts.count(who.id),
                who=who,
                friend=friend,
            )
        )
    gain(play, who, action=-1)
    change_effort(play, friend, gifts=(*gifts, who.id))
    play.note(_("{who} gives a gift die to {friend}'s next maneuver.", who=who, friend=friend))


def has_action(table: Table, who: Character) -> bool:
    """Whether they have this round's action left, or could open the next round with one."""
    theirs = table.conflict is not None and table.conflict.turn == who.id
    return not effort(table, who).spent or not (theirs or _still_to_act(table))


def opens_a_round(table: Table, who: Character) -> bool:
    return bool(effort(table, who).spent) and not _still_to_act(table)


def _still_to_act(table: Table) -> list[Character]:
    acted = {id for id, so_far in fray(table).efforts.items() if so_far.actions}
    return [who for who in turns.yet_to_act(table) if who.id not in acted]


def _take_the_turn(play: Play, who: Character) -> Text:
    """Acting claims the turn once its holder has acted, and opens a round once everyone has."""
    table, turn = play.table, play.conflict.turn
    mine = effort(table, who)
    if opens_a_round(table, who):
        turns.end_turn(play)
        turns.next_round(play)
    elif mine.actions or turn == who.id:
        return ""
    elif any(other.id == turn for other in _still_to_act(table)):
        return _("out of turn")
    else:
        turns.end_turn(play)
    # As `turns.begin_turn`, less the card that calls on someone who is already acting.
    play.change_conflict(turn=who.id)
    effects.tick(play, (who.id, "start"))
    return ""
