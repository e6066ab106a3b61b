"""What a table is made of, and the numbers in front of its rows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.dice.limits import MAX_SIDES
from rules.errors import RuleError
from rules.message import Text, _, decimal
from rules.text import quoted

MAX_ROWS = 1000
ROW_LIMIT = 1500
TABLE_BYTES = 100_000
"""Of all its rows' text, so that a campaign's export still fits in one file."""

_DASH = "[-‐‑‒–—―−~]"
SPAN = (
    rf"(?P<low>\d{{1,9}})(?:(?: ?{_DASH} ?|\.\.| to )(?P<high>\d{{1,9}})(?!\w)"
    rf"|(?P<over>\+)|(?P<under>{_DASH})(?=[ :]|$))?"
)
_TIMES = re.compile(r"(\d{1,9}) ?[x×] (.+)|(.+) [x×] ?(\d{1,9})", re.I)


class Row(NamedTuple):
    low: int
    high: int
    text: str


@dataclass(slots=True)
class Listing:
    """A table as its format gives it."""

    rows: list[Row]
    name: str = ""
    dice: str = ""
    weighted: bool = False
    """Its ranges are ours, and only fit its own dice."""
    over: int | None = None
    under: int | None = None
    """The places of rows such as `19+` and `6-`, which run on as far as the dice do."""
    hidden: bool = False
    notes: list[Text] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Draft:
    """A table that is fit to save."""

    name: str
    dice: str
    rows: tuple[Row, ...]
    hidden: bool
    notes: tuple[Text, ...]
    """How it was read."""
    faults: tuple[Text, ...]
    """What its author may want to mend."""


def ranged(spans: Iterable[tuple[re.Match[str], str]]) -> Listing:
    """From each row's match of `SPAN`, and its text."""
    rows: list[Row] = []
    over, under = list[int](), list[int]()
    for span, text in spans:
        # On percentile dice 00 is 100, unless the table starts with it.
        low = _face(span["low"]) if rows else int(span["low"])
        high = _face(span["high"]) if span["high"] else low
        if high < low:
            raise RuleError(
                _(
                    "The range {range} runs backwards. Put its lower number first.",
                    range=quoted(f"{span['low']}-{span['high']}"),
                )
            )
        if span["over"] or span["under"]:
            (over if span["over"] else under).append(len(rows))
        rows.append(Row(low, high, text))
    lows = [row.low for row in rows]
    top, bottom = max(lows, default=0), min(lows, default=0)
    return Listing(
        rows,
        over=next((at for at in over if lows[at] == top), None),
        under=next((at for at in under if lows[at] == bottom), None),
    )


def weighed(weights: Iterable[tuple[int, str]]) -> Listing:
    listing, top = Listing([], weighted=True), 0
    for weight, text in weights:
        if weight:
            listing.rows.append(Row(top + 1, top := top + weight, text))
        else:
            listing.notes.append(_("Left out, as its weight is 0: {row}", row=quoted(text)))
    return listing


def times(text: str) -> tuple[int, str]:
    """`3x wolves` and `wolves x3` are both three of `wolves`."""
    found = _TIMES.fullmatch(text)
    return (int(found[1] or found[4]), found[2] or found[3]) if found else (1, text)


def left_out(lines: Iterable[str]) -> list[Text]:
    heading = " ".join(lines)
    return [_("Left out, as a heading: {words}", words=quoted(heading, 80))] if heading else []


def require_few(rows: int) -> None:
    if rows > MAX_ROWS:
        raise RuleError(
            _(
                "That has {count} rows, and a table holds {most}. Split it, and have one table "
                "roll on the parts.",
                count=decimal(rows),
                most=decimal(MAX_ROWS),
            )
        )


def require_small(rows: Sequence[Row]) -> None:
    require_few(len(rows))
    for number, row in enumerate(rows, 1):
        if len(row.text) > ROW_LIMIT:
            raise RuleError(
                _("Row {row} has over {most} characters.", row=number, most=decimal(ROW_LIMIT))
            )
        if not 0 <= row.low <= row.high <= MAX_SIDES:
            raise RuleError(
                _("Row {row} needs a range from 0 to {most}.", row=number, most=decimal(MAX_SIDES))
            )
    if size_of(rows) > TABLE_BYTES:
        raise RuleError(
            _("A table holds {most} kB of text. Split this one.", most=TABLE_BYTES // 1000)
        )


def size_of(rows: Iterable[Row]) -> int:
    return len("".join([row.text for row in rows]).encode())


def _face(digits: str) -> int:
    return int(digits) or 10 ** len(digits)
