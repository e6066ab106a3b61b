"""Finding the character that someone means."""

from rules.errors import RuleError
from rules.table.character import Character
from rules.table.play import Play
from rules.text import NAME_LIMIT, entries, fold, pick


def among(typed: str, characters: list[Character], what: str = "character") -> Character:
    """By id, as buttons say it, or by name."""
    for who in characters:
        if who.id == typed:
            return who
    if typed.startswith(("pc.", "npc.")):
        raise RuleError("That character is no longer here. /conflict show has the latest.")
    return pick(typed, ((who.name, who) for who in characters), what)


def find(play: Play, typed: str) -> Character:
    """Anyone whom the whole table knows of."""
    return among(typed, play.table.known())


def find_combatant(play: Play, typed: str) -> Character:
    seated = [play.fresh(seat.character) for seat in play.conflict.seats]
    return among(typed, seated, "combatant")


def find_any(play: Play, typed: str) -> Character:
    """As `find`, but a GM may also name the unseen, which makes the move private."""
    known = play.table.known()
    if play.is_gm:
        taken = {fold(who.name) for who in known}
        for who in play.table.unseen():
            # A foe in the fight shadows the roster entry that it was copied from.
            if who.id == typed or fold(who.name) not in taken:
                known.append(who)
                taken.add(fold(who.name))
    who = among(typed, known)
    play.private |= who.unseen
    return who


def find_several(play: Play, typed: str) -> list[Character]:
    """Names with commas between them, or one name with a comma in it."""
    whole = [who for who in play.table.known() if fold(who.name) == fold(typed)]
    found = whole or [find(play, name) for name in entries(typed)]
    return list({who.id: who for who in found}.values())


def find_some(play: Play, typed: str) -> list[Character]:
    """One name, which for a GM may be an unseen foe's, or several with commas between them."""
    unseen = play.table.unseen() if play.is_gm else []
    if "," not in typed or any(fold(who.name) == fold(typed) for who in unseen):
        return [find_any(play, typed)]
    return find_several(play, typed) or [find_any(play, typed)]


def unused_name(name: str, others: list[Character], numbered: bool = False) -> str:
    """`name`, or the first free one of "name 2", "name 3" and so on."""
    taken = {fold(who.name) for who in others}
    if not numbered and fold(name) not in taken:
        return name
    number = 2 if fold(name) in taken else 1
    while fold(candidate := f"{name[: NAME_LIMIT - 4]} {number}") in taken:
        number += 1
    return candidate
