"""Dice Maiden's names for rolls that plain notation can say, and those that are refused."""

import re

from rules.dice.limits import MAX_LENGTH
from rules.message import _
from rules.systems.common import NOT_ROLLED, maiden
from rules.systems.reader import respelt
from rules.text import plain

_D20 = {"": "1d20", "+": "2d20kh1", "-": "2d20kl1"}
_EXPERTISE = {"1": "4", "2": "6", "3": "8"}
_ESSENCE = ("1d2", "1d4", "1d6", "1d8", "1d10", "1d12", "2d8", "3d6")
_REPEAT = re.compile(r"[0-9]+(?: ?# ?| ?x | )")


def _level_up(found: re.Match[str]) -> str:
    expertise = f"+1d{_EXPERTISE.get(found[3], found[3])}" if found[3] else ""
    return f"{_D20[found[1]]}{found[2] or ''}{expertise}"


def _legend(found: re.Match[str]) -> str:
    plain_dice = int(found[1]) - 1
    return f"{plain_dice}d6t4 + 1d6!t4f1" if plain_dice else "1d6!t4f1"


def _essence(found: re.Match[str]) -> str:
    rank = found[2].lower() if found[2][0].isdigit() else f"1{found[2].lower()}"
    ladder = _ESSENCE[_ESSENCE.index(rank) :: -1]
    skill = f"{{{','.join(ladder)}}}kh1" if found[3] and len(ladder) > 1 else rank
    return f"{_D20[found[1]]} + {skill}"


NOTATIONS = (
    maiden("dndstats", "dndstats", "6#4d6kh3"),
    maiden("dheartgm", "dheartgm", "1d20"),
    maiden("age", "age", "2d6 + 1d6"),
    maiden("3wh4+", r"([0-9]+)wh([2-6])\+", "{1}d6t{2}"),
    maiden("dd34", "dd([1-9])([1-9])", "1d{1}*10 + 1d{2}"),
    maiden("sp4t6", "sp([0-9]+)t([0-9]+)", "{1}d10!t{2}"),
    maiden("sp4", "sp([0-9]+)", "{1}d10!t8"),
    maiden("snm5", "snm([0-9]+)", "{1}d6!t4"),
    maiden(
        "a5e +5 ex1", "([-+]?)a5e(?: ?([-+] ?[0-9]+))?(?: ex(100|10|12|20|[123468]))?", _level_up
    ),
    maiden("bnw3", "bnw([0-9]+)", "{1}d6!!kh1"),
    maiden("8d6l", "([1-9][0-9]*)d6l", _legend),
    maiden("ess1d8s", "([-+]?)ess(1?d(?:10|12|[2468])|2d8|3d6)(s?)", _essence),
    maiden("2hsn", "([0-9]+)hsn", "{1}d6"),
    maiden("2.5hsn", r"([0-9]+)\.5hsn", "{1}d6 + 1d3"),
    maiden("hsn", "hsn", "1d6"),
    maiden("3hsh", "3?hsh", "3d6"),
    maiden("gbs 2d10", "gbs ([0-9]*d[0-9]+)", "{1}"),
    maiden("gbs", "gbs", "1d20"),
    maiden(
        "ed15", "ed(?:4e)?[0-9]+", "", _("Earthdawn's steps are not known here. Type the dice.")
    ),
    maiden("cpd3", "cpd[0-9]+", "", NOT_ROLLED),
)


def as_notation(text: str) -> str | None:
    if len(text) > MAX_LENGTH:
        return None
    text = plain(text)
    start = repeat.end() if (repeat := _REPEAT.match(text)) else 0
    for alias in NOTATIONS:
        if found := respelt(alias, text, start):
            return text[:start] + "".join(found)
    return None
