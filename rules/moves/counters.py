"""`/counter`: numbers that a table keeps for a character or for the party.

A sheet may have a number of that name already. Then that is the counter, so there are never two.
"""

from collections.abc import Sequence

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import characters, corrections, seating
from rules.moves.character_lookup import find_any
from rules.state import caps
from rules.state.character import Character
from rules.state.counter import Counter, named
from rules.text import clean_name, lookup, names_any, pick, plain

PARTY = "party"
"""What `who` calls the counters that belong to no character."""
THE_PARTY = _("The party")
VALUE_LIMIT = 30


def owner(play: Play, who: str | None) -> Character | None:
    """None is the party, or that they named nobody and have no character."""
    play.require_campaign()
    if not who:
        return seating.current(play) if play.actor.acting_as else seating.own_character(play)
    if names_any(who, (PARTY, "the party"), whole=True):
        return None
    return find_any(play, who)


def readable(play: Play, who: str | None) -> Character | None:
    """As `owner`, if the actor may see their numbers."""
    character = owner(play, who)
    return character and characters.visible(play, character.id)


def id_of(who: Character | None) -> str:
    return who.id if who else PARTY


def of(play: Play, who: Character | None) -> Sequence[Counter]:
    return who.all_counters() if who else play.campaign.counters


def set_(play: Play, name: str, value: str, who: str | None = None) -> None:
    character, name = _controlled(play, name, who), clean_name(name)
    field = character and lookup(name, ((f, f) for f in character.sheet.numbers()), whole=True)
    if character and field:
        was = _figures(character, field)
        if "/" in plain(value):
            sheet = character.sheet.pasted(f"{field} {plain(value)}")
        else:
            sheet = character.sheet.corrected(field, value)
        now = _figures(play.change(character, sheet=sheet), field)
        corrections.tell(play, character, _changed(character, field, was, now))
        return
    counters = character.counters if character else play.campaign.counters
    old = named(counters, name)
    new = (old or _new(play, character, name)).adjusted(value)
    _put(play, character, [new if c is old else c for c in counters] if old else [*counters, new])
    corrections.tell(
        play, character, _changed(character, new.name, old.figures if old else 0, new.figures)
    )


def remove(play: Play, name: str, who: str | None = None) -> None:
    character = _controlled(play, name, who)
    gone = pick(name, ((one.name, one) for one in of(play, character)), _("counter"))
    counters = character.counters if character else play.campaign.counters
    if (own := named(counters, gone.name)) is None:
        raise RuleError(_("{name} is part of the sheet. Edit the sheet instead.", name=gone.name))
    if not may_remove(play, character, own):
        play.require_gm(_("remove a counter that someone else gave the party"))
    _put(play, character, [one for one in counters if one is not own])
    removed = _(
        "{whose}: {name} is removed, at {value}.",
        whose=character or THE_PARTY,
        name=own.name,
        value=own.figures,
    )
    corrections.tell(play, character, removed)


def may_remove(play: Play, who: Character | None, counter: Counter) -> bool:
    if who:
        return named(who.counters, counter.name) is not None
    return counter.maker == play.actor.tag or play.is_gm


def _controlled(play: Play, name: str, who: str | None) -> Character | None:
    """With nobody named, a counter that only the party has is the party's."""
    character = owner(play, who)
    has_it = character and names_any(name, character.numbers(), whole=True)
    if not (who or has_it) and named(play.campaign.counters, name):
        return None
    if not (who or character or play.is_gm):
        return seating.speaking(play)
    if character:
        play.require_control(character)
    return character


def _new(play: Play, who: Character | None, name: str) -> Counter:
    if who:
        caps.COUNTERS.require_room(len(who.counters))
        return Counter(name=name)
    makers, tag = [one.maker for one in play.campaign.counters], play.actor.tag
    caps.PARTY_COUNTERS.require_room(len(makers), makers.count(tag), exempt=play.is_gm)
    return Counter(name=name, maker=tag)


def _put(play: Play, who: Character | None, counters: list[Counter]) -> None:
    if who:
        play.change(who, counters=counters)
    else:
        play.change_campaign(counters=counters)


def _figures(who: Character, field: str) -> Text:
    counter = named(who.all_counters(), field)
    return counter.figures if counter else who.sheet.numbers()[field]


def _changed(who: Character | None, name: str, was: Text, now: Text) -> Text:
    return _(
        "{whose}: {field} {was} → {now}.", whose=who or THE_PARTY, field=name, was=was, now=now
    )
