"""Keeping a character that was read from a file."""

from rules.engine.play import Play
from rules.games.d20.foes import sheet_for
from rules.games.d20.sheet import creature_of, sheet_of
from rules.moves import characters, seating
from rules.sheets.d20 import Creature, merged
from rules.state.character import Character
from rules.text import lookup


def meant(play: Play, name: str) -> Character | None:
    """Whom the file updates: the one named with `as`, a namesake, or one with nothing yet."""
    if play.actor.acting_as:
        return seating.speaking(play)
    party = [who for who in play.table.party() if play.controls(who)]
    if namesake := lookup(name, ((who.name, who) for who in party), whole=True) if name else None:
        return namesake
    own = seating.current(play)
    if own is None or own.owner != play.actor.user:
        return None
    return own if not name or (own.namesake and not creature_of(own).size) else None


def keep(play: Play, name: str, creature: Creature) -> None:
    sheet = sheet_for(play, creature)
    if (who := meant(play, name)) is None:
        who = play.change(seating.create(play, name or play.actor.name), sheet=sheet)
    else:
        if name and who.namesake:
            characters.rename(play, who.id, name)
        numbers = merged(creature_of(who), creature) if creature_of(who).size else creature
        who = play.change(who, sheet=sheet_of(who).with_creature(numbers))
    play.emit(characters.SheetShown(who, private=who.veiled))
