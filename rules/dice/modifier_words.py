"""Finding the next modifier in the text: its name, then its sign and number."""

import re
from collections.abc import Callable

from rules.dice.scanner import COMPARISON, Scanner
from rules.dice.words import EDGE, TARGET

SIGN = re.compile(rf"{COMPARISON}(?=-?[0-9]|\()")
BRACKET = re.compile(r"(?=\()")

_NAMES = (
    r"fumble|crit|cancel|even|odd|min|max|m[ia]|(?:adv|dis)(?=[0-9])|!!?p?|k[hlm]?|d[hlfs]?|p[hl]?"
    r"|irg?|ie?|ro[lh]|r[roag]?|xo?|e|b|u(?:l|o(?!dd))?|tl?|f|c[sf]?|s[ad]?|n[sr]|<<|>>"
)
_NUMBER = r"[0-9]+(?![0-9a-z])"
# A few names may stand apart from their number. In `2d20kh >15`, though, the sign is a test.
_APART = re.compile(
    rf"(?:k[hl]?|d[hl]|f|min|max|<<|>>)\s+(?={_NUMBER})"
    rf"|(?:r[or]?|tl?|ie)\s+(?={COMPARISON}?{_NUMBER})"
)
_ARGUMENT = rf"{COMPARISON}?[0-9]|{COMPARISON}[-(]"
_END = r"\s*(?:[-+*/;,)}\#\[]|\Z)"
_TOUCHING = re.compile(rf"(?!{EDGE}|{TARGET}\s*[0-9]|sf|ms)(?P<name>{_NAMES})")
_NO_WORD = r"k[hl]?|d[hls]|ie|xo|r[or]|s[ad]?|u[lo]|n[sr]"
_MORE_NOTATION = (
    rf"\s+(?:(?:{_NAMES}|{TARGET}|vs)\s*(?:{_ARGUMENT})|(?:{_NO_WORD}|[bceiru]|adv|dis)\b"
    rf"|{COMPARISON}|!)"
)
# After a space, a word is a modifier only if it could hardly be the start of a label.
_SPACED = re.compile(
    rf"""\s+ (?!!=)
    (?= !! | !p\b | !p? (?:{_ARGUMENT}|[kdr][a-z]?[0-9]|{_END})           # not "! Fire"
      | (?![cp][0-9]) (?:{_NAMES}) (?:{_ARGUMENT}) | {_APART.pattern}     # it has a number
      | (?:{_NO_WORD}) (?:\s|{_END})                                      # it is no word
      | (?:even|odd|[bdeiur]|c[sf]?) (?:{_END}|{_MORE_NOTATION}) | x{_END}  # no words follow
    ) (?P<name>{_NAMES})""",
    re.VERBOSE,
)
_SIGN_AND_NUMBER = re.compile(
    rf"({SIGN.pattern}|(?<=[rotsfu])(?<!xo)!=(?=-?[0-9])|)([0-9]+|(?<=[<>=≥≤≠])-[0-9]+|)"
)


def take_name(scan: Scanner) -> re.Match[str] | None:
    return scan.take(_TOUCHING) or scan.take(_SPACED)


def take_argument(scan: Scanner, start: int, constant: Callable[[], int]) -> tuple[str, int | None]:
    """The sign and number, if any, of the modifier that began at start."""
    if scan.folded[scan.at : scan.at + 1].isspace() and (apart := _APART.match(scan.folded, start)):
        scan.at = max(scan.at, apart.end())
    sign, digits = scan.look(_SIGN_AND_NUMBER).groups()
    scan.at += len(sign) + len(digits)
    sign = sign and scan.comparison(sign)
    if digits:
        return sign, scan.whole(digits)
    return sign, constant() if scan.peek(BRACKET) else None
