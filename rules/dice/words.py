"""The words of notation, and those that are free to name a macro."""

import re

from rules.dice.arithmetic import CHOOSERS, FUNCTIONS
from rules.dice.limits import MAX_NAME
from rules.dice.scanner import Scanner

DIE = r"d(?:\s*[0-9%]|[fc](?![a-z])|[fc](?=[kdrst][a-z]?[0-9]|vs[0-9])|\()"
"""How dice go on after their count."""
FOREIGN_DIE = r"[wtкд][0-9]"
"""The same in German, Swedish and Russian."""
TARGET = r"(?:[ad]c|tn|dv)"
"""What games call the number to reach."""
_OUR_EDGES = {"adv": "adv", "advantage": "adv", "dis": "dis", "disadvantage": "dis"}
LOCAL_EDGES = {
    **dict.fromkeys(("vorteil", "avantage", "ventaja", "vantagem"), "adv"),
    **dict.fromkeys(("nachteil", "désavantage", "desavantage", "desventaja", "desvantagem"), "dis"),
}
"""Unlike ours, these are free to name a macro or a sheet's number, which then comes first."""
EDGES = _OUR_EDGES | LOCAL_EDGES
WITH = r"(?:with|mit|avec|con|com)"
WORD_END = r"(?![0-9a-z_à-ɏ])"
"""A label in another script needs no space before it."""
_INITIALS = "".join(sorted({word[0] for word in EDGES}))  # One look spares most text the list.
ANY_EDGE = rf"(?=[{_INITIALS}])(?:{'|'.join(EDGES)}){WORD_END}"
EDGE = rf"(?P<edge>{ANY_EDGE})"
FUNCTION = rf"({'|'.join(filter(str.isalpha, [*FUNCTIONS, *CHOOSERS]))})\s*\("
NAME = re.compile(r"[^\W\d]\w*")

_RESERVED = re.compile(rf"{DIE}|{FUNCTION}|(?:d|p|s|x|ul|nr|vs|{'|'.join(_OUR_EDGES)})\(")


def is_macro_name(word: str) -> bool:
    """Whether a word can name a macro: notation would not read it as anything else."""
    folded = Scanner(word, "standard").folded
    return (
        len(word) <= MAX_NAME and bool(NAME.fullmatch(word)) and not _RESERVED.match(folded + "(")
    )


def tidy(words: str) -> str:
    return " ".join(words.split())
