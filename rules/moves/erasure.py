"""Taking a person out of a campaign, when they erase their data."""

from collections.abc import Collection

from rules.engine.play import Play
from rules.engine.records import Forgetting
from rules.message import _, ngettext
from rules.moves import characters
from rules.state.assets import Asset
from rules.state.campaign import Campaign
from rules.state.character import Character
from rules.state.documents import Document
from rules.state.scene import Scene
from rules.state.table import Table

NOWHERE = 0


def places_of(table: Table, user: int) -> list[int]:
    """The channels where their characters are in play, and then `NOWHERE` for all the rest."""
    places = {_place(table, who) for who in _theirs(table, user)}
    return sorted(places, key=lambda place: place == NOWHERE)


def leave(play: Play, user: int) -> None:
    """Their characters in this place go, in the open."""
    here = play.table.channel
    play.keep(Forgetting())
    for who in _theirs(play.table, user):
        if _place(play.table, who) == here:
            # Nobody here asked for this, so it is told as news and not as an answer.
            with play.elsewhere(here):
                if here != NOWHERE:
                    play.note(_("A player has erased their data, and their character leaves play."))
                characters.strike_out(play, who)


def withdraw_rolls(play: Play, count: int) -> None:
    """Seals are numbered so that nobody can drop a bad roll unnoticed."""
    play.note(
        ngettext(
            "A player has erased their data, and with it {count} hidden roll made here.",
            "A player has erased their data, and with it {count} hidden rolls made here.",
            count,
        )
    )


def released(document: Document, user: int, gone: Collection[Character]) -> Document | None:
    """A document with no tie to them, once their characters have left play."""
    if isinstance(document, Asset):
        theirs = document.author == user or any(map(document.belongs_to, gone))
        return None if theirs else document.without(user)
    if isinstance(document, Campaign):
        return document.evolve(
            gm_users=[gm for gm in document.gm_users if gm != user],
            channel_gms=[one for one in document.channel_gms if one.id != user],
            gm_offers=[o for o in document.gm_offers if user not in (o.by, o.appointment.id)],
            playing={player: id for player, id in document.playing.items() if player != user},
        )
    if isinstance(document, Scene):
        prompts = list(document.prompts)
        for who in gone:
            # The offers in an idle channel, which no move has loaded.
            prompts = [rest for p in prompts if (rest := p.without(who) if p.optional else p)]
        return document.evolve(prompts=prompts)
    return _released_character(document, user)


def nameless(who: Character) -> Character:
    return who.evolve(name=f"#{who.id.partition('.')[2]}", namesake=None)


def _released_character(who: Character, user: int) -> Character | None:
    if who.owner != user:
        return nameless(who) if who.namesake == user else who
    if not who.is_pc:
        return who.evolve(owner=None)
    # It could not leave a damaged campaign, whose scenes may still count on its id.
    blank = nameless(who).evolve(owner=None, sheet=type(who.sheet)(), effects=(), counters=())
    return None if who.ending else blank


def _theirs(table: Table, user: int) -> list[Character]:
    return [who for who in table.characters.values() if who.owner == user and who.is_pc]


def _place(table: Table, who: Character) -> int:
    return table.seated_in(who) or who.channel or NOWHERE
