"""Taking back a channel's last action, in the open."""

from dataclasses import replace

from rules.engine.events import Asked, Event
from rules.engine.play import Play
from rules.engine.records import UNDO_DEPTH, PastAction, Undoing
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves.turns import TurnBegan
from rules.state.campaign import RIGHTS
from rules.state.table import Table


class UndoOffered(Event):
    action: PastAction


class Undone(Event):
    by: Text
    action: PastAction


def preview(play: Play) -> None:
    play.emit(UndoOffered(last_undoable(play)))


def last_undoable(play: Play) -> PastAction:
    return _undoable(play)[0]


def undo(play: Play, action_id: int) -> None:
    action, earlier = _undoable(play)
    if action.id != action_id:
        raise RuleError(_("That is no longer the last action. Run /undo again."))
    open_now = {prompt.id for prompt in play.scene.prompts}
    undone, play.maybe_table = play.table, earlier
    play.private = action.private
    play.keep(Undoing(action.id))
    play.emit(Undone(play.actor.label, action))
    for who in earlier.party():
        # What was revealed stays revealed.
        if who.fate and (secret := play.records.secret(who.fate.id)) and secret.revealed:
            play.change(who, fate=who.fate.evolve(shown=secret.faces))
    play.game.on_undo(play, undone)
    for prompt in earlier.scene.prompts:
        if prompt.id not in open_now and prompt.is_asked_again:
            play.emit(Asked(prompt))
    then, now = earlier.conflict, undone.conflict
    if then and then.turn and (now is None or now.moment != then.moment):
        play.emit(TurnBegan(play.fresh(then.turn)))


def _undoable(play: Play) -> tuple[PastAction, Table]:
    action = play.records.last_action(private_too=play.is_gm) if play.maybe_table else None
    if action is None:
        raise RuleError(
            _("There is nothing to undo here. Undo reaches back {most} actions.", most=UNDO_DEPTH)
        )
    if action.rolled:
        play.require_gm(_("undo an action that rolled dice"))
    if action.user != play.actor.user:
        play.require_gm(_("undo someone else's action"))
    if action.earlier is None or action.earlier.contradiction():
        raise RuleError(
            _("A later action elsewhere depends on that one. Undo it first, or use /set.")
        )
    earlier = {prompt.id for prompt in action.earlier.scene.prompts}
    if any(prompt.binding and prompt.id not in earlier for prompt in play.scene.prompts):
        play.require_gm(_("take that back"))
    return action, _with_todays_rights(play, action.earlier)


def _with_todays_rights(play: Play, earlier: Table) -> Table:
    """The GMs stay as they are, and nobody takes back what they have no right to change."""
    now, then = play.campaign, earlier.campaign
    if (now.house_rules, now.act) != (then.house_rules, then.act):
        play.require_campaign_gm(_("undo that"))
    for who in play.table.characters.values():
        if who.is_pc and earlier.characters.get(who.id, who).owner != who.owner:
            play.require_campaign_gm(_("undo giving {name} away", name=who))
    campaign = then.evolve(**{field: getattr(now, field) for field in RIGHTS})
    return replace(earlier, campaign=campaign, parents=play.table.parents)
