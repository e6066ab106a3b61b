"""What may be a slip in a table: gaps, overlaps, rows out of reach and dice that do not read."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from rules import dice
from rules.dice.odds import odds
from rules.errors import RuleError
from rules.message import Text, _, abridged, code, ngettext
from rules.roll_tables.entries import inline_rolls
from rules.roll_tables.rows import Row
from rules.text import shorten

NAMED = 10
"""Of each kind of fault. The rest are counted."""


def totals_of(request: dice.Request) -> Sequence[int]:
    """What the dice can come to, lowest first."""
    if die := re.fullmatch("1d([0-9]+)", request.canonical):
        return range(1, int(die[1]) + 1)
    return list(odds(request).distribution)


def of(rows: Sequence[Row], request: dice.Request, totals: Sequence[int]) -> Iterator[Text]:
    def reached(low: int, high: int) -> Sequence[int]:
        return totals[bisect_left(totals, low) : bisect_right(totals, high)]

    gaps, overlaps, unreached = [], [], []
    top, holder = totals[0] - 1, 0
    for number, row in sorted(enumerate(rows, 1), key=lambda one: one[1].low):
        if row.low > top + 1 and (gap := reached(top + 1, row.low - 1)):
            gaps.append(span(gap[0], gap[-1]))
        if row.low <= top and (both := reached(row.low, min(top, row.high))):
            shared = span(both[0], both[-1])
            overlaps.append(
                _("{numbers} (rows {one} and {other})", numbers=shared, one=holder, other=number)
            )
        if bisect_left(totals, row.low) == bisect_right(totals, row.high):
            unreached.append(number)
        if row.high > top:
            top, holder = row.high, number
    if gap := reached(top + 1, totals[-1]):
        gaps.append(span(gap[0], gap[-1]))
    if gaps:
        yield _("Gap: no row has {numbers}.", numbers=abridged(gaps, NAMED, "or"))
    if overlaps:
        yield _(
            "Overlap: {numbers}. Such a roll gives both rows.", numbers=abridged(overlaps, NAMED)
        )
    if unreached:
        yield ngettext(
            "{dice} never rolls row {rows}.",
            "{dice} never rolls rows {rows}.",
            len(unreached),
            dice=request.spelling,
            rows=abridged(unreached, NAMED),
        )
    if blank := [number for number, row in enumerate(rows, 1) if not row.text]:
        yield ngettext(
            "Row {rows} is blank.",
            "Rows {rows} are blank.",
            len(blank),
            rows=abridged(blank, NAMED),
        )
    if unread := list(_unread(rows)):
        yield _("Not dice, so left as text: {rolls}.", rolls=abridged(unread, NAMED))


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _unread(rows: Sequence[Row]) -> Iterator[Text]:
    for typed, number in inline_rolls(rows).items():
        try:
            dice.parse(typed)
        except RuleError:
            yield _("{roll} in row {row}", roll=code(shorten(typed, 40)), row=number)
