"""Other bots' codes for a game's whole roll. They are refused by name, never taken for a label."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.dice.errors import NotationError
from rules.dice.scanner import Scanner
from rules.dice.tree import Node, pools
from rules.message import Text, _, spaced


class Code(NamedTuple):
    game: str
    pattern: str
    """With N for a number."""
    sides: int | None = None
    """After dice, the code is an ordinary word unless they have these sides. None: any dice."""


_NEVER = 0  # the code is not written after dice
CODES = (
    Code("AGE", "age", _NEVER),
    Code("Alien", "alien(N)?(sNp?)?", 6),
    Code("Blades in the Dark", "fitd(N)?"),
    Code("Brave New World", "bnwN"),
    Code("Call of Cthulhu", "coc|cc", _NEVER),
    Code("Chronicles of Darkness", "Ncod(N|r)?|cofd|nwod"),
    Code("Conan", "conan(N(cdN)?)?|cd(N)?", _NEVER),
    Code("Cosmere", "(N)?dp|plot", 6),
    Code("Cyberpunk Red", "cpr|cpdN", 10),
    Code("Cypher", "cs(N)?|cypher", _NEVER),
    Code("D&D", "dndstats|5e|a5e", _NEVER),
    Code("D6 System", "d6sN|Nd6l|weg"),
    Code("Daggerheart", "dheart(gm)?"),
    Code("Dark Heresy", "dh", _NEVER),
    Code("Earthdawn", "ed(4e)?N"),
    Code("Essence20", "ess(N)?dNs?"),
    Code("Exalted", "exN(tN|ds?N)*", _NEVER),
    Code("Fate", "fudge", 3),
    Code("Godbound", "gbs?"),
    Code("Hero System", r"(N(\.5)?)?hs[nkh](N)?"),
    Code("Lasers & Feelings", "(N)?lfN[lf]?"),
    Code("Marvel Multiverse", "mm", 6),
    Code("Mothership", "ms(N)?", 100),
    Code("Mutants & Masterminds", "mnm"),
    Code("Open Legend", "olN([ad]N)?"),
    Code("Savage Worlds", "swN|swade"),
    Code("Shadowrun", "sr(N)?", 6),
    Code("Silhouette", "sil(N)?", 6),
    Code("Storypath", "spN(tN)?"),
    Code("Sunsails", "snmN"),
    Code("The Darkest House", "tdhN[bn]?c?"),
    Code("The Witcher", "wit", 10),
    Code("Vampire", "vtm(NhN)?|v5", 10),
    Code("Warhammer", "wfrp(N)?|NwhN"),
    Code("Wild Worlds", "ww(N)?(cN)?", 6),
    Code("World of Darkness", "NwodNc?|wod", 10),
    Code("Wrath & Glory", "wng(N)?"),
    Code("Year Zero", "Nyz|yze"),
)
_ANY = re.compile(
    "|".join(f"(?P<_{at}>{code.pattern.replace('N', '[0-9]+')})" for at, code in enumerate(CODES))
)
_WORD = re.compile(r"[a-z0-9.]+(?=\s*(?:[-+*/;#!]|\Z))|[a-z.]*[0-9][a-z0-9.]*")
_FIRST_WORD = re.compile(r"(?:^|;)\s*(?:[0-9]+(?:\s+|#))?[-+]?([a-z0-9.]+)")


def _code(word: str) -> Code | None:
    found = _ANY.fullmatch(word)
    return CODES[int(found.lastgroup[1:])] if found and found.lastgroup else None


def _why(word: str, code: Code) -> Text:
    return _(
        "“{word}” is another bot's code for {game}, and is not rolled here.",
        word=word,
        game=code.game,
    )


def refuse_code_after_dice(scan: Scanner, start: int, roll: Node) -> None:
    """As in `3d8 gb`. In `3d6 alien claws`, it is only a word."""
    if not ((word := _WORD.match(scan.folded, start)) and (code := _code(word[0]))):
        return
    if code.sides is None or any(pool.sides == code.sides for pool in pools(roll)):
        scan.refuse(spaced(_why(scan.typed(word), code), _("A label can follow #.")), start)


def naming_any_code(
    error: NotationError, names: Callable[[str], str | None] | None
) -> NotationError:
    """The refusal, reworded if its spot is in a code that starts a roll."""
    for word in _FIRST_WORD.finditer(error.text.lower()):
        if error.position in range(*word.span(1)) and (code := _code(word[1])):
            if names and names(word[1]):
                break
            advice = _("Write out the dice, or save them as a macro.")
            return type(error)(spaced(_why(word[1], code), advice), error.text, word.start(1))
    return error
