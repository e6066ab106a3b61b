"""Making and keeping characters, and filling in their sheets."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, abridged, code, joined, spaced
from rules.moves import fate_rolls, seating
from rules.moves.character_lookup import among, find, find_any
from rules.moves.final_moments import stop_waiting_anywhere
from rules.moves.leaving import leave_seat
from rules.sheets import read
from rules.state.character import Character, Status
from rules.state.prompt import Lasts
from rules.text import clean_name, fold, one_line, quoted


class SheetShown(Event):
    who: Character
    private: bool


class Given(Event):
    who: Character


class DeletionInDoubt(Event):
    who: Character


def create(play: Play, name: str = "") -> None:
    who = seating.create(play, clean_name(name))
    play.note(_("{player} now plays {who}.", player=play.actor, who=who))
    play.emit(SheetShown(who, private=False))


def introduce(play: Play, opened_with: str, anew: bool, name: str, text: str = "") -> None:
    """A name and a sheet from one form, for a new character or one who has neither yet."""
    who = None if anew else seating.current(play)
    if who is None:
        who = seating.create(play, clean_name(name))
        play.note(_("{player} now plays {who}.", player=play.actor, who=who))
    else:
        rename(play, who.id, name)
    play.actor = replace(play.actor, acting_as=who.id)
    if one_line(text) not in ("", one_line(opened_with)):
        rewrite(play, opened_with, text)
    else:
        play.emit(SheetShown(play.fresh(who), private=who.veiled))


def use(play: Play, name: str) -> None:
    who = among(name, play.table.party())
    if who.owner != play.actor.user:
        raise RuleError(_("{who} is not your character. A GM acts for anyone with “as”.", who=who))
    play.change_campaign(playing=play.campaign.playing | {play.actor.user: who.id})
    play.note(_("{player} now plays {who}.", player=play.actor, who=who))


def visible(play: Play, name: str | None) -> Character:
    """A character whose sheet the actor may read."""
    who = find_any(play, name) if name else seating.current(play)
    if who is None:
        raise RuleError(_("You have no character here. Make one with /character create."))
    if who.veiled:
        play.require_gm(_("see {who}'s numbers", who=who))
    return who


def rename(play: Play, who: str, name: str) -> None:
    character, name = find_any(play, who), clean_name(name)
    play.require_control(character)
    if fold(name) != fold(character.name):
        seating.require_free_name(play, name)
    renamed = play.change(character, name=name, namesake=None)
    play.note(_("{who} is now called {name}.", who=character, name=renamed))


def give(play: Play, who: str, user: int) -> None:
    character = find(play, who)
    _require_say(play, character, _("give away another player's character"))
    if character.veiled:
        raise RuleError(_("{who}'s numbers are secret. Unveil them first.", who=character))
    if character.fate:
        raise RuleError(_("{who} is in Fate's hands. Wait for the reveal.", who=character))
    play.emit(Given(play.change(character, owner=user)))


def delete(play: Play, who: str, confirmed: bool = False) -> None:
    character = find_any(play, who)
    _require_say(play, character, _("delete another player's character"))
    channel = play.table.seated_in(character) or character.channel
    if channel not in (None, play.table.channel):
        raise RuleError(_("{who} is busy in another channel. Delete them there.", who=character))
    if character.status is not Status.ACTIVE:
        play.require_gm(_("delete a character who is {status}", status=character.status))
    if not confirmed:
        play.emit(DeletionInDoubt(character))
        return
    play.note(_("{who} is deleted.", who=character))
    strike_out(play, character)


def _require_say(play: Play, who: Character, doing: Text) -> None:
    """A player character belongs to the whole campaign, and not to one channel."""
    play.require_control(who)
    if who.is_pc and who.owner != play.actor.user:
        play.require_campaign_gm(doing)


def strike_out(play: Play, character: Character) -> None:
    fate_rolls.void(play, character)
    if play.table.seated_in(character):
        leave_seat(play, character)
    stop_waiting_anywhere(play, character, Lasts.FOR_GOOD)
    play.discard(character)


def rewrite(play: Play, opened_with: str, text: str = "") -> None:
    """The sheet's form."""
    paste(play, text, opened_with)


def paste(play: Play, text: str = "", opened_with: str | None = None) -> None:
    """Fill in a sheet from typed text."""
    who, form = seating.speaking(play), opened_with is not None
    if not read(text, who.sheet.keywords, who.sheet.most_entries).entries:
        raise RuleError(_("That sheet is blank. Type names and numbers, with commas between them."))
    if opened_with is not None:
        text = who.sheet.edits(opened_with, text)
    left_out: list[str] = []
    play.game.on_paste(play, play.change(who, sheet=who.sheet.pasted(text, left_out, form)))
    report_paste(play, who, left_out)
    play.emit(SheetShown(play.fresh(who), private=who.veiled))
    if who.veiled and not who.unseen:
        play.note(_("The GM corrects {who}'s sheet.", who=who))


def report_paste(play: Play, was: Character, left_out: Sequence[str] = ()) -> None:
    """Say what a paste did to pools that were partly spent, and what it had no place for."""
    tell, gauges = play.whisper if was.veiled else play.note, play.fresh(was).sheet.gauges()
    changes = [
        spaced(code(pool), str(old), "→", str(gauges[pool]))
        for pool, old in was.sheet.gauges().items()
        if old.most and old.now != old.most and gauges.get(pool, old).now != old.now
    ]
    if changes:
        tell(_("{who}: {changes}.", who=was, changes=joined(", ", changes)))
    if left_out:
        tell(_("Left off the sheet: {entries}.", entries=abridged([*map(quoted, left_out)], 8)))
