"""Who speaks: a character, an NPC who is only a name, or a person as themselves."""

from dataclasses import dataclass

from rules.engine.play import Play
from rules.message import Text
from rules.moves import assets, seating
from rules.moves.character_lookup import find
from rules.state.character import Character
from rules.state.portrait import NpcPortrait
from rules.text import clean_name, lookup, may_be_id


@dataclass(frozen=True, slots=True)
class Speaker:
    name: str = ""
    """Blank for someone who speaks as themselves."""
    who: Character | None = None

    @property
    def label(self) -> Text:
        return self.who.label if self.who else self.name

    @property
    def id(self) -> str:
        """As a control names them."""
        return self.who.id if self.who else self.name


def speaker_named(play: Play, name: str | None) -> Speaker:
    """With no name, the actor's own character: never the foe whose turn it is."""
    if not name:
        return _own(play)
    play.require_campaign()
    known = play.table.known()
    if not play.is_gm or (may_be_id(name) and any(who.id == name for who in known)):
        return _controlled(play, find(play, name))
    # Any name will do for a GM, so part of one is never taken for the whole.
    if who := lookup(name, ((who.name, who) for who in known), whole=True):
        return _controlled(play, who)
    # An unseen foe is only a name here, which says nothing of whether it has a sheet.
    return Speaker(lookup(name, ((npc, npc) for npc in npcs(play)), whole=True) or clean_name(name))


def npcs(play: Play) -> list[str]:
    """The names that a GM has given a portrait or prepared."""
    if not play.is_gm:
        return []
    return [*assets.ids(play, NpcPortrait), *(who.name for who in play.table.unseen())]


def _own(play: Play) -> Speaker:
    who = seating.own_character(play) if play.maybe_table else None
    return Speaker(who.name, who) if who else Speaker()


def _controlled(play: Play, who: Character) -> Speaker:
    play.require_control(who)
    return Speaker(who.name, who)
