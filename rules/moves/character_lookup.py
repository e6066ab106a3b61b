"""Finding the character that someone means."""

import re
from collections.abc import Sequence

from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _, abridged
from rules.state.character import Character
from rules.text import NAME_LIMIT, TypedName, fold, may_be_id, names_any, pick

_CHARACTER = _("character")
_COMBATANT = _("combatant")
_ID = re.compile(r"n?pc\.[0-9a-f]+")
_MENTION = re.compile(r"\s*<@!?([0-9]{1,20})>\s*")
_COMMA = re.compile(r"[,;，；、､،؛\n]|(?<=[0-9]>)\s*(?=<@)")


def among(
    typed: str,
    characters: Sequence[Character],
    what: Text = _CHARACTER,
    others: Sequence[Character] = (),
) -> Character:
    """By id, as buttons say it, by name, or by a mention of their player.

    The whole name of one of `others` is refused, so that it is not taken for part of another's.
    """
    if may_be_id(typed):
        for who in characters:
            if who.id == typed:
                return who
        if _ID.fullmatch(typed):
            raise RuleError(_("That character is no longer here. /conflict show has the latest."))
    if mention := _MENTION.fullmatch(typed):
        return _played_by(int(mention[1]), characters, what)
    for who in characters:
        if who.name == typed:
            return who
    rivals = [who for who in others if names_any(typed, [who.name], whole=True)]
    rivals = [who for who in rivals if not names_any(who.name, _names(characters), whole=True)]
    who = pick(typed, ((who.name, who) for who in (*characters, *rivals)), what)
    if who not in rivals:
        return who
    if who.unseen:
        raise RuleError(
            _("{who} is unseen, and the table would see this. Unveil them first.", who=who)
        )
    raise RuleError(_("{who} is no {what} here. Name someone else.", who=who, what=what))


def find(play: Play, typed: str) -> Character:
    """Anyone whom the whole table knows of."""
    return among(typed, play.table.known(), others=_lurking(play))


def find_combatant(play: Play, typed: str) -> Character:
    seated = [play.fresh(seat.character) for seat in play.conflict.seats]
    return among(typed, seated, _COMBATANT, play.table.party() + _lurking(play))


def find_any(play: Play, typed: str) -> Character:
    """As `find`, but a GM may also name the unseen, which makes the move private."""
    known, unseen = play.table.known(), _unseen(play)
    taken = {fold(who.name) for who in known} if unseen else set()
    for who in unseen:
        # A foe in the fight shadows the roster entry that it was copied from.
        if who.id == typed or fold(who.name) not in taken:
            known.append(who)
            taken.add(fold(who.name))
    who = among(typed, known)
    play.private |= who.unseen
    return who


def find_several(play: Play, typed: str) -> list[Character]:
    """A list of those whom the whole table knows of."""
    found = [find(play, name) for name in each_name(typed, play.table.known() + _lurking(play))]
    return list({who.id: who for who in found}.values())


def find_some(play: Play, typed: str) -> list[Character]:
    """As `find_several`, or for a GM a list of the unseen."""
    everyone = play.table.known() + _unseen(play)
    found = [find_any(play, name) for name in each_name(typed, everyone)]
    unseen = [who for who in found if who.unseen]
    if 0 < len(unseen) < len(found):
        raise RuleError(
            _(
                "{who} is unseen, and the table would see this. Name the unseen in a command "
                "of their own.",
                who=unseen[0],
            )
        )
    return list({who.id: who for who in found}.values())


def each_name(typed: str, characters: Sequence[Character]) -> list[str]:
    """A list's names, parted at every comma that is not inside one. There is at least one."""
    if not _COMMA.search(typed):
        return [typed]
    parts = _parts(typed)
    long = [(name, len(_parts(name))) for name in _names(characters) if _COMMA.search(name)]
    if names_any(typed, (name for name, _unused in long), whole=True) or not parts:
        return [typed]
    long.sort(key=lambda one: -one[1])
    names = []
    while parts:
        fits = (n for name, n in long if names_any(", ".join(parts[:n]), [name], whole=True))
        length = next(fits, 1)
        names.append(", ".join(parts[:length]))
        del parts[:length]
    names = list(dict.fromkeys(names))
    return names if may_be_id(typed) else [TypedName(name) for name in names]


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _COMMA.split(text) if fold(part)]


def _names(characters: Sequence[Character]) -> list[str]:
    return [who.name for who in characters]


def _unseen(play: Play) -> list[Character]:
    return play.table.unseen() if play.is_gm else []


def _lurking(play: Play) -> list[Character]:
    """This channel's unseen foes, if the actor knows of them."""
    return [who for who in _unseen(play) if who.channel is not None]


def _played_by(user: int, characters: Sequence[Character], what: Text) -> Character:
    theirs = [who for who in characters if who.owner == user]
    if len(theirs) > 1:
        raise RuleError(_("That player has {names}. Say which.", names=abridged(theirs, 6)))
    if not theirs:
        raise RuleError(
            _("That player has no {what} here. Pick one from the list as you type.", what=what)
        )
    return theirs[0]


def unused_name(name: str, others: list[Character], numbered: bool = False) -> str:
    """`name`, or the first free one of "name 2", "name 3" and so on."""
    taken = {fold(who.name) for who in others}
    if not numbered and fold(name) not in taken:
        return name
    number = 2 if fold(name) in taken else 1
    while fold(candidate := f"{name[: NAME_LIMIT - 4]} {number}") in taken:
        number += 1
    return candidate
