"""`/character portrait`: the picture beside someone's words."""

import re
from base64 import b64encode

from pydantic import HttpUrl, ValidationError

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import assets
from rules.moves.speakers import Speaker, speaker_named
from rules.state.character import Character
from rules.state.portrait import LINK_LIMIT, NpcPortrait, Portrait, expires
from rules.state.table import Table
from rules.text import lookup, one_line

_COPY = re.compile(r" [0-9]+$")


class PortraitSet(Event):
    speaker: Speaker
    portrait: Portrait


def sitter(play: Play, name: str | None) -> Speaker:
    """Whose portrait the actor means, if it is theirs to change."""
    speaker = speaker_named(play, name)
    if speaker.name:
        return speaker
    if play.is_gm:
        raise RuleError(_("Say whose portrait it is, with the option “who”. Any name will do."))
    raise RuleError(_("You have no character here. Make one with /character create."))


def set_image(play: Play, name: str | None, webp: bytes) -> None:
    _set(play, sitter(play, name), image=b64encode(webp).decode())


def set_link(play: Play, name: str | None, link: str) -> None:
    speaker = sitter(play, name)
    try:
        link = str(HttpUrl(one_line(link).removeprefix("<").removesuffix(">")))
        Portrait(id="link", link=link)
    except ValidationError:
        raise RuleError(
            _(
                "That is not an image's address. It starts with https, and has at most "
                "{most} characters. You can attach the image instead.",
                most=LINK_LIMIT,
            )
        ) from None
    if expires(link):
        raise RuleError(_("A link to a Discord attachment expires. Attach the image instead."))
    _set(play, speaker, link=link)


def remove(play: Play, name: str | None) -> None:
    speaker = sitter(play, name)
    if (portrait := assets.get(play, *_place(play, speaker))) is None:
        raise RuleError(_("{who} has no portrait.", who=speaker))
    assets.remove(play, portrait)
    play.private = isinstance(portrait, NpcPortrait)
    play.note(_("{who}'s portrait is removed.", who=speaker))


def of(play: Play, speaker: Speaker) -> Portrait | None:
    """Goblin 2 has Goblin's, unless it has its own."""
    who = speaker.who
    if who and _is_played(who):
        return assets.get(play, Portrait, who.id)
    if not (speaker.name and play.is_gm):
        return None
    names = _npc_names(play)
    for name in (speaker.name, _COPY.sub("", speaker.name)):
        if found := lookup(name, names, whole=True):
            return assets.get(play, NpcPortrait, found)
    return None


def drop_for_the_gone(play: Play, before: Table) -> None:
    """Those who will never speak again give their room back."""
    now = play.table.characters
    for id, was in before.characters.items() if now is not before.characters else ():
        who = now.get(id)
        gone = who is not was and (who is None or who.ending) and _is_played(was)
        if gone and (portrait := assets.get(play, Portrait, id)):
            assets.remove(play, portrait)


def _is_played(who: Character) -> bool:
    return who.is_pc or who.owner is not None


def _npc_names(play: Play) -> list[tuple[str, str]]:
    return [(name, name) for name in assets.ids(play, NpcPortrait)]


def _place(play: Play, speaker: Speaker) -> tuple[type[Portrait], str]:
    if speaker.who and _is_played(speaker.who):
        return Portrait, speaker.who.id
    return NpcPortrait, lookup(speaker.name, _npc_names(play), whole=True) or speaker.name


def _set(play: Play, speaker: Speaker, link: str = "", image: str = "") -> None:
    kind, id = _place(play, speaker)
    portrait = kind(id=id, author=play.actor.user, link=link, image=image)
    if old := assets.get(play, kind, id):
        assets.put(play, portrait.evolve(maker=old.maker))
    else:
        assets.add(play, portrait)
    play.private = kind is NpcPortrait
    play.emit(PortraitSet(speaker, portrait))
