"""Telling a text's format by what it holds, and settling what was read into a table."""

import re

from rules import dice
from rules.dice.tree import Check, pools
from rules.errors import RuleError
from rules.message import Text, _, code, spaced
from rules.roll_tables import faults
from rules.roll_tables.columns import read_columns
from rules.roll_tables.foundry import is_json, read_foundry
from rules.roll_tables.lists import read_list, unflattened
from rules.roll_tables.roll20 import is_roll20, read_roll20
from rules.roll_tables.rows import MAX_ROWS, Draft, Listing, Row, require_few, require_small
from rules.text import one_line, visible

MOST_AT_ONCE = 25
_FENCE = re.compile(r"^ *```\w* *(?=\r?$)", re.M)
_LINES_A_ROW = 10
_USUAL_SIDES = (4, 6, 8, 10, 12, 20)


def read(text: str, typed_dice: str = "", is_csv: bool = False) -> list[Draft]:
    """`typed_dice` stand in for those that the table names or implies."""
    listings = _listings(_FENCE.sub("", visible(text)), is_csv)
    if len(listings) > MOST_AT_ONCE:
        raise RuleError(_("That holds over {most} tables. Save fewer at once.", most=MOST_AT_ONCE))
    return [_settled(listing, one_line(typed_dice)) for listing in listings]


def request_of(notation: str) -> dice.Request:
    request = dice.parse(notation)
    job, *others = request.jobs
    if others or job.times > 1 or isinstance(job.node, Check) or not pools(job.node):
        raise RuleError(_("A table takes one roll of dice with no test, such as 2d6."))
    return request


def _listings(text: str, is_csv: bool) -> list[Listing]:
    if is_json(text):
        return read_foundry(text)
    if is_roll20(text):
        return read_roll20(text)
    raw = text.splitlines()
    if (filled := len(raw) - raw.count("")) > MAX_ROWS * _LINES_A_ROW:
        require_few(filled)
    lines = [" ".join(words) for line in raw if (words := line.split())]
    if len(lines) == 1 and not is_csv:
        lines = unflattened(lines[0])
    elif lines and (listing := read_columns("\n".join(raw), is_csv)):
        return [listing]
    return [read_list(lines) if lines else Listing([])]


def _settled(listing: Listing, typed_dice: str) -> Draft:
    rows, notes = listing.rows, listing.notes
    if not any(row.text for row in rows):
        raise RuleError(_("That has no rows. Give one on each line, such as `1-3 Goblins`."))
    require_small(rows)
    request = request_of(typed_dice) if typed_dice else _own_dice(listing)
    totals = faults.totals_of(request)
    if typed_dice and listing.weighted and len(totals) == len(rows) == rows[-1].high:
        rows = [Row(total, total, row.text) for total, row in zip(totals, rows, strict=True)]
    if (at := listing.over) is not None:
        rows[at] = rows[at]._replace(high=max(rows[at].high, totals[-1]))
    if (at := listing.under) is not None:
        rows[at] = rows[at]._replace(low=min(rows[at].low, max(totals[0], 0)))
    require_small(rows)
    found = tuple(faults.of(rows, request, totals))
    return Draft(listing.name, request.canonical, tuple(rows), listing.hidden, tuple(notes), found)


def _own_dice(listing: Listing) -> dice.Request:
    unread: Text = ""
    if listing.dice:
        try:
            return request_of(listing.dice)
        except RuleError:
            unread = _("Its dice, {dice}, cannot be rolled here.", dice=code(listing.dice[:80]))
    notation = _implied(listing.rows)
    if unread or not (listing.weighted or min(row.low for row in listing.rows) == 1):
        assumed = _("{dice} is assumed. The option “dice” changes that.", dice=notation)
        listing.notes.append(spaced(unread, assumed))
    return request_of(notation)


def _implied(rows: list[Row]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    ends = "".join(f"{row.low}{row.high}" for row in rows)
    if (low, high) in ((11, 66), (111, 666)) and set(ends) <= set("123456"):
        return f"d{high}"
    if 1 < low <= 10 and high % low == 0 and high // low in _USUAL_SIDES:
        return f"{low}d{high // low}"
    # A lone die of 66 or 666 sides is spelt with its count, or it would be read as digits.
    return f"1d{high}" if low else f"1d{high + 1}-1"
