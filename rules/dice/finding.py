"""Picking the dice out of prose: a stat block, a GM's narration, another bot's result."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.dice.words import ANY_EDGE, WITH, tidy

_DICE = r"[0-9]*d(?:[0-9]+|%|f(?![a-z]))"
_MODIFIERS = r"(?:[a-z]*(?:[<>=]{1,2})?[0-9]+|[!<>=]+[0-9]+|[a-z]+\b|!+)*+"
_TERM = rf"(?:{_DICE}{_MODIFIERS}|[0-9]+(?:[.,][0-9]+)?(?!\w))(?: ?\[[^][\n]{{1,40}}\])?"
_OPERAND = rf"\({{0,6}}(?:{_TERM}|\{{[^{{}}\n]*\}}{_MODIFIERS})\){{0,6}}"
_SIGN = r" ?(?:[-−–+*×÷/]|x(?= ?[0-9])) ?"
_TAIL = (
    r"(?: ?(?:[<>]=?|[≥≤]) ?[0-9]+| vs\.? ?(?:[ad]c ?)?[0-9]+"
    rf"| (?:{WITH} (?!(?:adv|dis)\b))?{ANY_EDGE})*"
)
_HAS_DICE = re.compile(rf"(?<![\w.]){_DICE}", re.I)
INLINE = re.compile(r"\[\[(?P<inline>(?:[^\[\]]|\[[^\[\]]*\])++)\]\]")
"""`[[2d6]]`. A tag such as `2d6[fire]` has brackets of its own."""
_NOISE = re.compile(r"https?://\S+|:\w+:")
_SHOWN_FACES = re.compile(
    rf"(\b{_DICE}\S{{0,40}}?) \((?:[0-9\s,!✓✗→…~−+]|(?<=[0-9] )more|(?<=… )=)+\)", re.I
)
_ROLL = re.compile(
    rf"""{INLINE.pattern}
    | (?P<bracketed>\[[ ]?[-−–+(]?{_DICE}[^][,]*\])(?!\()
    | (?<![\w+-])(?P<bonus>[-−–+][0-9]{{1,2}})[ ]to[ ]hit\b
    | attack[ ]roll:[ ](?P<attack>[-−–+][0-9]{{1,2}})(?![\w])
    | (?<![\w.])(?P<sum>(?-x:(?:[0-9]+#)?{_OPERAND}(?:{_SIGN}{_OPERAND})*{_TAIL}))""",
    re.I | re.X,
)
_NAME = re.compile(r" ?(?P<sign>[-−–+]) ?(?P<name>[^\W\d]\w*)")
_MORE = re.compile(rf"(?:{_SIGN}{_OPERAND})*{_TAIL}", re.I)
_ADDED_WORDS = re.compile(r" ?\+ ?[^\W\d][^.,;:!?()\n]{0,60}")
_NEXT_WORD = re.compile(r"\)* ([^\W\d]+)")
_COMMAND = re.compile(r"(?:[/!.](?:r|roll) +(?:dice: ?)?|(?=!rr ))(.+)", re.I)


class Found(NamedTuple):
    notation: str
    word: str = ""
    """The one that follows it, which may say what it is for."""
    unread: str = ""
    """Words that are added to it, such as "+ your level"."""


def commanded(text: str) -> str | None:
    """What a message asks for, if it is a command for a dice bot."""
    found = _COMMAND.fullmatch(text.strip())
    return found[1] if found else None


def starts_with_dice(text: str) -> bool:
    return bool(_HAS_DICE.match(text.strip().lstrip("({")))


def find(text: str, is_name: Callable[[str], bool]) -> Iterator[Found]:
    """In the order written. `is_name` says which words may be added to dice."""
    for line in text.splitlines():
        line = _SHOWN_FACES.sub(r"\1", tidy(_NOISE.sub(" ", line)))
        at = 0
        while found := _ROLL.search(line, at):
            at = found.end()
            if found["inline"]:
                yield Found(found["inline"])
            elif found["bracketed"]:
                yield Found(found["bracketed"])
            elif bonus := found["bonus"] or found["attack"]:
                yield Found(f"d20{bonus}")
            elif _HAS_DICE.search(found["sum"]):
                at = _past_names(line, at, is_name)
                word, unread = _NEXT_WORD.match(line, at), _ADDED_WORDS.match(line, at)
                notation = _unpunctuated(line[found.start() : at], line[at:])
                yield Found(notation, word[1] if word else "", tidy(unread[0]) if unread else "")


def _past_names(line: str, at: int, is_name: Callable[[str], bool]) -> int:
    while (added := _NAME.match(line, at)) and is_name(added["name"]):
        more = _MORE.match(line, added.end())
        at = more.end() if more else added.end()
    return at


def _unpunctuated(notation: str, after: str) -> str:
    """Without the sentence's own brackets, or the mark that ends it."""
    if not after.lstrip()[:1].islower():
        notation = notation.rstrip("!")
    while notation.count(")") > notation.count("(") and notation.endswith(")"):
        notation = notation[:-1]
    while notation.count("(") > notation.count(")") and notation.startswith("("):
        notation = notation[1:]
    inner = notation[1:-1]
    return inner if notation == f"({inner})" and ")" not in inner else notation
