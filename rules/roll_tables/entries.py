"""What a row's text can hold: `[[2d6]]`, dice as a book prints them, and `{another table}`."""

import re
from collections.abc import Iterable

from rules.dice.finding import INLINE
from rules.roll_tables.rows import Row
from rules.text import NAME_LIMIT

_PRINTED = r"[1-9][0-9]?d[1-9][0-9]{0,2}(?: ?[-+−] ?[0-9]{1,3}(?!\w|[.,]\d))?"
PART = re.compile(
    rf"{INLINE.pattern}"
    rf"|\{{(?P<table>[^{{}}]{{1,{NAME_LIMIT}}})\}}"
    rf"|(?<![\w/.-])(?P<printed>{_PRINTED})(?!\w)"
)


def parts(rows: Iterable[Row], kind: str) -> dict[str, int]:
    """Each different `inline` roll or `table`, with the number of the first row that has it."""
    found: dict[str, int] = {}
    mark = "{" if kind == "table" else "[["
    for number, row in enumerate(rows, 1):
        for part in PART.finditer(row.text) if mark in row.text else ():
            if part[kind]:
                found.setdefault(part[kind].strip(), number)
    return found
