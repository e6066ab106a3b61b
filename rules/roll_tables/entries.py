"""What a row's text can hold: `[[2d6]]`, dice as a book prints them, and `{another table}`."""

import re
from collections.abc import Iterable

from rules.dice.finding import INLINE
from rules.roll_tables.rows import Row
from rules.text import NAME_LIMIT

_ENDS = r"(?:(?!\w)|(?=[cegps]p\b))"
"""A coin may follow at once, as in `3d6gp`."""
_WHOLE = rf"{_ENDS}(?![.,]\d)"
_ADDED = rf" ?[-+−–] ?[0-9]{{1,3}}{_WHOLE}"
_TIMES = rf" ?[x×*] ?(?:[1-9][0-9]{{0,2}},000|[1-9][0-9]{{0,5}}){_WHOLE}(?! 000)"
_PRINTED = rf"(?:[1-9][0-9]?[dD]|d)[1-9][0-9]{{0,2}}(?:{_ADDED}|{_TIMES})?"
_MARKED = re.compile(rf"{INLINE.pattern}|\{{(?P<table>[^{{}}]{{1,{NAME_LIMIT}}})\}}")
PART = re.compile(rf"{_MARKED.pattern}|(?<![\w/.-])(?P<printed>{_PRINTED}){_ENDS}")


def notation_of(part: re.Match[str]) -> str:
    """Of a `PART` that is dice. A book prints `1d6 × 1,000`."""
    return part["inline"] or part["printed"].replace(",", "").replace("x", "*")


def inline_rolls(rows: Iterable[Row]) -> dict[str, int]:
    """Each different one, with the number of the first row that has it."""
    found: dict[str, int] = {}
    for number, row in enumerate(rows, 1):
        for typed in INLINE.findall(row.text) if "[[" in row.text else ():
            found.setdefault(typed, number)
    return found


def tables_named(rows: Iterable[Row]) -> list[str]:
    found = (part[1] for row in rows if "{" in row.text for part in _MARKED.findall(row.text))
    return [name.strip() for name in dict.fromkeys(found) if name]
