"""Words, outcomes and phrases that many systems share."""

from collections.abc import Callable, Mapping
from re import Match
from typing import TypeAlias

from rules.message import Text, _, bold, dotted, ngettext, signed, spaced
from rules.systems.pools import PLAIN, Kind, Pool, Tally
from rules.systems.statement import Alias, Ask, Grade, Main, Outcome, Word

Form: TypeAlias = str | Callable[[Match[str]], str]

CRITICAL = Outcome("critical", _("Critical"), Grade.GREAT)
CRITICAL_SUCCESS = Outcome("critical-success", _("Critical success"), Grade.GREAT)
SUCCESS = Outcome("success", _("Success"), Grade.GOOD)
PARTIAL = Outcome("partial", _("Partial success"), Grade.MIXED)
ROLLED = Outcome("rolled", _("Rolled"), Grade.NONE)
FAILURE = Outcome("failure", _("Failure"), Grade.BAD)
CRITICAL_FAILURE = Outcome("critical-failure", _("Critical failure"), Grade.DISASTER)
FUMBLE = Outcome("fumble", _("Fumble"), Grade.DISASTER)
BOTCH = Outcome("botch", _("Botch"), Grade.DISASTER)

MODIFIER = Main("[±M]", -999, 999, "modifier", form="{:+}")
TARGET = Main("TARGET", 0, 999, floor=True)
POOL = Main("POOL", 1, 30)

TOTAL: Mapping[str, Callable[[int], int]] = {"dice": int}
"""The plainest score: the faces, added up as `dice`."""
NOT_ROLLED = _("Undercup does not roll that variant.")


def flag(name: str, *also: str, group: str = "") -> Word:
    return Word(name, also, group=group)


def count(name: str, *also: str, most: int = 9) -> Word:
    """A word whose number is 1 if it is left out."""
    return Word(name, also, (0, most))


def number(name: str, low: int, high: int, *also: str, default: int | None = 0) -> Word:
    return Word(name, also, (low, high), None, default)


def versus(*also: str, default: int | None = None, low: int = -999, high: int = 999) -> Word:
    return number("vs", low, high, "dc", "ac", "dv", *also, default=default)


ADV, DIS, VS = flag("adv", "advantage"), flag("dis", "disadvantage"), versus()
NEEDED = versus("difficulty", "diff", default=1, low=1, high=99)
PERCENT = Alias("([0-9]+) ?%", "{1}")


def maiden(example: str, pattern: str, form: Form = "", refusal: Text = "") -> Alias:
    return Alias(pattern, form, refusal, "Dice Maiden", example)


def bcdice(example: str, pattern: str, form: Form = "", refusal: Text = "") -> Alias:
    return Alias(pattern, form, refusal, "BCDice", example)


def shows(*faces: int) -> Callable[[int], int]:
    return frozenset(faces).__contains__


def reaches(least: int) -> Callable[[int], int]:
    return least.__le__


def edged(size: int, sides: int, edge: int, kind: Kind = PLAIN) -> Pool:
    """One more die for each edge, keeping the highest, or the lowest if `edge` is negative."""
    return Pool(size + abs(edge), sides, TOTAL, kind, keep=size * ((edge > 0) - (edge < 0)))


def against(total: int, target: int | None) -> Outcome:
    return ROLLED if target is None else SUCCESS if total >= target else FAILURE


def dice(ask: Ask, t: Tally) -> int:
    return t["dice"]


def plus_main(ask: Ask, t: Tally) -> int:
    return t["dice"] + ask.n


def plus_mod(ask: Ask, t: Tally) -> int:
    return t["dice"] + ask.mod


def hits(ask: Ask, t: Tally) -> int:
    return t["hits"] + ask["auto"]


def added(first: int, *terms: int, vs: int | None = None, sign: str = "≥") -> Text:
    """Such as: 14 + 5 = **19** · needs ≥ 15."""
    parts: list[Text] = [spaced("+" if term > 0 else "−", abs(term)) for term in terms if term]
    total = bold(first + sum(terms))
    working = spaced(first, *parts, "=", total) if parts else total
    return working if vs is None else dotted(working, _("needs {target}", target=spaced(sign, vs)))


def successes(rolled: int, vs: int | None) -> Text:
    made = bold(ngettext("{count} success", "{count} successes", rolled))
    return made if vs is None else dotted(made, _("needs {target}", target=vs))


def margin(total: int, target: int | None) -> Text:
    return "" if target is None else _("Margin {margin}", margin=signed(total - target))


def natural(face: int) -> Text:
    return _("Natural {face}", face=face) if face in (1, 20) else ""


def doubles(face: int) -> bool:
    """On a d100, whose 100 reads 00."""
    return face % 11 == 0 or face == 100
