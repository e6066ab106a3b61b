"""Who is holding the table up."""

from dataclasses import dataclass

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Person, Text, _
from rules.moves import final_moments, retirement, turns
from rules.state.actor import Actor
from rules.state.character import Character
from rules.state.prompt import Prompt
from rules.state.table import Table

MOST_AT_ONCE = 4
"""Each wait is a message of its own, and Discord allows a reply only so many."""


@dataclass(frozen=True, slots=True)
class Wait:
    key: str
    """Stays the same for as long as this wait lasts."""
    characters: list[Character]
    """Empty if it is the GM."""
    about: Text
    prompt: Prompt | None = None


class Nudged(Event):
    by: Person
    waits: list[Wait]


def cancel(play: Play, prompt: str) -> None:
    play.require_gm(_("cancel a wait"))
    if isinstance(play.prompt(prompt, Prompt), final_moments.FinalMoments):
        final_moments.record(play, prompt, died=False)
        return
    cancelled = play.answer(prompt, Prompt)
    topic = cancelled.topic(play.table.characters)
    play.note(_("The GM cancels the wait for {topic}.", topic=topic))
    retirement.on_cancel(play, cancelled)
    play.game.on_cancel(play, cancelled)


def waits_at(table: Table) -> list[Wait]:
    """Every open prompt, then the turn or the round."""
    everyone = table.characters
    found = [
        Wait(prompt.id, [everyone[id] for id in prompt.characters], prompt.topic(everyone), prompt)
        for prompt in table.scene.waits
    ]
    if (conflict := table.conflict) is None:
        return found
    up, moment = turns.yet_to_act(table), conflict.moment
    words = table.game.round_words
    if conflict.turn:
        return [*found, Wait(moment, [table.characters[conflict.turn]], _("their turn"))]
    if table.game.takes_turns:
        return [*found, Wait(moment, [], _("the first turn"))] if up else found
    if up:
        return [*found, Wait(moment, up, words.numbered(conflict.round))]
    acted = any(seat.acted for seat in conflict.seats)
    return [*found, Wait(f"{moment}end", [], words.following)] if acted else found


def has_a_part(table: Table, actor: Actor) -> bool:
    """Whether they run this channel's game, fight in it, or are awaited in it."""
    playing = any(who.owner == actor.user for who in table.combatants())
    awaited = any(is_for(table, actor, wait) for wait in waits_at(table))
    return playing or awaited or table.is_run_by(actor)


def is_for(table: Table, actor: Actor, wait: Wait) -> bool:
    """Whether the actor is the one awaited, and not just a GM who could step in."""
    owners = [who.owner for who in wait.characters] or [None]
    return actor.user in owners or (None in owners and table.is_run_by(actor))


def nudge(play: Play) -> None:
    """Post other people's waits again, each with its mention and its buttons."""
    waits = waits_at(play.table)
    if not waits:
        raise RuleError(_("Nobody is being waited for here."))
    others = [wait for wait in waits if _is_for_others(play, wait)]
    if not others:
        raise RuleError(_("You are the one being waited for. /waiting has your buttons."))
    play.emit(Nudged(play.actor.label, others[:MOST_AT_ONCE]))


def _is_for_others(play: Play, wait: Wait) -> bool:
    players = {who.owner for who in wait.characters} - {None, play.actor.user}
    return bool(players) or not is_for(play.table, play.actor, wait)
