"""A game's code after dice, as in `3d8 gb`. It is refused by name, never taken for a label.

At the start of a roll, `rules.systems` reads these.
"""

import re
from typing import NamedTuple

from rules.dice.scanner import Scanner
from rules.dice.tree import Node, pools
from rules.message import _


class Code(NamedTuple):
    game: str
    pattern: str
    """With N for a number."""
    sides: int | None = None
    """The code is an ordinary word unless the dice have these sides. None: any dice."""


CODES = (
    Code("Alien", "alien(N)?(sNp?)?", 6),
    Code("Blades in the Dark", "fitd(N)?"),
    Code("Brave New World", "bnwN"),
    Code("Chronicles of Darkness", "Ncod(N|r)?|cofd|nwod"),
    Code("Cosmere", "(N)?dp|plot", 6),
    Code("Cyberpunk Red", "cpr|cpdN", 10),
    Code("D6 System", "d6sN|Nd6l|weg"),
    Code("Daggerheart", "dheart(gm)?"),
    Code("Earthdawn", "ed(4e)?N"),
    Code("Essence20", "ess(N)?dNs?"),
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


def _code(word: str) -> Code | None:
    found = _ANY.fullmatch(word)
    return CODES[int(found.lastgroup[1:])] if found and found.lastgroup else None


def refuse_code_after_dice(scan: Scanner, start: int, roll: Node) -> None:
    """In `3d6 alien claws`, it is only a word."""
    if not ((word := _WORD.match(scan.folded, start)) and (code := _code(word[0]))):
        return
    if code.sides is None or any(pool.sides == code.sides for pool in pools(roll)):
        why = _(
            "“{word}” is another bot's code for {game}, and cannot follow dice. "
            "Start the roll with the game, as /help shows. A label can follow #.",
            word=scan.typed(word),
            game=code.game,
        )
        scan.refuse(why, start)
